//! Playing a logged move, and checking all that the log says about it.

use super::columns::LoggedMove;
use super::fault::Cause;
use crate::error::quoted;
use crate::rules::{Game, Move, letter};

/// Plays the move, and returns its piece.
pub fn replay(game: &mut Game, logged: &LoggedMove) -> Result<u8, Cause<'static>> {
    let piece = match (logged.piece.number(), logged.source.number()) {
        (Some(piece), Some(source)) => check_source(game, piece as u8, source as u8)?,
        (Some(piece), None) => piece as u8,
        (None, Some(source)) => piece_on(game, source as u8)?,
        (None, None) => only_piece_that_fits(game, logged)?,
    };
    game.advance([piece]).map_err(Cause::Illegal)?;
    let played = game.moves().last().expect("a move has just been made");
    if fits(played, logged) {
        return Ok(piece);
    }
    let source = name(game, played.source);
    let outcome = outcome(game, Some(played.target), Some(played.points.into()));
    Err(Cause::Contradiction(format!(
        "a roll of {} from {source} ends {outcome}, but the log has it end {}; check the roll and \
         the move",
        played.roll,
        logged_outcome(game, logged)
    )))
}

fn check_source(game: &Game, piece: u8, source: u8) -> Result<u8, Cause<'static>> {
    let square = game.squares()[piece as usize];
    if square == source {
        return Ok(piece);
    }
    Err(Cause::Contradiction(format!(
        "{} stands on {}, not on {}; check the piece, the source and the earlier rolls",
        letter(piece),
        name(game, square),
        name(game, source)
    )))
}

/// Of waiting pieces, that is the first in the alphabet.
fn piece_on(game: &Game, source: u8) -> Result<u8, Cause<'static>> {
    match game.squares().iter().position(|&square| square == source) {
        Some(piece) => Ok(piece as u8),
        None => Err(Cause::EmptySquare(name(game, source))),
    }
}

/// For a move that is known only by its target or its points.
fn only_piece_that_fits(game: &Game, logged: &LoggedMove) -> Result<u8, Cause<'static>> {
    let mut fitting = game.legal_moves().filter(|legal| fits(legal, logged));
    let Some(first) = fitting.next() else {
        return Err(Cause::Contradiction(format!(
            "no legal move with a roll of {} ends {}; check the roll and the move",
            game.unplayed()[0],
            logged_outcome(game, logged)
        )));
    };
    match fitting.find(|other| other.source != first.source) {
        None => Ok(first.piece),
        Some(other) => Err(Cause::Ambiguous(format!(
            "the moves from {} and {} both end {}; give piece= or source= too",
            name(game, first.source),
            name(game, other.source),
            logged_outcome(game, logged)
        ))),
    }
}

fn fits(played: &Move, logged: &LoggedMove) -> bool {
    let agrees = |given: Option<i64>, real: i64| given.is_none_or(|given| given == real);
    agrees(logged.target.number(), played.target.into())
        && agrees(logged.points.number(), played.points.into())
}

fn logged_outcome(game: &Game, logged: &LoggedMove) -> String {
    let target = logged.target.number().map(|square| square as u8);
    outcome(game, target, logged.points.number())
}

/// Such as "on 'o10' with a gain of 10".
fn outcome(game: &Game, target: Option<u8>, points: Option<i64>) -> String {
    let square = target.map(|square| format!("on {}", name(game, square)));
    let gain = points.map(|points| format!("with a gain of {points}"));
    let parts: Vec<_> = square.into_iter().chain(gain).collect();
    parts.join(" ")
}

fn name(game: &Game, square: u8) -> String {
    quoted(game.rules.board.name(square))
}

//! Replays a logged move, and checks it against every field of its row.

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
        (None, None) => only_matching_piece(game, logged)?,
    };
    game.advance([piece]).map_err(Cause::Illegal)?;
    let played = game.moves().last().expect("a move has just been made");
    if agrees_with_log(played, logged) {
        return Ok(piece);
    }
    let source = quoted_name(game, played.source);
    let outcome = describe_outcome(game, Some(played.target), Some(played.points.into()));
    Err(Cause::Contradiction(format!(
        "a roll of {} from {source} ends {outcome}, but the log has it end {}; check the roll and \
         the move",
        played.roll,
        describe_logged_outcome(game, logged)
    )))
}

/// Returns `piece` if it stands on `source`.
fn check_source(game: &Game, piece: u8, source: u8) -> Result<u8, Cause<'static>> {
    let square = game.squares()[piece as usize];
    if square == source {
        return Ok(piece);
    }
    Err(Cause::Contradiction(format!(
        "{} stands on {}, not on {}; check the piece, the source and the earlier rolls",
        letter(piece),
        quoted_name(game, square),
        quoted_name(game, source)
    )))
}

/// The piece on `source`. If there are several, as on start, it is the first in alphabetical order.
fn piece_on(game: &Game, source: u8) -> Result<u8, Cause<'static>> {
    match game.squares().iter().position(|&square| square == source) {
        Some(piece) => Ok(piece as u8),
        None => Err(Cause::EmptySquare(quoted_name(game, source))),
    }
}

/// The piece to move when the log gives only the target or the points. Fails unless exactly one
/// source has a matching move.
fn only_matching_piece(game: &Game, logged: &LoggedMove) -> Result<u8, Cause<'static>> {
    let legal_moves = game.legal_moves();
    let mut matching = legal_moves.filter(|legal| agrees_with_log(legal, logged));
    let Some(first) = matching.next() else {
        return Err(Cause::Contradiction(format!(
            "no legal move with a roll of {} ends {}; check the roll and the move",
            game.unplayed()[0],
            describe_logged_outcome(game, logged)
        )));
    };
    match matching.find(|other| other.source != first.source) {
        None => Ok(first.piece),
        Some(other) => Err(Cause::Ambiguous(format!(
            "the moves from {} and {} both end {}; give piece= or source= too",
            quoted_name(game, first.source),
            quoted_name(game, other.source),
            describe_logged_outcome(game, logged)
        ))),
    }
}

fn agrees_with_log(played: &Move, logged: &LoggedMove) -> bool {
    let agrees = |given: Option<i64>, real: i64| given.is_none_or(|given| given == real);
    agrees(logged.target.number(), played.target.into())
        && agrees(logged.points.number(), played.points.into())
}

fn describe_logged_outcome(game: &Game, logged: &LoggedMove) -> String {
    let target = logged.target.number().map(|square| square as u8);
    describe_outcome(game, target, logged.points.number())
}

/// Describes the result of a move for a message, such as "on 'o10' with a gain of 10".
fn describe_outcome(game: &Game, target: Option<u8>, points: Option<i64>) -> String {
    let square = target.map(|square| format!("on {}", quoted_name(game, square)));
    let gain = points.map(|points| format!("with a gain of {points}"));
    let parts: Vec<_> = square.into_iter().chain(gain).collect();
    parts.join(" ")
}

fn quoted_name(game: &Game, square: u8) -> String {
    quoted(game.rules.board.name(square))
}

//! One game's dice and order, from its rows.

use super::columns::{Cell, Entry, Log, Moves, Turns};
use super::flaw::{Cause, Flaw};
use crate::error::quoted;
use crate::rules::Game;

/// Reads game after game in the same memory.
pub struct Reader<'a> {
    log: &'a Log<'a>,
    /// Follows the pieces, if moves are given by their sources.
    replay: Option<Game>,
    pub dice: Vec<u8>,
    pub order: Vec<u8>,
}

type Reading<'a> = Result<(), Flaw<'a>>;

impl<'a> Reader<'a> {
    pub fn new(log: &'a Log<'a>) -> Self {
        let replay = match log.moves {
            Moves::Sources(_, rules) => Some(Game::new(rules, &[])),
            _ => None,
        };
        Self {
            log,
            replay,
            dice: Vec::new(),
            order: Vec::new(),
        }
    }

    /// Fills `dice` and `order`, or finds the first flaw: of the turns, the rolls, then the moves.
    pub fn read(&mut self, entries: &mut [Entry<'a>]) -> Reading<'a> {
        self.check_turns_are_known(entries)?;
        entries.sort_unstable_by_key(|entry| entry.turn);
        let entries = without_padding(entries);
        if entries.is_empty() {
            return Err(Cause::NoRolls.of_the_game());
        }
        self.check_sequence(entries)?;
        self.read_dice(entries)?;
        self.read_order(entries)
    }

    fn first_turn(&self) -> i64 {
        match self.log.turns {
            Turns::Numbers { first, .. } => first,
            _ => 1,
        }
    }

    fn has_numbered_turns(&self) -> bool {
        matches!(self.log.turns, Turns::Numbers { .. })
    }

    fn check_turns_are_known(&self, entries: &[Entry<'a>]) -> Reading<'a> {
        for entry in entries {
            let cause = match entry.turn {
                Cell::Number(_) => continue,
                Cell::Missing if entry.is_blank() => continue,
                Cell::Missing if self.has_numbered_turns() => Cause::NoTurn,
                Cell::Missing => Cause::NoTime,
                Cell::Bad(message) => Cause::BadTurn(message),
            };
            return Err(cause.of_the_game());
        }
        Ok(())
    }

    fn check_sequence(&self, entries: &[Entry<'a>]) -> Reading<'a> {
        for (index, entry) in entries.iter().enumerate() {
            let turn = self.first_turn() + index as i64;
            if self.has_numbered_turns() && entry.turn != Cell::Number(turn) {
                return Err(Cause::Skipped.at(turn));
            }
            if let Some(next) = entries.get(index + 1)
                && next.turn == entry.turn
            {
                let cause = if next.roll == entry.roll && next.mover == entry.mover {
                    Cause::Copied
                } else if self.has_numbered_turns() {
                    Cause::Repeated
                } else {
                    Cause::SameTime
                };
                return Err(cause.at(turn));
            }
        }
        Ok(())
    }

    fn read_dice(&mut self, entries: &[Entry<'a>]) -> Reading<'a> {
        self.dice.clear();
        for (turn, entry) in (self.first_turn()..).zip(entries) {
            match entry.roll {
                Cell::Number(roll) => self.dice.push(roll as u8),
                Cell::Missing => return Err(Cause::NoRoll.at(turn)),
                Cell::Bad(message) => return Err(Cause::BadRoll(message).at(turn)),
            }
        }
        Ok(())
    }

    fn read_order(&mut self, entries: &[Entry<'a>]) -> Reading<'a> {
        self.order.clear();
        if let Some(game) = &mut self.replay {
            game.restart(&self.dice);
        }
        for (turn, entry) in (self.first_turn()..).zip(entries) {
            if let Cell::Bad(message) = entry.mover {
                return Err(Cause::BadMover(message).at(turn));
            }
        }
        // The last rolls may have been thrown but not played.
        let last_move = entries
            .iter()
            .rposition(|entry| entry.mover != Cell::Missing);
        let played = &entries[..last_move.map_or(0, |last| last + 1)];
        for (turn, entry) in (self.first_turn()..).zip(played) {
            let piece = match (entry.mover, &mut self.replay) {
                (Cell::Number(piece), None) => Ok(piece as u8),
                (Cell::Number(source), Some(game)) => move_from(game, source as u8),
                (_, None) => Err(Cause::NoPiece),
                (_, Some(_)) => Err(Cause::NoSource),
            };
            self.order.push(piece.map_err(|cause| cause.at(turn))?);
        }
        Ok(())
    }
}

/// Padding is the blank rows that have no turn, and those after the last row that is not blank.
fn without_padding<'s, 'a>(sorted: &'s [Entry<'a>]) -> &'s [Entry<'a>] {
    let Some(last) = sorted.iter().rfind(|entry| !entry.is_blank()) else {
        return &[];
    };
    let start = sorted.partition_point(|entry| entry.turn == Cell::Missing);
    let end = sorted.partition_point(|entry| entry.turn <= last.turn);
    &sorted[start..end]
}

/// Moves the piece on `source`, and returns it. Of waiting pieces, that is the first in the
/// alphabet.
fn move_from(game: &mut Game, source: u8) -> Result<u8, Cause<'static>> {
    let Some(piece) = game.squares().iter().position(|&square| square == source) else {
        return Err(Cause::EmptySquare(quoted(game.rules.board.name(source))));
    };
    game.advance([piece as u8]).map_err(Cause::Illegal)?;
    Ok(piece as u8)
}

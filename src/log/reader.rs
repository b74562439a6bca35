//! One game's dice and order, from its rows.

use super::columns::{Log, LogCell, LogRow, Movers, Turns};
use super::fault::{Cause, LogFault};
use crate::error::quoted;
use crate::rules::Game;

/// Reads game after game in the same memory.
pub struct GameReader<'a> {
    log: &'a Log<'a>,
    /// Follows the pieces, if moves are given by their sources.
    replay: Option<Game>,
    pub dice: Vec<u8>,
    pub order: Vec<u8>,
}

impl<'a> GameReader<'a> {
    pub fn new(log: &'a Log<'a>) -> Self {
        let replay = match log.movers {
            Movers::Sources(_, rules) => Some(Game::new(rules, &[])),
            Movers::Unknown | Movers::Pieces(_) => None,
        };
        Self {
            log,
            replay,
            dice: Vec::new(),
            order: Vec::new(),
        }
    }

    /// Fills `dice` and `order`, or finds the first fault: of the turns, the rolls, then the moves.
    pub fn read(&mut self, rows: &mut [LogRow<'a>]) -> Result<(), LogFault<'a>> {
        self.check_turns_are_known(rows)?;
        rows.sort_unstable_by_key(|row| row.turn);
        let rows = without_padding(rows);
        if rows.is_empty() {
            return Err(Cause::NoRolls.of_the_game());
        }
        self.check_sequence(rows)?;
        self.read_dice(rows)?;
        self.read_order(rows)
    }

    fn first_turn(&self) -> i64 {
        match self.log.turns {
            Turns::Numbers { first, .. } => first,
            Turns::Times(_) | Turns::Rows => 1,
        }
    }

    fn has_numbered_turns(&self) -> bool {
        matches!(self.log.turns, Turns::Numbers { .. })
    }

    fn check_turns_are_known(&self, rows: &[LogRow<'a>]) -> Result<(), LogFault<'a>> {
        for row in rows {
            let cause = match row.turn {
                LogCell::Number(_) => continue,
                LogCell::Missing if row.is_blank() => continue,
                LogCell::Missing if self.has_numbered_turns() => Cause::NoTurn,
                LogCell::Missing => Cause::NoTime,
                LogCell::Bad(message) => Cause::BadTurn(message),
            };
            return Err(cause.of_the_game());
        }
        Ok(())
    }

    fn check_sequence(&self, rows: &[LogRow<'a>]) -> Result<(), LogFault<'a>> {
        for (index, row) in rows.iter().enumerate() {
            let turn = self.first_turn() + index as i64;
            if self.has_numbered_turns() && row.turn != LogCell::Number(turn) {
                return Err(Cause::Skipped.at(turn));
            }
            if let Some(next) = rows.get(index + 1)
                && next.turn == row.turn
            {
                return Err(self.cause_of_tie(row, next).at(turn));
            }
        }
        Ok(())
    }

    /// What is wrong with two rows of the same turn or time.
    fn cause_of_tie(&self, row: &LogRow, next: &LogRow) -> Cause<'a> {
        let are_alike = next.roll == row.roll && next.mover == row.mover;
        match self.log.turns {
            Turns::Numbers { .. } if are_alike => Cause::Copied,
            Turns::Numbers { .. } => Cause::Repeated,
            _ if are_alike => Cause::CopiedOrSameTime,
            _ => Cause::SameTime,
        }
    }

    fn read_dice(&mut self, rows: &[LogRow<'a>]) -> Result<(), LogFault<'a>> {
        self.dice.clear();
        for (turn, row) in (self.first_turn()..).zip(rows) {
            match row.roll {
                LogCell::Number(roll) => self.dice.push(roll as u8),
                LogCell::Missing => return Err(Cause::NoRoll.at(turn)),
                LogCell::Bad(message) => return Err(Cause::BadRoll(message).at(turn)),
            }
        }
        Ok(())
    }

    fn read_order(&mut self, rows: &[LogRow<'a>]) -> Result<(), LogFault<'a>> {
        self.order.clear();
        for (turn, row) in (self.first_turn()..).zip(rows) {
            if let LogCell::Bad(message) = row.mover {
                return Err(Cause::BadMover(message).at(turn));
            }
        }
        if let Some(game) = &mut self.replay {
            game.restart(&self.dice);
        }
        for (turn, row) in (self.first_turn()..).zip(played(rows)) {
            let piece = self.piece(row.mover).map_err(|cause| cause.at(turn))?;
            self.order.push(piece);
        }
        Ok(())
    }

    /// The piece that makes the next move. If it is given by its source, the move is replayed.
    fn piece(&mut self, mover: LogCell) -> Result<u8, Cause<'a>> {
        match (mover, &mut self.replay) {
            (LogCell::Number(piece), None) => Ok(piece as u8),
            (LogCell::Number(source), Some(game)) => move_from(game, source as u8),
            (_, None) => Err(Cause::NoPiece),
            (_, Some(_)) => Err(Cause::NoSource),
        }
    }
}

/// The rows up to the last move. Any later rolls were thrown but not played.
fn played<'s, 'a>(rows: &'s [LogRow<'a>]) -> &'s [LogRow<'a>] {
    match rows.iter().rposition(|row| row.mover != LogCell::Missing) {
        Some(last_move) => &rows[..=last_move],
        None => &[],
    }
}

/// Padding is the blank rows that have no turn, and those after the last row that is not blank.
fn without_padding<'s, 'a>(sorted: &'s [LogRow<'a>]) -> &'s [LogRow<'a>] {
    let Some(last) = sorted.iter().rfind(|row| !row.is_blank()) else {
        return &[];
    };
    let start = sorted.partition_point(|row| row.turn == LogCell::Missing);
    let end = sorted.partition_point(|row| row.turn <= last.turn);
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

//! Reads one game's dice and order from its rows.

use super::columns::{Log, LogCell, LogRow, Moves, Turns};
use super::fault::{Cause, LogFault};
use super::replay::replay;
use crate::rules::Game;

/// Half a day in microseconds. Times of day that differ by more are closer across midnight.
const HALF_A_DAY: i64 = 12 * 3600 * 1_000_000;

/// Reads games one at a time, reusing its buffers.
pub struct GameReader<'a> {
    log: &'a Log<'a>,
    /// The game being replayed, if the log has rules.
    game: Option<Game>,
    pub dice: Vec<u8>,
    pub order: Vec<u8>,
}

impl<'a> GameReader<'a> {
    pub fn new(log: &'a Log<'a>) -> Self {
        let rules = log.moves.as_ref().and_then(|moves| moves.rules);
        Self {
            log,
            game: rules.map(|rules| Game::new(rules, &[])),
            dice: Vec::new(),
            order: Vec::new(),
        }
    }

    /// Sorts `rows`, and fills `dice` and `order` from them. Returns the first fault, checking the
    /// turns, then the rolls, then the moves.
    pub fn read(&mut self, rows: &mut [LogRow<'a>]) -> Result<(), LogFault<'a>> {
        self.check_turns_are_known(rows)?;
        rows.sort_unstable_by_key(|row| row.turn);
        let rows = without_padding(rows);
        if rows.is_empty() {
            return Err(Cause::NoRolls.without_turn());
        }
        self.check_sequence(rows)?;
        self.check_midnight(rows)?;
        self.read_dice(rows)?;
        match &self.log.moves {
            Some(moves) => self.read_order(rows, moves),
            None => Ok(()),
        }
    }

    fn first_turn(&self) -> i64 {
        match self.log.turns {
            Turns::Numbers { first, .. } => first,
            Turns::Times(_) | Turns::CodedTimes { .. } | Turns::Rows => 1,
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
            return Err(cause.without_turn());
        }
        Ok(())
    }

    /// Checks that no turn is skipped or repeated. `rows` must be sorted.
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

    /// Rejects a game whose times of day may have passed midnight. `rows` must be sorted and not
    /// empty.
    fn check_midnight(&self, rows: &[LogRow<'a>]) -> Result<(), LogFault<'a>> {
        if let Turns::CodedTimes {
            are_times_of_day: true,
            ..
        } = self.log.turns
            && let Some(first) = rows[0].turn.number()
            && let Some(last) = rows[rows.len() - 1].turn.number()
            && last - first > HALF_A_DAY
        {
            return Err(Cause::Midnight.without_turn());
        }
        Ok(())
    }

    /// The cause to report for two rows with the same turn or time.
    fn cause_of_tie(&self, row: &LogRow, next: &LogRow) -> Cause<'a> {
        let are_identical = next.roll == row.roll && next.logged_move == row.logged_move;
        match self.log.turns {
            Turns::Numbers { .. } if are_identical => Cause::Copied,
            Turns::Numbers { .. } => Cause::Repeated,
            _ if are_identical => Cause::CopiedOrSameTime,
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

    fn read_order(&mut self, rows: &[LogRow<'a>], moves: &Moves<'a>) -> Result<(), LogFault<'a>> {
        self.order.clear();
        if let Some(game) = &mut self.game {
            game.restart(&self.dice);
        }
        for (turn, row) in (self.first_turn()..).zip(played_rows(rows)) {
            let piece = self.piece(row, moves).map_err(|cause| cause.at(turn))?;
            self.order.push(piece);
        }
        Ok(())
    }

    /// Returns the piece that makes the row's move, and replays the move if the log has rules.
    fn piece(&mut self, row: &LogRow<'a>, moves: &Moves<'a>) -> Result<u8, Cause<'a>> {
        let logged = row.logged_move;
        for cell in [logged.piece, logged.source, logged.target, logged.points] {
            if let LogCell::Bad(message) = cell {
                return Err(Cause::BadMove(message));
            }
        }
        match (&mut self.game, logged.piece) {
            (Some(game), _) if row.has_move() => replay(game, logged),
            (None, LogCell::Number(piece)) => Ok(piece as u8),
            _ => Err(Cause::NoMove(moves.noun)),
        }
    }
}

/// The rows up to the last move. Any later rolls were thrown but not played.
fn played_rows<'s, 'a>(rows: &'s [LogRow<'a>]) -> &'s [LogRow<'a>] {
    match rows.iter().rposition(LogRow::has_move) {
        Some(last_move) => &rows[..=last_move],
        None => &[],
    }
}

/// `sorted` without its padding: the blank rows that have no turn, and those after the last row
/// that is not blank.
fn without_padding<'s, 'a>(sorted: &'s [LogRow<'a>]) -> &'s [LogRow<'a>] {
    let Some(last) = sorted.iter().rfind(|row| !row.is_blank()) else {
        return &[];
    };
    let start = sorted.partition_point(|row| row.turn == LogCell::Missing);
    let end = sorted.partition_point(|row| row.turn <= last.turn);
    &sorted[start..end]
}

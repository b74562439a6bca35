//! A log's columns, dictionary-encoded: each row has a code, and each distinct value is already
//! parsed.

use std::sync::Arc;

use crate::rules::Rulebook;

/// One parsed value of a column. `Missing` sorts before every number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogCell<'a> {
    Missing,
    /// A turn, a time, a roll, points, or the index of a piece or a square.
    Number(i64),
    /// An invalid value, with its error message.
    Bad(&'a str),
}

impl LogCell<'_> {
    pub fn number(self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Missing | Self::Bad(_) => None,
        }
    }
}

/// The move that a row records. A field is `Missing` if the log has no such column.
#[derive(PartialEq)]
pub struct LoggedMove<'a> {
    pub piece: LogCell<'a>,
    pub source: LogCell<'a>,
    pub target: LogCell<'a>,
    pub points: LogCell<'a>,
}

pub static NO_MOVE: LoggedMove = LoggedMove {
    piece: LogCell::Missing,
    source: LogCell::Missing,
    target: LogCell::Missing,
    points: LogCell::Missing,
};

pub struct LogColumn<'a, T = LogCell<'a>> {
    /// Each row's index into `cells`.
    pub codes: &'a [u32],
    pub cells: Vec<T>,
}

/// The key that orders a game's rows.
pub enum Turns<'a> {
    /// Turn numbers, which count up from `first` in every game.
    Numbers { column: LogColumn<'a>, first: i64 },
    /// Timestamps in any single unit, with `NO_TIME` for a missing one.
    Times(&'a [i64]),
    /// Times that were parsed one distinct value at a time. Times of day are in microseconds.
    CodedTimes {
        column: LogColumn<'a>,
        are_times_of_day: bool,
    },
    /// There is no key: the rows are already in order.
    Rows,
}

/// NumPy's NaT.
const NO_TIME: i64 = i64::MIN;

pub struct Moves<'a> {
    pub column: LogColumn<'a, LoggedMove<'a>>,
    /// The word for a missing move in error messages, such as "piece".
    pub noun: &'a str,
    /// The rules under which games are replayed. Every roll and piece must be valid under them. If
    /// `None`, the log gives only pieces, and their moves are not checked.
    pub rules: Option<&'a Arc<Rulebook>>,
}

pub struct Log<'a> {
    pub game_count: usize,
    /// The index of each row's game.
    pub games: &'a [u32],
    pub turns: Turns<'a>,
    pub rolls: LogColumn<'a>,
    pub moves: Option<Moves<'a>>,
}

/// One row's codes, stored together so that sorting the row into its game costs one cache miss.
#[derive(Clone, Copy, Default)]
pub struct CodedRow {
    /// A code, a time or the row's index, depending on `Turns`.
    turn: i64,
    roll: u32,
    /// Unused if the log gives no moves.
    logged_move: u32,
}

/// One decoded row.
#[derive(Clone, Copy)]
pub struct LogRow<'a> {
    /// The turn number, the time or the row's index, depending on `Turns`.
    pub turn: LogCell<'a>,
    pub roll: LogCell<'a>,
    pub logged_move: &'a LoggedMove<'a>,
}

impl LogRow<'_> {
    pub fn has_move(&self) -> bool {
        *self.logged_move != NO_MOVE
    }

    pub fn is_blank(&self) -> bool {
        self.roll == LogCell::Missing && !self.has_move()
    }
}

impl Log<'_> {
    pub fn coded_row(&self, index: usize) -> CodedRow {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } | Turns::CodedTimes { column, .. } => {
                column.codes[index].into()
            }
            Turns::Times(times) => times[index],
            Turns::Rows => index as i64,
        };
        let moves = self.moves.as_ref();
        CodedRow {
            turn,
            roll: self.rolls.codes[index],
            logged_move: moves.map_or(0, |moves| moves.column.codes[index]),
        }
    }

    pub fn decode(&self, row: CodedRow) -> LogRow<'_> {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } | Turns::CodedTimes { column, .. } => {
                column.cells[row.turn as usize]
            }
            Turns::Times(_) if row.turn == NO_TIME => LogCell::Missing,
            Turns::Times(_) | Turns::Rows => LogCell::Number(row.turn),
        };
        let logged_move = match &self.moves {
            Some(moves) => &moves.column.cells[row.logged_move as usize],
            None => &NO_MOVE,
        };
        LogRow {
            turn,
            roll: self.rolls.cells[row.roll as usize],
            logged_move,
        }
    }
}

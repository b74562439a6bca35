//! A log's columns, whose distinct values have been read already.

use std::sync::Arc;

use crate::rules::Rulebook;

/// What one distinct value of a column means. A missing one sorts before every number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogCell<'a> {
    Missing,
    /// A turn, a roll, or the index of a piece or a square.
    Number(i64),
    /// What is wrong with it, and a hint.
    Bad(&'a str),
}

pub struct LogColumn<'a> {
    /// Each row's index into `cells`.
    pub codes: &'a [u32],
    pub cells: Vec<LogCell<'a>>,
}

/// What puts a game's rows in order.
pub enum Turns<'a> {
    /// They count up from `first` in every game.
    Numbers { column: LogColumn<'a>, first: i64 },
    /// In any one unit, with `NO_TIME` for a missing one.
    Times(&'a [i64]),
    /// The rows are in order as they stand.
    Rows,
}

/// NumPy's NaT.
const NO_TIME: i64 = i64::MIN;

/// How the log says which piece moved.
pub enum Movers<'a> {
    /// It gives only the rolls.
    Unknown,
    Pieces(LogColumn<'a>),
    /// The squares that were moved from. Every roll must be on the die of these rules.
    Sources(LogColumn<'a>, &'a Arc<Rulebook>),
}

pub struct Log<'a> {
    pub game_count: usize,
    /// Each row's game, from 0.
    pub games: &'a [u32],
    pub turns: Turns<'a>,
    pub rolls: LogColumn<'a>,
    pub movers: Movers<'a>,
}

/// One row's codes, side by side so that moving the row to its game costs one cache miss.
#[derive(Clone, Copy, Default)]
pub struct CodedRow {
    /// A code, a time or the row's own number.
    turn: i64,
    roll: u32,
    /// Unused if the log gives no moves.
    mover: u32,
}

/// What one row says.
#[derive(Clone, Copy)]
pub struct LogRow<'a> {
    /// The turn, the time or the row's own number.
    pub turn: LogCell<'a>,
    pub roll: LogCell<'a>,
    /// The piece or the source. It is missing if the log gives no moves.
    pub mover: LogCell<'a>,
}

impl LogRow<'_> {
    pub fn is_blank(&self) -> bool {
        self.roll == LogCell::Missing && self.mover == LogCell::Missing
    }
}

impl<'a> Log<'a> {
    fn mover_column(&self) -> Option<&LogColumn<'a>> {
        match &self.movers {
            Movers::Unknown => None,
            Movers::Pieces(column) | Movers::Sources(column, _) => Some(column),
        }
    }

    pub fn coded_row(&self, index: usize) -> CodedRow {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } => column.codes[index].into(),
            Turns::Times(times) => times[index],
            Turns::Rows => index as i64,
        };
        CodedRow {
            turn,
            roll: self.rolls.codes[index],
            mover: self.mover_column().map_or(0, |column| column.codes[index]),
        }
    }

    pub fn decode(&self, row: CodedRow) -> LogRow<'a> {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } => column.cells[row.turn as usize],
            Turns::Times(_) if row.turn == NO_TIME => LogCell::Missing,
            Turns::Times(_) | Turns::Rows => LogCell::Number(row.turn),
        };
        let roll = self.rolls.cells[row.roll as usize];
        let mover = match self.mover_column() {
            Some(column) => column.cells[row.mover as usize],
            None => LogCell::Missing,
        };
        LogRow { turn, roll, mover }
    }
}

//! A log's columns, whose distinct values have been read already.

use std::sync::Arc;

use crate::rules::Rulebook;

/// What one distinct value of a column means. A missing one sorts before every number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell<'a> {
    Missing,
    /// A turn, a roll, or the index of a piece or a square.
    Number(i64),
    /// What is wrong with it, and the cure.
    Bad(&'a str),
}

pub struct Column<'a> {
    /// Each row's index into `cells`.
    pub codes: &'a [u32],
    pub cells: Vec<Cell<'a>>,
}

/// What puts a game's rows in order.
pub enum Turns<'a> {
    /// They count up from `first` in every game.
    Numbers { column: Column<'a>, first: i64 },
    /// In any one unit, with `NO_TIME` for a missing one.
    Times(&'a [i64]),
    /// The rows are in order as they stand.
    Rows,
}

/// NumPy's NaT.
const NO_TIME: i64 = i64::MIN;

/// How the log says which piece moved.
pub enum Moves<'a> {
    Unknown,
    Pieces(Column<'a>),
    /// The squares that were moved from. Every roll must be on the die of these rules.
    Sources(Column<'a>, &'a Arc<Rulebook>),
}

pub struct Log<'a> {
    pub game_count: usize,
    /// Each row's game, from 0.
    pub games: &'a [u32],
    pub turns: Turns<'a>,
    pub rolls: Column<'a>,
    pub moves: Moves<'a>,
}

/// One row's codes, side by side so that moving the row to its game costs one cache miss.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// A code, a time or the row's own number.
    turn: i64,
    roll: u32,
    mover: u32,
}

/// What one row says.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The turn, the time or the row's own number.
    pub turn: Cell<'a>,
    pub roll: Cell<'a>,
    /// The piece or the source.
    pub mover: Cell<'a>,
}

impl Entry<'_> {
    pub fn is_blank(&self) -> bool {
        self.roll == Cell::Missing && self.mover == Cell::Missing
    }
}

impl<'a> Log<'a> {
    fn movers(&self) -> Option<&Column<'a>> {
        match &self.moves {
            Moves::Unknown => None,
            Moves::Pieces(column) | Moves::Sources(column, _) => Some(column),
        }
    }

    pub fn row(&self, index: usize) -> Row {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } => column.codes[index].into(),
            Turns::Times(times) => times[index],
            Turns::Rows => index as i64,
        };
        Row {
            turn,
            roll: self.rolls.codes[index],
            mover: self.movers().map_or(0, |column| column.codes[index]),
        }
    }

    pub fn entry(&self, row: Row) -> Entry<'a> {
        let turn = match &self.turns {
            Turns::Numbers { column, .. } => column.cells[row.turn as usize],
            _ if row.turn == NO_TIME => Cell::Missing,
            _ => Cell::Number(row.turn),
        };
        Entry {
            turn,
            roll: self.rolls.cells[row.roll as usize],
            mover: match self.movers() {
                Some(column) => column.cells[row.mover as usize],
                None => Cell::Missing,
            },
        }
    }
}

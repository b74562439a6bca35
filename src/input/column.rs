//! Columns of any kind, and their way into a block. Only odd rows go through the reader cell by
//! cell.

use std::ops::Range;

use super::block::ODD;
use super::{Block, Cell, Reader};
use crate::error::Fault;
use crate::rules::members;

/// Stored cells, read where they lie. Each is one roll, or a whole game.
pub trait Column: Sync {
    /// A column of lists has no cells, and overrides `game` instead.
    fn cell(&self, _row: usize) -> Cell<'_> {
        Cell::Foreign("a list")
    }

    /// All the cells, if they are int64 numbers that lie side by side.
    fn as_int64(&self) -> Option<&[i64]> {
        None
    }

    /// Writes a byte for each cell from `first` on: its number, 0 if it is missing, or else `ODD`.
    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        for (row, byte) in (first..).zip(bytes) {
            let cell = self.cell(row);
            *byte = reader.plain_roll(cell).unwrap_or_else(|| narrowed(cell));
        }
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.game(self.cell(row))
    }

    /// Puts the games of `rows` in the block, from its row `at` on.
    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        for (at, row) in (at..).zip(rows) {
            block.set(at, self.game(row, reader));
        }
    }
}

fn narrowed(cell: Cell) -> u8 {
    let value = match cell {
        Cell::Text(word) => Cell::parse(word),
        other => other,
    };
    match value {
        Cell::Missing => 0,
        Cell::Whole(number @ 1..255) => number as u8,
        Cell::Real { value, .. } if value >= 1.0 && is_a_byte(value) => value as u8,
        _ => ODD,
    }
}

fn is_a_byte(value: f64) -> bool {
    f64::from(value as u8) == value
}

/// A column that others own.
impl<C: Column> Column for &C {
    fn cell(&self, row: usize) -> Cell<'_> {
        C::cell(self, row)
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        C::game(self, row, reader)
    }
}

/// Some rows of a batch: one column of whole games, or else a column for each roll.
pub struct Chunk<'a> {
    pub rows: usize,
    pub columns: Vec<Box<dyn Column + 'a>>,
}

impl Chunk<'_> {
    pub fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        match &self.columns[..] {
            [games] => games.game(row, reader),
            rolls => reader.list(rolls.iter().map(|column| column.cell(row))),
        }
    }

    /// Fills a block that was reset for the rows from `first` on.
    pub fn decode(&self, first: usize, reader: &mut Reader, block: &mut Block) {
        let rows = block.rows;
        if let [games] = &self.columns[..] {
            games.decode(first..first + rows, reader, block, 0);
            return;
        }
        let width = self.columns.len();
        for (column, turn) in self.columns.iter().zip(block.turns(width)) {
            column.narrow(first, reader, &mut turn[..rows]);
        }
        let odd_rows = block.measure(width, reader.choices);
        for row in members(odd_rows.into()).map(usize::from) {
            block.set(row, self.game(first + row, reader));
        }
    }
}

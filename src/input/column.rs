//! The `Column` trait, and the decoding of columns into a block. Only irregular rows go through the
//! reader cell by cell.

use std::ops::Range;

use super::block::IRREGULAR;
use super::{Block, Cell, Reader};
use crate::error::Fault;
use crate::rules::set_bits;

/// A column of cells, read in place. Each cell is one roll or a whole game.
pub trait Column: Sync {
    /// The value in a row. A column of lists keeps this default, and overrides `game` instead.
    fn cell(&self, _row: usize) -> Cell<'_> {
        Cell::Unsupported("a list")
    }

    /// All the cells, if they are contiguous int64 numbers.
    fn as_int64(&self) -> Option<&[i64]> {
        None
    }

    /// Fills `bytes` with one byte per cell, starting at row `first`: the cell's number, 0 if it is
    /// missing, or `IRREGULAR`.
    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        for (row, byte) in (first..).zip(bytes) {
            let cell = self.cell(row);
            *byte = reader.plain_roll(cell).unwrap_or_else(|| narrowed(cell));
        }
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.read_cell(self.cell(row))
    }

    /// Decodes the games in `rows` into `block`, starting at the block's row `at`.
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
        Cell::Integer(number @ 1..255) => number as u8,
        Cell::Float { value, .. } if value >= 1.0 && is_a_byte(value) => value as u8,
        _ => IRREGULAR,
    }
}

fn is_a_byte(value: f64) -> bool {
    f64::from(value as u8) == value
}

/// Lets a chunk borrow a column.
impl<C: Column> Column for &C {
    fn cell(&self, row: usize) -> Cell<'_> {
        C::cell(self, row)
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        C::game(self, row, reader)
    }
}

/// Consecutive rows of a batch: either one column of whole games, or one column per roll.
pub struct Chunk<'a> {
    pub rows: usize,
    pub columns: Vec<Box<dyn Column + 'a>>,
}

impl Chunk<'_> {
    pub fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        match &self.columns[..] {
            [games] => games.game(row, reader),
            rolls => reader.read_list(rolls.iter().map(|column| column.cell(row))),
        }
    }

    /// Decodes `block.rows` rows, starting at row `first`, into a block that has been reset.
    pub fn decode(&self, first: usize, reader: &mut Reader, block: &mut Block) {
        let rows = block.rows;
        if let [games] = &self.columns[..] {
            games.decode(first..first + rows, reader, block, 0);
            return;
        }
        let width = self.columns.len();
        for (column, turn) in self.columns.iter().zip(block.turns_mut(width)) {
            column.narrow(first, reader, &mut turn[..rows]);
        }
        let irregular_rows = block.compute_lengths(width, reader.choices);
        for row in set_bits(irregular_rows.into()).map(usize::from) {
            block.set(row, self.game(first + row, reader));
        }
    }
}

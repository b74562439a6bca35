//! Columns of any kind, and their way into a block. Only odd rows go through the reader cell by
//! cell.

use std::collections::BTreeMap;
use std::ops::Range;

use arrow_buffer::NullBuffer;

use super::block::ODD;
use super::{Block, Cell, Reader};
use crate::error::{Fault, Result};
use crate::work::refused;

/// Stored cells, read where they lie. Each is one roll, or a whole game.
pub trait Column: Sync {
    fn cell(&self, _row: usize) -> Cell<'_> {
        Cell::Foreign("a list")
    }

    /// Writes a byte for each cell from `first` on: its number, 0 if it is missing, or else `ODD`.
    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        for (row, byte) in (first..).zip(bytes) {
            let cell = self.cell(row);
            *byte = reader.plain_roll(cell).unwrap_or_else(|| {
                match if let Cell::Text(word) = cell {
                    Cell::parse(word)
                } else {
                    cell
                } {
                    Cell::Missing => 0,
                    Cell::Whole(number @ 1..255) => number as u8,
                    Cell::Real { value, .. } if value >= 1.0 && value as u8 as f64 == value => {
                        value as u8
                    }
                    _ => ODD,
                }
            });
        }
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.game(self.cell(row))
    }

    /// Puts the games of `rows` in the block, from its row `at` on.
    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        (at..)
            .zip(rows)
            .for_each(|(at, row)| block.set(at, self.game(row, reader)));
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
        let (rows, width) = (block.rows, self.columns.len());
        if let [games] = &self.columns[..] {
            return games.decode(first..first + rows, reader, block, 0);
        }
        for (column, turn) in self.columns.iter().zip(block.turns(width)) {
            column.narrow(first, reader, &mut turn[..rows]);
        }
        for odd in block.measure(width, reader.choices) {
            block.set(odd, self.game(first + odd, reader));
        }
    }
}

/// Which cells are missing, as NumPy and as Arrow say it.
pub enum Mask<'a> {
    Bytes(&'a [bool]),
    Bits(&'a NullBuffer),
}

pub struct Masked<'a>(pub Box<dyn Column + 'a>, pub Mask<'a>);

impl Masked<'_> {
    #[inline]
    fn is_missing(&self, row: usize) -> bool {
        match &self.1 {
            Mask::Bytes(missing) => missing[row],
            Mask::Bits(nulls) => nulls.is_null(row),
        }
    }
}

impl Column for Masked<'_> {
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.is_missing(row) {
            Cell::Missing
        } else {
            self.0.cell(row)
        }
    }

    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        self.0.narrow(first, reader, bytes);
        match &self.1 {
            Mask::Bytes(missing) => bytes
                .iter_mut()
                .zip(&missing[first..])
                .for_each(|(byte, &is)| *byte *= u8::from(!is)),
            Mask::Bits(nulls) => (!&nulls.inner().slice(first, bytes.len()))
                .set_indices()
                .for_each(|null| bytes[null] = 0),
        }
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        if self.is_missing(row) {
            Err(Fault::missing())
        } else {
            self.0.game(row, reader)
        }
    }

    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        let mut start = rows.start;
        for gap in rows.clone().filter(|&row| self.is_missing(row)) {
            self.0
                .decode(start..gap, reader, block, at + start - rows.start);
            block.reject(at + gap - rows.start, Fault::missing());
            start = gap + 1;
        }
        self.0
            .decode(start..rows.end, reader, block, at + start - rows.start);
    }
}

/// Games, or orders, that have been read already.
#[derive(Default)]
pub struct Packed {
    pub items: Vec<u8>,
    pub ends: Vec<usize>,
    faults: BTreeMap<usize, Fault>,
}

impl Packed {
    pub fn push(&mut self, game: Result<&[u8], Fault>) -> Result<()> {
        let items = game
            .map_err(|fault| self.faults.insert(self.ends.len(), fault))
            .unwrap_or_default();
        self.items
            .try_reserve(items.len())
            .and(self.ends.try_reserve(1))
            .map_err(refused)?;
        self.items.extend(items);
        self.ends.push(self.items.len());
        Ok(())
    }

    #[inline]
    pub fn get(&self, row: usize) -> Result<&[u8], Fault> {
        match &self.items
            [row.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[row]]
        {
            [] => self.faults.get(&row).cloned().map_or(Ok(&[]), Err),
            items => Ok(items),
        }
    }
}

impl Column for Packed {
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        self.get(row).map(|items| reader.repeat(items))
    }
}

//! Compact storage for games or orders that the reader has already validated.

use std::ops::Range;

use super::{Block, Chunk, Column, Reader};
use crate::error::{Error, Fault, FaultKind, Result};
use crate::work::{check_headroom, make_room};

#[derive(Default)]
pub struct Packed {
    /// The rolls, or the pieces, of all rows, one row after another.
    items: Vec<u8>,
    /// Where each row's items end.
    ends: Vec<usize>,
    /// Each fault with its row, sorted by row. A row with a fault has no items.
    faults: Vec<(usize, Fault)>,
}

impl Packed {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The invalid rows, with their faults. Missing games are not included.
    pub fn bad_rows(&self) -> impl Iterator<Item = &(usize, Fault)> {
        let faults = self.faults.iter();
        faults.filter(|(_, fault)| fault.kind != FaultKind::Missing)
    }

    /// Reads and appends some rows of a chunk. An invalid row is stored as its fault.
    pub fn push_rows(
        &mut self,
        chunk: &Chunk,
        rows: Range<usize>,
        reader: &mut Reader,
    ) -> Result<()> {
        for row in rows {
            self.push(chunk.game(row, reader))?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, game: Result<&[u8], Fault>) -> Result<()> {
        self.append(game).map_err(describe_input_shortage)
    }

    #[inline]
    fn append(&mut self, game: Result<&[u8], Fault>) -> Result<()> {
        make_room(&mut self.ends, 1)?;
        match game {
            Ok(items) => {
                make_room(&mut self.items, items.len())?;
                self.items.extend(items);
            }
            Err(fault) => {
                check_headroom(fault.message.len())?;
                make_room(&mut self.faults, 1)?;
                self.faults.push((self.rows(), fault));
            }
        }
        self.ends.push(self.items.len());
        Ok(())
    }

    #[inline]
    pub fn get(&self, row: usize) -> Result<&[u8], Fault> {
        let start = if row == 0 { 0 } else { self.ends[row - 1] };
        let items = &self.items[start..self.ends[row]];
        if items.is_empty()
            && let Ok(index) = self.faults.binary_search_by_key(&row, |(row, _)| *row)
        {
            return Err(self.faults[index].1.clone());
        }
        Ok(items)
    }

    /// The first `rows` rows, as a chunk for a batch.
    pub fn chunk(&self, rows: usize) -> Chunk<'_> {
        let columns: Vec<Box<dyn Column>> = vec![Box::new(self)];
        Chunk { rows, columns }
    }
}

fn describe_input_shortage(error: Error) -> Error {
    error.during(|shortage| format!("reading the input {shortage}; ask for fewer games at a time"))
}

impl Column for Packed {
    #[inline]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let items = self.get(row)?;
        Ok(reader.load(items))
    }

    fn decode(&self, rows: Range<usize>, _: &mut Reader, block: &mut Block, at: usize) {
        for (at, row) in (at..).zip(rows) {
            block.set(at, self.get(row));
        }
    }
}

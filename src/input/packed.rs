//! Games, or orders, that have been read already.

use super::{Chunk, Column, Reader};
use crate::error::{Fault, FaultKind, Result};
use crate::work::{keep_headroom, make_room};

#[derive(Default)]
pub struct Packed {
    items: Vec<u8>,
    ends: Vec<usize>,
    /// By row, in order. A row with a fault has no items.
    faults: Vec<(usize, Fault)>,
}

impl Packed {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Each row that is bad, rather than sound or just missing.
    pub fn bad_rows(&self) -> impl Iterator<Item = &(usize, Fault)> {
        let faults = self.faults.iter();
        faults.filter(|(_, fault)| fault.kind != FaultKind::Missing)
    }

    #[inline]
    pub fn push(&mut self, game: Result<&[u8], Fault>) -> Result<()> {
        make_room(&mut self.ends, 1)?;
        match game {
            Ok(items) => {
                make_room(&mut self.items, items.len())?;
                self.items.extend(items);
            }
            Err(fault) => {
                keep_headroom(fault.message.len())?;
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

    /// Its first `rows`, for a batch.
    pub fn chunk(&self, rows: usize) -> Chunk<'_> {
        let columns: Vec<Box<dyn Column>> = vec![Box::new(self)];
        Chunk { rows, columns }
    }
}

impl Column for Packed {
    #[inline]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        self.get(row).map(|items| reader.repeat(items))
    }
}

//! A column with a mask of missing cells. The values stored under the mask are ignored.

use std::ops::Range;

use arrow_buffer::NullBuffer;

use super::{Block, Cell, Column, Reader};
use crate::error::Fault;

/// Which cells are missing, in NumPy's format or in Arrow's.
pub enum Mask<'a> {
    /// True for a missing cell.
    Bytes(&'a [bool]),
    /// A set bit for a cell that is present.
    Bits(&'a NullBuffer),
}

pub struct Masked<'a> {
    pub values: Box<dyn Column + 'a>,
    pub mask: Mask<'a>,
}

impl Masked<'_> {
    #[inline]
    fn is_missing(&self, row: usize) -> bool {
        match &self.mask {
            Mask::Bytes(missing) => missing[row],
            Mask::Bits(nulls) => nulls.is_null(row),
        }
    }
}

impl Column for Masked<'_> {
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.is_missing(row) {
            return Cell::Missing;
        }
        self.values.cell(row)
    }

    /// Narrows all the stored values, and then sets each missing cell to 0.
    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        self.values.narrow(first, reader, bytes);
        match &self.mask {
            Mask::Bytes(missing) => {
                for (byte, &is_missing) in bytes.iter_mut().zip(&missing[first..]) {
                    *byte = if is_missing { 0 } else { *byte };
                }
            }
            Mask::Bits(nulls) => {
                let present = nulls.inner().slice(first, bytes.len());
                let missing = !&present;
                for index in missing.set_indices() {
                    bytes[index] = 0;
                }
            }
        }
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        if self.is_missing(row) {
            return Err(Fault::missing());
        }
        self.values.game(row, reader)
    }

    /// Decodes each range of rows between missing cells with one call.
    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        let in_block = |row: usize| at + (row - rows.start);
        let mut start = rows.start;
        for gap in rows.clone().filter(|&row| self.is_missing(row)) {
            self.values
                .decode(start..gap, reader, block, in_block(start));
            block.reject(in_block(gap), Fault::missing());
            start = gap + 1;
        }
        self.values
            .decode(start..rows.end, reader, block, in_block(start));
    }
}

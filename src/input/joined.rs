//! A column that is stored in several parts, one after another.

use std::ops::Range;

use super::{Block, Cell, Column, Reader};
use crate::error::Fault;

#[derive(Default)]
pub struct Joined<'a> {
    parts: Vec<JoinedPart<'a>>,
}

struct JoinedPart<'a> {
    /// The rows of the joined column that this part holds.
    rows: Range<usize>,
    column: Box<dyn Column + 'a>,
}

impl<'a> Joined<'a> {
    pub fn push(&mut self, row_count: usize, column: Box<dyn Column + 'a>) {
        let start = self.parts.last().map_or(0, |last| last.rows.end);
        let rows = start..start + row_count;
        self.parts.push(JoinedPart { rows, column });
    }

    /// The joined column. A single part is returned without a wrapper.
    pub fn into_column(mut self) -> Box<dyn Column + 'a> {
        if self.parts.len() == 1 {
            return self.parts.remove(0).column;
        }
        Box::new(self)
    }

    /// The part that holds `row`, and the row's index within it.
    fn locate(&self, row: usize) -> (&JoinedPart<'a>, usize) {
        let index = self.parts.partition_point(|part| part.rows.end <= row);
        let part = &self.parts[index];
        (part, row - part.rows.start)
    }
}

impl Column for Joined<'_> {
    fn cell(&self, row: usize) -> Cell<'_> {
        let (part, local_row) = self.locate(row);
        part.column.cell(local_row)
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let (part, local_row) = self.locate(row);
        part.column.game(local_row, reader)
    }

    fn narrow(&self, first: usize, reader: &Reader, bytes: &mut [u8]) {
        let mut done = 0;
        while done < bytes.len() {
            let (part, local_row) = self.locate(first + done);
            let count = (part.rows.len() - local_row).min(bytes.len() - done);
            part.column
                .narrow(local_row, reader, &mut bytes[done..done + count]);
            done += count;
        }
    }

    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        let mut done = 0;
        while done < rows.len() {
            let (part, local_row) = self.locate(rows.start + done);
            let count = (part.rows.len() - local_row).min(rows.len() - done);
            part.column
                .decode(local_row..local_row + count, reader, block, at + done);
            done += count;
        }
    }
}

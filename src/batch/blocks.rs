//! One task's rows, as checked blocks.

use std::ops::Range;

use super::{Answers, Columns, Job, Texts};
use crate::error::{Error, OnBadRow, Result};
use crate::input::{BLOCK_ROWS, Block, Chunk, Reader};
use crate::work::make_room;

/// How the rows of a batch are read.
pub struct Reading {
    pub faces: usize,
    pub on_bad_row: OnBadRow,
    /// The length that every game must have, if any.
    pub turns: Option<usize>,
    /// The name of each roll's column as a message shows it, if rolls have columns.
    pub column_names: Vec<String>,
}

pub struct Blocks<'a, J> {
    job: &'a J,
    reading: &'a Reading,
    chunk: &'a Chunk<'a>,
    /// The number of the chunk's first row in the batch.
    first_row: usize,
    /// The rows of the chunk that are still to come.
    unread: Range<usize>,
    reader: Reader,
    block: Block,
    absent: Vec<bool>,
    errors: Option<Texts>,
}

impl<'a, J: Job> Blocks<'a, J> {
    pub fn new(
        job: &'a J,
        reading: &'a Reading,
        chunk: &'a Chunk,
        first_row: usize,
        rows: Range<usize>,
    ) -> Self {
        Self {
            job,
            reading,
            chunk,
            first_row,
            unread: rows,
            reader: Reader::new(reading.faces),
            block: Block::default(),
            absent: Vec::new(),
            errors: J::EXPLAINS.then(Texts::default),
        }
    }

    pub fn rows_left(&self) -> usize {
        self.unread.len()
    }

    pub fn next_block(&mut self) -> Result<Option<&Block>> {
        let start = self.unread.start;
        let rows = self.unread.len().min(BLOCK_ROWS);
        if rows == 0 {
            return Ok(None);
        }
        make_room(&mut self.absent, self.unread.len())?;
        self.unread.start += rows;

        let block = &mut self.block;
        block.reset(self.first_row + start, rows);
        self.chunk.decode(start, &mut self.reader, block);
        if let Some(turns) = self.reading.turns {
            block.reject_lengths_outside(turns..=turns);
        }
        self.job.screen(block);
        for (row, fault) in &block.faults {
            if fault.is_fatal(self.reading.on_bad_row) {
                return Err(Error::Row(block.first + row, fault.clone().into()));
            }
        }

        self.absent.extend(&block.absent[..rows]);
        if let Some(errors) = &mut self.errors {
            for row in 0..rows {
                match block.faults.get(&row) {
                    Some(fault) => errors.push(fault.worded(&self.reading.column_names))?,
                    None => errors.push("")?,
                }
            }
        }
        Ok(Some(block))
    }

    /// The job's columns, with what reading found out about each row.
    pub fn into_answers(self, columns: Columns) -> Answers {
        let mut answers = Answers::new(self.absent, self.errors, columns);
        answers.single_rolls = self.reader.single_rolls;
        answers
    }
}

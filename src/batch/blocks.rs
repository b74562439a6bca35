//! One task's rows, as checked blocks.

use std::ops::Range;

use super::{Answers, Columns, Job, Tally, Texts};
use crate::error::{Error, OnBadRow, Result};
use crate::input::{BLOCK_ROWS, Block, Chunk, Int64Columns, Reader};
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
    int64_columns: Option<Int64Columns<'a>>,
    reader: Reader,
    block: Block,
    absent: Vec<bool>,
    errors: Option<Texts>,
    tally: Tally,
}

impl<'a, J: Job> Blocks<'a, J> {
    pub fn new(
        job: &'a J,
        reading: &'a Reading,
        chunk: &'a Chunk,
        first_row: usize,
        rows: Range<usize>,
    ) -> Self {
        let is_allowed = |turns| reading.turns.is_none_or(|wanted| wanted == turns);
        Self {
            job,
            reading,
            chunk,
            first_row,
            unread: rows,
            int64_columns: Int64Columns::of(chunk).filter(|columns| is_allowed(columns.turns())),
            reader: Reader::new(reading.faces),
            block: Block::default(),
            absent: Vec::new(),
            errors: J::HAS_ERROR_COLUMN.then(Texts::default),
            tally: Tally::default(),
        }
    }

    pub fn rows_left(&self) -> usize {
        self.unread.len()
    }

    /// The length of the games that `next_indices` returns, or `None` if it never applies to this
    /// chunk.
    pub fn indexed_turns(&self) -> Option<usize> {
        self.int64_columns.as_ref().map(Int64Columns::turns)
    }

    /// A fast path for `next_block`: consumes the next block, and returns each game's index in the
    /// table of all games. Returns `None` and consumes nothing unless the block is full and holds
    /// only valid rolls in int64 columns.
    ///
    /// A table for this length must exist. The job must not reject rows or have an `error` column.
    #[inline]
    pub fn next_indices(&mut self) -> Result<Option<[u32; BLOCK_ROWS]>> {
        if let Some(columns) = &self.int64_columns
            && self.unread.len() >= BLOCK_ROWS
            && let Some(indices) = columns.indices(self.unread.start, self.reading.faces as u32)
        {
            make_room(&mut self.absent, self.unread.len())?;
            self.absent.extend([false; BLOCK_ROWS]);
            self.unread.start += BLOCK_ROWS;
            self.tally
                .add(Tally::of_equal_games(BLOCK_ROWS, columns.turns()));
            return Ok(Some(indices));
        }
        Ok(None)
    }

    /// Decodes and checks the next block, or returns `None` after the last. Fails on the first bad
    /// row that `on_bad_row` does not allow.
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
        self.job.reject_rows(block);
        for (row, fault) in &block.faults {
            if fault.is_fatal(self.reading.on_bad_row) {
                return Err(Error::Row(block.first + row, fault.clone().into()));
            }
        }

        self.absent.extend(&block.absent[..rows]);
        self.tally.add(Tally::of_block(block));
        if let Some(errors) = &mut self.errors {
            for row in 0..rows {
                match block.faults.get(&row) {
                    Some(fault) => errors.push(fault.describe(&self.reading.column_names))?,
                    None => errors.push("")?,
                }
            }
        }
        Ok(Some(block))
    }

    /// Combines the job's columns with the `absent` and `error` columns and the tally.
    pub fn into_answers(self, columns: Columns) -> Answers {
        let mut answers = Answers::new(self.absent, self.errors, columns);
        answers.tally = self.tally;
        answers.tally.single_rolls = self.reader.single_rolls;
        answers
    }
}

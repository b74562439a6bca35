//! One task's rows, as checked blocks.

use std::ops::Range;

use super::{Batch, Values};
use crate::error::{Error, Result};
use crate::input::{BLOCK_ROWS, Block, Chunk, Reader};

pub struct Blocks<'a> {
    batch: &'a Batch<'a>,
    chunk: &'a Chunk<'a>,
    /// Those of the chunk that are still to come.
    pub rows: Range<usize>,
    pub reader: Reader,
    block: Block,
    absent: Vec<bool>,
    messages: Vec<String>,
}

impl<'a> Blocks<'a> {
    pub fn new(batch: &'a Batch, chunk: &'a Chunk, rows: Range<usize>) -> Self {
        let (reader, absent) = (Reader::new(batch.faces), Vec::with_capacity(rows.len()));
        Self {
            batch,
            chunk,
            rows,
            reader,
            block: Block::new(),
            absent,
            messages: Vec::new(),
        }
    }

    pub fn next_block(&mut self) -> Result<Option<&Block>> {
        let Self { batch, block, .. } = self;
        let (first, rows) = (self.rows.start, self.rows.len().min(BLOCK_ROWS));
        if rows == 0 {
            return Ok(None);
        }
        self.rows.start += rows;
        block.reset(batch.rows + first, rows);
        self.chunk.decode(first, &mut self.reader, block);
        batch.job.screen(block);
        if let Some((row, fault)) = block
            .faults
            .iter()
            .find(|(_, fault)| fault.is_fatal(batch.is_strict))
        {
            return Err(Error::Row(block.first + row, fault.clone().into()));
        }
        self.absent.extend(&block.absent[..rows]);
        if let Some(columns) = batch.explains {
            let message = |row| {
                block
                    .faults
                    .get(&row)
                    .map(|fault| fault.worded(columns))
                    .unwrap_or_default()
            };
            self.messages.extend((0..rows).map(message));
        }
        Ok(Some(block))
    }

    /// The columns that every job's result has.
    pub fn columns(self) -> impl Iterator<Item = (&'static str, Values)> {
        let messages = self
            .batch
            .explains
            .map(|_| ("error", Values::text(self.messages.iter())));
        [("absent", Values::Flag(self.absent))]
            .into_iter()
            .chain(messages)
    }
}

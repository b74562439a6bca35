//! Many games at once: a decoder fills a block, a job answers it, and the answers join the result in order.

mod answers;
mod lines;
mod reviews;
mod scores;
mod tables;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

pub use self::answers::{Answers, Values, Words};
pub use self::lines::Lines;
pub use self::reviews::Reviews;
pub use self::scores::Scores;
use crate::error::{Error, Result};
use crate::input::{BLOCK_ROWS, Block, Chunk, Reader};
use crate::work::Work;

/// Rows read ahead to learn whether the games need searches.
const SAMPLE: usize = 128;

/// One question, asked of every game.
pub trait Job: Sync {
    /// Rejects the rows that hold dice, yet cannot be answered.
    fn screen(&self, _block: &mut Block) {}

    /// Hears that so many games of one length are coming, and says whether all is ready for answers without a search.
    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool>;

    fn answer(&self, block: &Block, work: &Work) -> Result<Answers>;

    /// The most rows that a thread takes at a time. Their answers should stay in its cache.
    fn stride(&self) -> usize {
        BLOCK_ROWS
    }
}

pub struct Batch<'a> {
    job: &'a dyn Job,
    faces: usize,
    /// Whether the first bad row ends the batch.
    is_strict: bool,
    /// If a column of messages is wanted, the name of each roll's column.
    explains: Option<&'a [String]>,
    /// How many rows there will be, as far as is known.
    expected_rows: usize,
    pub rows: usize,
    pub lone_rolls: usize,
    pub answers: Answers,
}

impl<'a> Batch<'a> {
    pub fn new(
        job: &'a dyn Job,
        faces: usize,
        is_strict: bool,
        explains: Option<&'a [String]>,
        expected_rows: usize,
    ) -> Self {
        Self { job, faces, is_strict, explains, expected_rows, rows: 0, lone_rolls: 0, answers: Answers::default() }
    }

    /// Answers the next rows. Even a chunk of none gives the result its columns.
    pub fn add(&mut self, chunk: &Chunk, work: &Work) -> Result<()> {
        // Searches differ widely in cost, so a task has few of them.
        let stride = match self.prepare(chunk, work)? {
            0 => self.job.stride(),
            searches => (chunk.rows / searches * (searches / 512).clamp(1, 16)).min(self.job.stride()),
        };
        let (result, waiting) =
            (Mutex::new((std::mem::take(&mut self.answers), 0)), Mutex::new(BTreeMap::<usize, (usize, _)>::new()));
        let append_waiting = |(answers, next): &mut (Answers, usize)| {
            while let Some((end, parts)) = { waiting.lock().unwrap().remove(next) } {
                answers.append(parts, self.expected_rows as f64 / (self.rows + end).max(1) as f64)?;
                *next = end;
            }
            Ok(())
        };
        let lone_rolls = Mutex::new(0);
        work.share(chunk.rows > 4, split(0..chunk.rows, stride), |rows| {
            let mut parts = Vec::new();
            let lone =
                self.each_block(chunk, rows.clone(), |block| self.answer(block, work).map(|part| parts.push(part)))?;
            *lone_rolls.lock().unwrap() += lone;
            work.count_done(rows.len());
            waiting.lock().unwrap().insert(rows.start, (rows.end, parts));
            // No thread waits for its turn: whichever finds the result free appends all that is ready.
            result.try_lock().map_or(Ok(()), |mut result| append_waiting(&mut result))
        })?;
        let mut result = result.into_inner().unwrap();
        append_waiting(&mut result)?;
        self.answers = result.0;
        self.lone_rolls += lone_rolls.into_inner().unwrap();
        self.rows += chunk.rows;
        Ok(())
    }

    /// Builds what these games pay for, and counts those that are left to searches.
    fn prepare(&self, chunk: &Chunk, work: &Work) -> Result<usize> {
        let (mut reader, sample) = (Reader::new(self.faces), (0..chunk.rows).step_by((chunk.rows / SAMPLE) | 1));
        let sampled = sample.filter_map(|row| Some((chunk.game(row, &mut reader).ok()?.len(), 0)));
        if self.searched(sampled.collect(), work)?.is_empty() {
            return Ok(0);
        }
        // Reading is far quicker than searching, so a bad last row does not cost all the searches.
        let counts = Mutex::new(BTreeMap::new());
        let count = |block: &Block| {
            let mut counts = counts.lock().unwrap();
            block
                .lengths
                .chunk_by(|a, b| a == b)
                .for_each(|run| *counts.entry(run[0].into()).or_default() += run.len());
            Ok(())
        };
        work.share(true, split(0..chunk.rows, 16 * BLOCK_ROWS), |rows| {
            self.each_block(chunk, rows.clone(), count).map(drop)
        })?;
        Ok(self.searched(counts.into_inner().unwrap(), work)?.iter().sum())
    }

    /// Takes counts of games by length, and gives those that need searches. Longer games may prepare for shorter ones.
    fn searched(&self, counts: BTreeMap<usize, usize>, work: &Work) -> Result<Vec<usize>> {
        let if_searched = |(&turns, &games)| Ok((!self.job.prepare(turns, games, work)?).then_some(games));
        counts.range(1..).rev().filter_map(|count| if_searched(count).transpose()).collect()
    }

    /// Hands on `rows` as checked blocks, and counts the lone rolls among them.
    fn each_block(
        &self,
        chunk: &Chunk,
        rows: Range<usize>,
        mut take: impl FnMut(&Block) -> Result<()>,
    ) -> Result<usize> {
        let (mut reader, mut block) = (Reader::new(self.faces), Block::default());
        for rows in split(rows, BLOCK_ROWS) {
            block.reset(self.rows + rows.start, rows.len());
            chunk.decode(rows.start, &mut reader, &mut block);
            self.job.screen(&mut block);
            if let Some((row, fault)) = block.faults.iter().find(|(_, fault)| fault.is_fatal(self.is_strict)) {
                return Err(Error::Row(block.first + row, fault.clone().into()));
            }
            take(&block)?;
        }
        Ok(reader.lone_rolls)
    }

    fn answer(&self, block: &Block, work: &Work) -> Result<Answers> {
        let mut answers = self.job.answer(block, work)?;
        answers.0.push(("absent", Values::Flag(block.absent.clone())));
        if let Some(columns) = self.explains {
            let message = |row| block.faults.get(&row).map(|fault| fault.worded(columns)).unwrap_or_default();
            answers.0.push(("error", Values::text((0..block.rows()).map(message))));
        }
        Ok(answers)
    }
}

/// At least one part, though it be empty.
fn split(rows: Range<usize>, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    (rows.start..rows.end.max(rows.start + 1)).step_by(size).map(move |start| start..rows.end.min(start + size))
}

//! Many games at once: a decoder fills blocks, a job answers them, and the answers join the result
//! in order.

mod answers;
mod blocks;
mod lines;
mod reviews;
mod scores;
mod tables;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

pub use self::answers::{Answers, Values, Words};
pub use self::blocks::Blocks;
pub use self::lines::Lines;
pub use self::reviews::Reviews;
pub use self::scores::Scores;
use crate::error::{Error, Result};
use crate::input::{Block, Chunk, Reader};
use crate::work::Work;

/// Rows read ahead to learn whether the games need searches.
const SAMPLE: usize = 128;

/// One question, asked of every game.
pub trait Job: Sync {
    /// Rejects the rows that hold dice, yet cannot be answered.
    fn screen(&self, _block: &mut Block) {}

    /// Hears that so many games of one length are coming, and says whether all is ready for answers
    /// without a search.
    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool>;

    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers>;

    /// The most rows of a task. What it reads and answers should stay in the thread's cache.
    fn task_size(&self) -> usize {
        512
    }
}

pub struct Batch<'a> {
    pub job: &'a dyn Job,
    pub faces: usize,
    /// Whether the first bad row ends the batch.
    pub is_strict: bool,
    /// If a column of messages is wanted, the name of each roll's column.
    pub explains: Option<&'a [String]>,
    /// How many rows there will be, as far as is known, and how many are done.
    pub expected_rows: usize,
    pub rows: usize,
}

impl Batch<'_> {
    /// Answers the next rows. Even a chunk of none gives the result its columns.
    pub fn add(&mut self, chunk: &Chunk, result: &mut Answers, work: &Work) -> Result<()> {
        // Searches differ widely in cost, so a task has few of them.
        let size = match self.prepare(chunk, work)? {
            0 => self.job.task_size(),
            searches => {
                (chunk.rows / searches * (searches / 512).clamp(1, 16)).min(self.job.task_size())
            }
        };
        let (result, waiting) = (
            Mutex::new((result, 0)),
            Mutex::new(BTreeMap::<usize, (usize, _)>::new()),
        );
        let append_waiting = |(result, next): &mut (&mut Answers, usize)| {
            while let Some((end, part)) = { waiting.lock().unwrap().remove(next) } {
                result
                    .append(
                        part,
                        self.expected_rows as f64 / (self.rows + end).max(1) as f64,
                    )
                    .map_err(too_big)?;
                *next = end;
            }
            Ok(())
        };
        work.share(chunk.rows > 4, tasks(chunk.rows, size), |rows| {
            let mut blocks = Blocks::new(self, chunk, rows.clone());
            let mut part = self.job.answer(&mut blocks, work)?;
            part.lone_rolls = blocks.reader.lone_rolls;
            part.columns.extend(blocks.columns());
            work.count_done(rows.len());
            waiting.lock().unwrap().insert(rows.start, (rows.end, part));
            // No thread waits for its turn: whichever finds the result free appends all that is
            // ready.
            result
                .try_lock()
                .map_or(Ok(()), |mut result| append_waiting(&mut result))
        })?;
        append_waiting(&mut result.into_inner().unwrap())?;
        self.rows += chunk.rows;
        Ok(())
    }

    /// Builds what these games pay for, and counts those that are left to searches.
    fn prepare(&self, chunk: &Chunk, work: &Work) -> Result<usize> {
        let (mut reader, sample) = (
            Reader::new(self.faces),
            (0..chunk.rows).step_by((chunk.rows / SAMPLE) | 1),
        );
        let sampled = sample.filter_map(|row| Some((chunk.game(row, &mut reader).ok()?.len(), 0)));
        if self.searched(sampled.collect(), work)?.is_empty() {
            return Ok(0);
        }
        // Reading is far quicker than searching, so a bad last row does not cost all the searches.
        let counts = Mutex::new(BTreeMap::new());
        work.share(true, tasks(chunk.rows, 1 << 14), |rows| {
            let (mut blocks, mut lengths) =
                (Blocks::new(self, chunk, rows.clone()), Vec::<u16>::new());
            while let Some(block) = blocks.next_block()? {
                lengths.extend(&block.lengths);
            }
            let mut counts = counts.lock().unwrap();
            lengths
                .chunk_by(u16::eq)
                .for_each(|run| *counts.entry(run[0].into()).or_default() += run.len());
            Ok(())
        })?;
        Ok(self
            .searched(counts.into_inner().unwrap(), work)?
            .iter()
            .sum())
    }

    /// Takes counts of games by length, and gives those that need searches. Longer games may
    /// prepare for shorter ones.
    fn searched(&self, counts: BTreeMap<usize, usize>, work: &Work) -> Result<Vec<usize>> {
        let if_searched =
            |(&turns, &games)| Ok((!self.job.prepare(turns, games, work)?).then_some(games));
        counts
            .range(1..)
            .rev()
            .filter_map(|count| if_searched(count).transpose())
            .collect()
    }
}

fn too_big(error: Error) -> Error {
    error.during(|shortage| format!("the result {shortage}; ask for fewer games at a time"))
}

/// At least one, though it be empty.
fn tasks(rows: usize, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    (0..rows.max(1))
        .step_by(size)
        .map(move |start| start..rows.min(start + size))
}

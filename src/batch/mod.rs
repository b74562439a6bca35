//! Many games at once: a decoder fills blocks, a job answers them, and the answers join the result
//! in order.

mod answers;
mod blocks;
pub mod jobs;
mod positions;
mod tally;
mod tasks;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

pub use self::answers::{Answers, Columns};
pub use self::blocks::{Blocks, Reading};
pub use self::positions::Positions;
pub use self::tally::Tally;
pub use self::values::{Texts, Values};
use crate::error::{Error, Result};
use crate::input::{Block, Chunk};
use crate::solving::Pace;
use crate::work::Work;

/// One question, asked of every game.
pub trait Job: Sync {
    /// What one task finds out about its games.
    type Found: Default;

    /// Whether the result has an `error` column, which says what is wrong with each bad row.
    const EXPLAINS: bool;

    /// The most rows of a task. What it reads and answers should stay in the processor's cache.
    const TASK_ROWS: usize = 1 << 10;

    /// Rejects the rows that hold dice, yet cannot be answered.
    fn screen(&self, _block: &mut Block) {}

    /// How a game of this length would be answered now.
    fn pace(&self, turns: usize) -> Pace;

    /// Builds whatever so many games of this length pay for.
    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()>;

    /// Changes nothing but what makes the solver quicker, so it is safe to run twice.
    fn find(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Self::Found>;

    /// Turns what was found into columns. Every task gives the same columns in the same order.
    fn tabulate(&self, found: Self::Found) -> Result<Columns>;
}

/// A job under way, with the answers for the rows that it has been given.
pub struct Batch<'a, J> {
    job: &'a J,
    reading: &'a Reading,
    /// How many rows there will be, if that is known. It only sizes the buffers.
    expected_rows: Option<usize>,
    rows_given: usize,
    answers: Answers,
}

impl<'a, J: Job> Batch<'a, J> {
    pub fn new(job: &'a J, reading: &'a Reading, expected_rows: Option<usize>) -> Result<Self> {
        let errors = J::EXPLAINS.then(Texts::default);
        let columns = job.tabulate(J::Found::default())?;
        Ok(Self {
            job,
            reading,
            expected_rows,
            rows_given: 0,
            answers: Answers::new(Vec::new(), errors, columns),
        })
    }

    pub fn rows_given(&self) -> usize {
        self.rows_given
    }

    /// Answers the next rows.
    pub fn add(&mut self, chunk: &Chunk, work: &Work) -> Result<()> {
        let job = self.job;
        let reading = self.reading;
        let first_row = self.rows_given;
        let blocks_of = |rows: Range<usize>| Blocks::new(job, reading, chunk, first_row, rows);
        let tasks = tasks::plan(job, chunk, reading.faces, blocks_of, work)?;
        let answer = |task: usize| {
            let mut blocks = blocks_of(tasks.get(task));
            let found = job.find(&mut blocks, work)?;
            let columns = job.tabulate(found)?;
            Ok(blocks.into_answers(columns))
        };
        let join = |part: Answers| {
            work.count_done(part.games);
            self.answers.append(part, self.expected_rows)
        };
        self.rows_given += chunk.rows;
        work.run_in_order(tasks.count(), answer, join)
            .map_err(blame_the_result)
    }

    /// The answers, once they are seen to have exactly one row for each row given.
    pub fn finish(self) -> Result<Answers> {
        self.answers.check_rows(self.rows_given)?;
        Ok(self.answers)
    }
}

/// A search or a table that lacks memory has said so in an error of its own by now.
fn blame_the_result(error: Error) -> Error {
    error.during(|shortage| format!("the result {shortage}; ask for fewer games at a time"))
}

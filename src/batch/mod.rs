//! Batches of games: a decoder fills blocks, a job answers them, and the answers are appended to
//! the result in order.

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
use crate::solving::Method;
use crate::work::Work;

/// A computation that is applied to every game of a batch.
pub trait Job: Sync {
    /// The answers of one task, before they are turned into columns.
    type Output: Default;

    /// Whether the result has an `error` column, which says what is wrong with each bad row.
    const HAS_ERROR_COLUMN: bool;

    /// The most rows per task. A task's input and output should fit in the processor's cache.
    const TASK_ROWS: usize = 1 << 10;

    /// Rejects the rows that have valid dice but that this job cannot answer.
    fn reject_rows(&self, _block: &mut Block) {}

    /// The method by which a game of `turns` rolls would be answered now.
    fn method(&self, turns: usize) -> Method;

    /// Precomputes whatever saves time on `games` games of `turns` rolls.
    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()>;

    /// Answers every row of `blocks`. It must be safe to run twice, so its only side effect may be
    /// on the solver's caches.
    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Self::Output>;

    /// Turns a task's answers into columns. Every task must give the same columns in the same
    /// order.
    fn tabulate(&self, output: Self::Output) -> Result<Columns>;
}

/// A running job, with the answers for the rows added so far.
pub struct Batch<'a, J> {
    job: &'a J,
    reading: &'a Reading,
    /// The total number of rows, if known. It only sizes the buffers.
    expected_rows: Option<usize>,
    rows_given: usize,
    answers: Answers,
}

impl<'a, J: Job> Batch<'a, J> {
    pub fn new(job: &'a J, reading: &'a Reading, expected_rows: Option<usize>) -> Result<Self> {
        let errors = J::HAS_ERROR_COLUMN.then(Texts::default);
        let columns = job.tabulate(J::Output::default())?;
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

    /// Answers the rows of `chunk`, and appends them to the result.
    pub fn add(&mut self, chunk: &Chunk, work: &Work) -> Result<()> {
        let job = self.job;
        let reading = self.reading;
        let first_row = self.rows_given;
        let blocks_of = |rows: Range<usize>| Blocks::new(job, reading, chunk, first_row, rows);
        let tasks = tasks::plan(job, chunk, reading.faces, blocks_of, work)?;
        let answer = |task: usize| {
            let mut blocks = blocks_of(tasks.get(task));
            let output = job.answer(&mut blocks, work)?;
            let columns = job.tabulate(output)?;
            Ok(blocks.into_answers(columns))
        };
        let join = |part: Answers| {
            work.count_done(part.games);
            self.answers.append(part, self.expected_rows)
        };
        self.rows_given += chunk.rows;
        work.run_in_order(tasks.count(), answer, join)
            .map_err(attribute_to_result)
    }

    /// Returns the answers, or `Error::Internal` if a column has the wrong number of rows.
    pub fn finish(self) -> Result<Answers> {
        self.answers.check_rows(self.rows_given)?;
        Ok(self.answers)
    }
}

/// Attributes a memory error to the size of the result. Those of a search or a table have become
/// `Error::Row` by now, and pass unchanged.
fn attribute_to_result(error: Error) -> Error {
    error.during(|shortage| format!("the result {shortage}; ask for fewer games at a time"))
}

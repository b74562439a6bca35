//! Runs one job over all the chunks of a batch.

use pyo3::prelude::*;

use super::calls::{Gil, run_interruptible};
use super::chunks::for_each_chunk;
use super::solver::PySolver;
use crate::batch::{Answers, Batch, Job, Reading};
use crate::error::{Error, Fault, OnBadRow};
use crate::input::{Chunk, Reader};
use crate::rules::Rules;
use crate::solving;
use crate::work::{Progress, Work};

/// A `Call` of `_batch/session.py`: the arguments that all jobs share.
#[derive(FromPyObject)]
pub struct PyCall<'py> {
    solver: Bound<'py, PySolver>,
    chunks: Bound<'py, PyAny>,
    rows: Option<usize>,
    column_names: Vec<String>,
    /// A function from a row's index to its description in an error message.
    place: Bound<'py, PyAny>,
    #[pyo3(from_py_with = super::arguments::errors)]
    errors: OnBadRow,
    /// The length that every game must have, if any.
    turns: Option<usize>,
    pub threads: Option<usize>,
    /// Called with the number of games done, and the name of what is being built, if anything.
    progress: Py<PyAny>,
}

impl<'py> PyCall<'py> {
    pub fn py(&self) -> Python<'py> {
        self.solver.py()
    }

    pub fn solver(&self) -> &solving::Solver {
        &self.solver.get().0
    }

    pub fn run(&self, job: &impl Job) -> PyResult<Answers> {
        self.run_with(Gil::Released, job)
    }

    /// Runs `job` on every chunk. With `Gil::Held`, `threads` must be 1, so that the job runs on
    /// the calling thread.
    pub fn run_with(&self, gil: Gil, job: &impl Job) -> PyResult<Answers> {
        let reading = self.reading();
        let mut batch = Batch::new(job, &reading, self.rows)?;
        let mut reader = Reader::new(reading.faces);
        let add = |chunk: &Chunk| {
            let earlier = batch.rows_given();
            let outcome = self.work(earlier, |work| gil.run(|| batch.add(chunk, work)))?;
            if let Err(Error::Row(row, fault)) = outcome {
                return Err(fault.error(self.error_message(row, &fault)?).into());
            }
            outcome?;
            self.progress
                .call1(self.py(), (batch.rows_given(), None::<String>))?;
            Ok(())
        };
        for_each_chunk(&self.chunks, &mut reader, self.errors, add)?;
        let mut answers = batch.finish()?;
        answers.tally.single_rolls += reader.single_rolls;
        Ok(answers)
    }

    /// Runs `step` without the GIL, and reports its progress on top of `earlier` finished games.
    /// Fails only if the callback or a signal handler raises an exception.
    pub fn work<T: Send>(
        &self,
        earlier: usize,
        step: impl FnOnce(&Work) -> T + Send,
    ) -> PyResult<T> {
        let callback = &self.progress;
        let report = |py: Python, progress: Progress| {
            callback.call1(py, (earlier + progress.games_done, progress.building))?;
            Ok(())
        };
        let budget = &self.solver().budget;
        run_interruptible(self.py(), budget, self.threads, report, |work| {
            Ok(step(work))
        })
    }

    fn reading(&self) -> Reading {
        Reading {
            faces: self.solver().rules.faces(),
            on_bad_row: self.errors,
            turns: self.turns,
            column_names: self.column_names.clone(),
        }
    }

    /// The fault's message with the row's label. It suggests `errors="coerce"` if that would skip
    /// the row.
    fn error_message(&self, row: usize, fault: &Fault) -> PyResult<String> {
        let place: String = self.place.call1((row,))?.extract()?;
        let mut message = fault.describe_in_row(&place, &self.column_names);
        if !fault.is_fatal(OnBadRow::Coerce) {
            message.push_str(". To go on past bad rows, pass errors=\"coerce\"");
        }
        Ok(message)
    }
}

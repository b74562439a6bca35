//! Running one job over all the chunks of a batch.

use pyo3::prelude::*;

use super::calls::{Gil, watched};
use super::chunks::each_chunk;
use super::solver::PySolver;
use crate::batch::{Answers, Batch, Job, Reading};
use crate::error::{Error, Fault, OnBadRow};
use crate::input::{Chunk, Reader};
use crate::rules::Rules;
use crate::solving;
use crate::work::{Progress, Work};

/// A `Call` of `_batch/session.py`: what every job is given.
#[derive(FromPyObject)]
pub struct PyCall<'py> {
    solver: Bound<'py, PySolver>,
    chunks: Bound<'py, PyAny>,
    rows: Option<usize>,
    column_names: Vec<String>,
    /// Gives the words for a row's place.
    place: Bound<'py, PyAny>,
    #[pyo3(from_py_with = super::arguments::errors)]
    errors: OnBadRow,
    /// The length that every game must have, if any.
    turns: Option<usize>,
    pub threads: Option<usize>,
    /// Hears how many games are done, and what is being built.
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

    /// A job that holds the GIL must have only one thread, which is then the caller's.
    pub fn run_with(&self, gil: Gil, job: &impl Job) -> PyResult<Answers> {
        let reading = self.reading();
        let mut batch = Batch::new(job, &reading, self.rows)?;
        let mut reader = Reader::new(reading.faces);
        let add = |chunk: &Chunk| {
            let earlier = batch.rows_given();
            let outcome = self.work(earlier, |work| gil.around(|| batch.add(chunk, work)))?;
            if let Err(Error::Row(row, fault)) = outcome {
                return Err(fault.error(self.worded(row, &fault)?).into());
            }
            outcome?;
            self.progress
                .call1(self.py(), (batch.rows_given(), None::<String>))?;
            Ok(())
        };
        each_chunk(&self.chunks, &mut reader, self.errors, add)?;
        let mut answers = batch.finish()?;
        answers.tally.single_rolls += reader.single_rolls;
        Ok(answers)
    }

    /// Works without the GIL, once `earlier` games are done. The outer error is Python's own.
    pub fn work<T: Send>(
        &self,
        earlier: usize,
        step: impl FnOnce(&Work) -> T + Send,
    ) -> PyResult<T> {
        let listener = &self.progress;
        let report = |py: Python, progress: Progress| {
            listener.call1(py, (earlier + progress.games_done, progress.building))?;
            Ok(())
        };
        let budget = &self.solver().budget;
        watched(self.py(), budget, self.threads, report, |work| {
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

    /// The message of a fault, with its row as the user knows it.
    fn worded(&self, row: usize, fault: &Fault) -> PyResult<String> {
        let place: String = self.place.call1((row,))?.extract()?;
        Ok(fault.worded_in_row(&place, &self.column_names))
    }
}

//! Running the core without the GIL, yet within reach of Ctrl-C.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;

use crate::error::Result;
use crate::work::{Budget, Work};

pub const DEFAULT_MEMORY_LIMIT: usize = 2_000_000_000;

pub fn detached<T: Send>(py: Python, budget: &Arc<Budget>, job: impl FnOnce(&Work) -> Result<T> + Send) -> PyResult<T> {
    watched(py, budget, None, None, job)
}

/// For work that belongs to no solver.
pub fn standalone<T: Send>(py: Python, job: impl FnOnce(&Work) -> Result<T> + Send) -> PyResult<T> {
    detached(py, &Budget::new(DEFAULT_MEMORY_LIMIT), job)
}

/// Now and then, `progress` is called with the number of games done. What it or a signal handler raises ends the job.
pub fn watched<T: Send>(
    py: Python,
    budget: &Arc<Budget>,
    threads: Option<usize>,
    progress: Option<&Py<PyAny>>,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let report = |py: Python, done: usize| {
        py.check_signals()?;
        progress.map_or(Ok(()), |progress| progress.call1(py, (done,)).map(drop))
    };
    // An interpreter that is shutting down cannot be asked, and wants no answer.
    let poll =
        |done| Python::try_attach(|py| report(py, done).map_err(|error| raised.set(error)).is_ok()) == Some(true);
    let outcome = py.detach(|| job(&Work::new(budget, threads, &poll)));
    raised.into_inner().map_or_else(|| Ok(outcome?), Err)
}

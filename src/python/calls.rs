//! Running the core without the GIL, yet within reach of Ctrl-C.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;

use crate::error::Result;
use crate::work::{Budget, Work};

pub const DEFAULT_MEMORY_LIMIT: usize = 2_000_000_000;

/// For work that belongs to no solver.
pub fn standalone<T: Send>(py: Python, job: impl FnOnce(&Work) -> Result<T> + Send) -> PyResult<T> {
    watched(
        py,
        &Budget::new(DEFAULT_MEMORY_LIMIT),
        None,
        |_, _| Ok(()),
        job,
    )
}

/// Now and then, `report` hears the number of games done. What it or a signal handler raises ends
/// the job.
pub fn watched<T: Send>(
    py: Python,
    budget: &Arc<Budget>,
    threads: Option<usize>,
    report: impl Fn(Python, usize) -> PyResult<()> + Sync,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let ask = |py: Python, done| {
        py.check_signals()
            .and_then(|()| report(py, done))
            .map_err(|error| raised.set(error))
            .is_ok()
    };
    // An interpreter that is shutting down cannot be asked, and wants no answer.
    let poll = |done| Python::try_attach(|py| ask(py, done)) == Some(true);
    let outcome = py.detach(|| job(&Work::new(budget, threads, &poll)));
    raised.into_inner().map_or_else(|| Ok(outcome?), Err)
}

//! Running the core without the GIL, yet within reach of Ctrl-C.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;

use crate::error::Result;
use crate::work::{Budget, Progress, Work};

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

/// Now and then, `report` hears the progress. What it or a signal handler raises ends
/// the job.
pub fn watched<T: Send>(
    py: Python,
    budget: &Arc<Budget>,
    threads: Option<usize>,
    report: impl Fn(Python, Progress) -> PyResult<()> + Sync,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let ask = |py: Python, progress| {
        py.check_signals()
            .and_then(|()| report(py, progress))
            .map_err(|error| raised.set(error))
            .is_ok()
    };
    // An interpreter that is shutting down cannot be asked, and wants no answer.
    let poll = |progress| Python::try_attach(|py| ask(py, progress)) == Some(true);
    let outcome = py.detach(|| job(&Work::new(budget, threads, &poll)));
    raised.into_inner().map_or_else(|| Ok(outcome?), Err)
}

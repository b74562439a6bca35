//! Runs Rust code without the GIL, while still responding to Ctrl-C.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;

use crate::error::Result;
use crate::work::{Budget, Progress, Work};

pub const DEFAULT_MEMORY_LIMIT: usize = 2_000_000_000;

/// Whether a job inside `run_interruptible` reacquires the GIL for its whole duration.
#[derive(Clone, Copy)]
pub enum Gil {
    Released,
    /// For a job that calls Python often. If another Python thread is busy, acquiring the GIL for
    /// each call would cost five milliseconds. Other threads still get their turn while Python code
    /// runs.
    Held,
}

impl Gil {
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Released => work(),
            Self::Held => Python::attach(|_| work()),
        }
    }
}

/// Like `run_interruptible`, for a job with no solver: it has the default memory limit, and reports
/// no progress.
pub fn run_standalone<T: Send>(
    py: Python,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let budget = Budget::new(DEFAULT_MEMORY_LIMIT);
    run_interruptible(py, &budget, None, |_, _| Ok(()), job)
}

/// Runs `job` without the GIL, and periodically passes its progress to `report`.
///
/// An exception from `report` or from a signal handler stops the job, and is returned instead of
/// the job's result.
pub fn run_interruptible<T: Send>(
    py: Python,
    budget: &Arc<Budget>,
    threads: Option<usize>,
    report: impl Fn(Python, Progress) -> PyResult<()> + Sync,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let should_continue = |progress| {
        let reported = Python::try_attach(|py| {
            py.check_signals()?;
            report(py, progress)
        });
        match reported {
            Some(Ok(())) => true,
            Some(Err(error)) => {
                raised.get_or_init(|| error);
                false
            }
            // The interpreter is shutting down, so the result is no longer needed.
            None => false,
        }
    };
    let outcome = py.detach(|| job(&Work::new(budget, threads, &should_continue)));
    match raised.into_inner() {
        Some(error) => Err(error),
        None => Ok(outcome?),
    }
}

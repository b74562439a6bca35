//! Running the core without the GIL, yet within reach of Ctrl-C.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;

use crate::error::Result;
use crate::work::{Budget, Progress, Work};

pub const DEFAULT_MEMORY_LIMIT: usize = 2_000_000_000;

/// Whether work that `watched` runs takes the GIL back.
#[derive(Clone, Copy)]
pub enum Gil {
    Released,
    /// For work that keeps calling Python: beside a busy Python thread, taking the GIL anew would
    /// cost each call five milliseconds. Other threads still run whenever Python code does.
    Held,
}

impl Gil {
    pub fn around<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Released => work(),
            Self::Held => Python::attach(|_| work()),
        }
    }
}

/// For work that belongs to no solver.
pub fn standalone<T: Send>(py: Python, job: impl FnOnce(&Work) -> Result<T> + Send) -> PyResult<T> {
    let budget = Budget::new(DEFAULT_MEMORY_LIMIT);
    watched(py, &budget, None, |_, _| Ok(()), job)
}

/// Runs `job` without the GIL, and now and then passes its progress to `report`. An exception from
/// that, or from a signal handler, stops the job and is raised in place of its outcome.
pub fn watched<T: Send>(
    py: Python,
    budget: &Arc<Budget>,
    threads: Option<usize>,
    report: impl Fn(Python, Progress) -> PyResult<()> + Sync,
    job: impl FnOnce(&Work) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let should_go_on = |progress| {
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
            // An interpreter that is shutting down cannot be asked, and wants no answer.
            None => false,
        }
    };
    let outcome = py.detach(|| job(&Work::new(budget, threads, &should_go_on)));
    match raised.into_inner() {
        Some(error) => Err(error),
        None => Ok(outcome?),
    }
}

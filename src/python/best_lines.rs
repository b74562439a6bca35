//! The iterator that `Solver.best_lines` returns.

use pyo3::prelude::*;

use super::dice;
use super::game::PyGame;
use super::solver::{PySolver, run_job};
use crate::input::Reader;
use crate::rules::Rules;
use crate::solving::BestLines;

/// An iterator over every best line of a game, each as a Game.
///
/// Like a generator, it can be used by only one thread at a time.
#[pyclass(name = "BestLines", module = "diceyut._native")]
pub struct PyBestLines {
    solver: Py<PySolver>,
    lines: BestLines,
}

#[pymethods]
impl PyBestLines {
    #[new]
    fn new(solver: Bound<PySolver>, dice: &Bound<PyAny>) -> PyResult<Self> {
        let mut reader = Reader::new(solver.get().0.rules.faces());
        let rolls = dice::rolls(dice, &mut reader)?;
        let lines = run_job(&solver, |_, work| Ok(BestLines::new(rolls, work)))?;
        Ok(Self {
            solver: solver.unbind(),
            lines,
        })
    }

    fn __iter__(slf: Bound<Self>) -> Bound<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyGame>> {
        // `run_job` may return a line before it checks for Ctrl-C, and `list(lines)` never checks.
        py.check_signals()?;
        let line = run_job(self.solver.bind(py), |solver, work| {
            self.lines.next(solver, work)
        })?;
        Ok(line.map(PyGame))
    }
}

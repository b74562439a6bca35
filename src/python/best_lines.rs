//! The iterator that `Solver.best_lines` returns.

use pyo3::prelude::*;

use super::dice;
use super::game::PyGame;
use super::solver::{PySolver, ask};
use crate::input::Reader;
use crate::rules::Rules;
use crate::solving::BestLines;

/// Every best line of a game. Like a generator, it serves one thread at a time.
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
        let lines = ask(&solver, |_, work| Ok(BestLines::new(rolls, work)))?;
        Ok(Self {
            solver: solver.unbind(),
            lines,
        })
    }

    fn __iter__(slf: Bound<Self>) -> Bound<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyGame>> {
        // A line may come before `ask` looks for Ctrl-C, and `list(lines)` never looks for it.
        py.check_signals()?;
        let line = ask(self.solver.bind(py), |solver, work| {
            self.lines.next(solver, work)
        })?;
        Ok(line.map(PyGame))
    }
}

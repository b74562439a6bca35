//! The Python classes `Turn` and `Step`, which are passed to a player function.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::values;

/// One of the legal moves of a Turn. It is immutable.
///
/// It names no piece, because pieces on the same square are interchangeable.
#[pyclass(name = "Step", module = "diceyut", frozen, eq, get_all)]
#[derive(PartialEq, Hash)]
pub struct PyStep {
    /// The name of the square that the piece leaves.
    pub source: String,
    /// The name of the square on which the piece lands.
    pub target: String,
    /// The points that the move scores.
    pub points: i32,
}

const STEP_FIELDS: [&str; 3] = ["source", "target", "points"];

#[pymethods]
impl PyStep {
    #[new]
    fn new(source: String, target: String, points: i32) -> Self {
        Self {
            source,
            target,
            points,
        }
    }

    fn __hash__(&self) -> u64 {
        values::hash(self)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &STEP_FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &STEP_FIELDS)
    }
}

/// The state of one turn, which is the argument of a player function. It is immutable.
///
/// The function must return one of `turn.moves`, or a list or tuple of them, which are then equally
/// likely.
///
/// >>> def greedy(turn):
/// ...     return max(turn.moves, key=lambda move: move.points)
/// >>> round(Solver().expected_score(player=greedy), 1)
/// 197.2
#[pyclass(name = "Turn", module = "diceyut", frozen, get_all)]
pub struct PyTurn {
    /// The number of the turn, counted from 1.
    pub number: usize,
    /// The number that was rolled.
    pub roll: u8,
    /// A tuple with the name of each piece's square, sorted as in `board.squares`.
    pub position: Py<PyTuple>,
    /// A tuple of the legal moves: one Step per square that a piece can leave, sorted like
    /// `position`.
    pub moves: Py<PyTuple>,
}

const TURN_FIELDS: [&str; 4] = ["number", "roll", "position", "moves"];

impl PyTurn {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (self.number, self.roll, &self.position, &self.moves).into_bound_py_any(py)
    }
}

#[pymethods]
impl PyTurn {
    #[new]
    fn new(
        py: Python,
        number: usize,
        roll: u8,
        position: Vec<String>,
        moves: Vec<Py<PyStep>>,
    ) -> PyResult<Self> {
        Ok(Self {
            number,
            roll,
            position: PyTuple::new(py, position)?.unbind(),
            moves: PyTuple::new(py, moves)?.unbind(),
        })
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        self.fields(py)?.eq(other.fields(py)?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.fields(py)?.hash()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &TURN_FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &TURN_FIELDS)
    }
}

//! The Python class `Board`.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping, PyString, PyTuple};

use super::arguments::shown;
use super::errors::mark_as_input_error;
use super::square::{self, PySquare};
use super::{dice, values};
use crate::error::{Error, MAX_FACES};
use crate::input::Reader;
use crate::rules::{Board, suggestion};

/// An immutable board: named squares, their points, and the arrows between them.
///
/// `Board()` is the classic board. For any other, `squares` is a dict of the form
///
/// `{name: {"points": int, "next": name, "shortcut": name, "xy": [x, y]}}`.
///
/// It must include "start" and "finish". Every square but finish needs "next", its red arrow, and
/// the other fields are optional. Raises BoardError if the squares do not form a valid board, and
/// LimitError if they exceed a limit.
///
/// `board[name]` returns a Square, or raises KeyError.
///
/// >>> Board()["o10"].shortcut
/// 'i13'
#[pyclass(name = "Board", module = "diceyut", frozen, eq, mapping)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Arc<Board>);

impl PyBoard {
    /// The index of the square called `name`. Raises KeyError, with a suggestion, if there is none.
    fn find(&self, name: &Bound<PyAny>) -> PyResult<u8> {
        let mut nearest = String::new();
        if let Ok(text) = name.extract() {
            if let Some(square) = self.0.find(text) {
                return Ok(square);
            }
            nearest = suggestion(self.0.squares(), text);
        }
        Err(mark_as_input_error(PyKeyError::new_err(format!(
            "the board has no square {}{nearest}; see board.squares",
            shown(name)
        ))))
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (squares = None))]
    fn new(squares: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(squares) = squares else {
            return Ok(Self(Board::classic().clone()));
        };
        let squares = squares.cast::<PyMapping>().map_err(|_| {
            Error::Type(format!(
                "{} is not a dict from names to squares; for a file, use Board.load",
                shown(squares)
            ))
        })?;
        Board::check_size(squares.len()?)?;
        let mut described = Vec::new();
        for item in squares.items()? {
            let name = item.get_item(0)?;
            let fields = item.get_item(1)?;
            described.push(square::from_dict(&name, &fields)?);
        }
        let board = Board::new(described)?;
        Ok(Self(Arc::new(board)))
    }

    /// A tuple of every Square, from start to finish. Each comes before the squares that its arrows
    /// lead to.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.squares().iter().cloned().map(PySquare))
    }

    /// A tuple of every path from start to finish, with red arrows listed before blue.
    ///
    /// Each path is a tuple of names, without start but with finish. Raises LimitError if there are
    /// more than 100,000.
    #[getter]
    fn routes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        // All routes share one Python string per name.
        let squares = self.0.squares().iter();
        let names: Vec<_> = squares
            .map(|square| PyString::new(py, &square.name))
            .collect();
        let mut routes = Vec::new();
        for route in self.0.routes()? {
            let named = route.iter().map(|&square| &names[square as usize]);
            routes.push(PyTuple::new(py, named)?);
        }
        PyTuple::new(py, routes)
    }

    /// The name of the square that a piece reaches from the square `name` with `roll`.
    ///
    /// Raises KeyError for an unknown square, and DiceError for a roll outside 1 to 20.
    ///
    /// >>> Board().landing("o10", 2)
    /// 'i16'
    fn landing(&self, name: &Bound<PyAny>, roll: &Bound<PyAny>) -> PyResult<&str> {
        // A board has no die, so validate the roll as a game of one roll with the largest die.
        let game = PyTuple::new(roll.py(), [roll])?;
        let roll = dice::rolls(&game, &mut Reader::new(MAX_FACES))?[0];
        let source = self.find(name)?;
        Ok(self.0.name(self.0.landing(source, roll)))
    }

    /// The squares as a new dict, in the form that `Board(squares)` takes.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let squares = PyDict::new(py);
        for square in self.0.squares() {
            squares.set_item(&square.name, square::to_dict(py, square)?)?;
        }
        Ok(squares)
    }

    fn __getitem__(&self, name: &Bound<PyAny>) -> PyResult<PySquare> {
        let index = self.find(name)? as usize;
        Ok(PySquare(self.0.squares()[index].clone()))
    }

    fn __contains__(&self, name: &Bound<PyAny>) -> bool {
        name.extract().is_ok_and(|name| self.0.find(name).is_some())
    }

    fn __hash__(&self) -> u64 {
        values::hash(self)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        if self.0 == *Board::classic() {
            return Ok("Board()".into());
        }
        Ok(format!("Board({})", self.to_dict(py)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.to_dict(py)?,);
        (py.get_type::<Self>(), arguments).into_bound_py_any(py)
    }
}

/// Validates the `board` argument of a solver or a game. None means the classic board.
pub fn board_or_classic(board: Option<&Bound<PyAny>>) -> PyResult<Arc<Board>> {
    let Some(board) = board else {
        return Ok(Board::classic().clone());
    };
    let Ok(board) = board.cast::<PyBoard>() else {
        let hint = "use Board(squares) or Board.load(path)";
        let message = format!("board={} is not a Board; {hint}", shown(board));
        return Err(Error::Type(message).into());
    };
    Ok(board.get().0.clone())
}

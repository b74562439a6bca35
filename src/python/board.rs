//! `Board` and `Square`.

use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyMapping, PyString, PyTuple, PyType};

use super::arguments::{integer, shown};
use super::values;
use crate::error::{Error, MAX_FACES, quoted};
use crate::input::Reader;
use crate::rules;

/// One square of a board: its name, points, arrows and place in a picture.
#[pyclass(name = "Square", module = "diceyut", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PySquare(rules::Square);

const SQUARE_FIELDS: [&str; 5] = ["name", "points", "next", "shortcut", "xy"];

#[pymethods]
impl PySquare {
    #[new]
    fn new(
        name: String,
        points: i64,
        next: Option<String>,
        shortcut: Option<String>,
        xy: Option<[f64; 2]>,
    ) -> Self {
        Self(rules::Square {
            name,
            points,
            next,
            shortcut,
            xy,
        })
    }

    /// What the square is called; no two share a name.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// What a move that ends here scores.
    #[getter]
    fn points(&self) -> i64 {
        self.0.points
    }

    /// Where the red arrow leads; None on finish.
    #[getter]
    fn next(&self) -> Option<&str> {
        self.0.next.as_deref()
    }

    /// Where the blue arrow leads, if there is one.
    #[getter]
    fn shortcut(&self) -> Option<&str> {
        self.0.shortcut.as_deref()
    }

    /// Where pictures put the square, with y growing downward, if the board says.
    #[getter]
    fn xy(&self) -> Option<(f64, f64)> {
        self.0.xy.map(Into::into)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &SQUARE_FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &SQUARE_FIELDS)
    }
}

/// Squares and the arrows between them. `Board()` is the classic board.
///
/// Any other comes from `{name: {"points": int, "next": name, "shortcut": name, "xy": [x, y]}}`.
/// "start" and "finish" must be there, and every square but finish needs its "next".
///
/// >>> Board()["o10"].shortcut
/// 'i13'
#[pyclass(name = "Board", module = "diceyut", frozen, eq, hash, mapping)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Arc<rules::Board>);

impl PyBoard {
    fn find(&self, name: &Bound<PyAny>) -> PyResult<u8> {
        let found = name.extract().ok().and_then(|name| self.0.find(name));
        found.ok_or_else(|| {
            let hint = name
                .extract()
                .map(|name| rules::suggestion(self.0.squares(), name))
                .unwrap_or_default();
            PyKeyError::new_err(format!(
                "the board has no square {}{hint}; see board.squares",
                shown(name)
            ))
        })
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (squares = None))]
    fn new(squares: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let Some(squares) = squares else {
            return Ok(Self(rules::Board::classic().clone()));
        };
        let squares = squares.cast::<PyMapping>().map_err(|_| {
            Error::Type(format!(
                "{} is not a dict from names to squares; for a file, use Board.load",
                shown(squares)
            ))
        })?;
        rules::Board::check_size(squares.len()?)?;
        let described = squares
            .items()?
            .iter()
            .map(|item| read_square(&item.get_item(0)?, &item.get_item(1)?));
        Ok(Self(Arc::new(rules::Board::new(
            described.collect::<PyResult<_>>()?,
        )?)))
    }

    /// Every square, from start to finish, each before those that its arrows lead to.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.squares().iter().cloned().map(PySquare))
    }

    /// Every path along the arrows, red first, as the names after start up to and including finish.
    #[getter]
    fn routes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let names: Vec<_> = self
            .0
            .squares()
            .iter()
            .map(|square| PyString::new(py, &square.name))
            .collect();
        let named =
            |route: Vec<u8>| PyTuple::new(py, route.iter().map(|&square| &names[square as usize]));
        PyTuple::new(
            py,
            self.0
                .routes()?
                .into_iter()
                .map(named)
                .collect::<PyResult<Vec<_>>>()?,
        )
    }

    /// The name of the square to which `roll` takes a piece from the square `name`.
    ///
    /// >>> Board().landing("o10", 2)
    /// 'i16'
    fn landing(&self, name: &Bound<PyAny>, roll: &Bound<PyAny>) -> PyResult<&str> {
        let mut reader = Reader::new(MAX_FACES);
        let rolls = super::dice::rolls(PyTuple::new(roll.py(), [roll])?.as_any(), &mut reader)?;
        Ok(self.0.name(self.0.landing(self.find(name)?, rolls[0])))
    }

    /// A new dict that `Board(...)` turns back into this board.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let squares = PyDict::new(py);
        for square in self.0.squares() {
            let fields = PyDict::new(py);
            fields.set_item("points", square.points)?;
            square
                .next
                .iter()
                .try_for_each(|name| fields.set_item("next", name))?;
            square
                .shortcut
                .iter()
                .try_for_each(|name| fields.set_item("shortcut", name))?;
            square
                .xy
                .iter()
                .try_for_each(|xy| fields.set_item("xy", xy))?;
            squares.set_item(&square.name, fields)?;
        }
        Ok(squares)
    }

    fn __getitem__(&self, name: &Bound<PyAny>) -> PyResult<PySquare> {
        Ok(PySquare(
            self.0.squares()[self.find(name)? as usize].clone(),
        ))
    }

    fn __contains__(&self, name: &Bound<PyAny>) -> bool {
        name.extract().is_ok_and(|name| self.0.find(name).is_some())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(if self.0 == *rules::Board::classic() {
            "Board()".into()
        } else {
            format!("Board({})", self.to_dict(py)?)
        })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyDict>,))> {
        Ok((py.get_type::<Self>(), (self.to_dict(py)?,)))
    }
}

/// The `board` argument of a solver or a game.
pub fn board_or_classic(board: Option<&Bound<PyAny>>) -> PyResult<Arc<rules::Board>> {
    let Some(board) = board else {
        return Ok(rules::Board::classic().clone());
    };
    let refusal = || {
        Error::Type(format!(
            "board={} is not a Board; use Board(squares) or Board.load(path)",
            shown(board)
        ))
    };
    Ok(board
        .cast::<PyBoard>()
        .map_err(|_| refusal())?
        .get()
        .0
        .clone())
}

fn read_square(name: &Bound<PyAny>, fields: &Bound<PyAny>) -> PyResult<rules::Square> {
    let broken =
        |cause: String| PyErr::from(Error::Board(format!("square {}: {cause}", shown(name))));
    let name: String = name
        .extract()
        .map_err(|_| broken("its name is not valid text; use a string".into()))?;
    let fields = fields.cast::<PyMapping>().map_err(|_| {
        broken(format!(
            "{} is not a dict of fields; write it like {{\"points\": 2, \"next\": \"finish\"}}",
            shown(fields)
        ))
    })?;
    let mut square = rules::Square {
        name,
        ..Default::default()
    };
    for item in fields.items()? {
        let (field, value) = (item.get_item(0)?, item.get_item(1)?);
        let field = field.str()?.to_string_lossy().into_owned();
        let wrong = |mend: &str| broken(format!("its {field} is {}; use {mend}", shown(&value)));
        match field.as_str() {
            "points" | "next" | "shortcut" | "xy" if value.is_none() => {}
            "points" => {
                let whole = || {
                    number(&value)
                        .filter(|real| real.fract() == 0.0)
                        .map(|real| real as i128)
                };
                let points = integer(&value)
                    .or_else(whole)
                    .ok_or_else(|| wrong("a whole number"))?;
                square.points = points
                    .try_into()
                    .map_err(|_| rules::Square::too_many_points(&square.name, shown(&value)))?;
            }
            "next" => {
                square.next = Some(value.extract().map_err(|_| wrong("the name of a square"))?)
            }
            "shortcut" => {
                square.shortcut = Some(value.extract().map_err(|_| wrong("the name of a square"))?)
            }
            "xy" => {
                let pair = value
                    .extract::<[Bound<PyAny>; 2]>()
                    .ok()
                    .and_then(|[x, y]| Some([number(&x)?, number(&y)?]));
                square.xy = Some(pair.ok_or_else(|| wrong("two numbers, [x, y]"))?);
            }
            _ => {
                return Err(broken(format!(
                    "{} is not a field; use points, next, shortcut or xy",
                    quoted(&field)
                )));
            }
        }
    }
    Ok(square)
}

fn number(value: &Bound<PyAny>) -> Option<f64> {
    value
        .extract()
        .ok()
        .filter(|_| !value.is_instance_of::<PyBool>())
}

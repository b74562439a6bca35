//! The Python class `Square`, and its conversion to and from a dict of fields.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use super::arguments::{real, shown, whole_number};
use super::values;
use crate::error::{Error, quoted};
use crate::rules::Square;

/// One square of a board, as returned by `board[name]`. It is immutable.
#[pyclass(name = "Square", module = "diceyut", frozen, eq)]
#[derive(PartialEq, Hash)]
pub struct PySquare(pub Square);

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
        Self(Square {
            name,
            points,
            next,
            shortcut,
            xy,
        })
    }

    /// The square's name, which is unique on its board.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// The points scored by a move that ends on this square.
    #[getter]
    fn points(&self) -> i64 {
        self.0.points
    }

    /// The name of the square that the red arrow leads to, or None for finish.
    #[getter]
    fn next(&self) -> Option<&str> {
        self.0.next.as_deref()
    }

    /// The name of the square that the blue arrow leads to, or None if there is no blue arrow.
    #[getter]
    fn shortcut(&self) -> Option<&str> {
        self.0.shortcut.as_deref()
    }

    /// The square's (x, y) in pictures, with y growing downward, or None if the board gives none.
    #[getter]
    fn xy(&self) -> Option<(f64, f64)> {
        self.0.xy.map(Into::into)
    }

    fn __hash__(&self) -> u64 {
        values::hash(self)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &SQUARE_FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &SQUARE_FIELDS)
    }
}

/// The square as the dict that `from_dict` reads. Fields that are not set are omitted.
pub fn to_dict<'py>(py: Python<'py>, square: &Square) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("points", square.points)?;
    if let Some(next) = &square.next {
        fields.set_item("next", next)?;
    }
    if let Some(shortcut) = &square.shortcut {
        fields.set_item("shortcut", shortcut)?;
    }
    if let Some(xy) = square.xy {
        fields.set_item("xy", xy)?;
    }
    Ok(fields)
}

/// Reads the square called `name` from a dict of its fields. Raises BoardError if a field is
/// unknown or has the wrong type.
pub fn from_dict(name: &Bound<PyAny>, fields: &Bound<PyAny>) -> PyResult<Square> {
    let board_error = |cause: &str| Error::Board(format!("square {}: {cause}", shown(name)));
    let Ok(name) = name.extract() else {
        return Err(board_error("its name is not valid text; use a string").into());
    };
    let Ok(fields) = fields.cast::<PyMapping>() else {
        let hint = r#"write it like {"points": 2, "next": "finish"}"#;
        let cause = format!("{} is not a dict of fields; {hint}", shown(fields));
        return Err(board_error(&cause).into());
    };
    let mut square = Square {
        name,
        ..Square::default()
    };
    for item in fields.items()? {
        let field = item.get_item(0)?.str()?;
        let field = field.to_string_lossy();
        let value = item.get_item(1)?;
        let invalid = |hint: &str| {
            let value = shown(&value);
            board_error(&format!("its '{field}' is {value}; use {hint}"))
        };
        let target = || value.extract().map_err(|_| invalid("the name of a square"));
        match &*field {
            "points" | "next" | "shortcut" | "xy" if value.is_none() => {}
            "points" => {
                let points = whole_number(&value).ok_or_else(|| invalid("a whole number"))?;
                let points = i64::try_from(points);
                square.points = points.map_err(|_| square.too_many_points(shown(&value)))?;
            }
            "next" => square.next = Some(target()?),
            "shortcut" => square.shortcut = Some(target()?),
            "xy" => {
                let xy = two_numbers(&value).ok_or_else(|| invalid("two numbers, [x, y]"))?;
                square.xy = Some(xy);
            }
            _ => {
                let hint = "use points, next, shortcut or xy";
                let cause = format!("{} is not a field; {hint}", quoted(&field));
                return Err(board_error(&cause).into());
            }
        }
    }
    Ok(square)
}

fn two_numbers(value: &Bound<PyAny>) -> Option<[f64; 2]> {
    let [x, y] = value.extract::<[Bound<PyAny>; 2]>().ok()?;
    Some([real(&x)?, real(&y)?])
}

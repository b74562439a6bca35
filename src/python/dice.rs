//! One game, from any Python object that might hold it.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PyMemoryView, PySet, PyString, PyTuple,
};

use super::arguments::{integer, shown, type_name};
use crate::error::{Error, MAX_ROLLS};
use crate::input::{Cell, Fault, FaultKind, Reader};

/// The outer error is Python's own, such as one that an iterator raised.
type Reading = PyResult<Result<(), Fault>>;

/// The rolls of a game that must be there and be valid.
#[inline]
pub fn rolls<'r>(dice: &Bound<PyAny>, reader: &'r mut Reader) -> PyResult<&'r [u8]> {
    read(dice, reader)?.map_err(Error::from)?;
    if reader.lone_rolls > 0 && !dice.is_instance_of::<PyString>() {
        let roll = shown(dice);
        return Err(
            Error::Type(format!("{roll} is one roll, not a game; write [{roll}] for a game of one roll")).into()
        );
    }
    Ok(reader.end().map_err(Error::from)?)
}

/// Leaves the game's rolls in `reader`.
#[inline]
pub fn read(dice: &Bound<PyAny>, reader: &mut Reader) -> Reading {
    if let Ok(list) = dice.cast::<PyList>() {
        read_items(list.iter().map(Ok), reader)
    } else if let Ok(tuple) = dice.cast::<PyTuple>() {
        read_items(tuple.iter().map(Ok), reader)
    } else {
        read_other(dice, reader)
    }
}

fn read_other(dice: &Bound<PyAny>, reader: &mut Reader) -> Reading {
    let py = dice.py();
    let is_plain =
        dice.is_instance_of::<PyString>() || dice.is_instance_of::<PyInt>() || dice.is_instance_of::<PyFloat>();
    let shape = if is_plain { None } else { dice.getattr_opt(intern!(py, "shape"))? };
    let dimensions = shape.and_then(|shape| shape.len().ok());
    if dimensions.is_none_or(|count| count == 0)
        && let Some(outcome) = with_cell(dice, |cell| reader.game(cell).map(drop))
    {
        return Ok(outcome);
    }
    if dice.is_exact_instance_of::<PyInt>() {
        // It has more digits than Python will print.
        return Ok(Err(Fault::too_long()));
    }
    let wrong_type = |what: String, mend: &str| Ok(Err(Fault::of_game(FaultKind::Type, format!("{what}; {mend}"))));
    if let Some(count @ 2..) = dimensions {
        let what = format!("a {} of {count} dimensions is not one game", type_name(dice));
        return wrong_type(what, "pass one row, or give many games to best_scores");
    }
    let is_unordered =
        dice.is_instance_of::<PySet>() || dice.is_instance_of::<PyFrozenSet>() || dice.cast::<PyMapping>().is_ok();
    let is_binary = dice.is_instance_of::<PyBytes>()
        || dice.is_instance_of::<PyByteArray>()
        || dice.is_instance_of::<PyMemoryView>();
    // Arrays list their items faster than they yield them, but list times as bare integers.
    let kind = dice.getattr_opt(intern!(py, "dtype"))?.and_then(|dtype| dtype.getattr(intern!(py, "kind")).ok());
    let is_numeric = kind.is_some_and(|kind| kind.extract::<char>().is_ok_and(|kind| "iuf".contains(kind)));
    let listing = if is_numeric { intern!(py, "tolist") } else { intern!(py, "to_pylist") };
    match dice.getattr_opt(listing)?.filter(|_| dice.len().is_ok_and(|len| len <= MAX_ROLLS)) {
        Some(list) => read(&list.call0()?, reader),
        None => match dice.try_iter() {
            Ok(items) if !is_unordered && !is_binary => read_items(items, reader),
            _ => wrong_type(
                format!("{} (of type {}) is not a game", shown(dice), type_name(dice)),
                "give the rolls in order, as a list such as [1, 2, 3] or text such as '1 2 3'",
            ),
        },
    }
}

#[inline]
fn read_items<'py>(items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>, reader: &mut Reader) -> Reading {
    reader.begin();
    for item in items {
        let item = item?;
        match with_cell(&item, |cell| reader.push(cell)) {
            Some(Ok(())) => {}
            Some(Err(fault)) => return Ok(Err(fault)),
            None => return Ok(Err(reader.refuse(FaultKind::Type, shown(&item)))),
        }
    }
    Ok(reader.end().map(drop))
}

/// Hands on a number, text or missing value. Anything else gives `None`.
#[inline(always)]
fn with_cell<T>(value: &Bound<PyAny>, take: impl FnOnce(Cell) -> T) -> Option<T> {
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(number) = value.extract::<i64>()
    {
        return Some(take(Cell::Whole(number.into())));
    }
    with_rarer_cell(value, take)
}

#[inline(never)]
fn with_rarer_cell<T>(value: &Bound<PyAny>, take: impl FnOnce(Cell) -> T) -> Option<T> {
    if let Ok(text) = value.cast::<PyString>() {
        return Some(take(Cell::Text(&text.to_string_lossy())));
    }
    if let Ok(number) = value.cast::<PyFloat>() {
        return Some(take(Cell::real(number.value(), f64::MANTISSA_DIGITS)));
    }
    let real = |exact_bits| value.extract().ok().map(|number| Cell::real(number, exact_bits));
    let digits;
    let cell = match type_name(value).as_str() {
        "NoneType" | "NAType" | "NaTType" | "MaskedConstant" => Cell::Missing,
        "float16" => real(11)?,
        "float32" => real(f32::MANTISSA_DIGITS)?,
        "longdouble" => real(f64::MANTISSA_DIGITS)?,
        name => match integer(value) {
            Some(number) if number != i128::MAX && number != i128::MIN => Cell::Whole(number),
            None if name != "Decimal" => return None,
            _ => {
                digits = value.str().ok()?.to_string();
                Cell::Text(&digits)
            }
        },
    };
    Some(take(cell))
}

/// The rolls of one game, as bytes.
#[pyfunction]
pub fn read_rolls<'py>(dice: &Bound<'py, PyAny>, faces: usize) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(dice.py(), rolls(dice, &mut Reader::new(faces))?))
}

/// What a cell of a file holds: "missing", "number" or "word".
#[pyfunction]
pub fn classify(text: &Bound<PyString>) -> &'static str {
    match Cell::parse(&text.to_string_lossy()) {
        Cell::Missing => "missing",
        Cell::Text(_) => "word",
        _ => "number",
    }
}

//! One game's dice or order, from any Python object that might hold it.

use numpy::{PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{
    PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PyMemoryView, PySet,
    PyString, PyTuple,
};

use super::arguments::{integer, shown, type_name};
use crate::error::{Error, Fault, FaultKind, MAX_ROLLS};
use crate::input::{Cell, Number, Reader};

/// The outer error is Python's own, such as one that an iterator raised.
type Reading = PyResult<Result<(), Fault>>;

/// The rolls of a game that must be there and be valid.
#[inline]
pub fn rolls<'r>(dice: &Bound<PyAny>, reader: &'r mut Reader) -> PyResult<&'r [u8]> {
    read(dice, reader)?.map_err(Error::from)?;
    if reader.single_rolls > 0 && !dice.is_instance_of::<PyString>() {
        let roll = shown(dice);
        return Err(Error::Type(format!(
            "{roll} is one roll, not a game; write [{roll}] for a game of one roll"
        ))
        .into());
    }
    Ok(reader.end().map_err(Error::from)?)
}

/// The pieces of an order that must be there.
pub fn order(order: &Bound<PyAny>, pieces: usize) -> PyResult<Vec<u8>> {
    let mut reader = Reader::of_orders(pieces);
    match read(order, &mut reader)?.and_then(|()| reader.end()) {
        Err(fault) if fault.kind == FaultKind::Missing => Err(Error::Type(format!(
            "the order is {}; give letters, such as 'ABBA', or '' for no move",
            shown(order)
        ))
        .into()),
        outcome => Ok(outcome.map_err(Error::from)?.to_vec()),
    }
}

/// Leaves the game's items in `reader`.
#[inline]
pub fn read(dice: &Bound<PyAny>, reader: &mut Reader) -> Reading {
    if let Ok(list) = dice.cast::<PyList>() {
        // The list's own iterator would ask for its length again at every item.
        let items = (0..list.len()).map(|index| list.get_item(index));
        read_items(items, reader)
    } else if let Ok(tuple) = dice.cast::<PyTuple>() {
        read_items(tuple.iter().map(Ok), reader)
    } else if let Some(cell) = plain_cell(dice) {
        Ok(reader.game(cell).map(drop))
    } else if dice.is_instance_of::<PyString>()
        || dice.is_instance_of::<PyFloat>()
        || dice.is_none()
    {
        Ok(reader.game(Held::new(dice).cell()).map(drop))
    } else {
        read_other(dice, reader)
    }
}

fn read_other(dice: &Bound<PyAny>, reader: &mut Reader) -> Reading {
    let py = dice.py();
    // Asking NumPy would import it, so only its own arrays are asked about.
    if dice.get_type().name()? == "ndarray"
        && let Some(outcome) = read_array::<i64>(dice, reader)
            .or_else(|| read_array::<f64>(dice, reader))
            .or_else(|| read_array::<u8>(dice, reader))
            .or_else(|| read_array::<i8>(dice, reader))
            .or_else(|| read_array::<i32>(dice, reader))
    {
        return Ok(outcome);
    }
    let shape = dice.getattr_opt(intern!(py, "shape"))?;
    let dimensions = shape.and_then(|shape| shape.len().ok());
    if dimensions.is_none_or(|count| count == 0)
        && let Some(held) = Held::scalar(dice)
    {
        return Ok(reader.game(held.cell()).map(drop));
    }
    if dice.is_exact_instance_of::<PyInt>() {
        // It has more digits than Python will print.
        return Ok(Err(Fault::too_long()));
    }
    let wrong_type =
        |what: String, cure: &str| Ok(Err(Fault::new(FaultKind::Type, format!("{what}; {cure}"))));
    if let Some(count @ 2..) = dimensions {
        let what = format!(
            "a {} of {count} dimensions is not one game",
            type_name(dice)
        );
        return wrong_type(what, "pass one row, or give many games to best_scores");
    }
    let is_unordered = dice.is_instance_of::<PySet>()
        || dice.is_instance_of::<PyFrozenSet>()
        || dice.cast::<PyMapping>().is_ok();
    let is_binary = dice.is_instance_of::<PyBytes>()
        || dice.is_instance_of::<PyByteArray>()
        || dice.is_instance_of::<PyMemoryView>();
    // Arrays list their items faster than they yield them, but list times as bare integers.
    let kind = dice
        .getattr_opt(intern!(py, "dtype"))?
        .and_then(|dtype| dtype.getattr(intern!(py, "kind")).ok());
    let is_numeric = kind.is_some_and(|kind| {
        kind.extract::<char>()
            .is_ok_and(|kind| "iuf".contains(kind))
    });
    let listing = if is_numeric {
        intern!(py, "tolist")
    } else {
        intern!(py, "to_pylist")
    };
    match dice
        .getattr_opt(listing)?
        .filter(|_| dice.len().is_ok_and(|len| len <= MAX_ROLLS))
    {
        Some(list) => read(&list.call0()?, reader),
        None => match dice.try_iter() {
            Ok(items) if !is_unordered && !is_binary => read_items(items, reader),
            _ if reader.reads_pieces => Ok(reader.game(Held::new(dice).cell()).map(drop)),
            _ => wrong_type(
                format!(
                    "{} (of type {}) is not a game",
                    shown(dice),
                    type_name(dice)
                ),
                "give the rolls in order, as a list such as [1, 2, 3] or text such as '1 2 3'",
            ),
        },
    }
}

/// A plain array of `T`, such as each cell of a list column that pandas read from Parquet.
fn read_array<T: Number + numpy::Element>(
    dice: &Bound<PyAny>,
    reader: &mut Reader,
) -> Option<Result<(), Fault>> {
    dice.cast_exact::<PyUntypedArray>()
        .ok()
        .filter(|array| array.len() <= MAX_ROLLS)?;
    let numbers = dice.cast::<PyArray1<T>>().ok()?.to_vec().ok()?;
    Some(reader.list(numbers.into_iter().map(T::cell)).map(drop))
}

#[inline(always)]
fn read_items<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
) -> Reading {
    reader.begin();
    for item in items {
        let item = item?;
        if item.is_exact_instance_of::<PyInt>()
            && let Ok(number) = item.extract::<i64>()
            && reader.push_plain(number.cell())
        {
            continue;
        }
        if let Err(fault) = push_item(&item, reader) {
            return Ok(Err(fault));
        }
    }
    Ok(reader.end().map(drop))
}

/// It stays out of line, which keeps the loop over plain integers short.
#[inline(never)]
fn push_item(item: &Bound<PyAny>, reader: &mut Reader) -> Result<(), Fault> {
    match plain_cell(item) {
        Some(cell) => reader.push(cell),
        None => reader.push(Held::new(item).cell()),
    }
}

/// The commonest games need no holding.
#[inline(always)]
fn plain_cell<'a>(item: &'a Bound<PyAny>) -> Option<Cell<'a>> {
    if item.is_exact_instance_of::<PyInt>() {
        return item.extract::<i64>().ok().map(Number::cell);
    }
    item.cast_exact::<PyString>()
        .ok()?
        .to_str()
        .ok()
        .map(Cell::Text)
}

/// An object's cell, which can be read without the GIL.
pub enum Held {
    Plain(Cell<'static>),
    Text(PyBackedStr),
    Foreign(String),
}

impl Held {
    pub fn new(value: &Bound<PyAny>) -> Self {
        Self::scalar(value).unwrap_or_else(|| Self::Foreign(shown(value)))
    }

    /// A number, text or missing value.
    fn scalar(value: &Bound<PyAny>) -> Option<Self> {
        let text = |text: &Bound<PyString>| {
            let without_surrogates =
                || PyString::new(text.py(), &text.to_string_lossy()).try_into();
            text.clone()
                .try_into()
                .or_else(|_| without_surrogates())
                .ok()
                .map(Self::Text)
        };
        if let Ok(written) = value.cast::<PyString>() {
            return text(written);
        }
        if let Some(Cell::Whole(number)) = plain_cell(value) {
            return Some(Self::Plain(Cell::Whole(number)));
        }
        if let Ok(number) = value.cast::<PyFloat>() {
            return Some(Self::Plain(number.value().cell()));
        }
        let real = |exact_bits| {
            value
                .extract()
                .ok()
                .map(|number| Cell::real(number, exact_bits))
        };
        Some(Self::Plain(match type_name(value).as_str() {
            "NoneType" | "NAType" | "NaTType" | "MaskedConstant" => Cell::Missing,
            "float16" => real(11)?,
            "float32" => real(f32::MANTISSA_DIGITS)?,
            "longdouble" => real(f64::MANTISSA_DIGITS)?,
            name => match integer(value) {
                Some(number) if number != i128::MAX && number != i128::MIN => Cell::Whole(number),
                None if name != "Decimal" => return None,
                _ => return text(&value.str().ok()?),
            },
        }))
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Plain(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Foreign(shown) => Cell::Foreign(shown),
        }
    }
}

/// The rolls of one game, as bytes.
#[pyfunction]
pub fn read_rolls<'py>(dice: &Bound<'py, PyAny>, faces: usize) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(
        dice.py(),
        rolls(dice, &mut Reader::new(faces))?,
    ))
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

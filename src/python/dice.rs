//! One game's dice or order: what kind of Python object holds it. The rules are the `Reader`'s.

use numpy::{Element, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyIterator, PyList, PyMapping, PyMemoryView,
    PySet, PyString, PyTuple,
};

use super::arguments::{shown, type_name};
use super::held::{Held, plain_cell, small_integer};
use crate::error::{Error, Fault, MAX_ROLLS};
use crate::input::{self, Cell, Given, NoGame, Number, Reader};

/// Whether a game was sound. If so, its items are left in the reader.
type GameRead = Result<(), Fault>;

/// The package's function that puts a row with named items in playing order.
static ROW_SORTER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

#[pyfunction]
pub fn set_row_sorter(sorter: Bound<PyAny>) {
    ROW_SORTER.get_or_init(sorter.py(), || sorter.unbind());
}

/// The items of a row in playing order, if its names put them in another than their own.
fn sorted_row<'py>(row: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(sorter) = ROW_SORTER.get(row.py()) else {
        return Ok(None);
    };
    let sorted = sorter.bind(row.py()).call1((row,))?;
    Ok((!sorted.is(row)).then_some(sorted))
}

/// The rolls of a game that must be there and be valid.
#[inline]
pub fn rolls<'r>(dice: &Bound<PyAny>, reader: &'r mut Reader) -> PyResult<&'r [u8]> {
    read(dice, reader)?.map_err(Error::from)?;
    let given = if dice.is_instance_of::<PyString>() {
        Given::AsText
    } else {
        Given::Otherwise
    };
    Ok(reader.only_game(given, || shown(dice))?)
}

/// The pieces of an order that must be there and be valid.
pub fn order(order: &Bound<PyAny>, pieces: usize) -> PyResult<Vec<u8>> {
    let mut reader = Reader::of_orders(pieces);
    match read(order, &mut reader)?.and_then(|()| reader.end()) {
        Ok(items) => Ok(items.to_vec()),
        Err(fault) => Err(Reader::order_error(fault, &shown(order)).into()),
    }
}

/// Reads any object. The outer error is Python's own, such as one that an iterator raised.
#[inline]
pub fn read(game: &Bound<PyAny>, reader: &mut Reader) -> PyResult<GameRead> {
    if let Ok(list) = game.cast::<PyList>() {
        // The list's own iterator would ask for its length again at every item.
        let items = (0..list.len()).map(|index| list.get_item(index));
        read_items(items, reader)
    } else if let Ok(tuple) = game.cast::<PyTuple>() {
        if !game.is_exact_instance_of::<PyTuple>()
            && let Some(sorted) = sorted_row(game)?
        {
            return read(&sorted, reader);
        }
        read_items(tuple.iter().map(Ok), reader)
    } else if let Some(cell) = plain_cell(game) {
        Ok(read_cell(cell, reader))
    } else {
        read_other(game, reader)
    }
}

/// The rarer objects, with the quickest tests first.
fn read_other(game: &Bound<PyAny>, reader: &mut Reader) -> PyResult<GameRead> {
    if game.is_instance_of::<PyString>() || game.is_instance_of::<PyFloat>() || game.is_none() {
        return Ok(read_cell(Held::new(game).cell(), reader));
    }
    // Asking NumPy would import it, so only its own arrays are asked about.
    if game.get_type().name()? == "ndarray"
        && let Some(outcome) = read_array(game, reader)
    {
        return Ok(outcome);
    }
    let dimensions = dimensions(game)?;
    if dimensions == 0
        && let Some(held) = Held::scalar(game)
    {
        return Ok(read_cell(held.cell(), reader));
    }
    if let Some(sorted) = sorted_row(game)? {
        return read(&sorted, reader);
    }
    if dimensions <= 1
        && let Some(list) = as_list(game)?
    {
        return read(&list, reader);
    }
    match sequence(game, dimensions) {
        Ok(items) => read_items(items, reader),
        Err(no_game) => {
            let fault = reader.refuse(no_game, &type_name(game), &shown(game));
            Ok(Err(fault))
        }
    }
}

/// The items of a sequence, or else what the object is.
fn sequence<'py>(
    object: &Bound<'py, PyAny>,
    dimensions: usize,
) -> Result<Bound<'py, PyIterator>, NoGame> {
    if dimensions > 1 {
        Err(NoGame::Grid { dimensions })
    } else if is_unordered(object) {
        Err(NoGame::Unordered)
    } else if is_binary(object) {
        Err(NoGame::Binary)
    } else if object.is_exact_instance_of::<PyInt>() {
        // `Held::scalar` takes every integer that can be printed.
        Err(NoGame::HugeInteger)
    } else {
        object.try_iter().map_err(|_| NoGame::Other)
    }
}

/// The length of an array's or a frame's shape, and 0 for anything else.
fn dimensions(object: &Bound<PyAny>) -> PyResult<usize> {
    match object.getattr_opt(intern!(object.py(), "shape"))? {
        Some(shape) => Ok(shape.len().unwrap_or(0)),
        None => Ok(0),
    }
}

fn is_unordered(object: &Bound<PyAny>) -> bool {
    object.is_instance_of::<PySet>()
        || object.is_instance_of::<PyFrozenSet>()
        || object.cast::<PyMapping>().is_ok()
}

fn is_binary(object: &Bound<PyAny>) -> bool {
    object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyMemoryView>()
}

/// The items of a short array, which lists them faster than it yields them.
fn as_list<'py>(array: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    // `tolist` gives times as bare integers, so it serves only for numbers. The other is Arrow's.
    let name = if holds_numbers(array)? {
        intern!(array.py(), "tolist")
    } else {
        intern!(array.py(), "to_pylist")
    };
    if let Some(method) = array.getattr_opt(name)?
        && array.len().is_ok_and(|length| length <= MAX_ROLLS)
    {
        return Ok(Some(method.call0()?));
    }
    Ok(None)
}

/// Whether its dtype is one of signed integers, unsigned integers or floats.
fn holds_numbers(array: &Bound<PyAny>) -> PyResult<bool> {
    let Some(dtype) = array.getattr_opt(intern!(array.py(), "dtype"))? else {
        return Ok(false);
    };
    let Ok(kind) = dtype.getattr(intern!(array.py(), "kind")) else {
        return Ok(false);
    };
    Ok(matches!(kind.extract(), Ok('i' | 'u' | 'f')))
}

/// A short NumPy array of a common type, such as each cell of a list column that pandas read from
/// Parquet. `None` for anything else.
fn read_array(game: &Bound<PyAny>, reader: &mut Reader) -> Option<GameRead> {
    let array = game.cast_exact::<PyUntypedArray>().ok()?;
    if array.len() > MAX_ROLLS {
        return None;
    }
    read_array_of::<i64>(array, reader)
        .or_else(|| read_array_of::<f64>(array, reader))
        .or_else(|| read_array_of::<u8>(array, reader))
        .or_else(|| read_array_of::<i8>(array, reader))
        .or_else(|| read_array_of::<i32>(array, reader))
}

fn read_array_of<T: Number + Element>(
    array: &Bound<PyAny>,
    reader: &mut Reader,
) -> Option<GameRead> {
    let array = array.cast::<PyArray1<T>>().ok()?;
    let numbers = array.to_vec().ok()?;
    let cells = numbers.into_iter().map(T::cell);
    Some(reader.list(cells).map(drop))
}

#[inline]
fn read_cell(cell: Cell, reader: &mut Reader) -> GameRead {
    reader.game(cell)?;
    Ok(())
}

#[inline(always)]
fn read_items<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
) -> PyResult<GameRead> {
    reader.begin();
    for item in items {
        let item = item?;
        if let Some(number) = small_integer(&item)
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

/// The rolls of one game, as bytes.
#[pyfunction]
pub fn read_rolls<'py>(dice: &Bound<'py, PyAny>, faces: usize) -> PyResult<Bound<'py, PyBytes>> {
    let mut reader = Reader::new(faces);
    Ok(PyBytes::new(dice.py(), rolls(dice, &mut reader)?))
}

/// Which of so many pieces a letter names, from 0. None if it names none.
#[pyfunction]
pub fn piece_named(name: &Bound<PyString>, pieces: usize) -> Option<u8> {
    input::piece_named(&name.to_string_lossy(), pieces)
}

/// What a cell holds: "missing", "number" or "word".
#[pyfunction]
pub fn classify(cell: &Bound<PyAny>) -> &'static str {
    match Held::quietly(cell).cell().resolved() {
        Cell::Missing => "missing",
        Cell::Whole(_) | Cell::Real { .. } => "number",
        _ => "word",
    }
}

/// The whole number in a cell, read as a roll is: 4.0 and "4" are 4, but True is not 1.
#[pyfunction]
pub fn whole_number(cell: &Bound<PyAny>) -> Option<i128> {
    Held::quietly(cell).cell().resolved().whole_number()
}

//! Passes one game's dice or order from any Python object to the `Reader`, which validates it.

use numpy::{Element, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyIterator, PyList, PyMapping, PyMemoryView,
    PySet, PyString, PyTuple,
};

use super::arguments::{shown, type_name};
use super::owned_cell::{OwnedCell, plain_cell, small_integer};
use crate::error::{Error, Fault, MAX_ROLLS};
use crate::input::{self, Cell, Given, NotAGame, Number, Reader};

/// The result of reading a game. If it is `Ok`, the items are in the reader.
type ReadOutcome = Result<(), Fault>;

/// The Python function that puts a row with named items in playing order.
static ROW_SORTER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// Registers the function that puts a row with named items in playing order. It must return the row
/// itself if no change is needed. Only the first call has an effect.
#[pyfunction]
pub fn set_row_sorter(sorter: Bound<PyAny>) {
    ROW_SORTER.get_or_init(sorter.py(), || sorter.unbind());
}

/// The items of a row in playing order, or `None` if they need no reordering.
fn sorted_row<'py>(row: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(sorter) = ROW_SORTER.get(row.py()) else {
        return Ok(None);
    };
    let sorted = sorter.bind(row.py()).call1((row,))?;
    Ok((!sorted.is(row)).then_some(sorted))
}

/// Reads a single game's rolls. Raises an exception if the game is missing or invalid.
#[inline]
pub fn rolls<'r>(dice: &Bound<PyAny>, reader: &'r mut Reader) -> PyResult<&'r [u8]> {
    read(dice, reader)?.map_err(Error::from)?;
    let given = if dice.is_instance_of::<PyString>() {
        Given::AsText
    } else {
        Given::Otherwise
    };
    Ok(reader.single_game(given, || shown(dice))?)
}

/// Reads a single order's pieces. Raises an exception if the order is missing or invalid.
pub fn order(order: &Bound<PyAny>, pieces: usize) -> PyResult<Vec<u8>> {
    let mut reader = Reader::for_orders(pieces);
    match read(order, &mut reader)?.and_then(|()| reader.end()) {
        Ok(items) => Ok(items.to_vec()),
        Err(fault) => Err(Reader::order_error(fault, &shown(order)).into()),
    }
}

/// Reads a game or an order from any object. The outer error is a Python exception, such as one
/// that an iterator raised.
#[inline]
pub fn read(game: &Bound<PyAny>, reader: &mut Reader) -> PyResult<ReadOutcome> {
    if let Ok(list) = game.cast::<PyList>() {
        // The list's own iterator would read its length again for every item.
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

/// Reads the less common kinds of object, with the cheapest tests first.
fn read_other(game: &Bound<PyAny>, reader: &mut Reader) -> PyResult<ReadOutcome> {
    if game.is_instance_of::<PyString>() || game.is_instance_of::<PyFloat>() || game.is_none() {
        return Ok(read_cell(OwnedCell::new(game).cell(), reader));
    }
    // A type check through NumPy would import it, so test the type's name first.
    if game.get_type().name()? == "ndarray"
        && let Some(outcome) = read_array(game, reader)
    {
        return Ok(outcome);
    }
    let dimensions = dimensions(game)?;
    if dimensions == 0
        && let Some(owned) = OwnedCell::scalar(game)
    {
        return Ok(read_cell(owned.cell(), reader));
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
        Err(not_a_game) => {
            let fault = reader.reject(not_a_game, &type_name(game), &shown(game));
            Ok(Err(fault))
        }
    }
}

/// An iterator over a sequence's items, or the reason why the object is not a game.
fn sequence<'py>(
    object: &Bound<'py, PyAny>,
    dimensions: usize,
) -> Result<Bound<'py, PyIterator>, NotAGame> {
    if dimensions > 1 {
        Err(NotAGame::Grid { dimensions })
    } else if is_unordered(object) {
        Err(NotAGame::Unordered)
    } else if is_binary(object) {
        Err(NotAGame::Binary)
    } else if object.is_exact_instance_of::<PyInt>() {
        // `OwnedCell::scalar` has already accepted every integer that can be printed.
        Err(NotAGame::HugeInteger)
    } else {
        object.try_iter().map_err(|_| NotAGame::Other)
    }
}

/// The number of dimensions of an array or a frame, and 0 for anything else.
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

/// Converts a short array to a list, which is faster than iterating over it. `None` for anything
/// else.
fn as_list<'py>(array: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    // `tolist` turns times into plain integers, so use it only for numbers. `to_pylist` is Arrow's.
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

/// Whether the array's dtype is a signed integer, an unsigned integer or a float.
fn holds_numbers(array: &Bound<PyAny>) -> PyResult<bool> {
    let Some(dtype) = array.getattr_opt(intern!(array.py(), "dtype"))? else {
        return Ok(false);
    };
    let Ok(kind) = dtype.getattr(intern!(array.py(), "kind")) else {
        return Ok(false);
    };
    Ok(matches!(kind.extract(), Ok('i' | 'u' | 'f')))
}

/// Reads a short NumPy array of a common type, such as a cell of a list column that pandas read
/// from Parquet. Returns `None` for anything else.
fn read_array(game: &Bound<PyAny>, reader: &mut Reader) -> Option<ReadOutcome> {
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
) -> Option<ReadOutcome> {
    let array = array.cast::<PyArray1<T>>().ok()?;
    let numbers = array.to_vec().ok()?;
    let cells = numbers.into_iter().map(T::cell);
    Some(reader.read_list(cells).map(drop))
}

#[inline]
fn read_cell(cell: Cell, reader: &mut Reader) -> ReadOutcome {
    reader.read_cell(cell)?;
    Ok(())
}

#[inline(always)]
fn read_items<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
) -> PyResult<ReadOutcome> {
    reader.begin();
    for item in items {
        let item = item?;
        if let Some(number) = small_integer(&item)
            && reader.try_push_plain(number.cell())
        {
            continue;
        }
        if let Err(fault) = push_item(&item, reader) {
            return Ok(Err(fault));
        }
    }
    Ok(reader.end().map(drop))
}

/// The general case of `read_items`. It is not inlined, which keeps the loop over integers short.
#[inline(never)]
fn push_item(item: &Bound<PyAny>, reader: &mut Reader) -> Result<(), Fault> {
    match plain_cell(item) {
        Some(cell) => reader.push(cell),
        None => reader.push(OwnedCell::new(item).cell()),
    }
}

/// Validates one game for a die with `faces` faces, and returns its rolls as bytes.
#[pyfunction]
pub fn read_rolls<'py>(dice: &Bound<'py, PyAny>, faces: usize) -> PyResult<Bound<'py, PyBytes>> {
    let mut reader = Reader::new(faces);
    Ok(PyBytes::new(dice.py(), rolls(dice, &mut reader)?))
}

/// The index of the piece called `name` if it is below `pieces`, and otherwise None.
#[pyfunction]
pub fn piece_named(name: &Bound<PyString>, pieces: usize) -> Option<u8> {
    input::piece_named(&name.to_string_lossy(), pieces)
}

/// Classifies a cell as "missing", "number" or "word". Text such as "4" counts as a number.
#[pyfunction]
pub fn classify(cell: &Bound<PyAny>) -> &'static str {
    match OwnedCell::without_repr(cell).cell().resolved() {
        Cell::Missing => "missing",
        Cell::Integer(_) | Cell::Float { .. } => "number",
        _ => "word",
    }
}

/// The whole number in a cell, or None. As for a roll, 4.0 and "4" are 4, but True is not 1.
#[pyfunction]
pub fn whole_number(cell: &Bound<PyAny>) -> Option<i128> {
    let owned = OwnedCell::without_repr(cell);
    owned.cell().resolved().whole_number()
}

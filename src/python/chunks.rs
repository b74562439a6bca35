//! The package's chunks, as columns that are read without the GIL.

use std::time::{Duration, Instant};

use arrow_array::ArrayRef;
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::arrow::Stream;
use super::dice::{self, Held};
use crate::error::Error;
use crate::input::{Cell, Chunk, Column, Mask, Masked, Number, Packed, Reader, arrow};

/// Objects read at a time, and their rolls. This bounds the extra memory.
const MOST_GAMES: usize = 1 << 16;
const MOST_ROLLS: usize = 1 << 22;

/// Hands on each chunk. An item of `chunks` is a table's `Stream`, (rows, columns), or an iterator
/// of games.
pub fn each_chunk(
    chunks: &Bound<PyAny>,
    reader: &mut Reader,
    is_strict: bool,
    mut take: impl FnMut(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    for item in chunks.try_iter()? {
        let item = item?;
        if let Ok(stream) = item.cast::<Stream>() {
            while let Some((rows, arrays)) = stream.get().next(item.py())? {
                take(&Chunk {
                    rows,
                    columns: arrays.iter().map(Holder::column).collect::<PyResult<_>>()?,
                })?;
            }
        } else if let Ok((rows, columns)) = item.extract::<(usize, Vec<Bound<PyAny>>)>() {
            let held = columns.iter().map(hold).collect::<PyResult<Vec<_>>>()?;
            take(&Chunk {
                rows,
                columns: held
                    .iter()
                    .map(|held| held.column())
                    .collect::<PyResult<_>>()?,
            })?;
        } else {
            let mut games = item.try_iter()?.peekable();
            while games.peek().is_some() {
                let packed = pack(&mut games, reader, is_strict)?;
                take(&Chunk {
                    rows: packed.ends.len(),
                    columns: vec![Box::new(packed)],
                })?;
            }
        }
    }
    Ok(())
}

/// Each game is read as it comes, so a generator may reuse its buffer.
fn pack<'py>(
    games: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
    is_strict: bool,
) -> PyResult<Packed> {
    let (mut packed, began) = (Packed::default(), Instant::now());
    for game in games.take(MOST_GAMES) {
        let game = game?;
        game.py().check_signals()?;
        let outcome = dice::read(&game, reader)?.and_then(|()| reader.end());
        let is_fatal = outcome
            .as_ref()
            .is_err_and(|fault| fault.is_fatal(is_strict));
        packed.push(outcome)?;
        // A slow generator must not keep the bar waiting.
        let is_late =
            packed.ends.len().is_multiple_of(16) && began.elapsed() > Duration::from_millis(200);
        if is_fatal || is_late || packed.items.len() > MOST_ROLLS {
            break;
        }
    }
    Ok(packed)
}

/// The orders of a whole batch. They are read before its games, so that the two need not be cut
/// alike.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Orders(pub Packed);

#[pymethods]
impl Orders {
    #[new]
    fn new(chunks: &Bound<PyAny>, pieces: usize) -> PyResult<Self> {
        let (mut orders, mut reader) = (Packed::default(), Reader::of_orders(pieces));
        each_chunk(chunks, &mut Reader::of_orders(pieces), false, |chunk| {
            (0..chunk.rows).try_for_each(|row| {
                chunks.py().check_signals()?;
                Ok(orders.push(chunk.game(row, &mut reader))?)
            })
        })?;
        Ok(Self(orders))
    }

    fn __len__(&self) -> usize {
        self.0.ends.len()
    }
}

fn no_column() -> PyErr {
    Error::Type("the column's type holds no dice; use whole numbers or text".into()).into()
}

/// What keeps a column's memory alive.
trait Holder {
    fn column(&self) -> PyResult<Box<dyn Column + '_>>;
}

/// A column is a `Stream` of one array, a list of objects, or NumPy's (numbers, mask).
fn hold<'py>(column: &Bound<'py, PyAny>) -> PyResult<Box<dyn Holder + 'py>> {
    if let Ok(stream) = column.cast::<Stream>() {
        let array = stream
            .get()
            .next(column.py())?
            .and_then(|(_, mut arrays)| arrays.pop());
        return Ok(Box::new(array.ok_or_else(no_column)?));
    }
    if let Ok(objects) = column.cast::<PyList>() {
        return Ok(Box::new(
            objects
                .iter()
                .map(|object| Held::new(&object))
                .collect::<Vec<_>>(),
        ));
    }
    let (numbers, mask): (Bound<PyAny>, Option<PyReadonlyArray1<bool>>) = column.extract()?;
    macro_rules! try_each {
        ($($Number:ty),*) => {$(
            if let Ok(numbers) = numbers.cast::<PyArray1<$Number>>() {
                return Ok(Box::new((numbers.try_readonly()?, mask)));
            }
        )*};
    }
    try_each!(i64, f64, u8, i8, i16, u16, i32, u32, u64, f32);
    Err(no_column())
}

impl<T: Number + Element> Holder for (PyReadonlyArray1<'_, T>, Option<PyReadonlyArray1<'_, bool>>) {
    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        let numbers = Box::new(self.0.as_array());
        let Some(mask) = &self.1 else {
            return Ok(numbers);
        };
        Ok(Box::new(Masked(numbers, Mask::Bytes(mask.as_slice()?))))
    }
}

impl Holder for ArrayRef {
    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        arrow::column(self).ok_or_else(no_column)
    }
}

impl Holder for Vec<Held> {
    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        Ok(Box::new(&self[..]))
    }
}

impl Column for &[Held] {
    fn cell(&self, row: usize) -> Cell<'_> {
        self[row].cell()
    }
}

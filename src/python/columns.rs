//! Keeps Python columns alive and borrowed, so that they can be read without the GIL.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arrow::ArrowRows;
use super::owned_cell::OwnedCell;
use crate::error::Error;
use crate::input::{Cell, Column, Mask, Masked, Number};
use crate::work::{check_headroom, make_room};

/// The owner of a column's memory.
pub trait Holder {
    fn rows(&self) -> usize;

    fn column(&self) -> PyResult<Box<dyn Column + '_>>;
}

/// The holder for a `Column` of `_tables/cells.py`.
///
/// A derived `FromPyObject` would format an error for each variant that it tries, which takes
/// longer than a small batch.
pub fn hold<'py>(column: &Bound<'py, PyAny>) -> PyResult<Box<dyn Holder + 'py>> {
    if let Ok(objects) = column.cast::<PyList>() {
        return Ok(Box::new(HeldObjects::new(objects)?));
    }
    let Ok(pair) = column.cast::<PyTuple>() else {
        return hold_numbers(column, None);
    };
    let (values, detail): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
    match values.cast::<ArrowRows>() {
        Ok(rows) => Ok(Box::new(HeldArrow {
            rows: rows.clone(),
            position: detail.extract()?,
        })),
        Err(_) => hold_numbers(&values, Some(detail.extract()?)),
    }
}

fn holds_no_dice() -> PyErr {
    Error::Type("the column's type holds no dice; use whole numbers or text".into()).into()
}

struct HeldNumbers<'py, T: Element> {
    numbers: PyReadonlyArray1<'py, T>,
    mask: Option<PyReadonlyArray1<'py, bool>>,
}

fn hold_numbers<'py>(
    numbers: &Bound<'py, PyAny>,
    mask: Option<PyReadonlyArray1<'py, bool>>,
) -> PyResult<Box<dyn Holder + 'py>> {
    macro_rules! try_each {
        ($($Number:ty),*) => {$(
            if let Ok(numbers) = numbers.cast::<PyArray1<$Number>>() {
                let numbers = numbers.try_readonly()?;
                return Ok(Box::new(HeldNumbers { numbers, mask }));
            }
        )*};
    }
    try_each!(i64, f64, u8, i8, i16, u16, i32, u32, u64, f32);
    Err(holds_no_dice())
}

impl<T: Number + Element> Holder for HeldNumbers<'_, T> {
    fn rows(&self) -> usize {
        self.numbers.as_array().len()
    }

    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        let values = Box::new(self.numbers.as_array());
        let Some(mask) = &self.mask else {
            return Ok(values);
        };
        let mask = Mask::Bytes(mask.as_slice()?);
        Ok(Box::new(Masked { values, mask }))
    }
}

struct HeldArrow<'py> {
    rows: Bound<'py, ArrowRows>,
    position: usize,
}

impl Holder for HeldArrow<'_> {
    fn rows(&self) -> usize {
        self.rows.get().rows()
    }

    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        let column = self.rows.get().column(self.position);
        column.ok_or_else(holds_no_dice)
    }
}

struct HeldObjects {
    cells: Vec<OwnedCell>,
}

impl HeldObjects {
    fn new(objects: &Bound<PyList>) -> PyResult<Self> {
        let mut cells = Vec::new();
        make_room(&mut cells, objects.len())?;
        for object in objects {
            let owned = OwnedCell::new(&object);
            if let OwnedCell::Unsupported(shown) = &owned {
                check_headroom(shown.capacity())?;
                // Computing a repr is slow.
                object.py().check_signals()?;
            }
            cells.push(owned);
        }
        Ok(Self { cells })
    }
}

impl Holder for HeldObjects {
    fn rows(&self) -> usize {
        self.cells.len()
    }

    fn column(&self) -> PyResult<Box<dyn Column + '_>> {
        Ok(Box::new(self))
    }
}

impl Column for HeldObjects {
    fn cell(&self, row: usize) -> Cell<'_> {
        self.cells[row].cell()
    }
}

//! Games in NumPy and Arrow buffers, read where they lie.

use std::ops::Range;

use multiversion::multiversion;
use numpy::ndarray::{ArrayView1, Axis};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::Error;
use crate::rules::{Cell, Fault, Reader};
use crate::solving::batch::Games;

trait Number: Element + Copy + Sync {
    fn cell(self) -> Cell<'static>;

    /// The roll less one, and whether that is below `faces`. The test sees all bits, so 257 is never 1.
    fn digit(self, faces: u32) -> (u32, bool);
}

macro_rules! numbers {
    (whole: $($whole:ty),*; real: $($real:ty),*) => {
        $(impl Number for $whole {
            fn cell(self) -> Cell<'static> {
                Cell::Whole(self.into())
            }

            #[inline(always)]
            fn digit(self, faces: u32) -> (u32, bool) {
                ((self as u32).wrapping_sub(1), (self >= 1) & (self <= faces as Self))
            }
        })*
        $(impl Number for $real {
            fn cell(self) -> Cell<'static> {
                Cell::real(self.into(), Self::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn digit(self, faces: u32) -> (u32, bool) {
                let (digit, is_roll) = (self as i32).digit(faces);
                (digit, is_roll & (self as i32 as Self == self))
            }
        })*

        fn borrow_numbers<'py>(array: &Bound<'py, PyAny>) -> PyResult<Box<dyn Borrowed + 'py>> {
            $(if let Ok(array) = array.cast::<PyArray1<$whole>>() {
                return Ok(Box::new(array.try_readonly()?));
            })*
            $(if let Ok(array) = array.cast::<PyArray1<$real>>() {
                return Ok(Box::new(array.try_readonly()?));
            })*
            Err(Error::Type("a column must be a 1-D array of native numbers".into()).into())
        }
    };
}

numbers!(whole: i64, u8, i8, i16, u16, i32, u32, u64; real: f64, f32);

/// A column's values, free of the GIL.
trait Values: Sync {
    fn cell(&self, row: usize) -> Cell<'_>;

    /// Appends this column's rolls to the table indices of `rows`, unless one is no roll.
    fn append_to(&self, _rows: Range<usize>, _faces: u32, _indices: &mut [u32]) -> bool {
        false
    }
}

impl<T: Number> Values for ArrayView1<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self[row].cell()
    }

    fn append_to(&self, rows: Range<usize>, faces: u32, indices: &mut [u32]) -> bool {
        let part = self.slice_axis(Axis(0), rows.into());
        match part.as_slice() {
            Some(rolls) => append_rolls(rolls.iter().copied(), faces, indices),
            None => append_rolls((0..part.len()).map(|row| part[row]), faces, indices),
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn append_rolls<T: Number>(rolls: impl Iterator<Item = T>, faces: u32, indices: &mut [u32]) -> bool {
    let mut all_rolls = true;
    for (index, roll) in indices.iter_mut().zip(rolls) {
        let (digit, is_roll) = roll.digit(faces);
        *index = index.wrapping_mul(faces).wrapping_add(digit);
        all_rolls &= is_roll;
    }
    all_rolls
}

/// Arrow's layout: row `i` is the bytes from `offsets[i]` to `offsets[i + 1]`.
struct Texts<'a> {
    bytes: &'a [u8],
    offsets: &'a [i64],
}

fn span(offsets: &[i64], row: usize) -> Range<usize> {
    offsets[row] as usize..offsets[row + 1] as usize
}

impl Values for Texts<'_> {
    fn cell(&self, row: usize) -> Cell<'_> {
        let text = self.bytes.get(span(self.offsets, row)).and_then(|bytes| str::from_utf8(bytes).ok());
        Cell::Text(text.unwrap_or("\u{fffd}"))
    }
}

/// An array that Python may not write to through Rust while this lives.
trait Borrowed {
    fn values(&self) -> PyResult<Box<dyn Values + '_>>;
}

impl<T: Number> Borrowed for PyReadonlyArray1<'_, T> {
    fn values(&self) -> PyResult<Box<dyn Values + '_>> {
        Ok(Box::new(self.as_array()))
    }
}

impl Borrowed for (PyReadonlyArray1<'_, u8>, PyReadonlyArray1<'_, i64>) {
    fn values(&self) -> PyResult<Box<dyn Values + '_>> {
        Ok(Box::new(Texts { bytes: self.0.as_slice()?, offsets: self.1.as_slice()? }))
    }
}

fn borrow_values<'py>(values: &Bound<'py, PyAny>) -> PyResult<Box<dyn Borrowed + 'py>> {
    if values.is_instance_of::<pyo3::types::PyTuple>() {
        return Ok(Box::new(values.extract::<(PyReadonlyArray1<u8>, PyReadonlyArray1<i64>)>()?));
    }
    borrow_numbers(values)
}

/// The package's `Column`: numbers or (bytes, offsets), and which rows are missing.
#[derive(FromPyObject)]
pub struct BorrowedColumn<'py> {
    #[pyo3(from_py_with = borrow_values)]
    values: Box<dyn Borrowed + 'py>,
    missing: Option<PyReadonlyArray1<'py, bool>>,
}

/// The package's `Layout`.
#[derive(FromPyObject)]
pub struct BorrowedLayout<'py> {
    columns: Vec<BorrowedColumn<'py>>,
    whole_games: bool,
    lists: Option<BorrowedSpans<'py>>,
}

/// The offsets of lists, and which are missing.
type BorrowedSpans<'py> = (PyReadonlyArray1<'py, i64>, Option<PyReadonlyArray1<'py, bool>>);

fn mask<'a>(missing: &'a Option<PyReadonlyArray1<bool>>) -> PyResult<&'a [bool]> {
    Ok(missing.as_ref().map_or(Ok(&[][..]), |missing| missing.as_slice())?)
}

impl BorrowedLayout<'_> {
    pub fn games(&self) -> PyResult<Box<dyn Games + '_>> {
        let columns = self
            .columns
            .iter()
            .map(|column| Ok(Column { values: column.values.values()?, missing: mask(&column.missing)? }));
        let mut columns = columns.collect::<PyResult<Vec<_>>>()?;
        Ok(match &self.lists {
            Some((offsets, missing)) => {
                Box::new(Lists { items: columns.remove(0), offsets: offsets.as_slice()?, missing: mask(missing)? })
            }
            None if self.whole_games => Box::new(columns.remove(0)),
            None => Box::new(columns),
        })
    }
}

struct Column<'a> {
    values: Box<dyn Values + 'a>,
    /// Empty if no row is missing.
    missing: &'a [bool],
}

impl Column<'_> {
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.missing.get(row) == Some(&true) { Cell::Missing } else { self.values.cell(row) }
    }
}

/// One cell a game.
impl Games for Column<'_> {
    fn read<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.game(self.cell(row))
    }
}

/// One column a roll.
impl Games for Vec<Column<'_>> {
    fn read<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.list(self.iter().map(|column| column.cell(row)))
    }

    fn width(&self) -> Option<usize> {
        Some(self.len())
    }

    fn index(&self, rows: Range<usize>, faces: u32, indices: &mut [u32]) -> bool {
        self.iter().all(|column| {
            let has_gap = column
                .missing
                .get(rows.clone())
                .is_some_and(|missing| missing.iter().fold(false, |any, &gap| any | gap));
            !has_gap && column.values.append_to(rows.clone(), faces, indices)
        })
    }
}

/// One list a game, in Arrow's layout.
struct Lists<'a> {
    items: Column<'a>,
    offsets: &'a [i64],
    missing: &'a [bool],
}

impl Games for Lists<'_> {
    fn read<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        if self.missing.get(row) == Some(&true) {
            return Err(Fault::missing());
        }
        reader.list(span(self.offsets, row).map(|item| self.items.cell(item)))
    }
}

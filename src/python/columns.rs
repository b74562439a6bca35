//! Games in NumPy and Arrow buffers, read where they lie.

use std::ops::Range;

use multiversion::multiversion;
use numpy::ndarray::ArrayView1;
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::Error;
use crate::input::{Cell, Fault, Reader};
use crate::solving::batch::{Games, STRIP};
use crate::work::prefetch;

trait Number: Element + Copy + Sync {
    fn cell(self) -> Cell<'static>;

    /// Makes this the last roll of a table index, and says whether it is a roll at all.
    /// The test sees every bit, so 257 is never taken for 1.
    fn append_to(self, index: &mut u32, faces: u32) -> bool;
}

macro_rules! numbers {
    (whole: $($whole:ty),*; real: $($real:ty),*) => {
        $(impl Number for $whole {
            fn cell(self) -> Cell<'static> {
                Cell::Whole(self.into())
            }

            #[inline(always)]
            fn append_to(self, index: &mut u32, faces: u32) -> bool {
                *index = index.wrapping_mul(faces).wrapping_add((self as u32).wrapping_sub(1));
                (self >= 1) & (self <= faces as Self)
            }
        })*
        $(impl Number for $real {
            fn cell(self) -> Cell<'static> {
                Cell::real(self.into(), Self::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn append_to(self, index: &mut u32, faces: u32) -> bool {
                (self as i32).append_to(index, faces) & (self as i32 as Self == self)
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

    /// Appends the rolls of the rows from `first` to their table indices, unless one is no roll.
    fn append_to(&self, _first: usize, _faces: u32, _indices: &mut [u32; STRIP]) -> bool {
        false
    }

    /// The same, where each row is `width` values in a run.
    fn index_runs(&self, _first: usize, _width: usize, _faces: u32, _indices: &mut [u32; STRIP]) -> bool {
        false
    }
}

impl<T: Number> Values for ArrayView1<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self[row].cell()
    }

    fn append_to(&self, first: usize, faces: u32, indices: &mut [u32; STRIP]) -> bool {
        match self.as_slice() {
            Some(all) => {
                let ahead = all.get(first + 4 * STRIP..first + 5 * STRIP).unwrap_or_default();
                ahead.iter().step_by(64 / size_of::<T>()).for_each(prefetch);
                all[first..].first_chunk().is_some_and(|rolls| append_strip(rolls, faces, indices))
            }
            None if first + STRIP > self.len() => false,
            None => indices.iter_mut().zip(first..).all(|(index, row)| self[row].append_to(index, faces)),
        }
    }

    fn index_runs(&self, first: usize, width: usize, faces: u32, indices: &mut [u32; STRIP]) -> bool {
        let Some(runs) = self.as_slice().and_then(|all| all.get(first * width..(first + STRIP) * width)) else {
            return false;
        };
        for (index, run) in indices.iter_mut().zip(runs.chunks_exact(width)) {
            let mut so_far = 0;
            run.iter().for_each(|roll| _ = roll.append_to(&mut so_far, faces));
            *index = so_far;
        }
        are_rolls(runs, faces)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn append_strip<T: Number>(rolls: &[T; STRIP], faces: u32, indices: &mut [u32; STRIP]) -> bool {
    indices.iter_mut().zip(rolls).fold(true, |all_rolls, (index, roll)| all_rolls & roll.append_to(index, faces))
}

#[multiversion(targets("x86_64+avx2"))]
fn are_rolls<T: Number>(rolls: &[T], faces: u32) -> bool {
    rolls.iter().fold(true, |all_rolls, roll| all_rolls & roll.append_to(&mut 0, faces))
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
    run_length: usize,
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
            None if self.run_length > 0 => Box::new(Runs { rolls: columns.remove(0).values, width: self.run_length }),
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

    fn index(&self, first: usize, faces: u32, indices: &mut [u32; STRIP]) -> bool {
        self.iter().all(|column| {
            let has_gap = column.missing.get(first..first + STRIP).is_some_and(|missing| missing != [false; STRIP]);
            !has_gap && column.values.append_to(first, faces, indices)
        })
    }
}

/// A matrix that lies row after row.
struct Runs<'a> {
    rolls: Box<dyn Values + 'a>,
    width: usize,
}

impl Games for Runs<'_> {
    fn read<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.list((row * self.width..).take(self.width).map(|item| self.rolls.cell(item)))
    }

    fn width(&self) -> Option<usize> {
        Some(self.width)
    }

    fn index(&self, first: usize, faces: u32, indices: &mut [u32; STRIP]) -> bool {
        self.rolls.index_runs(first, self.width, faces, indices)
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

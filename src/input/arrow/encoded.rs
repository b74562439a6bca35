//! Arrow's dictionary, run-end encoded and union arrays, whose rows point to values in other
//! arrays.

use arrow_array::{Array, ArrayRef, UnionArray, downcast_dictionary_array, downcast_run_array};
use arrow_buffer::ArrowNativeType;

use super::{BoxedColumn, column};
use crate::error::Fault;
use crate::input::{Cell, Column, Reader};

/// The location of a row's value: the index of an array, and a row in that array.
struct Pointer {
    array: usize,
    row: usize,
}

pub fn dictionary(array: &dyn Array) -> Option<BoxedColumn<'_>> {
    downcast_dictionary_array!(
        array => {
            let keys = array.keys().values();
            encoded([array.values()], |row| {
                let row = keys[row].as_usize();
                Some(Pointer { array: 0, row })
            })
        },
        _ => None
    )
}

pub fn runs(array: &dyn Array) -> Option<BoxedColumn<'_>> {
    downcast_run_array!(
        array => {
            let ends = array.run_ends();
            encoded([array.values()], |row| {
                let row = ends.offset() + row;
                let run = ends.values().partition_point(|end| end.as_usize() <= row);
                Some(Pointer { array: 0, row: run })
            })
        },
        _ => None
    )
}

pub fn union(array: &UnionArray) -> Option<BoxedColumn<'_>> {
    let type_ids: Vec<i8> = array.fields().iter().map(|(id, _)| id).collect();
    let variants: Vec<&ArrayRef> = type_ids.iter().map(|&id| array.child(id)).collect();
    encoded(variants, move |row| {
        let row_type_id = array.type_id(row);
        Some(Pointer {
            array: type_ids.iter().position(|&id| id == row_type_id)?,
            row: array.value_offset(row),
        })
    })
}

/// A column whose values are in `arrays`, at the location that `pointer` returns for each row.
fn encoded<'a>(
    arrays: impl IntoIterator<Item = &'a ArrayRef>,
    pointer: impl Fn(usize) -> Option<Pointer> + Sync + 'a,
) -> Option<BoxedColumn<'a>> {
    let mut targets = Vec::new();
    for array in arrays {
        targets.push(PointedArray {
            rows: array.len(),
            column: column(array)?,
        });
    }
    Some(Box::new(Encoded { pointer, targets }))
}

/// An array that rows point into.
struct PointedArray<'a> {
    rows: usize,
    column: BoxedColumn<'a>,
}

struct Encoded<'a, F> {
    pointer: F,
    targets: Vec<PointedArray<'a>>,
}

impl<F: Fn(usize) -> Option<Pointer>> Encoded<'_, F> {
    /// The column and the row that hold this row's value, or `None` if the pointer is out of
    /// bounds.
    #[inline(always)]
    fn follow(&self, row: usize) -> Option<(&dyn Column, usize)> {
        let pointer = (self.pointer)(row)?;
        let target = &self.targets[pointer.array];
        if pointer.row >= target.rows {
            return None;
        }
        Some((&*target.column, pointer.row))
    }
}

impl<F: Fn(usize) -> Option<Pointer> + Sync> Column for Encoded<'_, F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        match self.follow(row) {
            Some((column, row)) => column.cell(row),
            None => Cell::Malformed,
        }
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let (column, row) = self.follow(row).ok_or_else(Fault::malformed)?;
        column.game(row, reader)
    }
}

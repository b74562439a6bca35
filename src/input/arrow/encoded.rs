//! Arrow's dictionaries, runs and unions, whose rows only point to a value in another array.

use arrow_array::{Array, ArrayRef, UnionArray, downcast_dictionary_array, downcast_run_array};
use arrow_buffer::ArrowNativeType;

use super::{Boxed, column};
use crate::error::Fault;
use crate::input::{Cell, Column, Reader};

/// Where a row's value is: in which of the arrays, and in which of its rows.
struct Pointer {
    array: usize,
    row: usize,
}

pub fn dictionary(array: &dyn Array) -> Option<Boxed<'_>> {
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

pub fn runs(array: &dyn Array) -> Option<Boxed<'_>> {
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

pub fn union(array: &UnionArray) -> Option<Boxed<'_>> {
    let variants = || array.fields().iter().map(|(id, _)| id);
    encoded(variants().map(|id| array.child(id)), move |row| {
        Some(Pointer {
            array: variants().position(|id| id == array.type_id(row))?,
            row: array.value_offset(row),
        })
    })
}

fn encoded<'a>(
    arrays: impl IntoIterator<Item = &'a ArrayRef>,
    pointer: impl Fn(usize) -> Option<Pointer> + Sync + 'a,
) -> Option<Boxed<'a>> {
    let mut targets = Vec::new();
    for array in arrays {
        targets.push(Target {
            rows: array.len(),
            column: column(array)?,
        });
    }
    Some(Box::new(Encoded { pointer, targets }))
}

struct Target<'a> {
    rows: usize,
    column: Boxed<'a>,
}

struct Encoded<'a, F> {
    pointer: F,
    targets: Vec<Target<'a>>,
}

impl<F: Fn(usize) -> Option<Pointer>> Encoded<'_, F> {
    /// `None` if the row points nowhere.
    #[inline(always)]
    fn follow(&self, row: usize) -> Option<(&dyn Column, usize)> {
        let pointer = (self.pointer)(row)?;
        let target = &self.targets[pointer.array];
        (pointer.row < target.rows).then_some((&*target.column, pointer.row))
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

//! Arrow's list arrays, with one game per row.

use std::ops::Range;

use arrow_array::{
    ArrayRef, FixedSizeListArray, GenericListArray, GenericListViewArray, OffsetSizeTrait,
};

use super::{BoxedColumn, column};
use crate::error::{Fault, MAX_ROLLS};
use crate::input::{BLOCK_ROWS, Block, Column, Reader};

/// The maximum number of items narrowed per block. Games that exceed it are so long that reading
/// them is negligible compared with searching them.
const MAX_NARROWED_ITEMS: usize = 32 * BLOCK_ROWS;

pub fn by_offsets<O: OffsetSizeTrait>(array: &GenericListArray<O>) -> Option<BoxedColumn<'_>> {
    let offsets = array.value_offsets();
    lists(array.values(), move |row| {
        offsets[row].as_usize()..offsets[row + 1].as_usize()
    })
}

pub fn by_views<O: OffsetSizeTrait>(array: &GenericListViewArray<O>) -> Option<BoxedColumn<'_>> {
    lists(array.values(), move |row| {
        let start = array.offsets()[row].as_usize();
        start..start.saturating_add(array.sizes()[row].as_usize())
    })
}

pub fn of_fixed_size(array: &FixedSizeListArray) -> Option<BoxedColumn<'_>> {
    let size = array.value_length() as usize;
    lists(array.values(), move |row| row * size..(row + 1) * size)
}

fn lists<'a>(
    items: &'a ArrayRef,
    span: impl Fn(usize) -> Range<usize> + Sync + 'a,
) -> Option<BoxedColumn<'a>> {
    Some(Box::new(Lists {
        span,
        item_count: items.len(),
        items: column(items)?,
    }))
}

struct Lists<'a, F> {
    /// Returns the range of a row's items.
    span: F,
    item_count: usize,
    items: BoxedColumn<'a>,
}

impl<F: Fn(usize) -> Range<usize> + Sync> Column for Lists<'_, F> {
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let span = (self.span)(row);
        if span.start > span.end || span.end > self.item_count {
            return Err(Fault::malformed());
        }
        reader.read_list(span.map(|item| self.items.cell(item)))
    }

    /// Lists are nearly always stored consecutively, so their items are narrowed together. A list
    /// outside that range, or with an item that is not a valid roll, goes to the reader.
    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        let Some(last_row) = rows.clone().last() else {
            return;
        };
        // Offsets may be malformed, so clamp them to `first <= end <= item_count`.
        let end = (self.span)(last_row).end.min(self.item_count);
        let first = (self.span)(rows.start).start.min(end);
        let count = (end - first).min(MAX_NARROWED_ITEMS);
        let mut buffer = [0; MAX_NARROWED_ITEMS];
        let bytes = &mut buffer[..count];
        self.items.narrow(first, reader, bytes);

        let faces = reader.choices;
        let are_all_rolls = are_rolls(bytes, faces);
        let is_game =
            |dice: &[u8]| dice.len() <= MAX_ROLLS && (are_all_rolls || are_rolls(dice, faces));
        for (at, row) in (at..).zip(rows) {
            let span = (self.span)(row);
            // An index before `first` wraps round, and so is out of bounds too.
            let in_buffer = span.start.wrapping_sub(first)..span.end.wrapping_sub(first);
            match bytes.get(in_buffer) {
                Some(dice) if is_game(dice) => block.set(at, Ok(dice)),
                _ => block.set(at, self.game(row, reader)),
            }
        }
    }
}

/// Whether every byte is a valid roll. Unlike `all`, it does not stop early, so it is vectorized.
#[inline(always)]
fn are_rolls(bytes: &[u8], faces: u8) -> bool {
    let is_roll = |byte| (1..=faces).contains(byte);
    bytes.iter().fold(true, |all, byte| all & is_roll(byte))
}

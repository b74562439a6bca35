//! Arrow's strings. Nobody has checked that they are UTF-8, so they are taken as bytes.

use std::marker::PhantomData;

use arrow_array::{GenericStringArray, OffsetSizeTrait, StringViewArray};

use super::BoxedColumn;
use crate::error::Fault;
use crate::input::{Cell, Column, Reader};

/// The most bytes that a view holds itself, after its length.
const INLINE_BYTES: usize = 12;

/// What stands for bytes that are no text: the replacement character, which is no roll.
const NOT_UTF8: &str = "\u{fffd}";

pub fn by_offsets<O: OffsetSizeTrait>(array: &GenericStringArray<O>) -> BoxedColumn<'_> {
    let offsets = array.value_offsets();
    let bytes = array.value_data();
    texts(move |row| bytes.get(offsets[row].as_usize()..offsets[row + 1].as_usize()))
}

/// A view is four words: the length, and then either the text itself or its first bytes, its
/// buffer and its offset there.
pub fn by_views(array: &StringViewArray) -> BoxedColumn<'_> {
    let views: &[[u32; 4]] = bytemuck::cast_slice(array.views());
    let buffers = array.data_buffers();
    texts(move |row| {
        let [length, _first_bytes, buffer, offset] = views[row].map(|word| word as usize);
        if length <= INLINE_BYTES {
            let inline: &[u8] = bytemuck::cast_slice(&views[row][1..]);
            return Some(&inline[..length]);
        }
        buffers.get(buffer)?.get(offset..offset + length)
    })
}

fn texts<'a>(bytes_of: impl Fn(usize) -> Option<&'a [u8]> + Sync + 'a) -> BoxedColumn<'a> {
    let array = PhantomData;
    Box::new(TextColumn { bytes_of, array })
}

struct TextColumn<'a, F> {
    /// `None` for a row that points outside the buffers.
    bytes_of: F,
    /// Ties the bytes that `bytes_of` returns to the array's life.
    array: PhantomData<&'a [u8]>,
}

impl<'a, F: Fn(usize) -> Option<&'a [u8]> + Sync> Column for TextColumn<'a, F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        match (self.bytes_of)(row) {
            Some(bytes) => Cell::Text(str::from_utf8(bytes).unwrap_or(NOT_UTF8)),
            None => Cell::Malformed,
        }
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let bytes = (self.bytes_of)(row).ok_or_else(Fault::malformed)?;
        reader.text(bytes)
    }
}

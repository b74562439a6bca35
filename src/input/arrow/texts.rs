//! Arrow's string arrays. They have not been validated as UTF-8, so they are read as bytes.

use std::marker::PhantomData;

use arrow_array::{GenericStringArray, OffsetSizeTrait, StringViewArray};

use super::BoxedColumn;
use crate::error::Fault;
use crate::input::{Cell, Column, Reader, text};

/// The maximum length of a string that is stored inside its view.
const INLINE_BYTES: usize = 12;

pub fn by_offsets<O: OffsetSizeTrait>(array: &GenericStringArray<O>) -> BoxedColumn<'_> {
    let offsets = array.value_offsets();
    let bytes = array.value_data();
    texts(move |row| bytes.get(offsets[row].as_usize()..offsets[row + 1].as_usize()))
}

/// A view is four 32-bit words. The first is the length. The rest hold either the text itself, or
/// its first four bytes, its buffer's index and its offset in that buffer.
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
    /// Returns a row's bytes, or `None` if the row points outside the buffers.
    bytes_of: F,
    /// Ties the bytes that `bytes_of` returns to the array's lifetime.
    array: PhantomData<&'a [u8]>,
}

impl<'a, F: Fn(usize) -> Option<&'a [u8]> + Sync> Column for TextColumn<'a, F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        match (self.bytes_of)(row) {
            Some(bytes) => Cell::Text(text::from_utf8(bytes)),
            None => Cell::Malformed,
        }
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let bytes = (self.bytes_of)(row).ok_or_else(Fault::malformed)?;
        reader.read_text(bytes)
    }
}

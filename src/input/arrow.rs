//! Arrow arrays as columns.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayAccessor, ArrayRef, downcast_dictionary_array};
use arrow_buffer::ArrowNativeType;
use arrow_schema::DataType;
use ndarray::aview1;

use super::{BLOCK_ROWS, Block, Cell, Column, Mask, Masked, Reader};
use crate::error::{Fault, MAX_ROLLS};

type Boxed<'a> = Box<dyn Column + 'a>;

/// `None` if the type, or one within it, can hold no dice.
pub fn column(array: &dyn Array) -> Option<Boxed<'_>> {
    macro_rules! numbers {
        ($Type:ty) => {
            Box::new(aview1(array.as_primitive::<$Type>().values()))
        };
    }
    let values: Boxed = match array.data_type() {
        DataType::Null => Box::new(Cells(|_| Cell::Missing)),
        DataType::Int8 => numbers!(Int8Type),
        DataType::Int16 => numbers!(Int16Type),
        DataType::Int32 => numbers!(Int32Type),
        DataType::Int64 => numbers!(Int64Type),
        DataType::UInt8 => numbers!(UInt8Type),
        DataType::UInt16 => numbers!(UInt16Type),
        DataType::UInt32 => numbers!(UInt32Type),
        DataType::UInt64 => numbers!(UInt64Type),
        DataType::Float32 => numbers!(Float32Type),
        DataType::Float64 => numbers!(Float64Type),
        DataType::Decimal128(_, 0) => numbers!(Decimal128Type),
        DataType::Float16 => Box::new(Cells(|row| {
            Cell::real(array.as_primitive::<Float16Type>().value(row).into(), 11)
        })),
        DataType::Utf8 => Box::new(Texts(array.as_string::<i32>())),
        DataType::LargeUtf8 => Box::new(Texts(array.as_string::<i64>())),
        DataType::Utf8View => Box::new(Texts(array.as_string_view())),
        DataType::List(_) => lists(
            array.as_list::<i32>().values(),
            spans(array.as_list::<i32>().value_offsets()),
        )?,
        DataType::LargeList(_) => lists(
            array.as_list::<i64>().values(),
            spans(array.as_list::<i64>().value_offsets()),
        )?,
        &DataType::FixedSizeList(_, size) => {
            lists(array.as_fixed_size_list().values(), move |row| {
                row * size as usize..(row + 1) * size as usize
            })?
        }
        _ => downcast_dictionary_array!(array => {
            Box::new(Dictionary { key: |row| array.key(row), values: column(array.values())? })
        }, _ => return None),
    };
    Some(match array.nulls().filter(|nulls| nulls.null_count() > 0) {
        Some(nulls) => Box::new(Masked(values, Mask::Bits(nulls))),
        None => values,
    })
}

struct Cells<F>(F);

impl<F: Fn(usize) -> Cell<'static> + Sync> Column for Cells<F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self.0(row)
    }
}

/// Arrays from other libraries are not validated, so their text is taken as bytes.
struct Texts<'a, A>(&'a A);

impl<'a, A: Sync> Column for Texts<'a, A>
where
    &'a A: ArrayAccessor<Item = &'a str>,
{
    fn cell(&self, row: usize) -> Cell<'_> {
        Cell::Text(str::from_utf8(self.0.value(row).as_bytes()).unwrap_or("\u{fffd}"))
    }

    #[inline(always)]
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.text(self.0.value(row).as_bytes())
    }
}

struct Dictionary<'a, F> {
    key: F,
    values: Boxed<'a>,
}

impl<F: Fn(usize) -> Option<usize> + Sync> Column for Dictionary<'_, F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        (self.key)(row).map_or(Cell::Missing, |key| self.values.cell(key))
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        self.values
            .game((self.key)(row).ok_or_else(Fault::missing)?, reader)
    }
}

/// Each list begins where the one before it ends.
struct Lists<'a, F> {
    span: F,
    items: Boxed<'a>,
}

fn lists<'a>(
    items: &'a ArrayRef,
    span: impl Fn(usize) -> Range<usize> + Sync + 'a,
) -> Option<Boxed<'a>> {
    Some(Box::new(Lists {
        span,
        items: column(items)?,
    }))
}

fn spans(offsets: &[impl ArrowNativeType]) -> impl Fn(usize) -> Range<usize> {
    |row| offsets[row].as_usize()..offsets[row + 1].as_usize()
}

impl<F: Fn(usize) -> Range<usize> + Sync> Column for Lists<'_, F> {
    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.list((self.span)(row).map(|item| self.items.cell(item)))
    }

    fn decode(&self, rows: Range<usize>, reader: &mut Reader, block: &mut Block, at: usize) {
        const ROOM: usize = 32 * BLOCK_ROWS;
        let Some(last) = rows.clone().last() else {
            return;
        };
        let first = (self.span)(rows.start).start;
        // Games that do not fit here are so long that reading them costs nothing beside their
        // searches.
        let bytes = &mut [0; ROOM][..((self.span)(last).end - first).min(ROOM)];
        self.items.narrow(first, reader, bytes);
        let faces = reader.choices;
        let are_rolls = |bytes: &[u8]| {
            bytes
                .iter()
                .fold(true, |all, byte| all & (1..=faces).contains(byte))
        };
        let is_clean = are_rolls(bytes);
        for (at, row) in (at..).zip(rows) {
            let span = (self.span)(row);
            match bytes.get(span.start - first..span.end - first) {
                Some(dice) if dice.len() <= MAX_ROLLS && (is_clean || are_rolls(dice)) => {
                    block.set(at, Ok(dice))
                }
                _ => block.set(at, self.game(row, reader)),
            }
        }
    }
}

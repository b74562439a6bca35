//! Arrow arrays as columns.
//!
//! Only an array's structure is validated when it arrives. So every offset, view and key is checked
//! as it is used, and one that points nowhere gives `Cell::Malformed`.

mod encoded;
mod lists;
mod texts;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, PrimitiveArray};
use arrow_buffer::NullBuffer;
use arrow_schema::{DataType, Field};
use ndarray::aview1;

use super::{Cell, Column, Joined, Mask, Masked, Number, Reader};
use crate::error::Fault;

type BoxedColumn<'a> = Box<dyn Column + 'a>;

/// The binary digits of a 16-bit float.
const FLOAT16_DIGITS: u32 = 11;

/// Whether the field, and each one within it, has a type that `column` reads as dice.
pub fn can_hold_dice(field: &Field) -> bool {
    // Such a number stands for something else, as for a boolean or a period.
    let is_coded_number = field.extension_type_name().is_some() && field.data_type().is_numeric();
    !is_coded_number && stores_dice(field.data_type())
}

fn stores_dice(kind: &DataType) -> bool {
    match kind {
        DataType::Null | DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => true,
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::ListView(item)
        | DataType::LargeListView(item) => can_hold_dice(item),
        DataType::FixedSizeList(item, size) => *size >= 0 && can_hold_dice(item),
        DataType::Dictionary(key, values) => key.is_integer() && stores_dice(values),
        DataType::RunEndEncoded(_, values) => can_hold_dice(values),
        DataType::Union(variants, _) => variants.iter().all(|(_, field)| can_hold_dice(field)),
        other => other.is_numeric(),
    }
}

/// One column of the consecutive arrays of a stream: that at `position` if they are a table's, and
/// otherwise their only one. `None` if it can hold no dice.
pub fn joined_column(arrays: &[ArrayRef], position: usize) -> Option<BoxedColumn<'_>> {
    let mut joined = Joined::default();
    for array in arrays {
        let part = match array.as_struct_opt() {
            Some(table) => {
                let values = column(table.columns().get(position)?)?;
                // A table's missing row is missing in every column, whatever they store for it.
                with_nulls(values, array.nulls())
            }
            None => column(array)?,
        };
        joined.push(array.len(), part);
    }
    Some(joined.into_column())
}

/// `None` if the type, or one within it, can hold no dice.
fn column(array: &dyn Array) -> Option<BoxedColumn<'_>> {
    let values = match array.data_type() {
        DataType::Null => Box::new(ComputedCells(|_| Cell::Missing)),
        DataType::Int8 => numbers::<Int8Type>(array),
        DataType::Int16 => numbers::<Int16Type>(array),
        DataType::Int32 => numbers::<Int32Type>(array),
        DataType::Int64 => numbers::<Int64Type>(array),
        DataType::UInt8 => numbers::<UInt8Type>(array),
        DataType::UInt16 => numbers::<UInt16Type>(array),
        DataType::UInt32 => numbers::<UInt32Type>(array),
        DataType::UInt64 => numbers::<UInt64Type>(array),
        DataType::Float16 => floats_of_16_bits(array.as_primitive()),
        DataType::Float32 => numbers::<Float32Type>(array),
        DataType::Float64 => numbers::<Float64Type>(array),
        // Without decimal places, it is stored as the whole number that it is.
        DataType::Decimal128(_, 0) => numbers::<Decimal128Type>(array),
        DataType::Decimal32(..) => Box::new(Decimals::<Decimal32Type>(array.as_primitive())),
        DataType::Decimal64(..) => Box::new(Decimals::<Decimal64Type>(array.as_primitive())),
        DataType::Decimal128(..) => Box::new(Decimals::<Decimal128Type>(array.as_primitive())),
        DataType::Decimal256(..) => Box::new(Decimals::<Decimal256Type>(array.as_primitive())),
        DataType::Utf8 => texts::by_offsets(array.as_string::<i32>()),
        DataType::LargeUtf8 => texts::by_offsets(array.as_string::<i64>()),
        DataType::Utf8View => texts::by_views(array.as_string_view()),
        DataType::List(_) => lists::by_offsets(array.as_list::<i32>())?,
        DataType::LargeList(_) => lists::by_offsets(array.as_list::<i64>())?,
        DataType::ListView(_) => lists::by_views(array.as_list_view::<i32>())?,
        DataType::LargeListView(_) => lists::by_views(array.as_list_view::<i64>())?,
        DataType::FixedSizeList(..) => lists::of_fixed_size(array.as_fixed_size_list())?,
        DataType::Dictionary(..) => encoded::dictionary(array)?,
        DataType::RunEndEncoded(..) => encoded::runs(array)?,
        DataType::Union(..) => encoded::union(array.as_union())?,
        _ => return None,
    };
    Some(with_nulls(values, array.nulls()))
}

fn with_nulls<'a>(values: BoxedColumn<'a>, nulls: Option<&'a NullBuffer>) -> BoxedColumn<'a> {
    match nulls {
        Some(nulls) if nulls.null_count() > 0 => {
            let mask = Mask::Bits(nulls);
            Box::new(Masked { values, mask })
        }
        _ => values,
    }
}

fn numbers<T: ArrowPrimitiveType<Native: Number>>(array: &dyn Array) -> BoxedColumn<'_> {
    Box::new(aview1(array.as_primitive::<T>().values()))
}

fn floats_of_16_bits(array: &PrimitiveArray<Float16Type>) -> BoxedColumn<'_> {
    let cell = |row| Cell::real(array.value(row).into(), FLOAT16_DIGITS);
    Box::new(ComputedCells(cell))
}

/// A function from the row to its cell.
struct ComputedCells<F>(F);

impl<F: Fn(usize) -> Cell<'static> + Sync> Column for ComputedCells<F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self.0(row)
    }
}

/// A decimal is read as it prints, as Python's are.
struct Decimals<'a, T: DecimalType>(&'a PrimitiveArray<T>);

impl<T: DecimalType> Column for Decimals<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        match Cell::parse(&self.0.value_as_string(row)) {
            Cell::Whole(number) => Cell::Whole(number),
            Cell::Real { value, exact_bits } => Cell::Real { value, exact_bits },
            _ => Cell::LongDecimal,
        }
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.game(Cell::Text(&self.0.value_as_string(row)))
    }
}

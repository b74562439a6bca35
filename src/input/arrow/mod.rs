//! Arrow arrays as columns.
//!
//! Only an array's structure is validated on import. Every offset, view and key is therefore
//! checked when it is used, and one that is out of bounds gives `Cell::Malformed`.

mod encoded;
mod lists;
mod texts;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, PrimitiveArray};
use arrow_buffer::NullBuffer;
use arrow_schema::{DataType, Field};
use ndarray::aview1;

use super::{Cell, Column, FLOAT16_MANTISSA_DIGITS, Joined, Mask, Masked, Number, Reader};
use crate::error::Fault;

type BoxedColumn<'a> = Box<dyn Column + 'a>;

/// Whether the field and all its nested fields have types that `column` can read as dice.
pub fn can_hold_dice(field: &Field) -> bool {
    // A numeric extension type encodes something else, such as a boolean or a period.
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

/// Joins a stream's consecutive arrays into one column. If they are struct arrays (a table),
/// `position` selects the field. Returns `None` if the column's type cannot hold dice.
pub fn joined_column(arrays: &[ArrayRef], position: usize) -> Option<BoxedColumn<'_>> {
    let mut joined = Joined::default();
    for array in arrays {
        let part = match array.as_struct_opt() {
            Some(table) => {
                let values = column(table.columns().get(position)?)?;
                // A table's null row is missing in every column, whatever the columns store there.
                with_nulls(values, array.nulls())
            }
            None => column(array)?,
        };
        joined.push(array.len(), part);
    }
    Some(joined.into_column())
}

/// The array as a column, or `None` if its type or a nested type cannot hold dice.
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
        DataType::Float16 => float16_column(array.as_primitive()),
        DataType::Float32 => numbers::<Float32Type>(array),
        DataType::Float64 => numbers::<Float64Type>(array),
        // A decimal of scale 0 is stored as a plain integer.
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

fn float16_column(array: &PrimitiveArray<Float16Type>) -> BoxedColumn<'_> {
    let cell = |row| Cell::float(array.value(row).into(), FLOAT16_MANTISSA_DIGITS);
    Box::new(ComputedCells(cell))
}

/// A column whose cells are computed by a function of the row.
struct ComputedCells<F>(F);

impl<F: Fn(usize) -> Cell<'static> + Sync> Column for ComputedCells<F> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self.0(row)
    }
}

/// A column of decimals. Each is read from its text, like Python's `Decimal`.
struct Decimals<'a, T: DecimalType>(&'a PrimitiveArray<T>);

impl<T: DecimalType> Column for Decimals<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        match Cell::parse(&self.0.value_as_string(row)) {
            Cell::Integer(number) => Cell::Integer(number),
            Cell::Float { value, exact_bits } => Cell::Float { value, exact_bits },
            _ => Cell::LongDecimal,
        }
    }

    fn game<'r>(&self, row: usize, reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        reader.read_cell(Cell::Text(&self.0.value_as_string(row)))
    }
}

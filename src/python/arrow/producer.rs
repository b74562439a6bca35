//! Calls into another library through Arrow's C stream interface.

use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, make_array};
use arrow_schema::{DataType, Field, FieldRef};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::error::{Error, Result};

/// A stream from another library. Unlike Arrow's own reader, which panics on a malformed array,
/// this validates each array first.
pub struct Producer {
    /// Valid, and not released until it is dropped.
    stream: FFI_ArrowArrayStream,
}

// pyo3-arrow would replace this unsafe code, but it more than doubles the build time.
#[expect(unsafe_code)]
impl Producer {
    pub fn new(capsule: &Bound<PyCapsule>) -> PyResult<Self> {
        let pointer = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: by Arrow's PyCapsule protocol, a capsule of this name holds a valid stream, which
        // its consumer may move out.
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.cast().as_ptr()) };
        if stream.release().is_none() {
            return Err(unreadable("it has been read already").into());
        }
        Ok(Self { stream })
    }

    /// The field that describes the stream's arrays.
    pub fn field(&mut self) -> Result<Field> {
        let get_schema = self
            .stream
            .get_schema()
            .ok_or_else(|| malformed("no schema"))?;
        let mut schema = FFI_ArrowSchema::empty();
        // SAFETY: the callback is given its own stream and an empty schema to fill.
        if unsafe { get_schema(&mut self.stream, &mut schema) } != 0 {
            return Err(self.last_error());
        }
        Field::try_from(&schema).map_err(unreadable)
    }

    /// The next array, or `None` at the end of the stream.
    pub fn next(&mut self, kind: &DataType) -> Result<Option<ArrayRef>> {
        let get_next = self
            .stream
            .get_next()
            .ok_or_else(|| malformed("no arrays"))?;
        let mut array = FFI_ArrowArray::empty();
        // SAFETY: the callback is given its own stream and an empty array to fill.
        if unsafe { get_next(&mut self.stream, &mut array) } != 0 {
            return Err(self.last_error());
        }
        if array.is_released() {
            return Ok(None);
        }
        let import = || {
            if !fits_type(&array, kind) {
                return Err(malformed("an array's children do not match its schema"));
            }
            // SAFETY: the stream's producer made the array, whose parts are those of this type.
            let data = unsafe { from_ffi_and_data_type(array, kind.clone()) }.map_err(malformed)?;
            data.validate().map_err(malformed)?;
            Ok(Some(make_array(data)))
        };
        // The import can panic on its own assertions, before the array can be validated.
        match catch_unwind(AssertUnwindSafe(import)) {
            Ok(imported) => imported,
            Err(_panic) => Err(malformed("an array does not fit its schema")),
        }
    }

    fn last_error(&mut self) -> Error {
        if let Some(get_last_error) = self.stream.get_last_error() {
            // SAFETY: the callback is given its own stream, whose last call has just failed.
            let message = unsafe { get_last_error(&mut self.stream) };
            if !message.is_null() {
                // SAFETY: it is a C string, which lives until the next call on the stream.
                let message = unsafe { CStr::from_ptr(message) };
                return unreadable(message.to_string_lossy());
            }
        }
        unreadable("its producer gives no reason")
    }
}

/// Whether the array has the children and the dictionary that its type requires, at every depth.
fn fits_type(array: &FFI_ArrowArray, kind: &DataType) -> bool {
    let children: Vec<&FieldRef> = match kind {
        DataType::Dictionary(_, values) => {
            return array.dictionary().is_some_and(|own| fits_type(own, values));
        }
        DataType::Struct(fields) => fields.iter().collect(),
        DataType::Union(variants, _) => variants.iter().map(|(_, field)| field).collect(),
        DataType::RunEndEncoded(ends, values) => vec![ends, values],
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::ListView(item)
        | DataType::LargeListView(item)
        | DataType::FixedSizeList(item, _)
        | DataType::Map(item, _) => vec![item],
        _ => Vec::new(),
    };
    let fits = |index: usize| fits_type(array.child(index), children[index].data_type());
    array.num_children() == children.len() && (0..children.len()).all(fits)
}

fn unreadable(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::Value(format!(
        "the Arrow stream cannot be read ({cause}); collect it into a table first"
    ))
}

fn malformed(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::Value(format!(
        "the Arrow stream is malformed ({cause}); copy the data, or upgrade the library that made \
         it"
    ))
}

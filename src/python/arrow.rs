//! Arrow's C stream interface.

use std::collections::HashMap;
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, make_array};
use arrow_schema::{DataType, Field, FieldRef};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::error::{Error, Result};
use crate::input::arrow::{can_hold_dice, column, with_nulls};
use crate::input::{Column, Joined};

/// Another library's stream. Arrow's own reader builds each array unchecked, and panics on one
/// that is malformed; this one validates it first.
struct Producer {
    stream: FFI_ArrowArrayStream,
}

// SAFETY: by Arrow's PyCapsule protocol, a capsule of this name holds a valid stream, which its
// consumer may move out. Each callback is given that stream, unreleased, and an empty structure to
// fill, as Arrow's C stream interface asks. pyo3-arrow would spare us these lines, but it more than
// doubles the time of a build.
#[expect(unsafe_code)]
impl Producer {
    fn new(capsule: &Bound<PyCapsule>) -> PyResult<Self> {
        let pointer = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.cast().as_ptr()) };
        if stream.release().is_none() {
            return Err(unreadable("it has been read already").into());
        }
        Ok(Self { stream })
    }

    fn field(&mut self) -> Result<Field> {
        let get_schema = self
            .stream
            .get_schema()
            .ok_or_else(|| malformed("no schema"))?;
        let mut schema = FFI_ArrowSchema::empty();
        if unsafe { get_schema(&mut self.stream, &mut schema) } != 0 {
            return Err(self.last_error());
        }
        Field::try_from(&schema).map_err(unreadable)
    }

    fn next(&mut self, kind: &DataType) -> Result<Option<ArrayRef>> {
        let get_next = self
            .stream
            .get_next()
            .ok_or_else(|| malformed("no arrays"))?;
        let mut array = FFI_ArrowArray::empty();
        if unsafe { get_next(&mut self.stream, &mut array) } != 0 {
            return Err(self.last_error());
        }
        if array.is_released() {
            return Ok(None);
        }
        let import = || {
            if !fits_type(&array, kind) {
                return Err(malformed("an array has other parts than its schema"));
            }
            let data = unsafe { from_ffi_and_data_type(array, kind.clone()) }.map_err(malformed)?;
            data.validate().map_err(malformed)?;
            Ok(Some(make_array(data)))
        };
        // Importing has more assertions of its own, which come before anything can be validated.
        let imported = catch_unwind(AssertUnwindSafe(import));
        imported.map_err(|_| malformed("an array does not fit its schema"))?
    }

    fn last_error(&mut self) -> Error {
        let message = match self.stream.get_last_error() {
            Some(get_last_error) => unsafe { get_last_error(&mut self.stream) },
            None => std::ptr::null(),
        };
        if message.is_null() {
            return unreadable("its producer gives no reason");
        }
        unreadable(unsafe { CStr::from_ptr(message) }.to_string_lossy())
    }
}

/// Whether the array has the children and the dictionary that its type calls for, at every depth.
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

/// What a stream says of one of its columns.
#[derive(IntoPyObject)]
pub struct Heading {
    name: String,
    kind: String,
    can_hold_dice: bool,
}

impl Heading {
    fn new(field: &Field) -> Self {
        let storage = || field.data_type().to_string();
        Self {
            name: field.name().clone(),
            kind: field
                .extension_type_name()
                .map_or_else(storage, String::from),
            can_hold_dice: can_hold_dice(field),
        }
    }
}

/// The arrays of any object with `__arrow_c_stream__`. They can be read once.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Stream {
    /// `None` once the stream is closed.
    producer: Mutex<Option<Producer>>,
    field: Field,
}

#[pymethods]
impl Stream {
    #[new]
    fn new(source: &Bound<PyAny>) -> PyResult<Self> {
        let capsule = source.call_method0("__arrow_c_stream__")?;
        let mut producer = Producer::new(capsule.cast()?)?;
        let field = producer.field()?;
        let producer = Mutex::new(Some(producer));
        Ok(Self { producer, field })
    }

    /// Whether it has named columns, rather than being one column.
    #[getter]
    fn is_table(&self) -> bool {
        matches!(self.field.data_type(), DataType::Struct(_))
    }

    #[getter]
    fn headings(&self) -> Vec<Heading> {
        match self.field.data_type() {
            DataType::Struct(fields) => fields.iter().map(|field| Heading::new(field)).collect(),
            _ => vec![Heading::new(&self.field)],
        }
    }

    #[getter]
    fn metadata(&self) -> HashMap<String, String> {
        let entries = self.field.metadata().iter();
        entries
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }

    /// The next rows, or None at the end.
    fn read_next(&self, py: Python) -> PyResult<Option<ArrowRows>> {
        let array = self.next(py)?;
        Ok(array.map(|array| ArrowRows {
            arrays: vec![array],
        }))
    }

    /// All the rows that are left, which stay where they are.
    fn read_all(&self, py: Python) -> PyResult<ArrowRows> {
        let mut arrays = Vec::new();
        while let Some(array) = self.next(py)? {
            py.check_signals()?;
            arrays.push(array);
        }
        Ok(ArrowRows { arrays })
    }

    /// Frees the producer. A database takes no other query until then.
    fn close(&self, py: Python) {
        py.detach(|| *self.producer() = None);
    }
}

impl Stream {
    fn producer(&self) -> std::sync::MutexGuard<'_, Option<Producer>> {
        self.producer
            .lock()
            .expect("nothing panics while it is held")
    }

    /// The GIL is released, as the producer's own threads may need it.
    fn next(&self, py: Python) -> Result<Option<ArrayRef>> {
        py.detach(|| match &mut *self.producer() {
            Some(producer) => producer.next(self.field.data_type()),
            None => Ok(None),
        })
    }
}

/// Consecutive arrays of one stream.
#[pyclass(module = "diceyut._native", frozen)]
pub struct ArrowRows {
    arrays: Vec<ArrayRef>,
}

#[pymethods]
impl ArrowRows {
    fn __len__(&self) -> usize {
        self.rows()
    }
}

impl ArrowRows {
    pub fn rows(&self) -> usize {
        self.arrays.iter().map(|array| array.len()).sum()
    }

    /// One of a table's columns, or else the stream's only one. `None` if it can hold no dice.
    pub fn column(&self, position: usize) -> Option<Box<dyn Column + '_>> {
        let mut joined = Joined::default();
        for array in &self.arrays {
            let part = match array.as_struct_opt() {
                // A table's missing row is missing in every column, whatever they store for it.
                Some(table) => with_nulls(column(table.columns().get(position)?)?, array.nulls()),
                None => column(array)?,
            };
            joined.push(array.len(), part);
        }
        Some(joined.into_column())
    }
}

//! An Arrow stream and its arrays, as Python classes.

mod export;
mod producer;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use arrow_array::ArrayRef;
use arrow_schema::{DataType, Field};
use pyo3::prelude::*;

pub use self::export::ArrowTexts;
use self::producer::Producer;
use crate::error::Result;
use crate::input::Column;
use crate::input::arrow::{can_hold_dice, joined_column};

/// What a stream says of one of its columns.
#[derive(IntoPyObject)]
pub struct ColumnInfo {
    name: String,
    kind: String,
    can_hold_dice: bool,
}

impl ColumnInfo {
    fn new(field: &Field) -> Self {
        let kind = match field.extension_type_name() {
            Some(extension) => extension.to_string(),
            None => field.data_type().to_string(),
        };
        Self {
            name: field.name().clone(),
            kind,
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
    fn columns(&self) -> Vec<ColumnInfo> {
        match self.field.data_type() {
            DataType::Struct(fields) => fields.iter().map(|field| ColumnInfo::new(field)).collect(),
            _ => vec![ColumnInfo::new(&self.field)],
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
    fn producer(&self) -> MutexGuard<'_, Option<Producer>> {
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
        joined_column(&self.arrays, position)
    }
}

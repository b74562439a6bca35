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

/// The description of one column of a stream.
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

/// A reader for any object with `__arrow_c_stream__`. The stream can be read only once.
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

    /// Whether the stream is a table of named columns, rather than a single column.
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

    /// Reads the next array. Returns None at the end of the stream.
    fn read_next(&self, py: Python) -> PyResult<Option<ArrowRows>> {
        let array = self.next(py)?;
        Ok(array.map(|array| ArrowRows {
            arrays: vec![array],
        }))
    }

    /// Reads all the remaining arrays, without copying them.
    fn read_all(&self, py: Python) -> PyResult<ArrowRows> {
        let mut arrays = Vec::new();
        while let Some(array) = self.next(py)? {
            py.check_signals()?;
            arrays.push(array);
        }
        Ok(ArrowRows { arrays })
    }

    /// Releases the stream. A database connection may accept no other query until then.
    fn close(&self, py: Python) {
        py.detach(|| *self.producer() = None);
    }
}

impl Stream {
    fn producer(&self) -> MutexGuard<'_, Option<Producer>> {
        self.producer
            .lock()
            .expect("nothing panics while the lock is held")
    }

    /// Reads the next array without the GIL, which the producer's own threads may need.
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

    /// The table's column at `position`, or the stream's only column. `None` if its type cannot
    /// hold dice.
    pub fn column(&self, position: usize) -> Option<Box<dyn Column + '_>> {
        joined_column(&self.arrays, position)
    }
}

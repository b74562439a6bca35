//! Arrow's C stream interface.

use std::sync::Mutex;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{ArrayReader, ArrayRef, new_empty_array};
use arrow_schema::{ArrowError, DataType};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::error::Error;
use crate::input::arrow::column;

/// The arrays of any object with `__arrow_c_stream__`. They can be read once.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Stream {
    arrays: Mutex<Option<ArrayStreamReader>>,
    /// The name and type of each column, and whether that can hold dice. Only a table's columns
    /// have names.
    #[pyo3(get)]
    columns: Vec<(Option<String>, String, bool)>,
}

fn unreadable(error: ArrowError) -> Error {
    Error::Value(format!(
        "the Arrow stream cannot be read ({error}); collect it into a table first"
    ))
}

#[pymethods]
impl Stream {
    #[new]
    fn new(source: &Bound<PyAny>) -> PyResult<Self> {
        let capsule = source
            .call_method0("__arrow_c_stream__")?
            .cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: by Arrow's PyCapsule protocol, a capsule of this name holds a valid stream, which
        // its consumer may move out. Nobody else has the new capsule, and it outlives the
        // move. pyo3-arrow has these same lines, but it would more than double the time of
        // a build.
        #[expect(unsafe_code)]
        let arrays =
            unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.map_err(unreadable)?;
        let describe = |name, kind: &DataType| {
            (
                name,
                kind.to_string(),
                column(&new_empty_array(kind)).is_some(),
            )
        };
        let columns = match arrays.field().data_type() {
            DataType::Struct(all) => all
                .iter()
                .map(|one| describe(Some(one.name().clone()), one.data_type()))
                .collect(),
            kind => vec![describe(None, kind)],
        };
        Ok(Self {
            arrays: Mutex::new(Some(arrays)),
            columns,
        })
    }

    /// Frees the producer. A database takes no other query until then.
    fn close(&self, py: Python) {
        py.detach(|| *self.arrays.lock().unwrap() = None);
    }
}

impl Stream {
    /// The next rows and their columns. The GIL is released, as the producer's own threads may need
    /// it.
    pub fn next(&self, py: Python) -> PyResult<Option<(usize, Vec<ArrayRef>)>> {
        let next = py.detach(|| {
            self.arrays
                .lock()
                .unwrap()
                .as_mut()
                .and_then(Iterator::next)
                .transpose()
                .map_err(unreadable)
        })?;
        let columns = |array: &ArrayRef| {
            array
                .as_struct_opt()
                .map_or(vec![array.clone()], |table| table.columns().to_vec())
        };
        Ok(next.map(|array| (array.len(), columns(&array))))
    }
}

//! Exports a column of text as an Arrow array, which Polars can import without PyArrow.

use arrow_array::ffi::to_ffi;
use arrow_array::{Array, LargeStringArray};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::error::Error;
use crate::work::collect;

#[pyclass(module = "diceyut._native", frozen)]
pub struct ArrowTexts(LargeStringArray);

#[pymethods]
impl ArrowTexts {
    /// Copies the arrays of a `Texts` of `_tables/results.py`.
    #[new]
    fn new(
        offsets: PyReadonlyArray1<i64>,
        utf8: PyReadonlyArray1<u8>,
        missing: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Self> {
        let offsets = collect(offsets.as_slice()?.iter().copied())?;
        let utf8 = collect(utf8.as_slice()?.iter().copied())?;
        let nulls = match &missing {
            Some(missing) => Some(NullBuffer::new(!&BooleanBuffer::from(missing.as_slice()?))),
            None => None,
        };
        let texts =
            LargeStringArray::try_new(OffsetBuffer::new(offsets.into()), utf8.into(), nulls);
        Ok(Self(texts.map_err(internal)?))
    }

    /// Arrow's protocol lets a producer ignore the requested schema.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let _ = requested_schema;
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(internal)?;
        let schema = PyCapsule::new_with_value(py, schema, c"arrow_schema")?;
        let array = PyCapsule::new_with_value(py, array, c"arrow_array")?;
        Ok((schema, array))
    }
}

fn internal(cause: impl ToString) -> Error {
    Error::Internal(cause.to_string())
}

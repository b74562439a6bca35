//! `repr` and pickling for a value whose constructor takes its attributes by name.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::type_name;

pub fn repr(value: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let fields = fields
        .iter()
        .map(|&field| Ok(format!("{field}={}", value.getattr(field)?.repr()?)));
    Ok(format!(
        "{}({})",
        type_name(value),
        fields.collect::<PyResult<Vec<_>>>()?.join(", ")
    ))
}

/// A pickle is a call of the public constructor, so it opens for as long as programs keep working.
pub fn reduce<'py>(value: &Bound<'py, PyAny>, fields: &[&str]) -> PyResult<Bound<'py, PyAny>> {
    let py = value.py();
    let keywords = PyDict::new(py);
    fields
        .iter()
        .try_for_each(|&field| keywords.set_item(field, value.getattr(field)?))?;
    let construct = py.import("copyreg")?.getattr("__newobj_ex__")?;
    Ok((construct, (value.get_type(), (), keywords))
        .into_pyobject(py)?
        .into_any())
}

//! Hashing, `repr` and pickling for the immutable classes. `fields` lists the attributes that a
//! class's constructor takes as keywords.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::type_name;

pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn repr(value: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let mut keywords = Vec::new();
    for &field in fields {
        let repr = value.getattr(field)?.repr()?;
        keywords.push(format!("{field}={repr}"));
    }
    Ok(format!("{}({})", type_name(value), keywords.join(", ")))
}

/// Pickles a value as a call of its public constructor, so that the pickle stays valid as long as
/// the public API does.
pub fn reduce<'py>(value: &Bound<'py, PyAny>, fields: &[&str]) -> PyResult<Bound<'py, PyAny>> {
    let py = value.py();
    let keywords = PyDict::new(py);
    for &field in fields {
        keywords.set_item(field, value.getattr(field)?)?;
    }
    // This is how pickle calls a class with keyword arguments.
    let construct = py.import("copyreg")?.getattr("__newobj_ex__")?;
    let arguments = (value.get_type(), (), keywords);
    (construct, arguments).into_bound_py_any(py)
}

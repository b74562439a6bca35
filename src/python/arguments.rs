//! Validation of scalar arguments, with error messages that name the argument.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PySlice, PyString};

use crate::error::{Error, MAX_ROLLS, OnBadRow, SHOWN_CHARACTERS, escaped};

/// The repr of `value` for an error message: on one line, escaped, and cut if it is long.
#[pyfunction]
pub fn shown(value: &Bound<PyAny>) -> String {
    let Ok(repr) = shortened(value).repr() else {
        return type_name(value);
    };
    let repr = repr.to_string_lossy();
    let lines: Vec<_> = repr.lines().take(SHOWN_CHARACTERS).map(str::trim).collect();
    escaped(&lines.join(" "))
}

/// The beginning of a string, so that its repr does not copy all of it. Other values are returned
/// unchanged.
fn shortened<'py>(value: &Bound<'py, PyAny>) -> Bound<'py, PyAny> {
    const KEPT_CHARACTERS: isize = 100;
    if value.is_instance_of::<PyString>()
        && let Ok(beginning) = value.get_item(PySlice::new(value.py(), 0, KEPT_CHARACTERS, 1))
    {
        return beginning;
    }
    value.clone()
}

pub fn type_name(value: &Bound<PyAny>) -> String {
    match value.get_type().name() {
        Ok(name) => name.to_string_lossy().into(),
        Err(_) => "object".into(),
    }
}

/// Whether `value` is a bool of Python or of NumPy, which called it `bool_` before version 2.
fn is_bool(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyBool>() || matches!(type_name(value).as_str(), "bool" | "bool_")
}

/// The value of any integer but a bool. One beyond 128 bits saturates.
pub fn integer(value: &Bound<PyAny>) -> Option<i128> {
    if is_bool(value) {
        return None;
    }
    let index = value.call_method0("__index__").ok()?;
    if let Ok(number) = index.extract() {
        return Some(number);
    }
    let is_negative = index.lt(0).ok()?;
    Some(if is_negative { i128::MIN } else { i128::MAX })
}

/// The value of any number but a bool.
pub fn real(value: &Bound<PyAny>) -> Option<f64> {
    if is_bool(value) {
        return None;
    }
    value.extract().ok()
}

/// The value of an integer, or of a float with no fraction, such as 2.0.
pub fn whole_number(value: &Bound<PyAny>) -> Option<i128> {
    if let Some(whole) = integer(value) {
        return Some(whole);
    }
    let real = real(value)?;
    (real.fract() == 0.0).then_some(real as i128)
}

/// Validates the argument called `name` as an integer of at least `least`, and returns it.
///
/// Raises TypeError for another type, and ValueError if it is too small. A huge value saturates.
#[pyfunction]
pub fn count(name: &str, value: &Bound<PyAny>, least: usize) -> PyResult<usize> {
    let message = || {
        format!(
            "{name}={} is not allowed; use a whole number from {least} up",
            shown(value)
        )
    };
    match integer(value) {
        None => Err(Error::Type(message()).into()),
        Some(number) if number < least as i128 => Err(Error::Value(message()).into()),
        Some(number) => Ok(number.try_into().unwrap_or(usize::MAX)),
    }
}

pub fn pieces(value: &Bound<PyAny>) -> PyResult<usize> {
    count("pieces", value, 1)
}

pub fn faces(value: &Bound<PyAny>) -> PyResult<usize> {
    count("faces", value, 1)
}

/// Validates a size in bytes. A float such as `4e9` is accepted too.
pub fn memory_limit(value: &Bound<PyAny>) -> PyResult<usize> {
    match whole_number(value) {
        Some(bytes @ 1..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        // `count` produces the error.
        _ => count("memory_limit", value, 1),
    }
}

/// Validates the `turns` argument as an integer from 0 to 1,000, and returns it.
#[pyfunction]
pub fn turns(value: &Bound<PyAny>) -> PyResult<usize> {
    let turns = count("turns", value, 0)?;
    if turns > MAX_ROLLS {
        let value = shown(value);
        let message = format!("turns={value} is over the limit of 1,000 rolls per game; use fewer");
        return Err(Error::Limit(message).into());
    }
    Ok(turns)
}

pub fn errors(value: &Bound<PyAny>) -> PyResult<OnBadRow> {
    match value.extract::<&str>() {
        Ok("raise") => Ok(OnBadRow::Raise),
        Ok("coerce") => Ok(OnBadRow::Coerce),
        _ => {
            let value = shown(value);
            let message = format!("errors={value} is not allowed; use 'raise' or 'coerce'");
            Err(Error::Value(message).into())
        }
    }
}

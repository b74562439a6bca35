//! Small arguments, checked with messages that name them.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PySlice, PyString};

use crate::error::{Error, MAX_ROLLS, OnBadRow, SHOWN_CHARACTERS, escaped};

/// A value as a message shows it: its repr, on one line.
#[pyfunction]
pub fn shown(value: &Bound<PyAny>) -> String {
    let Ok(repr) = shortened(value).repr() else {
        return type_name(value);
    };
    let repr = repr.to_string_lossy();
    let lines: Vec<_> = repr.lines().take(SHOWN_CHARACTERS).map(str::trim).collect();
    escaped(&lines.join(" "))
}

/// The repr of long text would be a whole copy, so only a little more than is shown is kept.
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

/// Python's or NumPy's, which was named `bool_` before version 2.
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

/// An integer, or a float such as 2.0.
pub fn whole_number(value: &Bound<PyAny>) -> Option<i128> {
    if let Some(whole) = integer(value) {
        return Some(whole);
    }
    let real = real(value)?;
    (real.fract() == 0.0).then_some(real as i128)
}

/// A whole number that is at least `least`. One too large to hold saturates.
#[pyfunction]
pub fn count(name: &str, value: &Bound<PyAny>, least: usize) -> PyResult<usize> {
    let refusal = || {
        format!(
            "{name}={} is not allowed; use a whole number from {least} up",
            shown(value)
        )
    };
    match integer(value) {
        None => Err(Error::Type(refusal()).into()),
        Some(number) if number < least as i128 => Err(Error::Value(refusal()).into()),
        Some(number) => Ok(number.try_into().unwrap_or(usize::MAX)),
    }
}

pub fn pieces(value: &Bound<PyAny>) -> PyResult<usize> {
    count("pieces", value, 1)
}

pub fn faces(value: &Bound<PyAny>) -> PyResult<usize> {
    count("faces", value, 1)
}

/// `4e9` is a natural way to write a size.
pub fn memory_limit(value: &Bound<PyAny>) -> PyResult<usize> {
    match whole_number(value) {
        Some(bytes @ 1..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        // `count` words the refusal.
        _ => count("memory_limit", value, 1),
    }
}

#[pyfunction]
pub fn turns(value: &Bound<PyAny>) -> PyResult<usize> {
    let turns = count("turns", value, 0)?;
    if turns > MAX_ROLLS {
        let value = shown(value);
        let message = format!("turns={value} is over the limit of 1,000 rolls a game; use fewer");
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
            let refusal = format!("errors={value} is not allowed; use 'raise' or 'coerce'");
            Err(Error::Value(refusal).into())
        }
    }
}

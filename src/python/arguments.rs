//! Small arguments, checked with messages that name them.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PySlice, PyString};

use crate::error::{Error, MAX_ROLLS, OnBadRow, harmless};
use crate::solving::Player;

/// A value as a message shows it.
#[pyfunction]
pub fn shown(value: &Bound<PyAny>) -> String {
    // Text is cut first, as its repr would be a whole copy.
    let cut = value
        .cast::<PyString>()
        .ok()
        .and_then(|text| text.get_item(PySlice::new(value.py(), 0, 100, 1)).ok());
    let Ok(text) = cut.as_ref().unwrap_or(value).repr() else {
        return type_name(value);
    };
    harmless(
        &text
            .to_string_lossy()
            .lines()
            .take(60)
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(" "),
    )
}

pub fn type_name(value: &Bound<PyAny>) -> String {
    value
        .get_type()
        .name()
        .map_or_else(|_| "object".into(), |name| name.to_string_lossy().into())
}

/// The value of any integer but a bool. One beyond 128 bits saturates.
pub fn integer(value: &Bound<PyAny>) -> Option<i128> {
    // Before version 2, NumPy's bool passed for an integer.
    let is_bool = value.is_instance_of::<PyBool>() || type_name(value) == "bool_";
    let index = (!is_bool).then(|| value.call_method0("__index__").ok())??;
    index.extract().ok().or_else(|| {
        Some(if index.lt(0).ok()? {
            i128::MIN
        } else {
            i128::MAX
        })
    })
}

/// A whole number that is at least `least`.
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
    match value.extract::<f64>() {
        Ok(bytes) if integer(value).is_none() && bytes > 1.0 && bytes.fract() == 0.0 => {
            Ok(bytes as usize)
        }
        _ => count("memory_limit", value, 1),
    }
}

#[pyfunction]
pub fn turns(value: &Bound<PyAny>) -> PyResult<usize> {
    match count("turns", value, 0)? {
        turns @ ..=MAX_ROLLS => Ok(turns),
        _ => Err(Error::Limit(format!(
            "turns={} passes the limit of 1,000 rolls a game; use fewer",
            shown(value)
        ))
        .into()),
    }
}

pub fn player(value: &Bound<PyAny>) -> PyResult<Player> {
    let refusal = || {
        format!(
            "player={} is not allowed; use 'best', 'blind' or 'greedy'",
            shown(value)
        )
    };
    match value
        .extract::<&str>()
        .map_err(|_| Error::Type(refusal()))?
    {
        "best" => Ok(Player::Best),
        "blind" => Ok(Player::Blind),
        "greedy" => Ok(Player::Greedy),
        _ => Err(Error::Value(refusal()).into()),
    }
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

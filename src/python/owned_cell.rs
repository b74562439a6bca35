//! Converts one Python object to a `Cell`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyInt, PyString};

use super::arguments::{integer, shown, type_name};
use crate::input::{Cell, FLOAT16_MANTISSA_DIGITS, Number};

/// The value of an ordinary `int` that fits in 64 bits.
#[inline(always)]
pub fn small_integer(value: &Bound<PyAny>) -> Option<i64> {
    if !value.is_exact_instance_of::<PyInt>() {
        return None;
    }
    value.extract().ok()
}

/// The cell for an exact `int` or `str`, the most common objects. It borrows from `value`.
#[inline(always)]
pub fn plain_cell<'a>(value: &'a Bound<PyAny>) -> Option<Cell<'a>> {
    if let Some(number) = small_integer(value) {
        return Some(number.cell());
    }
    let text = value.cast_exact::<PyString>().ok()?;
    text.to_str().ok().map(Cell::Text)
}

/// A cell that owns its data, so that it can be read without the GIL.
pub enum OwnedCell {
    Plain(Cell<'static>),
    Text(PyBackedStr),
    Unsupported(String),
}

impl OwnedCell {
    pub fn new(value: &Bound<PyAny>) -> Self {
        Self::scalar(value).unwrap_or_else(|| Self::Unsupported(shown(value)))
    }

    /// Like `new`, but skips the slow repr of an unsupported value. Use it if no message is needed.
    pub fn without_repr(value: &Bound<PyAny>) -> Self {
        Self::scalar(value).unwrap_or(Self::Unsupported(String::new()))
    }

    /// The cell for a number, text or a missing value, and `None` for any other object.
    pub fn scalar(value: &Bound<PyAny>) -> Option<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Self::from_text(text);
        }
        if let Some(number) = small_integer(value) {
            return Some(Self::Plain(number.cell()));
        }
        if let Ok(number) = value.cast::<PyFloat>() {
            return Some(Self::Plain(number.value().cell()));
        }
        // Other packages' types are recognized by name, to avoid importing them.
        match type_name(value).as_str() {
            "NoneType" | "NAType" | "NaTType" | "MaskedConstant" => {
                Some(Self::Plain(Cell::Missing))
            }
            "float16" => Self::from_float(value, FLOAT16_MANTISSA_DIGITS),
            "float32" => Self::from_float(value, f32::MANTISSA_DIGITS),
            "Decimal" | "longdouble" => Self::from_printed(value),
            _ => match integer(value)? {
                // The value may have saturated, but its text has every digit.
                i128::MIN | i128::MAX => Self::from_printed(value),
                number => Some(Self::Plain(Cell::Integer(number))),
            },
        }
    }

    fn from_float(value: &Bound<PyAny>, exact_bits: u32) -> Option<Self> {
        let number = value.extract().ok()?;
        Some(Self::Plain(Cell::float(number, exact_bits)))
    }

    fn from_printed(value: &Bound<PyAny>) -> Option<Self> {
        Self::from_text(&value.str().ok()?)
    }

    fn from_text(text: &Bound<PyString>) -> Option<Self> {
        if let Ok(owned) = text.clone().try_into() {
            return Some(Self::Text(owned));
        }
        // UTF-8 cannot hold a lone surrogate, so that is replaced.
        let replaced = PyString::new(text.py(), &text.to_string_lossy());
        replaced.try_into().ok().map(Self::Text)
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Plain(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Unsupported(shown) => Cell::Unsupported(shown),
        }
    }
}

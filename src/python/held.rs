//! One Python object as a `Cell`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyInt, PyString};

use super::arguments::{integer, shown, type_name};
use crate::input::{Cell, Number};

const FLOAT16_MANTISSA_DIGITS: u32 = 11;

/// The value of an ordinary `int` that fits in 64 bits.
#[inline(always)]
pub fn small_integer(value: &Bound<PyAny>) -> Option<i64> {
    if !value.is_exact_instance_of::<PyInt>() {
        return None;
    }
    value.extract().ok()
}

/// The commonest objects, an ordinary `int` or `str`, need no holding.
#[inline(always)]
pub fn plain_cell<'a>(value: &'a Bound<PyAny>) -> Option<Cell<'a>> {
    if let Some(number) = small_integer(value) {
        return Some(number.cell());
    }
    let text = value.cast_exact::<PyString>().ok()?;
    text.to_str().ok().map(Cell::Text)
}

/// An object's cell, which can be read without the GIL.
pub enum Held {
    Plain(Cell<'static>),
    Text(PyBackedStr),
    Foreign(String),
}

impl Held {
    pub fn new(value: &Bound<PyAny>) -> Self {
        Self::scalar(value).unwrap_or_else(|| Self::Foreign(shown(value)))
    }

    /// As `new`, but without the time that it takes to show a value of another type.
    pub fn quietly(value: &Bound<PyAny>) -> Self {
        Self::scalar(value).unwrap_or(Self::Foreign(String::new()))
    }

    /// A number, text or missing value.
    pub fn scalar(value: &Bound<PyAny>) -> Option<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Self::text(text);
        }
        if let Some(number) = small_integer(value) {
            return Some(Self::Plain(number.cell()));
        }
        if let Ok(number) = value.cast::<PyFloat>() {
            return Some(Self::Plain(number.value().cell()));
        }
        // Other packages' types are known by name, which imports nothing.
        match type_name(value).as_str() {
            "NoneType" | "NAType" | "NaTType" | "MaskedConstant" => {
                Some(Self::Plain(Cell::Missing))
            }
            "float16" => Self::real(value, FLOAT16_MANTISSA_DIGITS),
            "float32" => Self::real(value, f32::MANTISSA_DIGITS),
            "Decimal" | "longdouble" => Self::printed(value),
            _ => match integer(value)? {
                // It may have been saturated, but its text has every digit.
                i128::MIN | i128::MAX => Self::printed(value),
                number => Some(Self::Plain(Cell::Whole(number))),
            },
        }
    }

    fn real(value: &Bound<PyAny>, exact_bits: u32) -> Option<Self> {
        let number = value.extract().ok()?;
        Some(Self::Plain(Cell::real(number, exact_bits)))
    }

    fn printed(value: &Bound<PyAny>) -> Option<Self> {
        Self::text(&value.str().ok()?)
    }

    fn text(text: &Bound<PyString>) -> Option<Self> {
        if let Ok(held) = text.clone().try_into() {
            return Some(Self::Text(held));
        }
        // UTF-8 cannot hold a lone surrogate, so that is replaced.
        let replaced = PyString::new(text.py(), &text.to_string_lossy());
        replaced.try_into().ok().map(Self::Text)
    }

    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Plain(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Foreign(shown) => Cell::Foreign(shown),
        }
    }
}

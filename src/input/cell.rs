//! One stored value, whatever held it.

use std::fmt::Display;

use super::text;
use crate::error::quoted;

/// A stored value that may be one item or a whole game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Whole(i128),
    /// A float that holds every whole number below `2^exact_bits`.
    Real {
        value: f64,
        exact_bits: u32,
    },
    Text(&'a str),
    /// A decimal that is neither an `i128` nor a float without losing what tells it from a roll.
    LongDecimal,
    /// A value of any other type, as a message shows it.
    Foreign(&'a str),
    /// Arrow data that points outside its buffers.
    Malformed,
}

impl<'a> Cell<'a> {
    /// What one item of text stands for. It stays text only if it is no number.
    pub fn parse(item: &'a str) -> Self {
        text::value(item)
    }

    /// With text that is a number or a missing value replaced by that, in any width of digits.
    pub fn resolved(self) -> Self {
        let Self::Text(item) = self else {
            return self;
        };
        match Cell::parse(&text::half_width(item)) {
            Cell::Missing => Self::Missing,
            Cell::Whole(number) => Self::Whole(number),
            Cell::Real { value, exact_bits } => Self::Real { value, exact_bits },
            _ => self,
        }
    }

    /// Its value, if it is a whole number. A float beyond 128 bits saturates.
    pub fn whole_number(self) -> Option<i128> {
        match self {
            Self::Whole(number) => Some(number),
            Self::Real { value, .. } if value.fract() == 0.0 => Some(value as i128),
            _ => None,
        }
    }

    /// NaN is how floats spell a missing value.
    pub fn real(value: f64, exact_bits: u32) -> Self {
        if value.is_nan() {
            Self::Missing
        } else {
            Self::Real { value, exact_bits }
        }
    }
}

impl Display for Cell<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Missing => write!(out, "a missing value"),
            Self::Whole(number) => write!(out, "{number}"),
            Self::Real { value, .. } => write!(out, "{value:?}"),
            Self::Text(word) => write!(out, "{}", quoted(word)),
            Self::LongDecimal => write!(out, "a decimal with too many digits"),
            Self::Foreign(shown) => write!(out, "{shown}"),
            Self::Malformed => write!(out, "malformed data"),
        }
    }
}

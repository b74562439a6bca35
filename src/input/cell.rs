//! One stored value, independent of the container that it came from.

use std::fmt::Display;

use super::text;
use crate::error::quoted;

/// The significant binary digits of a 16-bit float, which is not a stable Rust type.
pub const FLOAT16_MANTISSA_DIGITS: u32 = 11;

/// A stored value: a roll, a piece or a whole game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Missing,
    Integer(i128),
    /// A float, from a type that represents every integer below `2^exact_bits` exactly.
    Float {
        value: f64,
        exact_bits: u32,
    },
    Text(&'a str),
    /// A decimal with too many digits for an `i128` or a float. Rounding could make it look like a
    /// roll.
    LongDecimal,
    /// A value of any other type, with its text for an error message.
    Unsupported(&'a str),
    /// Arrow data that points outside its buffers.
    Malformed,
}

impl<'a> Cell<'a> {
    /// Parses one item of text as a number or a missing value. Anything else remains `Text`.
    pub fn parse(item: &'a str) -> Self {
        text::parse_item(item)
    }

    /// Parses a `Text` cell as a number or a missing value, accepting full-width characters.
    /// Returns the cell unchanged if that fails, or if it is not text.
    pub fn resolved(self) -> Self {
        let Self::Text(item) = self else {
            return self;
        };
        match Cell::parse(&text::half_width(item)) {
            Cell::Missing => Self::Missing,
            Cell::Integer(number) => Self::Integer(number),
            Cell::Float { value, exact_bits } => Self::Float { value, exact_bits },
            _ => self,
        }
    }

    /// The value of an integer, or of a float with no fraction. A float beyond 128 bits saturates.
    pub fn whole_number(self) -> Option<i128> {
        match self {
            Self::Integer(number) => Some(number),
            Self::Float { value, .. } if value.fract() == 0.0 => Some(value as i128),
            _ => None,
        }
    }

    /// The cell for a float. NaN becomes `Missing`.
    pub fn float(value: f64, exact_bits: u32) -> Self {
        if value.is_nan() {
            Self::Missing
        } else {
            Self::Float { value, exact_bits }
        }
    }
}

impl Display for Cell<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Missing => write!(out, "a missing value"),
            Self::Integer(number) => write!(out, "{number}"),
            Self::Float { value, .. } => write!(out, "{value:?}"),
            Self::Text(word) => write!(out, "{}", quoted(word)),
            Self::LongDecimal => write!(out, "a decimal with too many digits"),
            Self::Unsupported(shown) => write!(out, "{shown}"),
            Self::Malformed => write!(out, "malformed data"),
        }
    }
}

//! The syntax of a game as text, as people type it and as Python, NumPy and pandas print it.

use std::borrow::Cow;

use super::Cell;

const MISSING: [&str; 7] = ["", "nan", "none", "null", "na", "<na>", "np.nan"];

pub enum Shape<'a> {
    /// `452`
    Digits(&'a str),
    /// `452.0`, `nan`, a word or nothing.
    One(&'a str),
    /// `4 5 2`, `4,5,2`, `[4]`
    List(Items<'a>),
}

#[inline]
pub fn shape(text: &str) -> Shape<'_> {
    let mut text = trim(text);
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        text = unquote(text).map_or(text, trim);
        if let Some(inside) = between(text, "[", "]").or_else(|| between(text, "(", ")")) {
            return Shape::List(Items(trim(inside)));
        }
    }
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        Shape::Digits(text)
    } else if text.contains(ends_item) {
        Shape::List(Items(text))
    } else {
        Shape::One(text)
    }
}

/// The items of a list. Between two commas or semicolons stands an empty one.
pub struct Items<'a>(&'a str);

impl<'a> Iterator for Items<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let (item, rest) = match self.0.as_bytes() {
            [] => return None,
            // Nearly every item is one digit with one separator after it.
            [b'0'..=b'9', b' ' | b',', b'0'..=b'9', ..] => (&self.0[..1], &self.0[2..]),
            [b'0'..=b'9', b',', b' ', b'0'..=b'9', ..] => (&self.0[..1], &self.0[3..]),
            [b'0'..=b'9'] => (self.0, ""),
            _ => split_item(self.0),
        };
        self.0 = rest;
        Some(item)
    }
}

fn split_item(text: &str) -> (&str, &str) {
    let (item, rest) = text.split_at(text.find(ends_item).unwrap_or(text.len()));
    let rest = rest.trim_start_matches(is_space);
    (
        item,
        rest.strip_prefix([',', ';'])
            .unwrap_or(rest)
            .trim_start_matches(is_space),
    )
}

/// With ASCII for the full-width digits, letters and signs of East Asian keyboards.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow = |wide: char| {
        ('！'..='～')
            .contains(&wide)
            .then(|| char::from((wide as u32 - 0xfee0) as u8))
    };
    // No game is so long, and a copy of any length could exhaust the memory.
    if text.len() > 1 << 16 || text.is_ascii() {
        return text.into();
    }
    text.chars()
        .map(|letter| narrow(letter).unwrap_or(letter))
        .collect()
}

/// The NumPy type around an item, if any, and the item without that, quotes or spaces.
pub fn bare(item: &str) -> (&str, &str) {
    let item = trim(item);
    let (scalar_type, item) = between(item, "np.", ")")
        .and_then(|call| call.split_once('('))
        .unwrap_or(("", item));
    (scalar_type, unquote(item).map_or(item, trim))
}

/// What one item stands for. It stays text only if it is no number.
pub fn value(item: &str) -> Cell<'_> {
    let (scalar_type, bare) = bare(item);
    let exact_bits = match scalar_type {
        "float32" => f32::MANTISSA_DIGITS,
        _ if ["bool", "timedelta", "datetime"]
            .iter()
            .any(|kind| scalar_type.starts_with(kind)) =>
        {
            return Cell::Text(item);
        }
        _ => f64::MANTISSA_DIGITS,
    };
    if MISSING.iter().any(|word| bare.eq_ignore_ascii_case(word)) {
        Cell::Missing
    } else if let Ok(number) = bare.parse() {
        Cell::Whole(number)
    } else {
        match bare.parse::<f64>() {
            Ok(value) if value.is_finite() && bare.contains(['.', 'e', 'E']) => {
                Cell::real(value, exact_bits)
            }
            _ => Cell::Text(item),
        }
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

fn ends_item(letter: char) -> bool {
    letter == ',' || letter == ';' || is_space(letter)
}

#[inline]
fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// The inside of one pair of quotes; `'4' '5'` is not such a pair.
fn unquote(text: &str) -> Option<&str> {
    ["'", "\""]
        .iter()
        .find_map(|quote| between(text, quote, quote).filter(|inside| !inside.contains(quote)))
}

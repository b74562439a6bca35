//! The syntax of a game as text, as people type it and as Python, NumPy and pandas print it.

use std::borrow::Cow;

use super::Cell;

/// The spellings of a missing value, compared without regard to case.
const MISSING: [&str; 7] = ["", "nan", "none", "null", "na", "<na>", "np.nan"];

/// Prefixes of the NumPy types that are never rolls, even if they print as a number.
const NOT_NUMBERS: [&str; 3] = ["bool", "timedelta", "datetime"];

/// Longer text is not copied, since a copy could exhaust memory. 1,000 rolls need far less.
const MAX_COPIED_BYTES: usize = 1 << 16;

/// The overall form of a game's text.
pub enum Shape<'a> {
    /// `452`
    Digits(&'a str),
    /// `452.0`, `nan`, `ABBA` or nothing.
    Word(&'a str),
    /// `4 5 2`, `4,5,2`, `[4]`
    List(Items<'a>),
}

#[inline]
pub fn shape(text: &str) -> Shape<'_> {
    let text = unquoted(trim(text));
    if let Some(inside) = between(text, '[', ']').or_else(|| between(text, '(', ')')) {
        Shape::List(Items { rest: trim(inside) })
    } else if is_digits(text) {
        Shape::Digits(text)
    } else if text.contains(ends_item) {
        Shape::List(Items { rest: text })
    } else {
        Shape::Word(text)
    }
}

/// An iterator over the items of a list. Two consecutive commas or semicolons enclose an empty
/// item.
#[derive(Clone)]
pub struct Items<'a> {
    rest: &'a str,
}

impl<'a> Items<'a> {
    /// The `1.` of a line from a numbered list, such as `1. 5 1 2`. NumPy's `1. 5. 1.` has none, as
    /// it gives every item a point.
    pub fn list_number(&self) -> Option<&'a str> {
        let mut items = self.clone();
        let first = items.next()?;
        let number = first.strip_suffix('.')?;
        (is_digits(number) && items.any(is_digits)).then_some(first)
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.find(ends_item).unwrap_or(self.rest.len());
        let (item, rest) = self.rest.split_at(end);
        // A separator is spaces, with at most one comma or semicolon among them.
        let rest = rest.trim_start_matches(is_space);
        let rest = rest.strip_prefix([',', ';']).unwrap_or(rest);
        self.rest = rest.trim_start_matches(is_space);
        Some(item)
    }
}

/// Replaces the contents of `text` with the rolls, separated by spaces, and returns it.
///
/// A game of one roll is put in brackets, so that `[12]` cannot be read back as two rolls.
#[inline]
pub fn write_dice<'t>(dice: &[u8], text: &'t mut String) -> &'t str {
    text.clear();
    for &roll in dice {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(itoa::Buffer::new().format(roll));
    }
    if dice.len() == 1 {
        text.insert(0, '[');
        text.push(']');
    }
    text
}

/// `bytes` as text. Invalid UTF-8 becomes one replacement character, which is never a valid item.
#[inline]
pub fn from_utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}

/// `text` with the full-width digits, letters and signs of East Asian keyboards converted to ASCII.
pub fn half_width(text: &str) -> Cow<'_, str> {
    if text.len() > MAX_COPIED_BYTES || text.is_ascii() {
        return text.into();
    }
    text.chars().map(half_width_form).collect()
}

/// The full-width forms are in the same order as ASCII.
fn half_width_form(character: char) -> char {
    if !('！'..='～').contains(&character) {
        return character;
    }
    let offset = character as u32 - '！' as u32;
    char::from(b'!' + offset as u8)
}

/// An item without the spaces, quotes and NumPy type that may be printed around it.
pub struct BareItem<'a> {
    pub text: &'a str,
    /// `int64` for `np.int64(4)`.
    numpy_type: Option<&'a str>,
}

pub fn bare(item: &str) -> BareItem<'_> {
    let item = trim(item);
    if let Some(call) = item.strip_prefix("np.")
        && let Some((name, rest)) = call.split_once('(')
        && let Some(argument) = rest.strip_suffix(')')
    {
        return BareItem {
            text: unquoted(argument),
            numpy_type: Some(name),
        };
    }
    BareItem {
        text: unquoted(item),
        numpy_type: None,
    }
}

/// See `Cell::parse`.
pub fn parse_item(item: &str) -> Cell<'_> {
    let BareItem { text, numpy_type } = bare(item);
    if let Some(name) = numpy_type
        && NOT_NUMBERS.iter().any(|prefix| name.starts_with(prefix))
    {
        return Cell::Text(item);
    }
    if MISSING.iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return Cell::Missing;
    }
    // Accept a decimal comma, as in `2,0`, but not in `2,000`, which could be two thousand.
    let whole = text.strip_suffix(",0").or_else(|| text.strip_suffix(",00"));
    if let Ok(number) = whole.unwrap_or(text).parse() {
        return Cell::Integer(number);
    }
    // Plain digits get here only if they overflow an integer. They remain text, since a float would
    // round them.
    if let Ok(number) = text.parse::<f64>()
        && number.is_finite()
        && text.contains(['.', 'e', 'E'])
        && !hides_fraction(text, number)
    {
        let exact_bits = match numpy_type {
            Some("float32") => f32::MANTISSA_DIGITS,
            _ => f64::MANTISSA_DIGITS,
        };
        return Cell::float(number, exact_bits);
    }
    Cell::Text(item)
}

/// Whether `text` is not a whole number, though `rounded`, the nearest float, is.
fn hides_fraction(text: &str, rounded: f64) -> bool {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits_from_the_end = whole.bytes().chain(fraction.bytes()).rev();
    let zeros = digits_from_the_end.take_while(|&digit| digit == b'0');
    let decimal_places = fraction.len() as i64 - zeros.count() as i64;
    let is_whole = exponent.parse().is_ok_and(|shift| decimal_places <= shift);
    rounded.fract() == 0.0 && !is_whole
}

/// Whitespace, including the invisible byte order mark and zero-width space.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

#[inline]
fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn ends_item(character: char) -> bool {
    matches!(character, ',' | ';') || is_space(character)
}

#[inline]
fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

#[inline]
fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

/// Removes one pair of quotes that encloses all of `text`, if there is one. `'4' '5'` is left
/// unchanged.
#[inline]
fn unquoted(text: &str) -> &str {
    for quote in ['\'', '"'] {
        if let Some(inside) = between(text, quote, quote)
            && !inside.contains(quote)
        {
            return trim(inside);
        }
    }
    text
}

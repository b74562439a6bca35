//! One column of a result, in the form in which NumPy and Arrow take it over without a copy.

use super::Positions;
use crate::error::Result;
use crate::work::{collect, make_room, prefer_huge_pages, reserve};

#[derive(Debug, PartialEq)]
pub enum Values {
    Int(Vec<i64>),
    Float(Vec<f64>),
    Bool(Vec<bool>),
    /// Indices into a list of names.
    Code(Vec<u8>),
    Text(Texts),
    Position(Positions),
}

impl Values {
    pub fn int<T: Into<i64>>(numbers: impl ExactSizeIterator<Item = T>) -> Result<Self> {
        collect(numbers.map(Into::into)).map(Self::Int)
    }

    pub fn float(numbers: impl ExactSizeIterator<Item = f64>) -> Result<Self> {
        collect(numbers).map(Self::Float)
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Int(all) => all.len(),
            Self::Float(all) => all.len(),
            Self::Bool(all) => all.len(),
            Self::Code(all) => all.len(),
            Self::Text(all) => all.offsets.len() - 1,
            Self::Position(all) => all.codes.len(),
        }
    }

    /// Reserves memory so that `extend(later)` cannot fail. The final column is expected to be
    /// `growth` times as long as these two together.
    pub(super) fn make_room_for(&mut self, later: &Self, growth: f64) -> Result<()> {
        let more = later.len();
        match (self, later) {
            (Self::Int(all), _) => grow(all, more, growth),
            (Self::Float(all), _) => grow(all, more, growth),
            (Self::Bool(all), _) => grow(all, more, growth),
            (Self::Code(all), _) => grow(all, more, growth),
            (Self::Text(all), Self::Text(later)) => {
                grow(&mut all.offsets, more, growth)?;
                grow(&mut all.bytes, later.bytes.len(), growth)
            }
            (Self::Position(all), Self::Position(later)) => {
                grow(&mut all.codes, more, growth)?;
                all.make_room_for_distinct(later.distinct_count())
            }
            _ => unreachable!("a job gives every task the same columns"),
        }
    }

    pub(super) fn extend(&mut self, later: &Self) {
        match (self, later) {
            (Self::Int(all), Self::Int(later)) => all.extend(later),
            (Self::Float(all), Self::Float(later)) => all.extend(later),
            (Self::Bool(all), Self::Bool(later)) => all.extend(later),
            (Self::Code(all), Self::Code(later)) => all.extend(later),
            (Self::Text(all), Self::Text(later)) => all.extend(later),
            (Self::Position(all), Self::Position(later)) => all.extend(later),
            _ => unreachable!("a job gives every task the same columns"),
        }
    }
}

/// Reserves memory for `more` items. If that takes an allocation, it is sized for the whole
/// expected column, since pages that are never written cost nothing.
fn grow<T>(all: &mut Vec<T>, more: usize, growth: f64) -> Result<()> {
    /// Allows for later parts being larger than the first ones.
    const MARGIN: f64 = 1.05;
    /// Geometric growth keeps the total copying proportional to the result's size.
    const LEAST_GROWTH: f64 = 1.25;

    let needed = all.len() + more;
    if needed <= all.capacity() {
        return Ok(());
    }
    let least = (needed as f64 * LEAST_GROWTH) as usize;
    let expected = (needed as f64 * growth * MARGIN) as usize;
    // The expectation can be far too high, as when the longest games come first.
    if reserve(all, expected.max(least)).is_err() {
        reserve(all, least)?;
    }
    prefer_huge_pages(all);
    Ok(())
}

/// Texts as Arrow lays them out: the UTF-8 of text `i` runs from offset `i` to offset `i + 1`.
#[derive(Debug, PartialEq)]
pub struct Texts {
    pub offsets: Vec<i64>,
    pub bytes: Vec<u8>,
}

impl Default for Texts {
    fn default() -> Self {
        Self {
            offsets: vec![0],
            bytes: Vec::new(),
        }
    }
}

impl Texts {
    pub fn collect(texts: impl ExactSizeIterator<Item = impl AsRef<[u8]>> + Clone) -> Result<Self> {
        let mut offsets = vec![0];
        make_room(&mut offsets, texts.len())?;
        offsets.resize(1 + texts.len(), 0);
        let mut end = 0;
        for (offset, text) in offsets[1..].iter_mut().zip(texts.clone()) {
            end += text.as_ref().len();
            *offset = end as i64;
        }
        let mut bytes = collect(std::iter::repeat_n(0, end))?;
        let mut slots = bytes.iter_mut();
        for text in texts {
            // Most texts are a few bytes, for which a loop is quicker than a call to copy them.
            for (&byte, slot) in text.as_ref().iter().zip(&mut slots) {
                *slot = byte;
            }
        }
        Ok(Self { offsets, bytes })
    }

    #[inline]
    pub fn push(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        let text = text.as_ref();
        make_room(&mut self.offsets, 1)?;
        make_room(&mut self.bytes, text.len())?;
        self.bytes.extend(text);
        self.offsets.push(self.bytes.len() as i64);
        Ok(())
    }

    fn extend(&mut self, later: &Self) {
        let shift = self.bytes.len() as i64;
        let ends = &later.offsets[1..];
        self.offsets.extend(ends.iter().map(|end| end + shift));
        self.bytes.extend(&later.bytes);
    }
}

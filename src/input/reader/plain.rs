//! A fast path for the most common text: one character per item, with a constant separator.
//!
//! It accepts only valid games, and gives the same result as the general parser, which handles all
//! other text and produces the faults. For ten rolls with spaces, it saves over half of a call's
//! instructions.

use super::{MAX_PADDING, Reader, Subject};
use crate::error::MAX_ROLLS;
use crate::rules::letter;

/// A range of ASCII characters that represent consecutive items.
#[derive(Clone, Copy)]
struct Alphabet {
    first_symbol: u8,
    /// The item that the first symbol represents.
    first_item: u8,
    size: u8,
}

impl Alphabet {
    #[inline(always)]
    fn contains(self, symbol: u8) -> bool {
        // A symbol before the first wraps round, and so fails the test too.
        symbol.wrapping_sub(self.first_symbol) < self.size
    }

    /// The item that `symbol` represents. Unspecified if the alphabet does not contain it.
    #[inline(always)]
    fn item(self, symbol: u8) -> u8 {
        symbol.wrapping_sub(self.first_symbol - self.first_item)
    }
}

impl Reader {
    /// Tries to read text such as `452`, `4 5 2`, `[4, 5, 2]` or `ABBA`, and returns whether it
    /// succeeded.
    #[inline(always)]
    pub(super) fn try_plain_text(&mut self, written: &[u8]) -> bool {
        // A line from a file may still have its line break.
        let written = written.trim_ascii();
        if self.subject == Subject::Order {
            let letters = Alphabet {
                first_symbol: letter(0) as u8,
                first_item: 0,
                size: self.choices,
            };
            return self.try_symbols(written, letters, []);
        }
        let digits = Alphabet {
            first_symbol: b'1',
            first_item: 1,
            size: self.choices.min(9),
        };
        let list = match written {
            [b'1'..=b'9', b'1'..=b'9', ..] => {
                return self.splits_digits() && self.try_symbols(written, digits, []);
            }
            [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] => inside,
            _ => without_padding(written),
        };
        match *list {
            [_, b',', b' ', ..] => self.try_symbols(list, digits, *b", "),
            [_, separator @ (b' ' | b',' | b';' | b'\t'), ..] => {
                self.try_symbols(list, digits, [separator])
            }
            _ => false,
        }
    }

    /// Tries to read symbols with `separator` between them, and returns whether it succeeded.
    #[inline(always)]
    fn try_symbols<const LENGTH: usize>(
        &mut self,
        written: &[u8],
        alphabet: Alphabet,
        separator: [u8; LENGTH],
    ) -> bool {
        // Every symbol but the last is followed by a separator.
        let Some((&last, earlier)) = written.split_last() else {
            return false;
        };
        let pairs = earlier.chunks_exact(1 + LENGTH);
        let last_index = pairs.len();
        if !pairs.remainder().is_empty() || last_index >= MAX_ROLLS || !alphabet.contains(last) {
            return false;
        }
        // Not stopping at the first mismatch keeps the loop free of branches.
        let mut is_plain = true;
        for (item, pair) in self.items.iter_mut().zip(pairs) {
            is_plain &= alphabet.contains(pair[0]);
            is_plain &= pair[1..] == separator;
            *item = alphabet.item(pair[0]);
        }
        self.items[last_index] = alphabet.item(last);
        self.length = last_index + 1;
        self.padding = 0;
        is_plain
    }
}

/// Removes trailing commas, which a short game has in a wide CSV file: `4,5,2,,`.
#[inline(always)]
fn without_padding(mut list: &[u8]) -> &[u8] {
    // Text this long may exceed the limit on padding, so leave it to the general parser.
    if list.len() > MAX_PADDING {
        return list;
    }
    while let [rest @ .., b','] = list {
        list = rest;
    }
    list
}

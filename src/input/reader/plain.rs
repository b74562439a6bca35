//! A shortcut for the commonest text: one character for each item, and always the same separator.
//!
//! It takes only valid games, and reads them just as the general case would. All else is left to
//! that, which also words the faults. For ten rolls with spaces, it saves over half of a call's
//! instructions.

use super::{MAX_PADDING, Reader, Subject};
use crate::error::MAX_ROLLS;
use crate::rules::letter;

/// The consecutive ASCII characters that stand for items.
#[derive(Clone, Copy)]
struct Alphabet {
    first_symbol: u8,
    /// What the first symbol stands for.
    first_item: u8,
    size: u8,
}

impl Alphabet {
    #[inline(always)]
    fn contains(self, symbol: u8) -> bool {
        // A symbol before the first wraps round to far past the last.
        symbol.wrapping_sub(self.first_symbol) < self.size
    }

    /// Junk for a symbol that it does not contain.
    #[inline(always)]
    fn item(self, symbol: u8) -> u8 {
        symbol.wrapping_sub(self.first_symbol - self.first_item)
    }
}

impl Reader {
    /// Takes text such as `452`, `4 5 2`, `[4, 5, 2]` or `ABBA`, and says whether it did.
    #[inline(always)]
    pub(super) fn take_plain_text(&mut self, written: &[u8]) -> bool {
        // A line of a file still has its line break.
        let written = written.trim_ascii();
        if self.subject == Subject::Order {
            let letters = Alphabet {
                first_symbol: letter(0) as u8,
                first_item: 0,
                size: self.choices,
            };
            return self.take_symbols(written, letters, []);
        }
        let digits = Alphabet {
            first_symbol: b'1',
            first_item: 1,
            size: self.choices.min(9),
        };
        let list = match written {
            [b'1'..=b'9', b'1'..=b'9', ..] => {
                return self.splits_digits() && self.take_symbols(written, digits, []);
            }
            [b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] => inside,
            _ => without_padding(written),
        };
        match *list {
            [_, b',', b' ', ..] => self.take_symbols(list, digits, *b", "),
            [_, gap @ (b' ' | b',' | b';' | b'\t'), ..] => self.take_symbols(list, digits, [gap]),
            _ => false,
        }
    }

    /// Takes text that is just symbols with `gap` between them, and says whether it did.
    #[inline(always)]
    fn take_symbols<const GAP: usize>(
        &mut self,
        written: &[u8],
        alphabet: Alphabet,
        gap: [u8; GAP],
    ) -> bool {
        // Every symbol but the last has a gap after it.
        let Some((&last, earlier)) = written.split_last() else {
            return false;
        };
        let pairs = earlier.chunks_exact(1 + GAP);
        let last_index = pairs.len();
        if !pairs.remainder().is_empty() || last_index >= MAX_ROLLS || !alphabet.contains(last) {
            return false;
        }
        // Not stopping at the first misfit keeps the loop free of branches.
        let mut is_plain = true;
        for (item, pair) in self.items.iter_mut().zip(pairs) {
            is_plain &= alphabet.contains(pair[0]);
            is_plain &= pair[1..] == gap;
            *item = alphabet.item(pair[0]);
        }
        self.items[last_index] = alphabet.item(last);
        self.length = last_index + 1;
        self.padding = 0;
        is_plain
    }
}

/// A short game in a wide CSV file ends in commas, such as `4,5,2,,`.
#[inline(always)]
fn without_padding(mut list: &[u8]) -> &[u8] {
    // So much padding may be a fault.
    if list.len() > MAX_PADDING {
        return list;
    }
    while let [rest @ .., b','] = list {
        list = rest;
    }
    list
}

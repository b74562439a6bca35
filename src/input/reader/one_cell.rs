//! A game that is all in one cell: text, or a number whose digits are the rolls.

use super::{Reader, Subject};
use crate::error::{Fault, FaultKind, quoted};
use crate::input::Cell;
use crate::input::text::{self, Shape};

/// A whole float below this converts to `i64` exactly.
const LARGEST_CONVERTED: f64 = 1e18;

impl Reader {
    /// A game that is all in one cell.
    pub fn game(&mut self, cell: Cell) -> Result<&[u8], Fault> {
        match cell {
            Cell::Missing => Err(Fault::missing()),
            Cell::Text(written) => self.text(written.as_bytes()),
            // Only text can be an order. Read as a single item, anything else gets its fault.
            _ if self.subject == Subject::Order => self.list([cell]),
            Cell::Whole(number) => self.whole_number(number),
            Cell::Real { value, exact_bits } => self.float(value, exact_bits),
            Cell::LongDecimal | Cell::Foreign(_) | Cell::Malformed => self.list([cell]),
        }
    }

    /// A game as UTF-8 text.
    #[inline(always)]
    pub fn text(&mut self, written: &[u8]) -> Result<&[u8], Fault> {
        if self.take_plain_text(written) {
            return Ok(self.items());
        }
        self.any_text(written)
    }

    /// With more than nine faces, `12` could be one roll or two, so it is never split.
    pub(super) fn splits_digits(&self) -> bool {
        self.choices <= 9
    }

    fn whole_number(&mut self, number: i128) -> Result<&[u8], Fault> {
        self.text(itoa::Buffer::new().format(number).as_bytes())
    }

    fn float(&mut self, value: f64, exact_bits: u32) -> Result<&[u8], Fault> {
        let first_inexact = (1_u64 << exact_bits) as f64;
        if self.splits_digits() && value.is_finite() && value >= first_inexact {
            return Err(lost_digits(&format!("{value:e}")));
        }
        let whole = value as i64;
        if whole as f64 == value && value.abs() < LARGEST_CONVERTED {
            return self.whole_number(whole.into());
        }
        self.list([Cell::Real { value, exact_bits }])
    }

    /// The general case, for every spelling.
    #[inline(never)]
    pub(super) fn any_text(&mut self, written: &[u8]) -> Result<&[u8], Fault> {
        let written = str::from_utf8(written).unwrap_or("\u{fffd}");
        let written = text::half_width(written);
        let is_order = self.subject == Subject::Order;
        match text::shape(&written) {
            Shape::List(items) => self.list(items.map(Cell::Text)),
            Shape::Word(word) | Shape::Digits(word) if is_order => self.letters(word),
            Shape::Word(word) if self.is_run_with_open_rolls(word) => self.characters(word),
            Shape::Word(word) => self.word(word),
            Shape::Digits(run) if self.splits_digits() && run.len() > 1 => self.digits(run),
            Shape::Digits(roll) => self.single_roll(roll),
        }
    }

    /// An order such as `ABBA`. Empty text is no move yet, but `nan` is a missing order.
    fn letters(&mut self, word: &str) -> Result<&[u8], Fault> {
        if !word.is_empty() && Cell::parse(word) == Cell::Missing {
            return Err(Fault::missing());
        }
        self.characters(word)
    }

    /// Whether a word such as `5?3` is a pattern with a roll for each character.
    fn is_run_with_open_rolls(&self, word: &str) -> bool {
        let is_roll =
            |symbol: char| symbol == '?' || (symbol.is_ascii_digit() && self.splits_digits());
        self.subject == Subject::Pattern && word.contains('?') && word.chars().all(is_roll)
    }

    /// A game with an item for each character.
    fn characters(&mut self, word: &str) -> Result<&[u8], Fault> {
        let characters = word.split_inclusive(|_| true);
        self.list(characters.map(Cell::Text))
    }

    /// A game with a roll for each digit. A fault shows the whole run.
    fn digits(&mut self, run: &str) -> Result<&[u8], Fault> {
        let numbers = run.bytes().map(|digit| i128::from(digit - b'0'));
        self.list(numbers.map(Cell::Whole)).map_err(|fault| Fault {
            message: format!("in {}, {}", quoted(run), fault.message).into(),
            ..fault
        })
    }

    fn single_roll(&mut self, roll: &str) -> Result<&[u8], Fault> {
        self.list([Cell::Text(roll)])?;
        self.single_rolls += 1;
        self.end()
    }

    /// One word that is not just digits, such as `452.0` or `nan`.
    fn word(&mut self, word: &str) -> Result<&[u8], Fault> {
        match Cell::parse(word) {
            Cell::Real { value, .. } if self.splits_digits() && is_rounded(word, value) => {
                Err(lost_digits(&quoted(word)))
            }
            // A word or a negative number is no game. Read as a single item, it gets its fault,
            // where `game` would send it back here for ever.
            Cell::Text(_) | Cell::Whole(..0) => self.list([Cell::Text(word)]),
            parsed => self.game(parsed),
        }
    }
}

/// A spreadsheet writes 4522453153 as 4.52245E+09. No roll is 0, so a last digit of 0 gives it away.
fn is_rounded(word: &str, value: f64) -> bool {
    word.contains(['e', 'E']) && value > 10.0 && value % 10.0 == 0.0
}

fn lost_digits(shown: &str) -> Fault {
    let message = format!(
        "{shown} is a float that has lost digits; store the game as text, and read it with \
         dtype=str"
    );
    Fault::new(FaultKind::Value, message)
}

//! Reads a game that is stored in one cell: text, or a number whose digits are the rolls.

use super::{Reader, Subject};
use crate::error::{Fault, FaultKind, quoted};
use crate::input::Cell;
use crate::input::text::{self, Items, Shape};

/// A float with no fraction converts to `i64` exactly if it is below this.
const EXACT_CONVERSION_LIMIT: f64 = 1e18;

impl Reader {
    /// Reads a game that is stored in one cell.
    pub fn read_cell(&mut self, cell: Cell) -> Result<&[u8], Fault> {
        match cell {
            Cell::Missing => Err(Fault::missing()),
            Cell::Text(written) => self.read_text(written.as_bytes()),
            // Only text can be an order. Reading anything else as one item produces the right
            // fault.
            _ if self.subject == Subject::Order => self.read_list([cell]),
            Cell::Integer(number) => self.read_integer(number),
            Cell::Float { value, exact_bits } => self.read_float(value, exact_bits),
            Cell::LongDecimal | Cell::Unsupported(_) | Cell::Malformed => self.read_list([cell]),
        }
    }

    /// Reads a game from UTF-8 text.
    #[inline(always)]
    pub fn read_text(&mut self, written: &[u8]) -> Result<&[u8], Fault> {
        if self.try_plain_text(written) {
            return Ok(self.items());
        }
        self.read_any_text(written)
    }

    /// Whether a run of digits is split into rolls. With more than nine faces it is not, since `12`
    /// could be one roll or two.
    pub(super) fn splits_digits(&self) -> bool {
        self.choices <= 9
    }

    fn read_integer(&mut self, number: i128) -> Result<&[u8], Fault> {
        self.read_text(itoa::Buffer::new().format(number).as_bytes())
    }

    fn read_float(&mut self, value: f64, exact_bits: u32) -> Result<&[u8], Fault> {
        let first_inexact = (1_u64 << exact_bits) as f64;
        if self.splits_digits() && value.is_finite() && value >= first_inexact {
            return Err(lost_digits(&format!("{value:e}")));
        }
        let whole = value as i64;
        if whole as f64 == value && value.abs() < EXACT_CONVERSION_LIMIT {
            return self.read_integer(whole.into());
        }
        self.read_list([Cell::Float { value, exact_bits }])
    }

    /// The general case of `read_text`, which accepts every spelling.
    #[inline(never)]
    pub(super) fn read_any_text(&mut self, written: &[u8]) -> Result<&[u8], Fault> {
        let written = text::from_utf8(written);
        let written = text::half_width(written);
        let is_order = self.subject == Subject::Order;
        match text::shape(&written) {
            Shape::List(items) => self.read_items(items),
            Shape::Word(word) | Shape::Digits(word) if is_order => self.read_letters(word),
            Shape::Word(word) if self.is_run_with_open_rolls(word) => self.read_characters(word),
            Shape::Word(word) => self.read_word(word),
            Shape::Digits(run) if self.splits_digits() && run.len() > 1 => self.read_digits(run),
            Shape::Digits(roll) => self.read_single_roll(roll),
        }
    }

    fn read_items(&mut self, items: Items) -> Result<&[u8], Fault> {
        if let Some(number) = items.list_number() {
            let number = quoted(number);
            let message = format!(
                "{number} looks like the game's number in a list; remove it, or drop its point if \
                 it is a roll"
            );
            return Err(Fault::new(FaultKind::Value, message).at(self.place(0)));
        }
        self.read_list(items.map(Cell::Text))
    }

    /// Reads an order such as `ABBA`. Empty text is an order of no moves, but `nan` is a missing
    /// order.
    fn read_letters(&mut self, word: &str) -> Result<&[u8], Fault> {
        if !word.is_empty() && Cell::parse(word) == Cell::Missing {
            return Err(Fault::missing());
        }
        self.read_characters(word)
    }

    /// Whether `word` is a pattern with one roll per character, such as `5?3`.
    fn is_run_with_open_rolls(&self, word: &str) -> bool {
        let is_roll =
            |symbol: char| symbol == '?' || (symbol.is_ascii_digit() && self.splits_digits());
        self.subject == Subject::Pattern && word.contains('?') && word.chars().all(is_roll)
    }

    /// Reads a game that has one item per character.
    fn read_characters(&mut self, word: &str) -> Result<&[u8], Fault> {
        let characters = word.split_inclusive(|_| true);
        self.read_list(characters.map(Cell::Text))
    }

    /// Reads a game that has one roll per digit. A fault's message quotes the whole run.
    fn read_digits(&mut self, run: &str) -> Result<&[u8], Fault> {
        let numbers = run.bytes().map(|digit| i128::from(digit - b'0'));
        let game = self.read_list(numbers.map(Cell::Integer));
        game.map_err(|fault| Fault {
            message: format!("in {}, {}", quoted(run), fault.message).into(),
            ..fault
        })
    }

    fn read_single_roll(&mut self, roll: &str) -> Result<&[u8], Fault> {
        self.read_list([Cell::Text(roll)])?;
        self.single_rolls += 1;
        self.end()
    }

    /// Reads one word that is not just digits, such as `452.0` or `nan`.
    fn read_word(&mut self, word: &str) -> Result<&[u8], Fault> {
        match Cell::parse(word) {
            Cell::Float { value, .. } if self.splits_digits() && is_rounded(word, value) => {
                Err(lost_digits(&quoted(word)))
            }
            // A word or a negative number is not a game. Reading it as one item produces the fault,
            // whereas `read_cell` would recurse for ever.
            Cell::Text(_) | Cell::Integer(..0) => self.read_list([Cell::Text(word)]),
            parsed => self.read_cell(parsed),
        }
    }
}

/// Whether `word` is in scientific notation and has lost digits, as when a spreadsheet writes
/// 4522453153 as 4.52245E+09. No roll is 0, so a final 0 shows that it was rounded.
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

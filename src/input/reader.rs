//! Reading one game's rolls, or its order of pieces, from whatever holds them.

use std::fmt::Display;
use std::ops::Range;

use super::text::{self, Shape};
use crate::error::{Fault, FaultKind, MAX_ROLLS, Place, quoted};
use crate::rules::letter;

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

    /// NaN is how floats spell a missing value.
    pub fn real(value: f64, exact_bits: u32) -> Self {
        if value.is_nan() {
            Self::Missing
        } else {
            Self::Real { value, exact_bits }
        }
    }
}

/// Ends an endless iterator of missing values.
const MAX_PADDING: usize = 1 << 20;

/// What a reader of patterns gives for `?`.
pub const OPEN_ROLL: u8 = 0;

/// Checks games one at a time, reusing its buffer. Rolls count from 1, and pieces from 0.
pub struct Reader {
    /// How many faces, or pieces, there are.
    pub choices: u8,
    pub reads_pieces: bool,
    allows_open_rolls: bool,
    items: Vec<u8>,
    /// Missing values since the last item: padding, unless an item follows.
    padding: usize,
    /// How many games were one bare roll, as the rolls of a single game would be.
    pub single_rolls: usize,
}

impl Reader {
    pub fn new(faces: usize) -> Self {
        Self {
            choices: faces as u8,
            reads_pieces: false,
            allows_open_rolls: false,
            items: Vec::with_capacity(32),
            padding: 0,
            single_rolls: 0,
        }
    }

    pub fn of_orders(pieces: usize) -> Self {
        Self {
            reads_pieces: true,
            ..Self::new(pieces)
        }
    }

    pub fn of_patterns(faces: usize) -> Self {
        Self {
            allows_open_rolls: true,
            ..Self::new(faces)
        }
    }

    /// A game with one cell for each item.
    #[inline]
    pub fn list<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<&[u8], Fault> {
        self.begin();
        for cell in cells {
            self.push(cell)?;
        }
        self.end()
    }

    /// A game that is all in one cell.
    pub fn game(&mut self, cell: Cell) -> Result<&[u8], Fault> {
        match cell {
            Cell::Missing => Err(Fault::missing()),
            Cell::Text(written) => self.text(written.as_bytes()),
            _ if self.reads_pieces => self.list([cell]),
            Cell::Whole(number) => self.text(itoa::Buffer::new().format(number).as_bytes()),
            Cell::Real { value, exact_bits }
                if self.splits() && value.is_finite() && value >= (1_u64 << exact_bits) as f64 =>
            {
                Err(lost_digits(format!("{value:e}")))
            }
            Cell::Real { value, .. } if value as i64 as f64 == value && value.abs() < 1e18 => {
                self.game(Cell::Whole((value as i64).into()))
            }
            Cell::Real { .. } | Cell::Foreign(_) | Cell::Malformed => self.list([cell]),
        }
    }

    /// A game as UTF-8 text.
    #[inline(always)]
    pub fn text(&mut self, written: &[u8]) -> Result<&[u8], Fault> {
        // The commonest spellings skip the general case, which would do just the same.
        let is_plain = match written {
            _ if self.reads_pieces => self.take_plain(written, [], b'A'..b'A' + self.choices, 0),
            [b'[', list @ .., b']'] => self.take_digits(list, *b", "),
            [_, b',', b' ', ..] => self.take_digits(written, *b", "),
            [_, gap @ (b' ' | b',' | b';' | b'\t'), ..] => self.take_digits(written, [*gap]),
            [_, _, ..] => self.splits() && self.take_digits(written, []),
            _ => false,
        };
        if is_plain {
            Ok(&self.items)
        } else {
            self.any_text(&text::narrowed(
                str::from_utf8(written).unwrap_or("\u{fffd}"),
            ))
        }
    }

    #[inline(always)]
    fn take_digits<const GAP: usize>(&mut self, written: &[u8], gap: [u8; GAP]) -> bool {
        self.take_plain(written, gap, b'1'..b'1' + self.choices.min(9), 1)
    }

    /// Takes text that is just `symbols`, which count from `first`, with `gap` between them.
    #[inline(always)]
    fn take_plain<const GAP: usize>(
        &mut self,
        written: &[u8],
        gap: [u8; GAP],
        symbols: Range<u8>,
        first: u8,
    ) -> bool {
        let Some((last, rest)) = written.split_last() else {
            return false;
        };
        let mut is_plain = rest.len().is_multiple_of(GAP + 1) && symbols.contains(last);
        if !is_plain || rest.len() >= MAX_ROLLS * (GAP + 1) {
            return false;
        }
        self.begin();
        self.items.extend(rest.chunks_exact(GAP + 1).map(|item| {
            is_plain &= symbols.contains(&item[0]) & (item[1..] == gap);
            item[0].wrapping_sub(symbols.start - first)
        }));
        self.items.push(last - (symbols.start - first));
        is_plain
    }

    #[inline(never)]
    fn any_text(&mut self, written: &str) -> Result<&[u8], Fault> {
        match text::shape(written) {
            Shape::List(items) => self.list(items.map(Cell::Text)),
            Shape::One(word) | Shape::Digits(word) if self.reads_pieces => {
                match text::value(word) {
                    Cell::Missing if !word.is_empty() => Err(Fault::missing()),
                    _ => self.list(word.split_inclusive(|_| true).map(Cell::Text)),
                }
            }
            Shape::One(word) if self.is_run_with_open_rolls(word) => {
                self.list(word.split_inclusive(|_| true).map(Cell::Text))
            }
            Shape::Digits(digits) if self.splits() && digits.len() > 1 => {
                let rolls = self.list(
                    digits
                        .bytes()
                        .map(|digit| Cell::Whole((digit - b'0').into())),
                );
                rolls.map_err(|fault| Fault {
                    message: format!("in {}, {}", quoted(digits), fault.message).into(),
                    ..fault
                })
            }
            Shape::Digits(roll) => {
                self.list([Cell::Text(roll)])?;
                self.single_rolls += 1;
                self.end()
            }
            Shape::One(word) => match text::value(word) {
                // A spreadsheet writes 4522453153 as 4.52245E+09, and the rest is gone.
                Cell::Real { value, .. }
                    if self.splits()
                        && value > 10.0
                        && value % 10.0 == 0.0
                        && word.contains(['e', 'E']) =>
                {
                    Err(lost_digits(quoted(word)))
                }
                Cell::Text(_) | Cell::Whole(..0) => self.list([Cell::Text(word)]),
                number => self.game(number),
            },
        }
    }

    /// With more than nine faces, `12` could be one roll or two, so it is never split.
    fn splits(&self) -> bool {
        self.choices <= 9
    }

    /// Whether a word such as `5?3` is a pattern with a roll for each character.
    fn is_run_with_open_rolls(&self, word: &str) -> bool {
        let is_roll = |symbol: char| symbol == '?' || (symbol.is_ascii_digit() && self.splits());
        self.allows_open_rolls && word.contains('?') && word.chars().all(is_roll)
    }

    /// A game that another reader has checked.
    pub fn repeat(&mut self, items: &[u8]) -> &[u8] {
        items.clone_into(&mut self.items);
        &self.items
    }

    pub fn begin(&mut self) {
        self.items.clear();
        self.padding = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) -> Result<(), Fault> {
        if self.push_plain(cell) {
            Ok(())
        } else {
            self.push_any(cell)
        }
    }

    /// Takes the cell only if it is plainly the next roll.
    #[inline(always)]
    pub fn push_plain(&mut self, cell: Cell) -> bool {
        if let Some(roll) = self.plain_roll(cell)
            && self.padding == 0
            && self.items.len() < MAX_ROLLS
        {
            self.items.push(roll);
            return true;
        }
        false
    }

    /// The roll in one of the commonest cells.
    #[inline(always)]
    pub fn plain_roll(&self, cell: Cell) -> Option<u8> {
        let number = match cell {
            Cell::Whole(number) => u8::try_from(number).ok()?,
            Cell::Text(word) if matches!(word.as_bytes(), [b'1'..=b'9']) => {
                word.as_bytes()[0] - b'0'
            }
            _ => return None,
        };
        ((1..=self.choices).contains(&number) && !self.reads_pieces).then_some(number)
    }

    #[inline(never)]
    fn push_any(&mut self, cell: Cell) -> Result<(), Fault> {
        let narrowed;
        let cell = match cell {
            Cell::Text(word) => {
                narrowed = text::narrowed(word);
                text::value(&narrowed)
            }
            other => other,
        };
        match cell {
            Cell::Missing if self.padding < MAX_PADDING => self.padding += 1,
            Cell::Missing => return Err(Fault::too_long()),
            Cell::Malformed => return Err(Fault::malformed()),
            _ if self.padding > 0 && !matches!(cell, Cell::Foreign(_)) => {
                let message = "the value is missing, yet more follow; fill it in, or close the gap";
                return Err(Fault::new(FaultKind::Value, message).at(self.place(0)));
            }
            _ => {
                let item = if self.reads_pieces {
                    self.piece(cell)
                } else {
                    self.roll(cell)
                };
                let item = item.map_err(|fault| fault.at(self.place(self.padding)))?;
                self.items.push(item);
            }
        }
        if self.items.len() > MAX_ROLLS {
            Err(Fault::too_long())
        } else {
            Ok(())
        }
    }

    /// The items pushed since `begin`. Padding alone is a missing game; nothing at all is a game of
    /// no rolls.
    pub fn end(&self) -> Result<&[u8], Fault> {
        if self.items.is_empty() && self.padding > 0 {
            Err(Fault::missing())
        } else {
            Ok(&self.items)
        }
    }

    fn place(&self, skipped: usize) -> Place {
        let index = self.items.len() + skipped;
        if self.reads_pieces {
            Place::Turn(index)
        } else {
            Place::Roll(index)
        }
    }

    fn roll(&self, cell: Cell) -> Result<u8, Fault> {
        let faces = self.choices;
        match cell {
            Cell::Whole(number) if (1..=faces.into()).contains(&number) => Ok(number as u8),
            Cell::Real { value, .. }
                if (1.0..=faces.into()).contains(&value) && value as u8 as f64 == value =>
            {
                Ok(value as u8)
            }
            Cell::Text(word) if self.allows_open_rolls && text::bare(word).1 == "?" => {
                Ok(OPEN_ROLL)
            }
            _ => {
                let kind = if matches!(cell, Cell::Foreign(_)) {
                    FaultKind::Type
                } else {
                    FaultKind::Value
                };
                let mut message =
                    format!("{cell} is not a roll; use a whole number from 1 to {faces}");
                if self.allows_open_rolls {
                    message += " or '?', with spaces between the rolls";
                }
                Err(Fault::new(kind, message))
            }
        }
    }

    fn piece(&self, cell: Cell) -> Result<u8, Fault> {
        let Cell::Text(word) = cell else {
            return Err(Fault::new(
                FaultKind::Type,
                format!("pieces are named by letters, such as 'A', not by {cell}"),
            ));
        };
        let name = text::bare(word).1;
        let is_named = |&piece: &u8| {
            name.chars()
                .map(|own| own.to_ascii_uppercase())
                .eq([letter(piece)])
        };
        (0..self.choices).find(is_named).ok_or_else(|| {
            let letters: Vec<_> = (0..self.choices)
                .map(|piece| letter(piece).to_string())
                .collect();
            Fault::new(
                FaultKind::Move,
                format!("there is no piece {cell}; choose {}", letters.join(" or ")),
            )
        })
    }
}

impl Display for Cell<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Missing => write!(out, "a missing value"),
            Self::Whole(number) => write!(out, "{number}"),
            Self::Real { value, .. } => write!(out, "{value:?}"),
            Self::Text(word) => write!(out, "{}", quoted(word)),
            Self::Foreign(shown) => write!(out, "{shown}"),
            Self::Malformed => write!(out, "malformed data"),
        }
    }
}

fn lost_digits(shown: String) -> Fault {
    let message = format!(
        "{shown} is a float that has lost digits; store the game as text, and read it with \
         dtype=str"
    );
    Fault::new(FaultKind::Value, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(mut reader: Reader, text: &str) -> Result<Vec<u8>, (FaultKind, Option<Place>)> {
        reader
            .game(Cell::Text(text))
            .map(<[u8]>::to_vec)
            .map_err(|fault| (fault.kind, fault.place))
    }

    #[test]
    fn every_spelling_gives_the_same_rolls() {
        for text in [
            "452",
            "452.0",
            " 4, 5 ,2,,",
            "4\u{a0}5\t2",
            "[ 4.  5.\n 2. nan]",
            "('4', \"5\", np.int64(2))",
            "４，５　２",
        ] {
            assert_eq!(read(Reader::new(5), text), Ok(vec![4, 5, 2]), "{text}");
        }
    }

    #[test]
    fn digits_split_only_when_they_are_the_whole_game() {
        assert_eq!(
            read(Reader::new(5), "1 2 11"),
            Err((FaultKind::Value, Some(Place::Roll(2))))
        );
        assert_eq!(
            read(Reader::new(5), "[12]"),
            Err((FaultKind::Value, Some(Place::Roll(0))))
        );
        assert_eq!(read(Reader::new(12), "12"), Ok(vec![12]));
    }

    #[test]
    fn empty_missing_and_holed_games_differ() {
        assert_eq!(read(Reader::new(5), "[]"), Ok(vec![]));
        assert_eq!(read(Reader::new(5), " "), Err((FaultKind::Missing, None)));
        assert_eq!(
            read(Reader::new(5), "1,,2"),
            Err((FaultKind::Value, Some(Place::Roll(1))))
        );
    }

    #[test]
    fn the_plain_spellings_read_as_the_general_case_does() {
        let symbols = b"1569:0 ,;[]ADE";
        for code in 0..symbols.len().pow(5) {
            let whole: Vec<_> = (0..5)
                .map(|place| symbols[code / symbols.len().pow(place) % symbols.len()])
                .collect();
            let text = str::from_utf8(&whole[..1 + code % 11 % 5]).unwrap();
            for reader in [
                || Reader::new(5),
                || Reader::new(12),
                || Reader::of_orders(4),
            ] {
                assert_eq!(
                    reader().text(text.as_bytes()),
                    reader().any_text(text),
                    "{text}"
                );
            }
        }
    }
}

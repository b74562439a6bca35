//! Reading one game's rolls from whatever holds them.

use std::fmt::Display;

use super::text::{self, Shape};
use crate::error::{Error, MAX_ROLLS, quoted};

/// A stored value that may be a roll or a whole game.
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
}

impl<'a> Cell<'a> {
    /// What one item of text stands for. It stays text only if it is no number.
    pub fn parse(item: &'a str) -> Self {
        text::value(item)
    }

    /// NaN is how floats spell a missing value.
    pub fn real(value: f64, exact_bits: u32) -> Self {
        if value.is_nan() { Self::Missing } else { Self::Real { value, exact_bits } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    Missing,
    Value,
    Type,
    Limit,
}

/// What is wrong with a game. Whoever knows its row and columns words the place.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    /// Which roll, from 0.
    pub position: Option<usize>,
    pub message: std::borrow::Cow<'static, str>,
}

impl Fault {
    pub fn of_game(kind: FaultKind, message: impl Into<std::borrow::Cow<'static, str>>) -> Self {
        Self { kind, position: None, message: message.into() }
    }

    pub fn missing() -> Self {
        Self::of_game(FaultKind::Missing, "the game is missing or blank; give its rolls, such as '1 2 3'")
    }

    pub fn too_long() -> Self {
        Self::of_game(FaultKind::Limit, "the game has more than 1,000 rolls, which is the limit; shorten it")
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let message = match fault.position {
            Some(position) => format!("roll {}: {}", position + 1, fault.message),
            None => fault.message.into(),
        };
        match fault.kind {
            FaultKind::Missing | FaultKind::Value => Self::Dice(message),
            FaultKind::Type => Self::Type(message),
            FaultKind::Limit => Self::Limit(message),
        }
    }
}

/// Ends an endless iterator of missing values.
const MAX_PADDING: usize = 1 << 20;

/// Checks games one at a time, reusing its buffer.
pub struct Reader {
    faces: usize,
    rolls: Vec<u8>,
    /// Missing values since the last roll: padding, unless a roll follows.
    padding: usize,
    /// How many games were one bare roll, as the rolls of a single game would be.
    pub lone_rolls: usize,
}

impl Reader {
    pub fn new(faces: usize) -> Self {
        Self { faces, rolls: Vec::with_capacity(32), padding: 0, lone_rolls: 0 }
    }

    /// A game with one cell for each roll.
    #[inline]
    pub fn list<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<&[u8], Fault> {
        self.begin();
        cells.into_iter().try_for_each(|cell| self.push(cell))?;
        self.end()
    }

    /// A game that is all in one cell.
    #[inline]
    pub fn game(&mut self, cell: Cell) -> Result<&[u8], Fault> {
        match cell {
            Cell::Missing => Err(Fault::missing()),
            Cell::Whole(number) => self.digits(&number.to_string()),
            Cell::Real { value, exact_bits }
                if self.splits() && value.is_finite() && value >= 2_f64.powi(exact_bits as i32) =>
            {
                Err(lost_digits(format!("{value:e}")))
            }
            Cell::Real { value, .. } if value.fract() == 0.0 && value.abs() < 1e18 => {
                self.game(Cell::Whole(value as i128))
            }
            Cell::Real { .. } => self.list([cell]),
            Cell::Text(written) => match text::shape(written) {
                Shape::Digits(digits) => self.digits(digits),
                Shape::List(items) => self.list(items.map(Cell::Text)),
                Shape::One(word) => match text::value(word) {
                    // A spreadsheet writes 4522453153 as 4.52245E+09, and the rest is gone.
                    Cell::Real { value, .. }
                        if self.splits() && value > 10.0 && value % 10.0 == 0.0 && word.contains(['e', 'E']) =>
                    {
                        Err(lost_digits(quoted(word)))
                    }
                    Cell::Text(_) => self.list([Cell::Text(word)]),
                    number => self.game(number),
                },
            },
        }
    }

    /// With more than nine faces, `12` could be one roll or two, so it is never split.
    fn splits(&self) -> bool {
        self.faces <= 9
    }

    fn digits(&mut self, number: &str) -> Result<&[u8], Fault> {
        if self.splits() && number.len() > 1 && !number.starts_with('-') {
            let rolls = self.list(number.bytes().map(|digit| Cell::Whole((digit - b'0').into())));
            return rolls.map_err(|fault| Fault {
                message: format!("in {}, {}", quoted(number), fault.message).into(),
                ..fault
            });
        }
        self.list([Cell::Text(number)])?;
        self.lone_rolls += 1;
        self.end()
    }

    pub fn begin(&mut self) {
        self.rolls.clear();
        self.padding = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) -> Result<(), Fault> {
        // The commonest cells skip the general case, which would do just the same.
        let plain = match cell {
            Cell::Whole(number) => u8::try_from(number).unwrap_or(0),
            Cell::Text(word) if matches!(word.as_bytes(), [b'1'..=b'9']) => word.as_bytes()[0] - b'0',
            _ => 0,
        };
        if (1..=self.faces).contains(&plain.into()) && self.padding == 0 && self.rolls.len() < MAX_ROLLS {
            self.rolls.push(plain);
            return Ok(());
        }
        self.push_any(cell)
    }

    #[inline(never)]
    fn push_any(&mut self, cell: Cell) -> Result<(), Fault> {
        let faces = self.faces;
        let roll = match if let Cell::Text(word) = cell { text::value(word) } else { cell } {
            Cell::Missing if self.padding == MAX_PADDING => return Err(Fault::too_long()),
            Cell::Missing => {
                self.padding += 1;
                return Ok(());
            }
            _ if self.padding > 0 => return Err(self.hole()),
            Cell::Whole(number) if (1..=faces as i128).contains(&number) => number as u8,
            Cell::Real { value, .. } if (1.0..=faces as f64).contains(&value) && value as u8 as f64 == value => {
                value as u8
            }
            Cell::Whole(number) => return Err(self.refuse(FaultKind::Value, number)),
            Cell::Real { value, .. } => return Err(self.refuse(FaultKind::Value, format_args!("{value:?}"))),
            Cell::Text(word) => return Err(self.refuse(FaultKind::Value, quoted(word))),
        };
        if self.rolls.len() == MAX_ROLLS {
            return Err(Fault::too_long());
        }
        self.rolls.push(roll);
        Ok(())
    }

    /// The rolls pushed since `begin`. Padding alone is a missing game; nothing at all is a game of no rolls.
    pub fn end(&self) -> Result<&[u8], Fault> {
        if self.rolls.is_empty() && self.padding > 0 { Err(Fault::missing()) } else { Ok(&self.rolls) }
    }

    /// The fault of `value` standing where the next roll should.
    #[cold]
    pub fn refuse(&self, kind: FaultKind, value: impl Display) -> Fault {
        let message = format!("{value} is not a roll; use a whole number from 1 to {}", self.faces);
        Fault { kind, position: Some(self.rolls.len() + self.padding), message: message.into() }
    }

    #[cold]
    fn hole(&self) -> Fault {
        let message = "the value is missing, yet more follow; fill it in, or close the gap";
        Fault { kind: FaultKind::Value, position: Some(self.rolls.len()), message: message.into() }
    }
}

fn lost_digits(shown: String) -> Fault {
    let message =
        format!("{shown} is a float that has lost digits; store the game as text, and read it with dtype=str");
    Fault::of_game(FaultKind::Value, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(faces: usize, text: &str) -> Result<Vec<u8>, (FaultKind, Option<usize>)> {
        Reader::new(faces).game(Cell::Text(text)).map(<[u8]>::to_vec).map_err(|fault| (fault.kind, fault.position))
    }

    #[test]
    fn every_spelling_gives_the_same_rolls() {
        for text in ["452", "452.0", " 4, 5 ,2,,", "4\u{a0}5\t2", "[ 4.  5.\n 2. nan]", "('4', \"5\", np.int64(2))"] {
            assert_eq!(read(5, text), Ok(vec![4, 5, 2]), "{text}");
        }
    }

    #[test]
    fn digits_split_only_when_they_are_the_whole_game() {
        assert_eq!(read(5, "1 2 11"), Err((FaultKind::Value, Some(2))));
        assert_eq!(read(5, "[12]"), Err((FaultKind::Value, Some(0))));
        assert_eq!(read(12, "12"), Ok(vec![12]));
    }

    #[test]
    fn empty_missing_and_holed_games_differ() {
        assert_eq!(read(5, "[]"), Ok(vec![]));
        assert_eq!(read(5, " "), Err((FaultKind::Missing, None)));
        assert_eq!(read(5, "1,,2"), Err((FaultKind::Value, Some(1))));
    }
}

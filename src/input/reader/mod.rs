//! Reading one game's rolls, or its order of pieces, from whatever holds them.
//!
//! An *item* is a roll or a piece. This file reads a game item by item, and has the rules for each.
//! `one_cell` cuts a game that is all in one cell into items, and `plain` is its shortcut.
//! `objects` has the rules for a game that is a single object of Python's.

mod objects;
mod one_cell;
mod plain;
#[cfg(test)]
mod tests;

pub use objects::{Given, NoGame};

use super::{Cell, not_a_letter, piece_named, text};
use crate::error::{Fault, FaultKind, MAX_ROLLS, Place};
use crate::rules::{Obstacle, letter_choices};

/// Ends an endless iterator of missing values.
const MAX_PADDING: usize = 1 << 20;

/// What a reader of patterns gives for `?`.
pub const OPEN_ROLL: u8 = 0;

/// What a reader reads.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Dice,
    /// Dice in which `?` is an open roll.
    Pattern,
    Order,
}

/// Checks games one at a time, reusing its buffer. Rolls count from 1, and pieces from 0.
pub struct Reader {
    subject: Subject,
    /// How many faces, or pieces, there are.
    pub choices: u8,
    /// The game so far is the first `length` of these.
    items: [u8; MAX_ROLLS],
    length: usize,
    /// Missing values since the last item: padding, unless an item follows.
    padding: usize,
    /// How many games were just one roll, not in a list. They may be one game's rolls, passed by
    /// mistake as a batch.
    pub single_rolls: usize,
}

impl Reader {
    #[inline]
    pub fn new(faces: usize) -> Self {
        Self::of(Subject::Dice, faces)
    }

    pub fn of_orders(pieces: usize) -> Self {
        Self::of(Subject::Order, pieces)
    }

    pub fn of_patterns(faces: usize) -> Self {
        Self::of(Subject::Pattern, faces)
    }

    #[inline]
    fn of(subject: Subject, choices: usize) -> Self {
        Self {
            subject,
            choices: choices as u8,
            items: [0; MAX_ROLLS],
            length: 0,
            padding: 0,
            single_rolls: 0,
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

    /// A game that another reader has checked.
    pub fn repeat(&mut self, items: &[u8]) -> &[u8] {
        self.length = items.len();
        self.items[..items.len()].copy_from_slice(items);
        self.items()
    }

    /// Begins a game, whose cells are then pushed one by one.
    #[inline]
    pub fn begin(&mut self) {
        self.length = 0;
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
            && self.length < MAX_ROLLS
        {
            self.append(roll);
            return true;
        }
        false
    }

    /// The roll in one of the commonest cells: a whole number, or one digit as text.
    #[inline(always)]
    pub fn plain_roll(&self, cell: Cell) -> Option<u8> {
        let number = match cell {
            Cell::Whole(number) => u8::try_from(number).ok()?,
            Cell::Text(word) => match word.as_bytes() {
                [digit @ b'1'..=b'9'] => digit - b'0',
                _ => return None,
            },
            _ => return None,
        };
        let is_roll = (1..=self.choices).contains(&number) && self.subject != Subject::Order;
        is_roll.then_some(number)
    }

    /// The items pushed since `begin`. Padding alone is a missing game; nothing at all is a game of
    /// no rolls.
    #[inline]
    pub fn end(&self) -> Result<&[u8], Fault> {
        if self.length == 0 && self.padding > 0 {
            Err(Fault::missing())
        } else {
            Ok(self.items())
        }
    }

    #[inline(always)]
    fn items(&self) -> &[u8] {
        &self.items[..self.length]
    }

    #[inline(always)]
    fn append(&mut self, item: u8) {
        self.items[self.length] = item;
        self.length += 1;
    }

    /// It stays out of line, which keeps the loops over plain cells short.
    #[inline(never)]
    fn push_any(&mut self, cell: Cell) -> Result<(), Fault> {
        match cell {
            Cell::Text(word) => self.push_parsed(Cell::parse(&text::half_width(word))),
            _ => self.push_parsed(cell),
        }
    }

    /// Here a cell is text only if it is neither a number nor missing.
    #[inline(always)]
    fn push_parsed(&mut self, cell: Cell) -> Result<(), Fault> {
        match cell {
            Cell::Missing if self.padding == MAX_PADDING => return Err(Fault::too_long()),
            Cell::Missing => {
                self.padding += 1;
                return Ok(());
            }
            Cell::Malformed => return Err(Fault::malformed()),
            // A wrong type is reported even after a gap, as the graver fault.
            Cell::Foreign(_) => {}
            _ if self.padding > 0 => return Err(gap().at(self.place(self.length))),
            _ => {}
        }
        let item = match self.subject {
            Subject::Dice | Subject::Pattern => self.roll(cell),
            Subject::Order => self.piece(cell),
        };
        let index = self.length + self.padding;
        let item = item.map_err(|fault| fault.at(self.place(index)))?;
        if self.length == MAX_ROLLS {
            return Err(Fault::too_long());
        }
        self.append(item);
        Ok(())
    }

    fn place(&self, index: usize) -> Place {
        match self.subject {
            Subject::Dice | Subject::Pattern => Place::Roll(index),
            Subject::Order => Place::Turn(index),
        }
    }

    fn roll(&self, cell: Cell) -> Result<u8, Fault> {
        if let Cell::Text(word) = cell
            && self.subject == Subject::Pattern
            && text::bare(word).text == "?"
        {
            return Ok(OPEN_ROLL);
        }
        match cell.whole_number() {
            Some(roll) if (1..=self.choices.into()).contains(&roll) => Ok(roll as u8),
            _ => Err(self.not_a_roll(cell)),
        }
    }

    fn not_a_roll(&self, cell: Cell) -> Fault {
        let kind = match cell {
            Cell::Foreign(_) => FaultKind::Type,
            _ => FaultKind::Value,
        };
        let faces = self.choices;
        let mut message = format!("{cell} is not a roll; use a whole number from 1 to {faces}");
        if self.subject == Subject::Pattern {
            message += " or '?', with spaces between the rolls";
        }
        Fault::new(kind, message)
    }

    fn piece(&self, cell: Cell) -> Result<u8, Fault> {
        let Cell::Text(name) = cell else {
            return Err(not_a_letter(cell));
        };
        piece_named(name, self.choices.into()).ok_or_else(|| {
            let letters = letter_choices(0..self.choices);
            let reason = Obstacle::no_such_piece(name).reason;
            Fault::new(FaultKind::Move, format!("{reason}; choose {letters}"))
        })
    }
}

/// The fault of a missing value before an item.
fn gap() -> Fault {
    let message = "the value is missing, yet more follow; fill it in, or close the gap";
    Fault::new(FaultKind::Value, message)
}

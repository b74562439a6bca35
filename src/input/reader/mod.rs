//! Reads and validates one game's rolls, or its order of pieces.
//!
//! An *item* is a roll or a piece. This file reads a game item by item, and validates each.
//! `one_cell` splits a game that is stored in one cell into items, and `plain` is its fast path.
//! `objects` has the checks for a game that is passed as a single Python object.

mod objects;
mod one_cell;
mod plain;
#[cfg(test)]
mod tests;

pub use objects::{Given, NotAGame};

use super::{Cell, not_a_letter, piece_named, text};
use crate::error::{Fault, FaultKind, MAX_ROLLS, Place};
use crate::rules::{Obstacle, letter_choices};

/// The limit on consecutive missing values, which stops an infinite iterator of them.
const MAX_PADDING: usize = 1 << 20;

/// The item that represents `?` in a pattern.
pub const OPEN_ROLL: u8 = 0;

/// What a reader reads.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Dice,
    /// Dice in which `?` is an open roll.
    Pattern,
    Order,
}

/// Validates games one at a time, reusing its buffer. Rolls count from 1, and pieces from 0.
pub struct Reader {
    subject: Subject,
    /// The number of faces, or of pieces when reading orders.
    pub choices: u8,
    /// The game so far is the first `length` of these.
    items: [u8; MAX_ROLLS],
    length: usize,
    /// The number of missing values since the last item. They are padding unless an item follows.
    padding: usize,
    /// The number of games that were a single roll outside a list. These may be one game's rolls,
    /// passed as a batch by mistake.
    pub single_rolls: usize,
}

impl Reader {
    #[inline]
    pub fn new(faces: usize) -> Self {
        Self::with_subject(Subject::Dice, faces)
    }

    pub fn for_orders(pieces: usize) -> Self {
        Self::with_subject(Subject::Order, pieces)
    }

    pub fn for_patterns(faces: usize) -> Self {
        Self::with_subject(Subject::Pattern, faces)
    }

    #[inline]
    fn with_subject(subject: Subject, choices: usize) -> Self {
        Self {
            subject,
            choices: choices as u8,
            items: [0; MAX_ROLLS],
            length: 0,
            padding: 0,
            single_rolls: 0,
        }
    }

    /// Reads a game that has one cell per item.
    #[inline]
    pub fn read_list<'a>(
        &mut self,
        cells: impl IntoIterator<Item = Cell<'a>>,
    ) -> Result<&[u8], Fault> {
        self.begin();
        for cell in cells {
            self.push(cell)?;
        }
        self.end()
    }

    /// Copies in a game that has already been validated.
    pub fn load(&mut self, items: &[u8]) -> &[u8] {
        self.length = items.len();
        self.items[..items.len()].copy_from_slice(items);
        self.items()
    }

    /// Begins a game. Call `push` for each cell, and then `end`.
    #[inline]
    pub fn begin(&mut self) {
        self.length = 0;
        self.padding = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) -> Result<(), Fault> {
        if self.try_push_plain(cell) {
            Ok(())
        } else {
            self.push_any(cell)
        }
    }

    /// Appends the cell if it is a plain roll that can come next, and returns whether it did.
    #[inline(always)]
    pub fn try_push_plain(&mut self, cell: Cell) -> bool {
        if let Some(roll) = self.plain_roll(cell)
            && self.padding == 0
            && self.length < MAX_ROLLS
        {
            self.append(roll);
            return true;
        }
        false
    }

    /// The roll, if the cell is a valid one in a common form: an integer, or one digit as text.
    #[inline(always)]
    pub fn plain_roll(&self, cell: Cell) -> Option<u8> {
        let number = match cell {
            Cell::Integer(number) => u8::try_from(number).ok()?,
            Cell::Text(word) => match word.as_bytes() {
                [digit @ b'1'..=b'9'] => digit - b'0',
                _ => return None,
            },
            _ => return None,
        };
        let is_roll = (1..=self.choices).contains(&number) && self.subject != Subject::Order;
        is_roll.then_some(number)
    }

    /// The items pushed since `begin`. Padding alone is a missing game, but no cells at all are a
    /// valid game of no rolls.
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

    /// The general case of `push`. It is not inlined, which keeps the loops over plain cells short.
    #[inline(never)]
    fn push_any(&mut self, cell: Cell) -> Result<(), Fault> {
        match cell {
            Cell::Text(word) => self.push_parsed(Cell::parse(&text::half_width(word))),
            _ => self.push_parsed(cell),
        }
    }

    /// Appends a cell that has been parsed, so that `Text` is neither a number nor a missing value.
    #[inline(always)]
    fn push_parsed(&mut self, cell: Cell) -> Result<(), Fault> {
        match cell {
            Cell::Missing if self.padding == MAX_PADDING => return Err(Fault::too_long()),
            Cell::Missing => {
                self.padding += 1;
                return Ok(());
            }
            Cell::Malformed => return Err(Fault::malformed()),
            // A wrong type takes priority over a gap before it.
            Cell::Unsupported(_) => {}
            _ if self.padding > 0 => return Err(gap_fault().at(self.place(self.length))),
            _ => {}
        }
        let item = match self.subject {
            Subject::Dice | Subject::Pattern => self.read_roll(cell),
            Subject::Order => self.read_piece(cell),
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

    fn read_roll(&self, cell: Cell) -> Result<u8, Fault> {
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
            Cell::Unsupported(_) => FaultKind::Type,
            _ => FaultKind::Value,
        };
        let faces = self.choices;
        let mut message = format!("{cell} is not a roll; use a whole number from 1 to {faces}");
        if self.subject == Subject::Pattern {
            message += " or '?', with spaces between the rolls";
        }
        Fault::new(kind, message)
    }

    fn read_piece(&self, cell: Cell) -> Result<u8, Fault> {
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

/// The fault for a missing value that is followed by an item.
fn gap_fault() -> Fault {
    let message = "the value is missing, yet more follow; fill it in, or close the gap";
    Fault::new(FaultKind::Value, message)
}

//! What can go wrong, and the stated limits.

use std::borrow::Cow;

pub const MAX_SQUARES: usize = 120;
pub const MAX_PIECES: usize = 12;
pub const MAX_FACES: usize = 20;
pub const MAX_ROLLS: usize = 1_000;
pub const MAX_POINTS: i64 = 10_000;
pub const MAX_ROUTES: u64 = 100_000;

/// Each message names the value and its place, and ends with a hint at what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Dice(String),
    Board(String),
    IllegalMove(String),
    Limit(String),
    /// Memory ran out. Unlike the other limits, another method may still succeed.
    Memory(String),
    Value(String),
    Type(String),
    /// A fault of one row of a batch. Whoever knows the row's label words the place.
    Row(usize, Box<Fault>),
    Interrupted,
    /// A check of our own work failed.
    Internal(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Says which work ran out of memory. Other errors pass unchanged.
    pub fn during(self, describe: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Memory(shortage) => Self::Memory(describe(shortage)),
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// There is no game. A batch gives it no answer, and goes on.
    Missing,
    /// A value of a fitting type that is no roll, such as 7.
    Value,
    /// A value whose type cannot be a roll or a piece, such as `True`.
    Type,
    /// A move that the rules forbid, or one by a piece that does not exist.
    Move,
    Limit,
    /// Arrow data that points outside its buffers.
    Malformed,
}

/// The `errors` argument of a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnBadRow {
    Raise,
    Coerce,
}

/// An item of a game's dice or of its order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Roll(usize),
    Turn(usize),
}

/// What is wrong with one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub place: Option<Place>,
    pub message: Cow<'static, str>,
}

impl Fault {
    pub fn new(kind: FaultKind, message: impl Into<Cow<'static, str>>) -> Self {
        Self {
            kind,
            place: None,
            message: message.into(),
        }
    }

    pub fn missing() -> Self {
        Self::new(
            FaultKind::Missing,
            "the game is missing or blank; give its rolls, such as '1 2 3'",
        )
    }

    pub fn too_long() -> Self {
        Self::new(
            FaultKind::Limit,
            "the game has more than 1,000 rolls or moves, which is the limit; shorten it",
        )
    }

    pub fn malformed() -> Self {
        Self::new(
            FaultKind::Malformed,
            "the Arrow stream is malformed, as this row points outside its buffers; copy the data, \
             or upgrade the library that made it",
        )
    }

    pub fn at(self, place: Place) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    /// Whether it stops a batch.
    pub fn is_fatal(&self, on_bad_row: OnBadRow) -> bool {
        match self.kind {
            FaultKind::Missing => false,
            FaultKind::Value | FaultKind::Type | FaultKind::Move => on_bad_row == OnBadRow::Raise,
            FaultKind::Limit | FaultKind::Malformed => true,
        }
    }

    /// The place and the message. If each roll has a column of its own, `columns` names them.
    pub fn worded(&self, columns: &[String]) -> String {
        match self.place {
            Some(Place::Roll(index)) if index < columns.len() => {
                format!("column {}: {}", columns[index], self.message)
            }
            Some(Place::Roll(index)) => format!("roll {}: {}", index + 1, self.message),
            Some(Place::Turn(index)) => format!("turn {}: {}", index + 1, self.message),
            None => self.message.to_string(),
        }
    }

    /// As `worded`, after the name of the row.
    pub fn worded_in_row(&self, row: &str, columns: &[String]) -> String {
        let worded = self.worded(columns);
        match self.place {
            Some(_) => format!("{row}, {worded}"),
            None => format!("{row}: {worded}"),
        }
    }

    /// The error of this fault's kind.
    pub fn error(&self, message: String) -> Error {
        match self.kind {
            FaultKind::Missing | FaultKind::Value => Error::Dice(message),
            FaultKind::Type => Error::Type(message),
            FaultKind::Move => Error::IllegalMove(message),
            FaultKind::Limit => Error::Limit(message),
            FaultKind::Malformed => Error::Value(message),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error(fault.worded(&[]))
    }
}

/// How much of a user's text a message shows.
pub const SHOWN_CHARACTERS: usize = 60;

/// A user's text as a message shows it: cut if long, and with escapes for whatever could steer a
/// terminal.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(SHOWN_CHARACTERS) {
        if character.is_ascii_graphic() || character.is_alphabetic() {
            shown.push(character);
        } else {
            shown.extend(character.escape_debug());
        }
    }
    if characters.next().is_some() {
        shown.push_str("...");
    }
    shown
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", escaped(text))
}

/// Such as "1 turn" or "10 turns".
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

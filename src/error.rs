//! The error types, the documented limits, and helpers for writing error messages.

use std::borrow::Cow;

pub const MAX_SQUARES: usize = 120;
pub const MAX_PIECES: usize = 12;
pub const MAX_FACES: usize = 20;
pub const MAX_ROLLS: usize = 1_000;
pub const MAX_POINTS: i64 = 10_000;
pub const MAX_ROUTES: u64 = 100_000;

/// Any error of this crate. Each message names the bad value and its place, and ends with a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Dice(String),
    Board(String),
    IllegalMove(String),
    Limit(String),
    /// Memory ran out. Unlike after a `Limit`, another method may still succeed.
    Memory(String),
    Value(String),
    Type(String),
    /// A fault in one row of a batch, with the row's index. The caller adds the row's label to the
    /// message.
    Row(usize, Box<Fault>),
    Interrupted,
    /// An internal check failed, which is a bug.
    Internal(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Adds context to a `Memory` error by passing its message through `describe`. Other errors are
    /// returned unchanged.
    pub fn during(self, describe: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Memory(shortage) => Self::Memory(describe(shortage)),
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The game is missing. A batch gives it a missing result, and continues.
    Missing,
    /// A value of a supported type that is not a valid roll, such as 7.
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

/// The index of a roll in a game's dice, or of a turn in its order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Roll(usize),
    Turn(usize),
}

/// What is wrong with one game. Unlike an `Error`, it need not stop a batch.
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

    /// Whether this fault stops a batch.
    pub fn is_fatal(&self, on_bad_row: OnBadRow) -> bool {
        match self.kind {
            FaultKind::Missing => false,
            FaultKind::Value | FaultKind::Type | FaultKind::Move => on_bad_row == OnBadRow::Raise,
            FaultKind::Limit | FaultKind::Malformed => true,
        }
    }

    /// The message, prefixed with its place, as in "roll 2: …". If the input has one column per
    /// roll, pass their names as `columns`, and the prefix names the column instead.
    pub fn describe(&self, columns: &[String]) -> String {
        match self.place {
            Some(Place::Roll(index)) if index < columns.len() => {
                format!("column {}: {}", columns[index], self.message)
            }
            Some(Place::Roll(index)) => format!("roll {}: {}", index + 1, self.message),
            Some(Place::Turn(index)) => format!("turn {}: {}", index + 1, self.message),
            None => self.message.to_string(),
        }
    }

    /// Like `describe`, but prefixed with the row's label too.
    pub fn describe_in_row(&self, row: &str, columns: &[String]) -> String {
        let message = self.describe(columns);
        match self.place {
            Some(_) => format!("{row}, {message}"),
            None => format!("{row}: {message}"),
        }
    }

    /// An `Error` with `message`, of the variant that corresponds to this fault's kind.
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
        fault.error(fault.describe(&[]))
    }
}

/// The maximum number of characters of a user's text that a message shows.
pub const SHOWN_CHARACTERS: usize = 60;

/// A user's text for an error message: on one line, and cut to `SHOWN_CHARACTERS`.
///
/// Control characters are escaped, so that the text cannot affect a terminal. So are invisible
/// characters and unusual spaces, which may be the reason for the error. Python's `printable`, in
/// contrast, is for ordinary output, and keeps line breaks, spaces and joiners.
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

/// `escaped(text)` in single quotes.
pub fn quoted(text: &str) -> String {
    format!("'{}'", escaped(text))
}

/// `count` followed by `noun` in the singular or plural, such as "1 turn" or "10 turns".
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

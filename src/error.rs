//! What can go wrong, and the stated limits.

pub const MAX_SQUARES: usize = 120;
pub const MAX_PIECES: usize = 12;
pub const MAX_FACES: usize = 20;
pub const MAX_ROLLS: usize = 1_000;
pub const MAX_POINTS: i64 = 10_000;
pub const MAX_ROUTES: u64 = 100_000;

/// Each message names the value, the place and the mend.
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
    Interrupted,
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

/// A user's text as a message shows it: quoted, on one line, and cut if long.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from("'");
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == 60 => return shown + "...'",
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown + "'"
}

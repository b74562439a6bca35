//! The reasons for which a logged game is rejected, and their messages.

use std::fmt;

use crate::error::Fault;

/// What is wrong with one game of a log.
pub struct LogFault<'a> {
    /// The turn in the log's own numbering, or counted from 1 if the log has no turn numbers.
    pub turn: Option<i64>,
    pub cause: Cause<'a>,
}

/// The kind of a `LogFault`. Each `Bad…` variant holds the message of an invalid cell.
pub enum Cause<'a> {
    BadTurn(&'a str),
    NoTurn,
    NoTime,
    Skipped,
    Repeated,
    SameTime,
    /// Two rows have the same turn, roll and move.
    Copied,
    /// Two rows have the same time, roll and move. With coarse times, such as dates, they may be
    /// two real turns.
    CopiedOrSameTime,
    /// Times of day that are so far apart that the game may have passed midnight.
    Midnight,
    NoRolls,
    BadRoll(&'a str),
    NoRoll,
    BadMove(&'a str),
    /// A move is missing before a later one. Holds the word for it, such as "piece".
    NoMove(&'a str),
    /// No piece stands on the logged source. Holds the square's name.
    EmptySquare(String),
    Illegal(Fault),
    /// The replayed move differs from the logged one. Holds the message.
    Contradiction(String),
    /// More than one legal move matches the row. Holds the message.
    Ambiguous(String),
}

impl<'a> Cause<'a> {
    pub fn at(self, turn: i64) -> LogFault<'a> {
        LogFault {
            turn: Some(turn),
            cause: self,
        }
    }

    pub fn without_turn(self) -> LogFault<'a> {
        LogFault {
            turn: None,
            cause: self,
        }
    }
}

impl fmt::Display for LogFault<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(turn) = self.turn {
            write!(out, "turn {turn}: ")?;
        }
        let message = match &self.cause {
            Cause::BadTurn(message) | Cause::BadRoll(message) | Cause::BadMove(message) => message,
            Cause::NoTurn => "a row's turn is missing; fill it in",
            Cause::NoTime => "a row's time is missing; fill it in",
            Cause::Skipped => "it is skipped; add its row",
            Cause::Repeated => "it is given more than once; keep one of its rows",
            Cause::SameTime => {
                "two rows have the same time; use finer times, or turn=None if the rows are in order"
            }
            Cause::Copied => {
                "it is given more than once; keep one of its rows, as drop_duplicates() does with \
                 exact copies"
            }
            Cause::CopiedOrSameTime => {
                "two rows have the same time and the same roll; if they are two turns, use finer \
                 times, or turn=None if the rows are in order; if one is a copy, use \
                 drop_duplicates()"
            }
            Cause::Midnight => {
                "its times of day span over 12 hours, so it may have passed midnight; add the date"
            }
            Cause::NoRolls => "every roll is missing; fill them in, or drop the game",
            Cause::NoRoll => "the roll is missing; fill it in",
            Cause::NoMove(noun) => &format!("the {noun} is missing, yet more follow; fill it in"),
            Cause::EmptySquare(name) => {
                &format!("no piece stands on {name}; give the square that the piece left")
            }
            Cause::Illegal(fault) => &fault.message,
            Cause::Contradiction(message) | Cause::Ambiguous(message) => message,
        };
        out.write_str(message)
    }
}

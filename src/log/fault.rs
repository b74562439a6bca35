//! Why a logged game is missing.

use std::fmt;

use crate::error::Fault;

/// What is wrong with one game of a log.
pub struct LogFault<'a> {
    /// As the log numbers its turns, or else from 1.
    pub turn: Option<i64>,
    pub cause: Cause<'a>,
}

/// Those that are `Bad…` hold the message of a bad cell.
pub enum Cause<'a> {
    BadTurn(&'a str),
    NoTurn,
    NoTime,
    Skipped,
    Repeated,
    SameTime,
    /// Two rows agree in their turn, their roll and their move.
    Copied,
    /// Two rows agree in their time, their roll and their move. Coarse times, such as dates, make
    /// two real turns look so.
    CopiedOrSameTime,
    /// Times of day that are so far apart that the game may have passed midnight.
    Midnight,
    NoRolls,
    BadRoll(&'a str),
    NoRoll,
    BadMove(&'a str),
    /// What the log calls a move, such as "piece".
    NoMove(&'a str),
    /// The name of a source on which no piece stands.
    EmptySquare(String),
    Illegal(Fault),
    /// How the replayed move differs from the logged one.
    Contradiction(String),
    /// Which moves fit all that the log says.
    Ambiguous(String),
}

impl<'a> Cause<'a> {
    pub fn at(self, turn: i64) -> LogFault<'a> {
        LogFault {
            turn: Some(turn),
            cause: self,
        }
    }

    pub fn of_the_game(self) -> LogFault<'a> {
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

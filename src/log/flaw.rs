//! Why a logged game is missing.

use std::fmt;

use crate::error::Fault;

pub struct Flaw<'a> {
    /// As the log numbers its turns, or else from 1.
    pub turn: Option<i64>,
    pub cause: Cause<'a>,
}

pub enum Cause<'a> {
    BadTurn(&'a str),
    NoTurn,
    NoTime,
    Skipped,
    Repeated,
    SameTime,
    /// Two rows agree in their turn or time, their roll and their move.
    Copied,
    NoRolls,
    BadRoll(&'a str),
    NoRoll,
    BadMover(&'a str),
    NoPiece,
    NoSource,
    /// The name of a source on which no piece stands.
    EmptySquare(String),
    Illegal(Fault),
}

impl<'a> Cause<'a> {
    pub fn at(self, turn: i64) -> Flaw<'a> {
        Flaw {
            turn: Some(turn),
            cause: self,
        }
    }

    pub fn of_the_game(self) -> Flaw<'a> {
        Flaw {
            turn: None,
            cause: self,
        }
    }
}

impl fmt::Display for Flaw<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(turn) = self.turn {
            write!(out, "turn {turn}: ")?;
        }
        let message = match &self.cause {
            Cause::BadTurn(message) | Cause::BadRoll(message) | Cause::BadMover(message) => message,
            Cause::NoTurn => "None is not a turn; count up from 0 or 1",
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
            Cause::NoRolls => "every roll is missing; fill them in, or drop the game",
            Cause::NoRoll => "None is not a roll; use a whole number from 1 up",
            Cause::NoPiece => "the piece is missing, yet more follow; fill it in",
            Cause::NoSource => "the source is missing, yet more follow; fill it in",
            Cause::EmptySquare(name) => {
                &format!("no piece stands on {name}; give the square that the piece left")
            }
            Cause::Illegal(fault) => &fault.message,
        };
        out.write_str(message)
    }
}

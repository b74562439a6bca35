//! The rules for a game that is given as one object, once the boundary has said what kind it is.

use super::{Reader, Subject};
use crate::error::{Error, Fault, FaultKind, Result};

/// How the only game of a call was given.
#[derive(Clone, Copy, PartialEq)]
pub enum Given {
    AsText,
    Otherwise,
}

/// An object that is neither one cell nor a sequence of them.
pub enum NoGame {
    /// An integer with more digits than Python will print.
    HugeInteger,
    /// An array or a frame with rows and columns.
    Grid {
        dimensions: usize,
    },
    /// A set or a dict.
    Unordered,
    /// Bytes, of any type.
    Binary,
    Other,
}

impl Reader {
    /// The fault of an object that was given for a game, or for an order.
    pub fn refuse(&self, object: NoGame, type_name: &str, shown: &str) -> Fault {
        if self.subject == Subject::Order {
            let hint = "give the letters as text such as 'ABBA', or as a list";
            let message = format!("{shown} (of type {type_name}) is not an order; {hint}");
            return Fault::new(FaultKind::Type, message);
        }
        let hint = "give the rolls in order, as a list such as [1, 2, 3] or text such as '1 2 3'";
        let message = match object {
            NoGame::HugeInteger => return Fault::too_long(),
            NoGame::Grid { dimensions } => format!(
                "this {type_name} has {dimensions} dimensions, so it is not one game; pass one \
                 row, or give many games to best_scores"
            ),
            NoGame::Unordered => {
                format!("{shown} is not a game, as sets and dicts have no order; {hint}")
            }
            NoGame::Binary => {
                format!("{shown} is not a game, as bytes might be digits or rolls; {hint}")
            }
            NoGame::Other => format!("{shown} (of type {type_name}) is not a game; {hint}"),
        };
        Fault::new(FaultKind::Type, message)
    }

    /// The rolls just read, as the only game of a call. The text `'3'` is a game, but the number 3
    /// more likely comes from a loop over a game's rolls.
    #[inline]
    pub fn only_game(&self, given: Given, shown: impl Fn() -> String) -> Result<&[u8]> {
        if self.single_rolls > 0 && given != Given::AsText {
            return Err(single_roll_error(&shown()));
        }
        Ok(self.end()?)
    }

    /// The error for the only order of a call. Unlike one in a batch, it may not be missing.
    pub fn order_error(fault: Fault, shown: &str) -> Error {
        if fault.kind != FaultKind::Missing {
            return fault.into();
        }
        Error::Type(format!(
            "the order is {shown}; give letters, such as 'ABBA', or '' for no move"
        ))
    }
}

fn single_roll_error(roll: &str) -> Error {
    Error::Type(format!(
        "{roll} is one roll, not a game; write [{roll}] for a game of one roll"
    ))
}

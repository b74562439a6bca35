//! The checks and errors for a game that is passed as one object. `python/dice.rs` classifies the
//! object.

use super::{Reader, Subject};
use crate::error::{Error, Fault, FaultKind, Result};

/// The form in which a call's single game was passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Given {
    AsText,
    Otherwise,
}

/// The kind of an object that is neither a cell nor a sequence of cells.
pub enum NotAGame {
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
    /// The fault for an object that cannot be a game or an order. `shown` is its repr.
    pub fn reject(&self, object: NotAGame, type_name: &str, shown: &str) -> Fault {
        if self.subject == Subject::Order {
            let hint = "give the letters as text such as 'ABBA', or as a list";
            let message = format!("{shown} (of type {type_name}) is not an order; {hint}");
            return Fault::new(FaultKind::Type, message);
        }
        let hint = "give the rolls in order, as a list such as [1, 2, 3] or text such as '1 2 3'";
        let message = match object {
            NotAGame::HugeInteger => return Fault::too_long(),
            NotAGame::Grid { dimensions } => format!(
                "this {type_name} has {dimensions} dimensions, so it is not one game; pass one \
                 row, or give many games to best_scores"
            ),
            NotAGame::Unordered => {
                format!("{shown} is not a game, as sets and dicts have no order; {hint}")
            }
            NotAGame::Binary => {
                format!("{shown} is not a game, as bytes might be digits or rolls; {hint}")
            }
            NotAGame::Other => format!("{shown} (of type {type_name}) is not a game; {hint}"),
        };
        Fault::new(FaultKind::Type, message)
    }

    /// The rolls just read, for a call that takes a single game.
    ///
    /// A bare number that is one roll is a type error: the text `'3'` is a game, but the number 3
    /// more likely comes from a loop over a game's rolls.
    #[inline]
    pub fn single_game(&self, given: Given, shown: impl Fn() -> String) -> Result<&[u8]> {
        if self.single_rolls > 0 && given != Given::AsText {
            return Err(single_roll_error(&shown()));
        }
        Ok(self.end()?)
    }

    /// Converts a fault to the error for a call that takes a single order. Unlike in a batch, a
    /// missing order is an error.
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

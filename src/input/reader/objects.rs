//! The rules for a game that is given as one object, once the boundary has said what kind it is.

use super::{Reader, Subject};
use crate::error::{Error, Fault, FaultKind, Place};
use crate::input::not_a_letter;

/// An object that is neither one cell nor a sequence of them.
pub enum NoGame {
    /// An integer with more digits than Python will print.
    HugeInteger,
    /// An array or a frame with rows and columns.
    Grid {
        type_name: String,
        dimensions: usize,
    },
    /// Anything else. A set or a dict has no order, and bytes might be digits or rolls.
    Other { type_name: String, shown: String },
}

impl Reader {
    /// The fault of an object that was given for a game.
    pub fn refuse(&self, object: NoGame) -> Fault {
        let message = match object {
            NoGame::HugeInteger => return Fault::too_long(),
            NoGame::Other { shown, .. } if self.subject == Subject::Order => {
                return not_a_letter(shown).at(Place::Turn(0));
            }
            NoGame::Other { type_name, shown } => format!(
                "{shown} (of type {type_name}) is not a game; give the rolls in order, as a list \
                 such as [1, 2, 3] or text such as '1 2 3'"
            ),
            NoGame::Grid {
                type_name,
                dimensions,
            } => format!(
                "this {type_name} has {dimensions} dimensions, so it is not one game; pass one \
                 row, or give many games to best_scores"
            ),
        };
        Fault::new(FaultKind::Type, message)
    }

    /// The error for a number that was read as a single roll. The text `'3'` is a game, but the
    /// number 3 more likely comes from a loop over a game's rolls.
    pub fn single_roll_error(roll: &str) -> Error {
        Error::Type(format!(
            "{roll} is one roll, not a game; write [{roll}] for a game of one roll"
        ))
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

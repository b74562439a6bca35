//! Questions about all the games that fit a pattern, in which some rolls are fixed and the others
//! are open.
//!
//! A `Listing` scores every game, from `Halves` or else by searching each one. The highest and the
//! lowest games of a large pattern are found without a listing, by `branching` over the rolls. Both
//! `Halves` and `branching` extend a `Prefix` one roll at a time.

mod branching;
mod extremes;
mod games;
mod halves;
mod listing;
mod lookahead;
mod prefix;
mod proven_bounds;
mod ranking;
mod scores;
mod size;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::games::allowed_rolls;
pub use self::games::{Pattern, game_count};
pub use self::ranking::Goal;
use super::Solver;
use super::table::Graph;
use crate::error::{Error, Fault, FaultKind, Result};
use crate::work::{Reservation, Work};

/// `1 / SOLVING_SHARE` of the memory limit is left for solving. An answer may take the rest.
const SOLVING_SHARE: usize = 8;

impl Solver {
    /// The graph for games of `pattern`. It has fewer turns than the pattern only if every line
    /// ends within them. If it might exceed the memory limit, this fails before building anything.
    fn pattern_graph(&self, pattern: &Pattern, work: &Work) -> Result<Arc<Graph>> {
        self.check_positions_fit(pattern.len())?;
        let longest = self.rules.longest(self.rules.start(), pattern.len());
        self.graph(longest, work).map_err(describe_memory_error)
    }

    /// The most bytes that an answer may take.
    fn max_answer_bytes(&self) -> usize {
        let limit = self.budget.limit();
        limit - limit / SOLVING_SHARE
    }

    /// Charges the budget `bytes` for an answer.
    fn reserve_for_answer(&self, bytes: usize) -> Result<Reservation> {
        let describe = |shortage| {
            format!(
                "the answer, with what the solver's other calls now hold, {shortage}; allow more \
                 memory, or ask when they are done"
            )
        };
        let reservation = self.budget.reserve(bytes);
        reservation.map_err(|error| error.during(describe))
    }
}

/// Marks a memory error as coming from the search of one game, so that `describe_memory_error` does
/// not attribute it to the whole pattern.
fn mark_as_game_error(error: Error) -> Error {
    match error {
        Error::Memory(shortage) => Error::Row(0, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

/// Adds to a memory error which work caused it: the search of one game, or the work that all games
/// share. Other errors are unchanged.
fn describe_memory_error(error: Error) -> Error {
    match error {
        Error::Row(_, fault) => Error::Memory(fault.describe_in_row("a game of the pattern", &[])),
        Error::Memory(shortage) => Error::Memory(format!(
            "going through the pattern's games {shortage}; allow more memory, or use fewer turns"
        )),
        other => other,
    }
}

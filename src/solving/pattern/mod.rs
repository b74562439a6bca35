//! Questions about all the games that fit a pattern: some rolls fixed, and the others open.
//!
//! A `Listing` scores every game, from `Halves` or else by searching each. The highest and the
//! lowest games of a large pattern are found without that, by `branching` over the rolls. Both
//! `Halves` and `branching` go forward by way of a `Prefix`.

mod branching;
mod extremes;
mod floors;
mod games;
mod halves;
mod listing;
mod lookahead;
mod prefix;
mod ranking;
mod scores;
mod size;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::games::allowed;
pub use self::games::{Pattern, game_count};
pub use self::ranking::Goal;
use super::Solver;
use super::table::Graph;
use crate::error::{Error, Fault, FaultKind, Result};
use crate::work::{Lease, Work};

/// One part in so many of the memory limit is left for solving, and an answer may take the rest.
const SOLVING_SHARE: usize = 8;

impl Solver {
    /// It is shorter than the pattern only if every line ends within it. If it cannot fit, that is
    /// known at once.
    fn pattern_graph(&self, pattern: &Pattern, work: &Work) -> Result<Arc<Graph>> {
        self.check_positions_fit(pattern.len())?;
        let longest = self.rules.longest(self.rules.start(), pattern.len());
        self.graph(longest, work).map_err(shortage_for_pattern)
    }

    /// The most bytes that an answer may take.
    fn room_for_answer(&self) -> usize {
        let limit = self.budget.limit();
        limit - limit / SOLVING_SHARE
    }

    fn lease_answer(&self, bytes: usize) -> Result<Lease> {
        let describe = |shortage| {
            format!(
                "the answer, with what the solver's other calls now hold, {shortage}; allow more \
                 memory, or ask when they are done"
            )
        };
        let lease = self.budget.lease(bytes);
        lease.map_err(|error| error.during(describe))
    }
}

/// Marks a search's lack of memory, which it has worded already, for `shortage_for_pattern`.
fn blame_a_game(error: Error) -> Error {
    match error {
        Error::Memory(shortage) => Error::Row(0, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

/// Says which work ran out of memory: the search of one game, or what all of them share.
fn shortage_for_pattern(error: Error) -> Error {
    match error {
        Error::Row(_, fault) => Error::Memory(fault.worded_in_row("a game of the pattern", &[])),
        Error::Memory(shortage) => Error::Memory(format!(
            "going through the pattern's games {shortage}; allow more memory, or use fewer turns"
        )),
        other => other,
    }
}

//! How many positions games reach, counted without visiting them, so that a refusal comes at once.
//!
//! A piece needs some fewest moves to get to each square. Every arrow leads to a later square, so
//! if the pieces go one at a time, the one for the latest square first, none is ever blocked. So a
//! position is first reached after exactly the sum of its pieces' fewest moves, and counting
//! positions is counting sets of squares by that sum.

use crate::error::{Error, Result, counted};
use crate::rules::{Rulebook, Rules, START};
use crate::solving::Solver;
use crate::solving::table::{Gains, Graph};
use crate::work::Work;

/// The positions within some number of moves. Counts can pass 2^64, so they are floats.
#[derive(Clone, Copy, Default)]
struct Census {
    positions: f64,
    /// Their pieces that might move, with all waiting ones as one.
    movers: f64,
}

/// By square, the fewest moves that take a lone piece there, if any do.
fn fewest_moves(rules: &Rulebook) -> Vec<Option<usize>> {
    let finish = rules.board.finish();
    let mut fewest = vec![None; finish as usize + 1];
    fewest[START as usize] = Some(0);
    // Every arrow leads to a later square.
    for source in START..finish {
        let Some(moves) = fewest[source as usize] else {
            continue;
        };
        for roll in 1..=rules.faces() as u8 {
            let target = rules.board.landing(source, roll) as usize;
            if fewest[target].is_none_or(|known| moves + 1 < known) {
                fewest[target] = Some(moves + 1);
            }
        }
    }
    fewest
}

/// The census after no move, one move, and so on up to `turns`.
fn censuses(rules: &Rulebook, turns: usize) -> Vec<Census> {
    let fewest = fewest_moves(rules);
    let finish = rules.board.finish() as usize;
    let to_finish = fewest[finish].expect("every path ends on finish");

    // By their size and their sum of moves, the sets of squares between start and finish.
    let mut sets = vec![vec![0.0; turns + 1]; rules.pieces + 1];
    sets[0][0] = 1.0;
    for &moves in fewest[1..finish].iter().flatten() {
        // From the largest sets down, so that none takes this square twice.
        for size in (1..=rules.pieces).rev() {
            for sum in moves..=turns {
                sets[size][sum] += sets[size - 1][sum - moves];
            }
        }
    }

    let mut census = Census::default();
    let mut by_turn = Vec::new();
    for turn in 0..=turns {
        for (on_board, by_sum) in sets.iter().enumerate() {
            for finished in 0..=(rules.pieces - on_board).min(turn / to_finish) {
                let positions = by_sum[turn - finished * to_finish];
                let waiting = rules.pieces - on_board - finished;
                census.positions += positions;
                let movers = on_board + waiting.min(1);
                census.movers += positions * movers as f64;
            }
        }
        by_turn.push(census);
    }
    by_turn
}

impl Solver {
    /// How many positions games of this length can reach.
    pub fn position_count(&self, turns: usize) -> f64 {
        censuses(&self.rules, turns)[turns].positions
    }

    /// Refuses a length whose graph, with a value for each node and turn, may exceed the memory
    /// limit.
    pub(super) fn check_positions_fit(&self, turns: usize) -> Result<()> {
        let Some(fitting_turns) = self.most_turns_that_fit(turns) else {
            return Ok(());
        };
        let limit = self.budget.limit();
        let asked = counted(turns, "turn");
        let most = counted(fitting_turns, "turn");
        Err(Error::Memory(format!(
            "the positions of {asked} need more than memory_limit={limit} bytes; allow more \
             memory, or use at most {most}"
        )))
    }

    /// Runs `build`, which needs the graph of this length, unless that cannot possibly fit. A
    /// refusal says how many turns would.
    pub(in crate::solving) fn if_positions_can_fit<T>(
        &self,
        turns: usize,
        work: &Work,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        // A graph holds the positions before its last move.
        let last = turns.saturating_sub(1);
        let least_bytes = Graph::least_bytes(self.position_count(last), self.rules.faces());
        if least_bytes > work.budget.limit() as f64 {
            self.check_positions_fit(turns)?;
        }
        let outcome = build();
        if let Err(Error::Memory(_)) = outcome {
            self.check_positions_fit(turns)?;
        }
        outcome
    }

    /// The longest game whose graph and values are sure to fit, if that is shorter than `turns`.
    fn most_turns_that_fit(&self, turns: usize) -> Option<usize> {
        let longest = self.rules.longest(self.rules.start(), turns);
        let mut values = 0.0;
        // A graph holds the positions before its last move.
        let by_turn = &censuses(&self.rules, longest)[..longest];
        by_turn.iter().position(|census| {
            values += census.positions;
            let graph_bytes =
                Graph::most_bytes(census.positions, census.movers, self.rules.faces());
            // One more turn's values are those of the end, and a second is room to search.
            let all_values = values + 2.0 * census.positions;
            graph_bytes + all_values * size_of::<Gains>() as f64 > self.budget.limit() as f64
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solving::random::Random;
    use crate::solving::table::ROOT;
    use crate::work::Budget;

    #[test]
    fn the_census_counts_the_graph_and_its_bytes_suffice() {
        let mut random = Random(19);
        for _ in 0..300 {
            let rules = random.rules();
            let turns = 1 + random.below(12);
            let counted = censuses(&rules, turns - 1);
            let last = counted[turns - 1];
            let bytes = Graph::most_bytes(last.positions, last.movers, rules.faces());
            let budget = Budget::new(bytes as usize);
            let work = Work::unwatched().within(&budget);
            let graph = Graph::explore(&*rules, rules.start(), turns, &work).unwrap();
            for (census, nodes) in counted.iter().zip(&graph.within) {
                assert_eq!(census.positions as usize, nodes - ROOT as usize);
            }
        }
    }
}

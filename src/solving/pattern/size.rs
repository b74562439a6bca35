//! Counting the reachable positions without visiting them, so that a memory error can come at once.
//!
//! Each square takes some minimum number of moves to reach. Every arrow leads to a later square, so
//! if the pieces move one at a time, the one for the latest square first, none is ever blocked. A
//! position is therefore first reached after exactly the sum of its pieces' minimum moves, and
//! counting positions reduces to counting sets of squares by that sum.

use crate::error::{Error, Result, counted};
use crate::rules::{Rulebook, Rules, START};
use crate::solving::Solver;
use crate::solving::table::{Gains, Graph};
use crate::work::Work;

/// Counts of what is reachable within some number of moves. They can exceed 2^64, so they are
/// floats.
#[derive(Clone, Copy, Default)]
struct Census {
    positions: f64,
    /// The number of pieces that might move, summed over the positions. All pieces on start count
    /// as one.
    movers: f64,
}

/// For each square, the fewest moves that take a lone piece there, or `None` if none do.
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

/// The census within each number of moves from 0 to `turns`.
fn censuses(rules: &Rulebook, turns: usize) -> Vec<Census> {
    let fewest = fewest_moves(rules);
    let finish = rules.board.finish() as usize;
    let to_finish = fewest[finish].expect("every path ends on finish");

    // `sets[size][sum]` counts the sets of `size` squares between start and finish whose fewest
    // moves add up to `sum`.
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
    /// The number of positions that games of `turns` turns can reach.
    pub fn position_count(&self, turns: usize) -> f64 {
        censuses(&self.rules, turns)[turns].positions
    }

    /// Fails if the graph of `turns` turns, with a value for each node and turn, may exceed the
    /// memory limit. The error says how many turns would fit.
    pub(super) fn check_positions_fit(&self, turns: usize) -> Result<()> {
        let Some(fitting_turns) = self.max_turns_that_fit(turns) else {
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

    /// Runs `build`, which needs the graph of `turns` turns, unless that graph is certain not to
    /// fit. A memory error says how many turns would fit, unless the graph is certain to.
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

    /// The most turns whose graph and values are certain to fit, or `None` if all `turns` fit.
    fn max_turns_that_fit(&self, turns: usize) -> Option<usize> {
        let longest = self.rules.longest(self.rules.start(), turns);
        let mut values = 0.0;
        // A graph holds the positions before its last move.
        let by_turn = &censuses(&self.rules, longest)[..longest];
        by_turn.iter().position(|census| {
            values += census.positions;
            let graph_bytes =
                Graph::most_bytes(census.positions, census.movers, self.rules.faces());
            // Add two more turns' values: one for the end of the game, and one as working space.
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
    fn the_census_matches_the_graph_and_bounds_its_bytes() {
        let mut random = Random(19);
        for _ in 0..300 {
            let rules = random.rules();
            let turns = 1 + random.below(12);
            let counted = censuses(&rules, turns - 1);
            let last = counted[turns - 1];
            let bytes = Graph::most_bytes(last.positions, last.movers, rules.faces());
            let budget = Budget::new(bytes as usize);
            let work = Work::for_tests().within(&budget);
            let graph = Graph::explore(&*rules, rules.start(), turns, &work).unwrap();
            for (census, nodes) in counted.iter().zip(&graph.within) {
                assert_eq!(census.positions as usize, nodes - ROOT as usize);
            }
        }
    }
}

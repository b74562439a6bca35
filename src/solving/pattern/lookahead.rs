//! Tighter lower bounds, from a player who sees a few rolls ahead.
//!
//! Such a player does no better than one who knows every roll. So what that player gains with the
//! worst dice is a lower bound on the best gain of any game. Where foresight is worth much, it is
//! far tighter than the blind player's bound, but each extra roll multiplies its cost by the number
//! of faces.
//!
//! Before a turn, the player knows a *window* of `depth` rolls, `r[1]` to `r[d]`, of which `r[1]`
//! is played next. One more roll is then revealed, and the player moves. A backward pass computes
//!
//! ```text
//! value(turn, node, r[1..=d]) = min over r[d+1] of
//!                               max over the moves of r[1] from node of
//!                               points + value(turn + 1, next node, r[2..=d+1])
//! ```
//!
//! and a node's lower bound is its minimum value over all windows.
//!
//! One turn's values are stored by node and then by window, with windows in lexicographic order.

use super::{Pattern, allowed_rolls};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph};
use crate::work::{Store, Work};

/// The backward pass for a player who sees `depth` rolls beyond the one to play.
pub struct Lookahead<'a> {
    pub graph: &'a Graph,
    pub pattern: &'a Pattern,
    /// At least 1.
    pub depth: usize,
}

impl Lookahead<'_> {
    /// An estimate of the pass's running time, in (node, roll, next window) triples visited.
    pub fn effort(&self) -> usize {
        let turn_effort = |turn| {
            let later_values = self.value_count(turn + 1);
            later_values.saturating_mul(self.roll_count(turn))
        };
        let efforts = (0..self.graph.turns()).map(turn_effort);
        efforts.fold(0, usize::saturating_add)
    }

    /// The peak memory of the pass, which holds the values of two turns at once.
    pub fn peak_bytes(&self) -> usize {
        let counts = (0..=self.graph.turns()).map(|turn| self.value_count(turn));
        let max_count = counts.max().unwrap_or(0);
        max_count.saturating_mul(2 * size_of::<i32>())
    }

    /// Runs the pass, and overwrites the lower bound of each turn and node in `gains`. A greater
    /// depth never gives a lower result.
    pub fn raise_lower_bounds(&self, gains: &mut [Store<Gains>], work: &Work) -> Result<()> {
        let turns = self.graph.turns();
        let mut values = Store::filled(work.budget, self.value_count(turns), 0)?;
        for turn in (0..turns).rev() {
            values = self.step_back(turn, &values, work)?;
            for (node, node_values) in values.chunks(self.window_count(turn)).enumerate() {
                work.check_at(node)?;
                gains[turn][node].lower_bound = minimum(node_values);
            }
        }
        Ok(())
    }

    /// The values of `turn`, computed from `later`, the values of the next turn.
    fn step_back(&self, turn: usize, later: &[i32], work: &Work) -> Result<Store<i32>> {
        let rolls = allowed_rolls(self.pattern[turn], self.graph.faces());
        let windows = self.window_count(turn);
        let windows_per_roll = windows / rolls.len();
        let last_rolls = self.roll_count(turn + self.depth);

        let mut values = Store::filled(work.budget, self.value_count(turn), 0)?;
        let mut best = Store::filled(work.budget, self.window_count(turn + 1), 0)?;
        for (node, node_values) in values.chunks_mut(windows).enumerate() {
            work.check()?;
            let by_first_roll = node_values.chunks_mut(windows_per_roll);
            for (roll, roll_values) in rolls.clone().zip(by_first_roll) {
                self.maximize_over_moves(node, roll, later, &mut best);
                minimize_over_last_roll(&best, last_rolls, roll_values);
            }
        }
        Ok(values)
    }

    /// Fills `best` with the gain of the best move of `roll` from `node`, for each window of the
    /// next turn.
    fn maximize_over_moves(&self, node: usize, roll: u8, later: &[i32], best: &mut [i32]) {
        best.fill(i32::MIN);
        for edge in self.graph.edges(node, roll) {
            let next_values = &later[edge.next as usize * best.len()..];
            for (best, next_value) in best.iter_mut().zip(next_values) {
                *best = (*best).max(edge.points + next_value);
            }
        }
    }

    /// The number of rolls that `turn` allows. Once every game has ended, they all count as one.
    fn roll_count(&self, turn: usize) -> usize {
        if turn < self.graph.turns() {
            allowed_rolls(self.pattern[turn], self.graph.faces()).len()
        } else {
            1
        }
    }

    /// The number of windows that begin at `turn`.
    fn window_count(&self, turn: usize) -> usize {
        (turn..turn + self.depth)
            .map(|turn| self.roll_count(turn))
            .fold(1, usize::saturating_mul)
    }

    /// The number of values of `turn`: one per node and window.
    fn value_count(&self, turn: usize) -> usize {
        self.graph.within[turn].saturating_mul(self.window_count(turn))
    }
}

/// Sets each of `values` to the minimum of the next `last_rolls` items of `best`. Those belong to
/// windows that differ only in their last roll.
fn minimize_over_last_roll(best: &[i32], last_rolls: usize, values: &mut [i32]) {
    for (value, by_last_roll) in values.iter_mut().zip(best.chunks(last_rolls)) {
        *value = minimum(by_last_roll);
    }
}

fn minimum(values: &[i32]) -> i32 {
    values.iter().copied().fold(i32::MAX, i32::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solving::Solver;
    use crate::solving::pattern::games::{game_count, write_game};
    use crate::solving::random::Random;
    use crate::solving::table::ROOT;

    fn all_games(pattern: &Pattern, faces: usize) -> Vec<Vec<u8>> {
        let mut games = vec![vec![0; pattern.len()]; game_count(pattern, faces)];
        for (number, dice) in games.iter_mut().enumerate() {
            write_game(pattern, faces, number, dice);
        }
        games
    }

    #[test]
    fn lower_bounds_rise_with_the_depth_up_to_the_lowest_score() {
        let mut random = Random(5);
        let work = Work::for_tests();
        for _ in 0..200 {
            let solver = Solver::new(random.rules(), 1 << 30);
            let faces = solver.rules.faces();
            let mut pattern = vec![None; 5];
            pattern[random.below(5)] = Some(random.dice(faces, 1)[0]);
            let score = |dice: &Vec<u8>| solver.best_score(dice, &work).unwrap();
            let lowest = all_games(&pattern, faces).iter().map(score).min();

            let graph = &*solver.graph(5, &work).unwrap();
            let mut gains = graph.values(5, |_, _| Gains::default(), &work).unwrap();
            let mut lower_bounds = Vec::new();
            for depth in 1..=4 {
                let lookahead = Lookahead {
                    graph,
                    pattern: &pattern,
                    depth,
                };
                lookahead.raise_lower_bounds(&mut gains, &work).unwrap();
                lower_bounds.push(gains[0][ROOT as usize].lower_bound);
            }
            assert!(lower_bounds.is_sorted());
            assert_eq!(lower_bounds.pop(), lowest);
        }
    }
}

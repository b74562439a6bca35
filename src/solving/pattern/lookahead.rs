//! Higher floors, from a player who sees a few rolls ahead.
//!
//! Such a player does no better than one who knows every roll, so what the worst dice leave is
//! still a floor. On boards where foresight is worth much it is a far closer one than the blind
//! player's, but each further roll multiplies its cost by the die's faces.

use super::{Pattern, allowed};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph};
use crate::work::{Store, Work};

/// A player who sees `depth` rolls beyond the one to play. `depth` is at least 1.
pub struct Lookahead<'a> {
    pub graph: &'a Graph,
    pub pattern: &'a Pattern,
    pub depth: usize,
}

impl Lookahead<'_> {
    /// How many rolls a turn allows. Those after every game has ended are all alike.
    fn choices(&self, turn: usize) -> usize {
        if turn < self.graph.turns() {
            allowed(self.pattern[turn], self.graph.faces()).len()
        } else {
            1
        }
    }

    /// How many *views* there are: ways for `depth` rolls to fall, from this turn's on. They are
    /// numbered with the earliest roll as the highest digit.
    fn views(&self, turn: usize) -> usize {
        (turn..turn + self.depth)
            .map(|turn| self.choices(turn))
            .fold(1, usize::saturating_mul)
    }

    /// How many values the pass has for a turn: one for each node and view.
    fn values(&self, turn: usize) -> usize {
        self.graph.within[turn].saturating_mul(self.views(turn))
    }

    /// How many times the pass looks at the moves of a node with a roll.
    pub fn effort(&self) -> usize {
        (0..self.graph.turns())
            .map(|turn| self.values(turn + 1).saturating_mul(self.choices(turn)))
            .fold(0, usize::saturating_add)
    }

    /// The most that the pass holds at once: the values of two turns.
    pub fn bytes(&self) -> usize {
        let widest = (0..=self.graph.turns()).map(|turn| self.values(turn)).max();
        widest.unwrap_or(0).saturating_mul(2 * size_of::<i32>())
    }

    /// One backward pass, which replaces the floor of each turn and node in `gains`. Seeing further
    /// never hurts, so none falls.
    pub fn raise_floors(&self, gains: &mut [Store<Gains>], work: &Work) -> Result<()> {
        let turns = self.graph.turns();
        let mut later = Store::filled(work.budget, self.values(turns), 0)?;
        for turn in (0..turns).rev() {
            let mut now = Store::filled(work.budget, self.values(turn), 0)?;
            let mut best = Store::filled(work.budget, self.views(turn + 1), 0)?;
            for (node, by_view) in now.chunks_mut(self.views(turn)).enumerate() {
                work.check()?;
                let rolls = allowed(self.pattern[turn], self.graph.faces());
                let views_per_roll = by_view.len() / rolls.len();
                for (roll, by_view) in rolls.zip(by_view.chunks_mut(views_per_roll)) {
                    self.choose_moves(node, roll, &later, &mut best);
                    // The last roll of a later view is not yet seen, so it is the worst.
                    let by_last_roll = best.chunks(self.choices(turn + self.depth));
                    for (value, outcomes) in by_view.iter_mut().zip(by_last_roll) {
                        *value = least(outcomes);
                    }
                }
                gains[turn][node].floor = least(by_view);
            }
            later = now;
        }
        Ok(())
    }

    /// Fills `best` with the gain of the best move, for each view of the rolls after `roll`.
    fn choose_moves(&self, node: usize, roll: u8, later: &[i32], best: &mut [i32]) {
        best.fill(i32::MIN);
        for edge in self.graph.edges(node, roll) {
            let by_view = &later[edge.next as usize * best.len()..];
            for (best, gain) in best.iter_mut().zip(by_view) {
                *best = (*best).max(edge.points + gain);
            }
        }
    }
}

fn least(gains: &[i32]) -> i32 {
    gains.iter().copied().fold(i32::MAX, i32::min)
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
    fn floors_rise_with_the_depth_up_to_the_lowest_score() {
        let mut random = Random(5);
        let work = Work::unwatched();
        for _ in 0..200 {
            let solver = Solver::new(random.rules(), 1 << 30);
            let faces = solver.rules.faces();
            let mut pattern = vec![None; 5];
            pattern[random.below(5)] = Some(random.dice(faces, 1)[0]);
            let score = |dice: &Vec<u8>| solver.best_score(dice, &work).unwrap();
            let lowest = all_games(&pattern, faces).iter().map(score).min();

            let graph = &*solver.graph(5, &work).unwrap();
            let mut gains = graph.values(5, |_, _| Gains::default(), &work).unwrap();
            let mut floors = Vec::new();
            for depth in 1..=4 {
                let lookahead = Lookahead {
                    graph,
                    pattern: &pattern,
                    depth,
                };
                lookahead.raise_floors(&mut gains, &work).unwrap();
                floors.push(gains[0][ROOT as usize].floor);
            }
            assert!(floors.is_sorted());
            assert_eq!(floors.pop(), lowest);
        }
    }
}

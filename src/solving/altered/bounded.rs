//! Branch and bound on one game, fast enough to try 100,000 sets of rules on it.
//!
//! The search is depth first. Its upper bound is a Lagrangian relaxation, as in `search/prices.rs`.
//! The constraint that each roll is used at most once is replaced by a multiplier, the roll's
//! *toll*. Each piece then plays alone, and takes whichever rolls maximize its *profit*: its points
//! minus the tolls. No line gains more than the sum of all tolls and all pieces' profits. That
//! holds for any non-negative tolls, and under any blocking and any habit.

use super::moves::{AlteredPosition, place_of};
use super::{Altered, ClassicDice, MAX_PLACES};
use crate::rules::{CLASSIC_TURNS, Rules};

/// The toll of every roll: a little more than a typical move scores. It affects only speed.
const TOLL: i32 = 27;

/// The best score, if it is in `low..high`. Returns `low` if the best score is lower, and otherwise
/// some score of at least `high`.
pub fn best_score_between(rules: &Altered, dice: &ClassicDice, low: i32, high: i32) -> i32 {
    let mut search = BranchAndBound {
        rules,
        dice: &dice.0,
        bound: &TollBound::new(rules, &dice.0),
        best: low,
        stop_at: high,
    };
    search.visit(AlteredPosition::START, 0, 0);
    search.best
}

/// An upper bound on the gain from any position. Both tables are indexed by turn, from 0, and have
/// a last row of zeros for the end of the game.
pub struct TollBound {
    /// The sum of the tolls of the remaining rolls.
    tolls_left: [i32; CLASSIC_TURNS + 1],
    /// The maximum profit of a lone piece on each place.
    profits: [[i32; MAX_PLACES]; CLASSIC_TURNS + 1],
}

impl TollBound {
    pub fn new(rules: &Altered, dice: &[u8; CLASSIC_TURNS]) -> Self {
        let mut tolls_left = [0; CLASSIC_TURNS + 1];
        let mut profits = [[0; MAX_PLACES]; CLASSIC_TURNS + 1];
        for (turn, &roll) in dice.iter().enumerate().rev() {
            // A toll on a roll that scores nothing would only loosen the bound.
            let toll = if rules.is_scored(turn) { TOLL } else { 0 };
            tolls_left[turn] = toll + tolls_left[turn + 1];
            let targets = &rules.landings_of(roll).targets[..=rules.finish as usize];
            for (place, &target) in targets.iter().enumerate() {
                let points = rules.points_of(turn, target);
                let if_it_moves = points - toll + profits[turn + 1][target as usize];
                let if_it_stays = profits[turn + 1][place];
                profits[turn][place] = if_it_moves.max(if_it_stays);
            }
        }
        Self {
            tolls_left,
            profits,
        }
    }

    /// An upper bound on what pieces on `locations` can gain from `turn` on.
    pub fn max_gain(&self, turn: usize, locations: &[u8]) -> i32 {
        let mut gain = self.tolls_left[turn];
        for &location in locations {
            gain += self.profits[turn][place_of(location) as usize];
        }
        gain
    }
}

struct BranchAndBound<'a> {
    rules: &'a Altered,
    dice: &'a [u8; CLASSIC_TURNS],
    bound: &'a TollBound,
    /// The score to beat.
    best: i32,
    /// Once `best` reaches this, the search goes no deeper.
    stop_at: i32,
}

impl BranchAndBound<'_> {
    fn visit(&mut self, position: AlteredPosition, turn: usize, score: i32) {
        let Some(&roll) = self.dice.get(turn) else {
            self.best = self.best.max(score);
            return;
        };
        let rules = self.rules;
        let mut has_moved = false;
        for step in rules.steps(position, roll) {
            has_moved = true;
            let next_score = score + step.points;
            let max_gain = self.bound.max_gain(turn + 1, rules.locations(&step.next));
            if next_score + max_gain > self.best && self.best < self.stop_at {
                self.visit(step.next, turn + 1, next_score);
            }
        }
        if !has_moved {
            self.best = self.best.max(score + rules.early_end());
        }
    }
}

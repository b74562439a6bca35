//! Branch and bound on one game, quick enough to try 100,000 sets of rules on it.
//!
//! The search is depth first, under a bound like that of `search/prices.rs`: each roll costs a
//! toll, and a piece alone on the board buys the rolls that pay. A line uses each roll at most
//! once, so it gains no more than the tolls plus each piece's profit. That holds for any tolls from
//! 0 up, whatever blocks and whichever habit applies.

use super::moves::{AlteredPosition, place_of};
use super::{Altered, ClassicDice, MAX_PLACES, TURNS};
use crate::rules::Rules;

/// A little more than a move usually scores. It affects only speed.
const TOLL: i32 = 27;

/// The best score, if that lies between `floor` and `enough`. If it is lower, the result is
/// `floor`; if it is higher, the result is some score from `enough` up.
pub fn best_score_between(rules: &Altered, dice: &ClassicDice, floor: i32, enough: i32) -> i32 {
    let mut search = BranchAndBound {
        rules,
        dice: &dice.0,
        bound: &TollBound::new(rules, &dice.0),
        best: floor,
        enough,
    };
    search.visit(AlteredPosition::START, 0, 0);
    search.best
}

/// Both tables go by turn, from 0, and end with a row of zeros for the end of the game.
pub struct TollBound {
    /// The tolls of the rolls that are left.
    tolls_left: [i32; TURNS + 1],
    /// By place, the most that a piece alone on the board can gain beyond the tolls that it pays.
    profits: [[i32; MAX_PLACES]; TURNS + 1],
}

impl TollBound {
    pub fn new(rules: &Altered, dice: &[u8; TURNS]) -> Self {
        let mut tolls_left = [0; TURNS + 1];
        let mut profits = [[0; MAX_PLACES]; TURNS + 1];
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

    /// From `turn` on, pieces on these locations gain no more than this.
    pub fn most_gain(&self, turn: usize, locations: &[u8]) -> i32 {
        let mut gain = self.tolls_left[turn];
        for &location in locations {
            gain += self.profits[turn][place_of(location) as usize];
        }
        gain
    }
}

struct BranchAndBound<'a> {
    rules: &'a Altered,
    dice: &'a [u8; TURNS],
    bound: &'a TollBound,
    /// The score to beat.
    best: i32,
    /// Once `best` reaches this, the search goes no deeper.
    enough: i32,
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
            let hope = next_score + self.bound.most_gain(turn + 1, rules.locations(&step.next));
            if hope > self.best && self.best < self.enough {
                self.visit(step.next, turn + 1, next_score);
            }
        }
        if !has_moved {
            self.best = self.best.max(score + rules.early_end());
        }
    }
}

//! A program's answer to one game, quickly enough to try 100,000 sets of rules on it.
//!
//! The search is depth first, under a bound like that of `search/prices.rs`: each roll costs a
//! toll, and a piece alone on the board buys the rolls that pay. A line uses each roll at most
//! once, so it gains no more than the tolls plus each piece's profit. That holds for any tolls from
//! 0 up, whatever blocks and whichever habit applies.

use std::cmp::Ordering;

use super::{Altered, Dice, Habit, MAX_PLACES, Standing, TURNS, place_of};
use crate::rules::Rules;

/// A little more than a move usually scores. It affects only speed.
const TOLL: i32 = 27;

struct BoundedSearch<'a> {
    rules: &'a Altered,
    dice: &'a Dice,
    /// By turn and place: the most that a lone piece can gain beyond its tolls.
    profits: [[i32; MAX_PLACES]; TURNS + 1],
    /// By turn, the tolls of the rolls that are left.
    tolls_from: [i32; TURNS + 1],
    best: i32,
    enough: i32,
}

impl Altered {
    /// What the program prints. Like nearly all, it begins with a best score of 0.
    pub fn answer(&self, dice: &Dice) -> i32 {
        self.best_between(dice, 0, i32::MAX)
    }

    /// How the program's answer compares with `claim`. That is quicker than finding it.
    pub fn compare(&self, dice: &Dice, claim: i32) -> Ordering {
        self.best_between(dice, claim.max(1) - 1, claim.saturating_add(1))
            .cmp(&claim)
    }

    /// A toll on a roll that scores nothing would only loosen the bound.
    fn toll(&self, turn: usize) -> i32 {
        let is_unscored = turn == TURNS - 1 && self.has(Habit::LastRollUnscored);
        if is_unscored { 0 } else { TOLL }
    }

    /// The best score if it is above `floor`; but any score from `enough` up ends the search.
    fn best_between(&self, dice: &Dice, floor: i32, enough: i32) -> i32 {
        let mut profits = [[0; MAX_PLACES]; TURNS + 1];
        let mut tolls_from = [0; TURNS + 1];
        for (turn, &roll) in dice.iter().enumerate().rev() {
            let toll = self.toll(turn);
            tolls_from[turn] = toll + tolls_from[turn + 1];
            for place in 0..=self.finish as usize {
                let landing = self.landings[roll as usize - 1][place];
                let moved = self.gain(turn, landing) - toll + profits[turn + 1][landing as usize];
                profits[turn][place] = moved.max(profits[turn + 1][place]);
            }
        }
        let mut search = BoundedSearch {
            rules: self,
            dice,
            profits,
            tolls_from,
            best: floor,
            enough,
        };
        search.visit(Standing::default(), 0, 0);
        search.best
    }
}

impl BoundedSearch<'_> {
    fn visit(&mut self, standing: Standing, turn: usize, score: i32) {
        let Some(&roll) = self.dice.get(turn) else {
            self.best = self.best.max(score);
            return;
        };
        let rules = self.rules;
        let tolls = self.tolls_from[turn + 1];
        let mut has_moved = false;
        for step in rules.steps(standing, roll) {
            has_moved = true;
            let profits = step.next.places[..rules.pieces]
                .iter()
                .map(|&place| self.profits[turn + 1][place_of(place) as usize]);
            let hope = score + step.points + tolls + profits.sum::<i32>();
            if hope > self.best && self.best < self.enough {
                self.visit(step.next, turn + 1, score + step.points);
            }
        }
        if !has_moved {
            self.best = self.best.max(score + rules.early_end());
        }
    }
}

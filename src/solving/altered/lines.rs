//! Finding any line whose score is in a range, whether or not it is the best.

use std::ops::RangeInclusive;

use super::bounded::TollBound;
use super::moves::AlteredPosition;
use super::{Altered, ClassicDice};
use crate::rules::{CLASSIC_TURNS, Rules, START, letter};

/// The character in an order for a roll that moves no piece.
pub const SKIP: char = '-';

impl Altered {
    /// The order of some line whose final score is in `scores`, if there is one. The line must
    /// reach the end of `dice`, and may skip at most `skips` rolls.
    pub fn line_scoring(
        &self,
        dice: &ClassicDice,
        scores: RangeInclusive<i64>,
        skips: usize,
    ) -> Option<String> {
        let mut search = LineSearch {
            rules: self,
            dice: &dice.0,
            bound: TollBound::new(self, &dice.0),
            scores,
            locations: vec![START; self.pieces],
            order: String::new(),
        };
        let is_found = search.complete(AlteredPosition::START, 0, skips);
        is_found.then_some(search.order)
    }
}

struct LineSearch<'a> {
    rules: &'a Altered,
    dice: &'a [u8; CLASSIC_TURNS],
    /// Also valid for lines with skips, as the relaxation lets a roll go unused.
    bound: TollBound,
    scores: RangeInclusive<i64>,
    /// The location of each piece after `order`.
    locations: Vec<u8>,
    order: String,
}

impl LineSearch<'_> {
    /// Tries to extend `order` to a line with a score in `scores`. On failure, returns `false` and
    /// leaves `order` unchanged.
    fn complete(&mut self, position: AlteredPosition, score: i32, skips: usize) -> bool {
        let turn = self.order.len();
        let Some(&roll) = self.dice.get(turn) else {
            return self.scores.contains(&score.into());
        };
        let upper_bound = score + self.bound.max_gain(turn, &self.locations);
        if i64::from(upper_bound) < *self.scores.start() {
            return false;
        }
        let rules = self.rules;
        for step in rules.steps(position, roll) {
            let piece = self.locations.iter().position(|&at| at == step.source);
            let piece = piece.expect("a step begins where a piece stands");
            self.locations[piece] = step.target;
            self.order.push(letter(piece as u8));
            if self.complete(step.next, score + step.points, skips) {
                return true;
            }
            self.order.pop();
            self.locations[piece] = step.source;
        }
        if skips > 0 {
            self.order.push(SKIP);
            if self.complete(position, score, skips - 1) {
                return true;
            }
            self.order.pop();
        }
        false
    }
}

//! The plain search, for any rules: roll by roll, keep the best score that reaches each position.

use std::mem::{replace, swap};

use super::line::{Course, LineOut, Trail, Way};
use super::puzzle::{NO_SCORE, Puzzle};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::layer::Layer;
use crate::work::Work;

impl<R: Rules> Puzzle<'_, R> {
    /// The best gain, by visiting every position.
    pub fn exhaust(&self, line: LineOut, work: &Work) -> Result<i32> {
        let (mut layer, mut next, mut trail) = (Layer::new(work), Layer::new(work), Trail::new());
        layer.keep_best(self.from, 0, work)?;
        let mut best = self.outcome(0, (self.from, 0)).unwrap_or(NO_SCORE);
        for (turn, &roll) in self.dice.iter().enumerate() {
            let is_last = turn + 1 == self.dice.len();
            next.clear(if is_last { 0 } else { 2 * layer.entries.len() })?;
            for (index, &(position, score)) in layer.entries.iter().enumerate() {
                work.check_at(index)?;
                let mut has_moved = false;
                for step in self.rules.steps(position, roll) {
                    has_moved = true;
                    if is_last {
                        best = best.max(score as i32 + step.points);
                    } else {
                        next.keep_best(step.next, score + i64::from(step.points), work)?;
                    }
                }
                if !has_moved {
                    best = best.max(score as i32 + self.rules.early_end());
                }
            }
            swap(&mut layer, &mut next);
            if line.is_some() {
                trail.push(replace(&mut next, Layer::new(work)));
            }
        }
        line.map_or(Ok(()), |line| {
            self.first_line((self.from, 0), trail, best, line, work)
        })?;
        Ok(best)
    }
}

/// A way's value is its score.
impl<R: Rules> Course for Puzzle<'_, R> {
    type Position = R::Position;

    fn outcome(&self, turn: usize, (position, score): Way<R::Position>) -> Option<i32> {
        let Some(&roll) = self.dice.get(turn) else {
            return Some(score as i32);
        };
        self.rules
            .steps(position, roll)
            .next()
            .is_none()
            .then(|| score as i32 + self.rules.early_end())
    }

    fn moves(
        &self,
        turn: usize,
        (position, score): Way<R::Position>,
        _: i32,
    ) -> impl Fn(u8) -> Option<(u8, Way<R::Position>)> {
        move |source| {
            let step = self.rules.step(position, source, self.dice[turn])?;
            Some((step.target, (step.next, score + i64::from(step.points))))
        }
    }
}

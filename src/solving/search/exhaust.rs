//! The plain search, for any rules: roll by roll, keep the best score that reaches each position.

use std::hash::Hash;

use super::line::{Guide, LineOut};
use super::puzzle::{NO_SCORE, Puzzle};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::layer::Layer;
use crate::work::Work;

impl<R: Rules> Puzzle<'_, R> {
    /// The best gain, by visiting every position.
    pub fn exhaust(&self, line: LineOut, work: &Work) -> Result<i32> {
        let mut best = if self.dice.is_empty() { 0 } else { NO_SCORE };
        let (mut layer, mut next) = (Layer::new(work), Layer::new(work));
        layer.keep_best(self.from, 0, work)?;
        for (turn, &roll) in self.dice.iter().enumerate() {
            let is_last = turn + 1 == self.dice.len();
            next.clear(if is_last { 0 } else { 2 * layer.entries.len() })?;
            for (index, &(position, score)) in layer.entries.iter().enumerate() {
                work.check_at(index)?;
                let mut has_moved = false;
                for step in self.rules.steps(position, roll) {
                    has_moved = true;
                    if is_last {
                        best = best.max(score + step.points);
                    } else {
                        next.keep_best(step.next, score + step.points, work)?;
                    }
                }
                if !has_moved {
                    best = best.max(score + self.rules.early_end());
                }
            }
            work.check()?;
            std::mem::swap(&mut layer, &mut next);
        }
        if let Some((squares, line)) = line {
            let gains = self.dice.iter().map(|_| Layer::new(work)).collect();
            self.first_line(DeadEnds { gains, work }, squares, best, line)?;
        }
        Ok(best)
    }
}

/// By turn, the gains of the positions that the descent has left. With no bound to cut it short, they are exact.
struct DeadEnds<'a, P> {
    gains: Vec<Layer<P, i32>>,
    work: &'a Work<'a>,
}

impl<P: Copy + Eq + Hash> Guide<P> for DeadEnds<'_, P> {
    fn rules_out(&mut self, turn: usize, position: P, needed: i32) -> Option<i32> {
        self.gains[turn].get(position).filter(|&gain| gain < needed)
    }

    fn learn(&mut self, turn: usize, position: P, gain: i32) -> Result<()> {
        self.work.check_at(self.gains[turn].index(position, gain, self.work)?)
    }
}

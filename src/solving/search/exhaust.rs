//! The exhaustive search, for any rules: roll by roll, keep the best score at each position.

use std::mem::{replace, swap};

use super::line::{Extension, LineOut, PartialLine, SearchSpace, Trail};
use super::subgame::{INFINITY, Subgame};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::layer::Layer;
use crate::work::Work;

/// The estimated ratio of a layer's size to that of the one before. It only sizes the map.
const EXPECTED_GROWTH: usize = 2;

impl<R: Rules> Subgame<'_, R> {
    /// Returns the best gain by visiting every position, and writes the first best line to `line`,
    /// if given.
    pub fn exhaust(&self, line: Option<LineOut>, work: &Work) -> Result<i32> {
        let mut best = self.final_gain(0, self.start()).unwrap_or(-INFINITY);
        let mut trail = Trail::new();
        let mut layer = Layer::new(work);
        let mut next = Layer::new(work);
        layer.keep_best(self.from, 0, work)?;
        for (turn, &roll) in self.dice.iter().enumerate() {
            // The last layer would be the largest, and only its best score matters.
            let is_last = turn + 1 == self.dice.len();
            if !is_last {
                next.clear(EXPECTED_GROWTH * layer.entries.len())?;
            }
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
            if line.is_some() {
                trail.push(replace(&mut layer, Layer::new(work)));
            }
            swap(&mut layer, &mut next);
        }
        if let Some(line) = line {
            self.first_line(trail, best, line, work)?;
        }
        Ok(best)
    }
}

/// The value of a partial line is its score.
impl<R: Rules> SearchSpace for Subgame<'_, R> {
    type Position = R::Position;

    fn start(&self) -> PartialLine<R::Position> {
        PartialLine {
            position: self.from,
            value: 0,
        }
    }

    fn final_gain(&self, turn: usize, partial: PartialLine<R::Position>) -> Option<i32> {
        let score = partial.value as i32;
        let Some(&roll) = self.dice.get(turn) else {
            return Some(score);
        };
        let can_move = self.rules.steps(partial.position, roll).next().is_some();
        if can_move {
            return None;
        }
        Some(score + self.rules.early_end())
    }

    fn extender(
        &self,
        turn: usize,
        partial: PartialLine<R::Position>,
        _best: i32,
    ) -> impl Fn(u8) -> Option<Extension<R::Position>> {
        move |source| {
            let step = self.rules.step(partial.position, source, self.dice[turn])?;
            Some(Extension {
                target: step.target,
                partial: PartialLine {
                    position: step.next,
                    value: partial.value + i64::from(step.points),
                },
            })
        }
    }
}

//! The score distribution of an online player, computed turn by turn.

use std::ops::RangeInclusive;

use super::flows::{Accumulator, Flow};
use super::{Die, Online};
use crate::error::Result;
use crate::rules::Rulebook;
use crate::solving::{Pattern, Solver};
use crate::work::{Store, Work};

impl Solver {
    /// Each possible final score with its probability, in arbitrary order. Open rolls are thrown
    /// with `die`.
    pub(in crate::solving) fn online_odds(
        &self,
        pattern: &Pattern,
        die: &Die,
        player: Online,
        work: &Work,
    ) -> Result<Store<(i32, f64)>> {
        self.accumulate::<ScoreAccumulator>(pattern, die, player, work)
    }
}

/// Accumulates the joint distribution of position and score.
struct ScoreAccumulator {
    /// Scores and their probabilities, grouped by position.
    odds: Store<(i32, f64)>,
    /// The index in `odds` at which each position's group begins, followed by the length of `odds`.
    starts: Store<usize>,
}

impl ScoreAccumulator {
    fn odds_on(&self, position: usize) -> &[(i32, f64)] {
        &self.odds[self.starts[position]..self.starts[position + 1]]
    }
}

impl Accumulator<'_> for ScoreAccumulator {
    type Answer = Store<(i32, f64)>;

    fn start(_: &Rulebook, _: usize, work: &Work) -> Result<Self> {
        let odds = Store::filled(work.budget, 1, (0, 1.0))?;
        let mut starts = Store::filled(work.budget, 1, 0)?;
        starts.push(odds.len())?;
        Ok(Self { odds, starts })
    }

    fn advance(&mut self, flows: &mut [Flow], positions: usize, work: &Work) -> Result<()> {
        let scores = span(self.odds.iter().map(|&(score, _)| score));
        let points = span(flows.iter().map(|flow| flow.points));
        let lowest = scores.start() + points.start();
        let highest = scores.end() + points.end();
        let slot = |score: i32| (score - lowest) as usize;
        // Scratch space for one position's probability of each score. Reset to zero after each.
        let mut sums = Store::filled(work.budget, slot(highest) + 1, 0.0)?;
        let mut odds = Store::new(work.budget);
        let mut starts = Store::filled(work.budget, positions + 1, 0)?;

        flows.sort_unstable_by_key(|flow| flow.to);
        for (to, inflows) in flows.chunk_by(|one, other| one.to == other.to).enumerate() {
            work.check()?;
            for flow in inflows {
                for &(earlier_score, earlier_chance) in self.odds_on(flow.from as usize) {
                    let score = earlier_score + flow.points;
                    let chance = earlier_chance * flow.chance;
                    let sum = &mut sums[slot(score)];
                    // A score is listed when it is first reached, and gets its sum below.
                    if *sum == 0.0 && chance > 0.0 {
                        odds.push((score, 0.0))?;
                    }
                    *sum += chance;
                }
            }
            for (score, chance) in &mut odds[starts[to]..] {
                *chance = std::mem::take(&mut sums[slot(*score)]);
            }
            starts[to + 1] = odds.len();
        }
        *self = Self { odds, starts };
        Ok(())
    }

    fn finish(self, _: &Work) -> Result<Self::Answer> {
        Ok(self.odds)
    }
}

/// The smallest range that contains zero and all of `numbers`.
fn span(numbers: impl Iterator<Item = i32>) -> RangeInclusive<i32> {
    let mut lowest = 0;
    let mut highest = 0;
    for number in numbers {
        lowest = lowest.min(number);
        highest = highest.max(number);
    }
    lowest..=highest
}

//! The exact odds of a player who follows a strategy, carried forward turn by turn.

use std::ops::RangeInclusive;

use super::Die;
use super::players::Strategy;
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::Pattern;
use crate::solving::layer::Layer;
use crate::work::{Store, Work};

/// All games after some turns.
struct Spread<P> {
    groups: Store<Group<P>>,
    /// Each group's scores, with their probabilities.
    odds: Store<(i32, f64)>,
}

/// The games that stand on one position.
#[derive(Clone, Copy)]
struct Group<P> {
    position: P,
    /// Where their odds begin and end in the spread's `odds`.
    start: usize,
    end: usize,
}

/// The games of one group that get one roll, on their way to the next position.
#[derive(Clone, Copy)]
struct Flow {
    /// The number of the next position.
    to: usize,
    /// Where the group's odds begin and end.
    start: usize,
    end: usize,
    points: i32,
    chance: f64,
}

impl<R: Rules, G: Fn(usize, R::Position) -> f64> Strategy<'_, R, G> {
    /// Each final score with its probability, in no order. `die` makes the open rolls.
    pub fn odds(&self, pattern: &Pattern, die: &Die, work: &Work) -> Result<Store<(i32, f64)>> {
        let all_games = Group {
            position: self.from,
            start: 0,
            end: 1,
        };
        let mut spread = Spread {
            groups: Store::filled(work.budget, 1, all_games)?,
            odds: Store::filled(work.budget, 1, (0, 1.0))?,
        };
        for (turn, &fixed_roll) in pattern.iter().enumerate() {
            let chances = match fixed_roll {
                Some(roll) => vec![(roll, 1.0)],
                None => die.chances().collect(),
            };
            let is_last = turn + 1 == pattern.len();
            let mut positions = Layer::new(work);
            let mut flows = Store::new(work.budget);
            for (index, group) in spread.groups.iter().enumerate() {
                work.check_at(index)?;
                for &(roll, chance) in &chances {
                    let step = self.choice(turn, group.position, roll);
                    let next = if is_last {
                        // At the end only the score matters, so all games flow to one position.
                        self.from
                    } else {
                        // Without a move these games are over, and stay where they are.
                        step.map_or(group.position, |step| step.next)
                    };
                    flows.push(Flow {
                        to: positions.index(next, (), work)?,
                        start: group.start,
                        end: group.end,
                        points: step.map_or(0, |step| step.points),
                        chance,
                    })?;
                }
            }
            spread.advance(&mut flows, &positions, work)?;
        }
        Ok(spread.odds)
    }
}

impl<P: Copy> Spread<P> {
    /// Adds up the flows into each of the next `positions`.
    fn advance(&mut self, flows: &mut [Flow], positions: &Layer<P, ()>, work: &Work) -> Result<()> {
        let scores = span(self.odds.iter().map(|&(score, _)| score));
        let points = span(flows.iter().map(|flow| flow.points));
        let lowest = scores.start() + points.start();
        let highest = scores.end() + points.end();
        let slot = |score: i32| (score - lowest) as usize;
        // The chance of each score, for one position at a time. All are zero between positions.
        let mut sums = Store::filled(work.budget, slot(highest) + 1, 0.0)?;
        let mut odds = Store::new(work.budget);

        self.groups.truncate(0);
        flows.sort_unstable_by_key(|flow| flow.to);
        for inflows in flows.chunk_by(|one, other| one.to == other.to) {
            work.check()?;
            let start = odds.len();
            for flow in inflows {
                for &(earlier_score, earlier_chance) in &self.odds[flow.start..flow.end] {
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
            for (score, chance) in &mut odds[start..] {
                *chance = std::mem::take(&mut sums[slot(*score)]);
            }
            self.groups.push(Group {
                position: positions.entries[inflows[0].to].0,
                start,
                end: odds.len(),
            })?;
        }
        self.odds = odds;
        Ok(())
    }
}

/// From the lowest to the highest, zero included.
fn span(numbers: impl Iterator<Item = i32>) -> RangeInclusive<i32> {
    let mut lowest = 0;
    let mut highest = 0;
    for number in numbers {
        lowest = lowest.min(number);
        highest = highest.max(number);
    }
    lowest..=highest
}

//! Exact odds over all games.

use super::players::Strategy;
use super::{Die, Player};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::layer::Layer;
use crate::solving::{Solver, Table, shortage_for_all};
use crate::work::{Store, Work};

/// A question and its answer.
struct Distribution {
    turns: usize,
    die: Die,
    player: Player,
    chances: Store<(i32, f64)>,
}

impl Solver {
    /// Each final score that the player can get, from the lowest, with its probability.
    pub fn distribution(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Vec<(i32, f64)>> {
        let is_asked =
            |known: &Distribution| (known.turns, &known.die, known.player) == (turns, die, player);
        if let Some(known) = self.cache.find(is_asked) {
            return Ok(known.chances.to_vec());
        }
        let longest = self.rules.longest(self.rules.start(), turns);
        let weights = match player {
            Player::Best => self.table(turns, work)?.odds(die, work),
            Player::Blind => self
                .blind(turns, die, work)?
                .strategy(turns)
                .odds(longest, die, work),
            Player::Greedy => self.greedy().odds(longest, die, work),
        };
        let mut chances = weights.map_err(|error| error.during(shortage_for_all(turns)))?;
        chances.sort_unstable_by_key(|&(score, _)| score);
        let total: f64 = chances.iter().map(|(_, weight)| weight).sum();
        chances.iter_mut().for_each(|(_, weight)| *weight /= total);
        Ok(self
            .cache
            .keep(Distribution {
                turns,
                die: die.clone(),
                player,
                chances,
            })
            .chances
            .to_vec())
    }

    /// The mean final score of the best player who knows all the rolls, or only sees each on its
    /// turn.
    pub fn expected_score(
        &self,
        turns: usize,
        foresight: bool,
        die: &Die,
        work: &Work,
    ) -> Result<f64> {
        if !foresight {
            return self.blind_mean(turns, die, work);
        }
        let chances = self.distribution(turns, die, Player::Best, work)?;
        Ok(chances
            .iter()
            .map(|&(score, chance)| f64::from(score) * chance)
            .sum())
    }
}

impl Table {
    /// Each best score that can occur, with its weight.
    fn odds(&self, die: &Die, work: &Work) -> Result<Store<(i32, f64)>> {
        let (cells, turns) = (&self.cells, self.turns());
        let lowest = *cells.range.start();
        let mut weights =
            Store::filled(work.budget, (cells.range.end() - lowest) as usize + 1, 0.0)?;
        let endings = die.sequences(turns - turns / 2);
        let mut scores = vec![0; endings.len()];
        for (row, opening) in die.sequences(turns / 2).into_iter().enumerate() {
            work.check()?;
            cells.read(row * endings.len(), &mut scores);
            for (score, ending) in scores.iter().zip(&endings) {
                weights[(score - lowest) as usize] += opening * ending;
            }
        }
        let mut odds = Store::new(work.budget);
        (lowest..)
            .zip(weights.iter().copied())
            .filter(|&(_, weight)| weight > 0.0)
            .try_for_each(|pair| odds.push(pair))?;
        Ok(odds)
    }
}

/// The games that stand on one position, taken on to another by one roll.
#[derive(Clone, Copy)]
struct Flow {
    /// The number of the next position.
    to: usize,
    /// Where the scores of those games begin and end.
    run: [usize; 2],
    points: i32,
    chance: f64,
}

impl<R: Rules, G: Fn(usize, R::Position) -> f64> Strategy<'_, R, G> {
    /// Each final score with its probability. Turn by turn, each position has a run of such pairs.
    fn odds(&self, turns: usize, die: &Die, work: &Work) -> Result<Store<(i32, f64)>> {
        let mut positions = Store::filled(work.budget, 1, (self.from, [0, 1]))?;
        let mut odds = Store::filled(work.budget, 1, (0, 1.0))?;
        for turn in 0..turns {
            let (mut numbers, mut flows) = (Layer::new(work), Store::new(work.budget));
            for (pass, &(position, run)) in positions.iter().enumerate() {
                work.check_at(pass)?;
                for (roll, chance) in die.chances() {
                    let (next, points) = self
                        .choice(turn, position, roll)
                        .map_or((position, 0), |step| (step.next, step.points));
                    // At the end only the score matters, so all games flow together.
                    let to = numbers.index(
                        if turn + 1 == turns { self.from } else { next },
                        (),
                        work,
                    )?;
                    flows.push(Flow {
                        to,
                        run,
                        points,
                        chance,
                    })?;
                }
            }
            flows.sort_unstable_by_key(|flow| flow.to);
            let [scores, points] = [
                span(odds.iter().map(|&(score, _)| score)),
                span(flows.iter().map(|flow| flow.points)),
            ];
            let slot = |score: i32| (score - scores.0 - points.0) as usize;
            let (mut sums, mut later) = (
                Store::filled(work.budget, slot(scores.1 + points.1) + 1, 0.0)?,
                Store::new(work.budget),
            );
            positions.truncate(0);
            for (inflows, &(position, ())) in flows
                .chunk_by(|a, b| a.to == b.to)
                .zip(numbers.entries.iter())
            {
                work.check()?;
                let start = later.len();
                for &Flow {
                    run,
                    points,
                    chance,
                    ..
                } in inflows
                {
                    for &(score, reached) in &odds[run[0]..run[1]] {
                        let sum = &mut sums[slot(score + points)];
                        if *sum == 0.0 && reached * chance > 0.0 {
                            later.push((score + points, 0.0))?;
                        }
                        *sum += reached * chance;
                    }
                }
                later[start..].iter_mut().for_each(|(score, reached)| {
                    *reached = std::mem::take(&mut sums[slot(*score)])
                });
                positions.push((position, [start, later.len()]))?;
            }
            odds = later;
        }
        Ok(odds)
    }
}

/// The lowest and the highest, zero included.
fn span(numbers: impl Iterator<Item = i32>) -> (i32, i32) {
    numbers.fold((0, 0), |(lowest, highest), number| {
        (lowest.min(number), highest.max(number))
    })
}

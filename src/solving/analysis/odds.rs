//! Exact odds over all games.

use super::{Die, Player};
use crate::error::Result;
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
        if let Some(known) = self.kept.find(is_asked) {
            return Ok(known.chances.to_vec());
        }
        let open_rolls = vec![None; self.rules.longest(self.rules.start(), turns)];
        let weights = match player {
            Player::Best => self.table(turns, work)?.odds(die, work),
            Player::Blind => {
                self.blind(turns, die, work)?
                    .strategy(turns)
                    .odds(&open_rolls, die, work)
            }
            Player::Greedy => self.greedy().odds(&open_rolls, die, work),
        };
        let mut chances = weights.map_err(|error| error.during(shortage_for_all(turns)))?;
        chances.sort_unstable_by_key(|&(score, _)| score);
        let total: f64 = chances.iter().map(|(_, weight)| weight).sum();
        chances.iter_mut().for_each(|(_, weight)| *weight /= total);
        Ok(self
            .kept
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

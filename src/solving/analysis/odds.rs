//! Exact odds over all games.

use super::{Die, Player};
use crate::error::Result;
use crate::solving::{Solver, shortage_for_all};
use crate::work::{Store, Work};

/// One player's odds, as the cache keeps them.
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
        let is_wanted = |known: &Distribution| {
            known.turns == turns && known.die == *die && known.player == player
        };
        if let Some(known) = self.cache.find(is_wanted) {
            return Ok(known.chances.to_vec());
        }
        let mut chances = self.weights_by_score(turns, die, player, work)?;
        chances.sort_unstable_by_key(|&(score, _)| score);
        let total: f64 = chances.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in chances.iter_mut() {
            *weight /= total;
        }
        let known = self.cache.keep(Distribution {
            turns,
            die: die.clone(),
            player,
            chances,
        });
        Ok(known.chances.to_vec())
    }

    /// Each final score with its weight, in no order. The weights need not add up to 1.
    fn weights_by_score(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Store<(i32, f64)>> {
        let open_rolls = vec![None; self.rules.longest(self.rules.start(), turns)];
        let weights = match player {
            Player::Best => return self.best_odds(turns, die, work),
            Player::Blind => {
                let blind = self.blind(turns, die, work)?;
                blind.strategy(turns).odds(&open_rolls, die, work)
            }
            Player::Greedy => self.greedy().odds(&open_rolls, die, work),
        };
        weights.map_err(|error| error.during(shortage_for_all(turns)))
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

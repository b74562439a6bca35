//! Exact odds over all games.

use super::{Die, Online, Player};
use crate::error::Result;
use crate::solving::Solver;
use crate::work::{Store, Work};

/// One player's score distribution, as stored in the cache.
struct Distribution {
    turns: usize,
    die: Die,
    player: CachedPlayer,
    chances: Store<(i32, f64)>,
}

/// The players whose distributions are cached. Choosers cannot be compared, so theirs are not.
#[derive(Clone, Copy, PartialEq)]
enum CachedPlayer {
    Best,
    Blind,
    Greedy,
}

impl Solver {
    /// Each possible final score of `player`, in ascending order, with its probability.
    pub fn distribution(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Vec<(i32, f64)>> {
        let compute = || self.weights_by_score(turns, die, player, work);
        let player = match player {
            Player::Best => CachedPlayer::Best,
            Player::Online(Online::Blind) => CachedPlayer::Blind,
            Player::Online(Online::Greedy) => CachedPlayer::Greedy,
            Player::Online(Online::Choosing(_)) => return Ok(normalized(compute()?).to_vec()),
        };
        let is_wanted = |known: &Distribution| {
            known.turns == turns && known.die == *die && known.player == player
        };
        if let Some(known) = self.cache.find(is_wanted) {
            return Ok(known.chances.to_vec());
        }
        let known = self.cache.keep(Distribution {
            turns,
            die: die.clone(),
            player,
            chances: normalized(compute()?),
        });
        Ok(known.chances.to_vec())
    }

    /// Each possible final score with its unnormalized weight, in arbitrary order.
    fn weights_by_score(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Store<(i32, f64)>> {
        match player {
            Player::Best => self.best_odds(turns, die, work),
            Player::Online(online) => self.online_odds(&vec![None; turns], die, online, work),
        }
    }

    /// The expected final score of `player`.
    pub fn expected_score(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<f64> {
        let weighted = |points: i32, chance: f64| f64::from(points) * chance;
        match player {
            Player::Best => {
                let chances = self.distribution(turns, die, player, work)?;
                let terms = chances
                    .iter()
                    .map(|&(score, chance)| weighted(score, chance));
                Ok(terms.sum())
            }
            Player::Online(Online::Blind) => self.blind_mean(turns, die, work),
            // Summing over moves is cheaper than tracking every score of every position.
            Player::Online(_) => {
                let moves = self.move_odds(turns, die, player, work)?;
                let terms = moves.iter().map(|one| weighted(one.points, one.chance));
                Ok(terms.fold(0.0, |sum, term| sum + term))
            }
        }
    }
}

/// Sorts `weights` by score, and scales them to add up to 1.
pub fn normalized(mut weights: Store<(i32, f64)>) -> Store<(i32, f64)> {
    weights.sort_unstable_by_key(|&(score, _)| score);
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in weights.iter_mut() {
        *weight /= total;
    }
    weights
}

//! Questions about all the games that fit a pattern: some rolls fixed, and the others open.

mod extremes;
mod floors;
mod lookahead;
mod prefix;
mod ranking;
mod size;

use std::ops::RangeInclusive;

pub use self::ranking::Goal;
use super::{Die, Player, Solver};
use crate::error::{Error, Result};
use crate::work::Work;

/// Each turn's roll, or `None` where it is open.
pub type Pattern = [Option<u8>];

/// The rolls that one turn of a pattern allows.
fn allowed(roll: Option<u8>, faces: usize) -> RangeInclusive<u8> {
    match roll {
        Some(fixed) => fixed..=fixed,
        None => 1..=faces as u8,
    }
}

impl Solver {
    /// Each final score that a blind or greedy player can get, in no order, with its probability.
    pub fn pattern_odds(
        &self,
        pattern: &Pattern,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Vec<(i32, f64)>> {
        let turns = pattern.len();
        let playable = &pattern[..self.rules.longest(self.rules.start(), turns)];
        let odds = match player {
            Player::Blind => {
                self.check_positions_fit(turns)?;
                let blind = self.blind(turns, die, work)?;
                blind.strategy(turns).odds(playable, die, work)
            }
            Player::Greedy => self.greedy().odds(playable, die, work),
            Player::Best => Err(Error::Value(
                "player='best' knows every roll, so its odds come from the games' best scores; use \
                 player='blind' or 'greedy' here".into(),
            )),
        };
        let odds = odds.map_err(shortage_for_pattern)?;
        Ok(odds.to_vec())
    }
}

fn shortage_for_pattern(error: Error) -> Error {
    error.during(|shortage| {
        format!(
            "going through the pattern's games {shortage}; allow more memory, or use fewer turns"
        )
    })
}

//! Solves one game without a table. Each round tunes the prices for longer and sweeps with a wider
//! beam, until the score is proven.
//!
//! The score is exact because three things hold, whatever tuning does:
//!
//! - any prices give a valid upper bound (`prices.rs`);
//! - a sweep either proves that what it drops cannot beat a known line, or returns an upper bound
//!   on it (`sweep.rs`);
//! - the search ends only once a complete line reaches the upper bound, at the latest when the last
//!   round sweeps with no limit on its beam.
//!
//! docs/search.md works through an example.

mod exhaust;
mod key;
mod lanes;
mod line;
mod moves;
mod prices;
mod rounds;
mod subgame;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;

use self::key::Key;
pub use self::line::LineOut;
use self::line::{SearchSpace, Trail};
use self::moves::Moves;
use self::prices::{Prices, UNIT, floor_to_points};
use self::rounds::{LAST_QUICK_ROUND, ROUNDS, first_round};
pub use self::subgame::Subgame;
use self::subgame::{Bracket, INFINITY};
use self::sweep::sweep;
use self::tuning::tune;
use crate::error::{Error, Result};
use crate::rules::Rulebook;
use crate::work::Work;

impl Subgame<'_, Rulebook> {
    /// Returns the best gain, and writes the first best line to `line`, if given. `score` is the
    /// game's score so far, which appears only in the message of a memory error.
    pub fn search(&self, score: i32, line: Option<LineOut>, work: &Work) -> Result<i32> {
        let first_round = first_round(self.from.pieces().count(), self.dice.len());
        let mut known = Bracket::OPEN;
        let gain = if self.rules.board.finish() <= u64::SQUARES {
            self.prove::<u64>(first_round, &mut known, line, work)
        } else {
            self.prove::<u128>(first_round, &mut known, line, work)
        };
        gain.map_err(|error| add_bounds_to_error(error, known, score))
    }

    /// Runs rounds until `known` is closed, and returns the best gain. After an error, `known`
    /// holds the bounds that were reached.
    fn prove<K: Key>(
        &self,
        first_round: usize,
        known: &mut Bracket,
        line: Option<LineOut>,
        work: &Work,
    ) -> Result<i32> {
        let mut prices = Prices::flat(self.rules, self.from, self.dice, 0.0, work)?;
        for (index, round) in ROUNDS.iter().enumerate().skip(first_round) {
            tune(&mut prices, round.temperatures(self.rules), work)?;

            // The game's moves under each bound that is worth a sweep, the tightest first.
            let mut moves_by_bound = vec![Moves::<K>::new(&prices, prices.bound(work)?, work)?];
            let has_failed_before = index > first_round;
            let is_hard = has_failed_before || index > LAST_QUICK_ROUND;
            if is_hard && let Some(flat) = self.moves_under_flat_bound(&moves_by_bound[0], work)? {
                moves_by_bound.push(flat);
                moves_by_bound.sort_by_key(|moves| moves.start().value);
            }
            let tightest_bound = floor_to_points(moves_by_bound[0].start().value);
            known.bound = known.bound.min(tightest_bound);

            for &beam_width in round.beam_widths {
                for moves in &moves_by_bound {
                    let mut trail = Trail::new();
                    let wanted_trail = line.is_some().then_some(&mut trail);
                    *known = sweep(moves, *known, beam_width, wanted_trail, work)?;
                    if !known.is_closed() {
                        continue;
                    }
                    if let Some(line) = line {
                        moves.first_line(trail, known.found, line, work)?;
                    }
                    return Ok(known.found);
                }
            }
        }
        unreachable!("the last sweep drops nothing")
    }

    /// Returns the moves under the flat bound, in which every roll scores the board's highest
    /// points. Returns `None` if that bound exceeds the tuned one by more than one such roll.
    ///
    /// Where nearly all lines tie, the flat bound is exact and the tuned one is looser. But the
    /// flat bound cannot detect a dead end. Their values at the start do not show which one prunes
    /// better, so the caller tries both.
    fn moves_under_flat_bound<'a, K: Key>(
        &self,
        tuned: &Moves<'a, K>,
        work: &Work,
    ) -> Result<Option<Moves<'a, K>>> {
        let squares = self.rules.board.squares();
        let best_points = squares.iter().map(|square| square.points).fold(0, i64::max);
        let flat_prices = Prices::flat(self.rules, self.from, self.dice, best_points as f32, work)?;
        let flat_bound = flat_prices.bound(work)?;
        drop(flat_prices);
        if flat_bound.max_gain(0, self.from) > tuned.start().value + best_points * UNIT {
            return Ok(None);
        }
        Moves::new(tuned.prices, flat_bound, work).map(Some)
    }
}

/// Adds the bounds on the final score to a memory error. Other errors pass unchanged.
fn add_bounds_to_error(error: Error, known: Bracket, score: i32) -> Error {
    let found = score + known.found;
    let bound = score + known.bound;
    let figures = if known.bound == INFINITY {
        String::new()
    } else if known.found == -INFINITY {
        format!(" (no line found yet; bound so far: {bound})")
    } else {
        format!(" (best score found: {found}; bound so far: {bound})")
    };
    error.during(|shortage| {
        format!("the search {shortage}{figures}; allow more memory, or use fewer pieces or rolls")
    })
}

//! Solving one game without a table: tune prices and sweep, ever harder, until the score is proven.
//!
//! The score is exact because three things hold, whatever tuning does:
//!
//! - any prices give a true bound (`prices.rs`);
//! - a sweep leaves out only what cannot beat a line that it has, or else says how much the rest
//!   might gain (`sweep.rs`);
//! - the search ends only once a real line reaches the bound, at the latest when the last round
//!   sweeps with no limit on its beam.
//!
//! docs/search.md works through an example.

mod exhaust;
mod key;
mod lanes;
mod line;
mod moves;
mod prices;
mod puzzle;
mod rounds;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;

use self::key::Key;
pub use self::line::LineOut;
use self::line::{Course, Trail};
use self::moves::Moves;
use self::prices::{Prices, UNIT, whole_points};
pub use self::puzzle::Puzzle;
use self::puzzle::{Bracket, INFINITY};
use self::rounds::{LAST_QUICK_ROUND, ROUNDS, first_round};
use self::sweep::sweep;
use self::tuning::tune;
use crate::error::{Error, Result};
use crate::rules::Rulebook;
use crate::work::Work;

impl Puzzle<'_, Rulebook> {
    /// The best gain. `score` is the game's score so far, for the message if memory runs out.
    pub fn search(&self, score: i32, line: Option<LineOut>, work: &Work) -> Result<i32> {
        let first_round = first_round(self.from.pieces().count(), self.dice.len());
        let mut known = Bracket::OPEN;
        let gain = if self.rules.board.finish() <= u64::SQUARES {
            self.prove::<u64>(first_round, &mut known, line, work)
        } else {
            self.prove::<u128>(first_round, &mut known, line, work)
        };
        gain.map_err(|error| out_of_memory(error, known, score))
    }

    /// Runs rounds until `known` closes. After an error it holds what was known by then.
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
            if is_hard && let Some(flat) = self.under_flat_bound(&moves_by_bound[0], work)? {
                moves_by_bound.push(flat);
                moves_by_bound.sort_by_key(|moves| moves.start().value);
            }
            let tightest_bound = whole_points(moves_by_bound[0].start().value);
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

    /// The moves under the flat bound, "every roll scores the board's best points", if that comes
    /// within one such roll of the tuned bound.
    ///
    /// Where nearly all lines tie, the flat bound is exact and tuning only blurs it; but it cannot
    /// see a dead end. Which of the two prunes better does not show at the start, so both are tried.
    fn under_flat_bound<'a, K: Key>(
        &self,
        tuned: &Moves<'a, K>,
        work: &Work,
    ) -> Result<Option<Moves<'a, K>>> {
        let squares = self.rules.board.squares();
        let best_points = squares.iter().map(|square| square.points).fold(0, i64::max);
        let flat_prices = Prices::flat(self.rules, self.from, self.dice, best_points as f32, work)?;
        let flat_bound = flat_prices.bound(work)?;
        drop(flat_prices);
        if flat_bound.hope(0, self.from) > tuned.start().value + best_points * UNIT {
            return Ok(None);
        }
        Moves::new(tuned.prices, flat_bound, work).map(Some)
    }
}

/// Adds what is known of the final score to a shortage of memory.
fn out_of_memory(error: Error, known: Bracket, score: i32) -> Error {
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

//! Every best line of a game, one at a time, in alphabetical order.
//!
//! The next line branches off the previous one at the last turn where a later piece loses nothing,
//! and continues with the first best line from there. So no dead end is explored, however many
//! lines tie.

use super::Solver;
use super::layer::Layer;
use crate::error::Result;
use crate::rules::{Game, Position};
use crate::work::Work;

/// The cache holds one gain per this many bytes of the memory limit, which leaves most of the
/// memory to the searches.
const LIMIT_BYTES_PER_GAIN: usize = 4096;

/// All that the best gain of a game depends on, given its dice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GainKey {
    moves_played: usize,
    position: Position,
}

pub struct BestLines {
    dice: Vec<u8>,
    latest: Option<Game>,
    is_finished: bool,
    /// A cache of best gains, as lines that tie meet the same positions many times.
    gains: Layer<GainKey, i32>,
}

impl BestLines {
    pub fn new(dice: &[u8], work: &Work) -> Self {
        Self {
            dice: dice.into(),
            latest: None,
            is_finished: false,
            gains: Layer::new(work),
        }
    }

    /// Returns the next best line, or `None` after the last. After an error, the call can be
    /// repeated.
    pub fn next(&mut self, solver: &Solver, work: &Work) -> Result<Option<Game>> {
        if self.is_finished {
            return Ok(None);
        }
        let line = match self.latest.clone() {
            Some(latest) => self.line_after(&latest, solver, work)?,
            None => Some(solver.solve(&self.dice, work)?),
        };
        if line.is_none() {
            self.is_finished = true;
            self.gains = Layer::new(work);
        }
        self.latest.clone_from(&line);
        Ok(line)
    }

    fn line_after(&mut self, line: &Game, solver: &Solver, work: &Work) -> Result<Option<Game>> {
        for played in line.moves().iter().rev() {
            work.check()?;
            let before = line.at(played.turn - 1);
            for other in before.legal_moves() {
                // Only waiting pieces share a square, and of those only the first may enter.
                let has_twin = before.squares()[..other.piece as usize].contains(&other.source);
                if other.piece <= played.piece || has_twin {
                    continue;
                }
                let branch = before.clone().play([other.piece])?;
                if self.best_after(&branch, solver, work)? == line.score() {
                    let mut rest = Vec::new();
                    solver.best_after(&branch, Some(&mut rest), work)?;
                    return branch.play(rest).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The best final score that `game` can still reach.
    fn best_after(&mut self, game: &Game, solver: &Solver, work: &Work) -> Result<i32> {
        let key = GainKey {
            moves_played: game.moves().len(),
            position: game.position(),
        };
        if let Some(gain) = self.gains.get(key) {
            return Ok(game.score() + gain);
        }
        let best = solver.best_after(game, None, work)?;
        if self.gains.entries.len() >= work.budget.limit() / LIMIT_BYTES_PER_GAIN {
            self.gains.clear(0)?;
        }
        self.gains.index(key, best - game.score(), work)?;
        Ok(best)
    }
}

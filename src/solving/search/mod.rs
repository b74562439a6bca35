//! Solving one game without a table: tune prices and sweep, ever harder, until the score is proven.

mod line;
mod prices;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;

use self::line::Hindsight;
use self::prices::Prices;
pub use self::sweep::Puzzle;
use self::sweep::{Bound, Bracket, NO_SCORE, Trail, Unbounded, whole_points};
use self::tuning::tune;
use crate::error::{Error, Result};
use crate::rules::{Position, Rulebook, Rules};
use crate::work::Work;

/// One level of effort.
struct Round {
    /// The first temperature, as a share of the board's highest points. It halves from stage to stage.
    hot: f64,
    /// The lowest temperature, as a share of the board's typical points.
    cold: f64,
    passes: usize,
    /// A narrow sweep finds a line to beat; a wide one usually has room for all that might.
    widths: &'static [usize],
}

const ROUNDS: [Round; 5] = [
    Round { hot: 0.3, cold: 0.5, passes: 1, widths: &[4, 1 << 9] },
    Round { hot: 0.25, cold: 0.09, passes: 3, widths: &[16, 1 << 12] },
    Round { hot: 0.15, cold: 0.03, passes: 18, widths: &[16, 1 << 7, 1 << 12] },
    Round { hot: 0.05, cold: 0.015, passes: 150, widths: &[1 << 11, 1 << 15] },
    Round { hot: 0.03, cold: 0.004, passes: 600, widths: &[1 << 12, 1 << 18, usize::MAX] },
];

/// A place to put the best line, with the square of each piece.
pub type LineOut<'a> = Option<(&'a mut [u8], &'a mut Vec<u8>)>;

impl<R: Rules> Puzzle<'_, R> {
    /// The best gain, by visiting every position.
    pub fn exhaust(&self, line: LineOut, work: &Work) -> Result<i32> {
        let mut trail = Trail::new();
        let best = self.sweep(&Unbounded, Bracket::OPEN, usize::MAX, line.is_some().then_some(&mut trail), work)?.found;
        if let Some((squares, line)) = line {
            self.first_line(Hindsight::new(&Unbounded, trail, best, work), squares, best, line)?;
        }
        Ok(best)
    }
}

impl Puzzle<'_, Rulebook> {
    /// The best gain. `score` is the game's score so far, for the message if memory runs out.
    pub fn search(&self, score: i32, line: LineOut, work: &Work) -> Result<i32> {
        let mut known = Bracket::OPEN;
        let outcome = self.prove(self.fitting_round(), &mut known, line, work);
        outcome.map_err(|error| out_of_memory(error, known, score))
    }

    fn fitting_round(&self) -> usize {
        match (self.from.pieces().count(), self.dice.len()) {
            (..=2, _) | (_, ..=12) => 0,
            (..=4, _) | (_, ..=18) => 1,
            _ => 2,
        }
    }

    fn prove(&self, first_round: usize, known: &mut Bracket, line: LineOut, work: &Work) -> Result<i32> {
        let mut prices = Prices::flat(self.rules, self.from, self.dice, 0, work)?;
        let playable = Puzzle { dice: prices.dice, ..*self };
        let mut trail = Trail::<Position>::new();
        let (highest, typical) = self.rules.board.scale();
        'proof: for (retries, round) in ROUNDS[first_round.min(ROUNDS.len() - 1)..].iter().enumerate() {
            let cooling = std::iter::successors(Some(round.hot * highest), |warmer| Some(warmer / 2.0));
            for temperature in cooling.take_while(|&temperature| temperature >= round.cold * typical) {
                tune(&mut prices, temperature, round.passes, work)?;
            }
            if retries > 0 {
                // Where nearly all lines tie, tuning only blurs the plain bound of the best points a roll.
                let best_points = self.rules.board.squares().iter().map(|square| square.points).max().unwrap_or(0);
                let flat = Prices::flat(self.rules, self.from, self.dice, best_points, work)?;
                prices = std::cmp::min_by_key(flat, prices, |prices| prices.hope(0, self.from));
            }
            known.bound = known.bound.min(whole_points(prices.hope(0, self.from)));
            for &width in round.widths {
                trail.clear();
                *known = playable.sweep(&prices, *known, width, line.is_some().then_some(&mut trail), work)?;
                if known.is_closed() {
                    break 'proof;
                }
            }
        }
        if let Some((squares, line)) = line {
            playable.first_line(Hindsight::new(&prices, trail, known.found, work), squares, known.found, line)?;
        }
        Ok(known.found)
    }
}

fn out_of_memory(error: Error, known: Bracket, score: i32) -> Error {
    error.during(|shortage| {
        let found = if known.found == NO_SCORE { "none".into() } else { (score + known.found).to_string() };
        let bound = if known.bound == Bracket::OPEN.bound { "none".into() } else { (score + known.bound).to_string() };
        format!(
            "the search {shortage} (best score found: {found}; bound so far: {bound}); \
             allow more memory, or use fewer pieces or rolls"
        )
    })
}

//! Solving one game without a table: tune prices and sweep, ever harder, until the score is proven.

mod exhaust;
mod key;
mod lanes;
mod line;
mod moves;
mod prices;
mod puzzle;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;

use self::key::Key;
use self::line::{Course, LineOut, Trail};
use self::moves::Moves;
use self::prices::{Prices, UNIT, whole_points};
pub use self::puzzle::Puzzle;
use self::puzzle::{Bracket, NO_SCORE};
use self::sweep::sweep;
use self::tuning::tune;
use crate::error::{Error, Result};
use crate::rules::Rulebook;
use crate::work::Work;

/// One level of effort.
struct Round {
    /// The first temperature, as a share of the board's highest points.
    hot: f32,
    /// The lowest temperature, as a share of the board's typical points.
    cold: f32,
    /// What each pass of tuning multiplies the temperature by.
    cooling: f32,
    /// A narrow sweep finds a line to beat; a wide one usually has room for all that might.
    widths: &'static [usize],
}

const ROUNDS: [Round; 6] = [
    Round {
        hot: 0.17,
        cold: 0.14,
        cooling: 0.635,
        widths: &[4, 1 << 9],
    },
    Round {
        hot: 0.2,
        cold: 0.14,
        cooling: 0.715,
        widths: &[6, 1 << 11],
    },
    Round {
        hot: 0.17,
        cold: 0.046,
        cooling: 0.825,
        widths: &[16, 1 << 12],
    },
    Round {
        hot: 0.12,
        cold: 0.012,
        cooling: 0.913,
        widths: &[16, 1 << 7, 1 << 14],
    },
    Round {
        hot: 0.1,
        cold: 0.005,
        cooling: 0.985,
        widths: &[16, 1 << 8, 1 << 11, 1 << 16],
    },
    Round {
        hot: 0.02,
        cold: 0.003,
        cooling: 0.999,
        widths: &[1 << 12, 1 << 18, usize::MAX],
    },
];

/// The rounds up to this one tune with so few passes that one more would show.
const LAST_QUICK_ROUND: usize = 2;

impl Round {
    fn temperatures(&self, rules: &Rulebook) -> impl Iterator<Item = f32> {
        let (highest, typical) = rules.board.scale();
        let (hot, cold) = (self.hot * highest as f32, self.cold * typical as f32);
        std::iter::successors(Some(hot), |warmer| Some(warmer * self.cooling))
            .take_while(move |&heat| heat >= cold)
    }
}

impl Puzzle<'_, Rulebook> {
    /// The best gain. `score` is the game's score so far, for the message if memory runs out.
    pub fn search(&self, score: i32, line: LineOut, work: &Work) -> Result<i32> {
        let mut known = Bracket::OPEN;
        let prove = if self.rules.board.finish() <= u64::WAITING {
            Self::prove::<u64>
        } else {
            Self::prove::<u128>
        };
        prove(self, self.fitting_round(), &mut known, line, work)
            .map_err(|error| out_of_memory(error, known, score))
    }

    /// The round that is quickest, by measurement, for this many pieces and rolls.
    fn fitting_round(&self) -> usize {
        match (self.from.pieces().count(), self.dice.len()) {
            (..=2, _) | (_, ..=11) => 0,
            (..=3, ..=30) | (..=4, ..=16) | (_, ..=14) => 1,
            (..=4, _) | (_, ..=20) => 2,
            (..=6, _) | (_, ..=40) => 3,
            _ => 4,
        }
    }

    fn prove<K: Key>(
        &self,
        first_round: usize,
        known: &mut Bracket,
        line: LineOut,
        work: &Work,
    ) -> Result<i32> {
        let mut prices = Prices::flat(self.rules, self.from, self.dice, 0.0, work)?;
        for (effort, round) in ROUNDS.iter().enumerate().skip(first_round) {
            tune(&mut prices, round.temperatures(self.rules), work)?;
            let mut tables = vec![Moves::<K>::new(&prices, prices.bound(work)?, work)?];
            if effort > first_round.min(LAST_QUICK_ROUND) {
                self.add_plain_bound(&mut tables, work)?;
            }
            known.bound = known.bound.min(whole_points(tables[0].start.1));
            for &width in round.widths {
                for moves in &tables {
                    let mut trail = Trail::new();
                    *known = sweep(
                        moves,
                        *known,
                        width,
                        line.is_some().then_some(&mut trail),
                        work,
                    )?;
                    if known.is_closed() {
                        line.map_or(Ok(()), |line| {
                            moves.first_line(moves.start, trail, known.found, line, work)
                        })?;
                        return Ok(known.found);
                    }
                }
            }
        }
        unreachable!("the last sweep drops nothing")
    }

    /// Where nearly all lines tie, tuning blurs the plain bound of the best points a roll, which in
    /// turn cannot see a dead end. So if the plain bound comes within a roll of the tuned one,
    /// they take turns, the tighter first.
    fn add_plain_bound<K: Key>(&self, tables: &mut Vec<Moves<K>>, work: &Work) -> Result<()> {
        let Moves {
            prices,
            start: (_, tuned),
            ..
        } = tables[0];
        let best_points = self
            .rules
            .board
            .squares()
            .iter()
            .map(|square| square.points)
            .max()
            .unwrap_or(0);
        let plain = Prices::flat(self.rules, self.from, self.dice, best_points as f32, work)?
            .bound(work)?;
        if plain.hope(0, self.from) <= tuned + best_points * UNIT {
            tables.push(Moves::new(prices, plain, work)?);
            tables.sort_by_key(|moves| moves.start.1);
        }
        Ok(())
    }
}

fn out_of_memory(error: Error, known: Bracket, score: i32) -> Error {
    error.during(|shortage| {
        let found = if known.found == NO_SCORE {
            "none".into()
        } else {
            (score + known.found).to_string()
        };
        let bound = if known.bound == Bracket::OPEN.bound {
            "none".into()
        } else {
            (score + known.bound).to_string()
        };
        format!(
            "the search {shortage} (best score found: {found}; bound so far: {bound}); allow more \
             memory, or use fewer pieces or rolls"
        )
    })
}

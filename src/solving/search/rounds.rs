//! The search's levels of effort, and the choice of the first one.
//!
//! The numbers come from timing random games. They affect only speed, as long as the last beam has
//! no limit.

use std::iter::successors;

use crate::rules::Rulebook;

/// One level of effort. Cooling further and more slowly takes more passes of tuning, and gives a
/// tighter bound.
pub struct Round {
    /// The first temperature, as a share of the board's highest points.
    first_temperature: f32,
    /// The lowest temperature, as a share of the board's typical points.
    lowest_temperature: f32,
    /// What each pass of tuning multiplies the temperature by.
    cooling: f32,
    /// The width of each sweep. A narrow beam finds a line to beat, and a wide one usually holds
    /// every position that might beat it.
    pub beam_widths: &'static [usize],
}

/// The counts of passes are those of the classic board.
pub const ROUNDS: [Round; 6] = [
    // 2 passes
    Round {
        first_temperature: 0.17,
        lowest_temperature: 0.14,
        cooling: 0.635,
        beam_widths: &[4, 512],
    },
    // 3 passes
    Round {
        first_temperature: 0.2,
        lowest_temperature: 0.14,
        cooling: 0.715,
        beam_widths: &[6, 2048],
    },
    // 10 passes
    Round {
        first_temperature: 0.17,
        lowest_temperature: 0.046,
        cooling: 0.825,
        beam_widths: &[16, 4096],
    },
    // 31 passes
    Round {
        first_temperature: 0.12,
        lowest_temperature: 0.012,
        cooling: 0.913,
        beam_widths: &[16, 128, 16_384],
    },
    // 233 passes
    Round {
        first_temperature: 0.1,
        lowest_temperature: 0.005,
        cooling: 0.985,
        beam_widths: &[16, 256, 2048, 65_536],
    },
    // 2,407 passes. No game begins here, so the prices are already good and can start cooler.
    Round {
        first_temperature: 0.02,
        lowest_temperature: 0.003,
        cooling: 0.999,
        beam_widths: &[4096, 262_144, usize::MAX],
    },
];

/// The rounds up to this one are so quick that computing the flat bound too would slow them
/// noticeably.
pub const LAST_QUICK_ROUND: usize = 2;

impl Round {
    /// The temperature of each pass of tuning, in points.
    pub fn temperatures(&self, rules: &Rulebook) -> impl Iterator<Item = f32> {
        let scale = rules.board.scale();
        let first = self.first_temperature * scale.highest as f32;
        let lowest = self.lowest_temperature * scale.median as f32;
        let falling = successors(Some(first), |temperature| Some(temperature * self.cooling));
        falling.take_while(move |&temperature| temperature >= lowest)
    }
}

/// The index of the round to begin with. An earlier one would usually fail to prove the score, and
/// a later one would tune for too long.
pub fn first_round(pieces: usize, rolls: usize) -> usize {
    // The most rolls that suit round 0, round 1 and so on. Longer games begin one round further.
    let most_rolls: &[usize] = match pieces {
        0..=2 => &[],
        3 => &[11, 30],
        4 => &[11, 16],
        5..=6 => &[11, 14, 20],
        _ => &[11, 14, 20, 40],
    };
    most_rolls.iter().filter(|&&most| rolls > most).count()
}

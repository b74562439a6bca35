//! How hard to try: the levels of effort, and the one to begin with.
//!
//! The numbers come from timing random games. They affect only speed, as long as the last beam has
//! no limit.

use std::iter::successors;

use crate::rules::Rulebook;

/// One level of effort. Cooling further and more slowly takes more passes of tuning, and gives a
/// tighter bound.
pub struct Round {
    /// The first temperature, as a share of the board's highest points.
    hot: f32,
    /// The lowest temperature, as a share of the board's typical points.
    cold: f32,
    /// What each pass of tuning multiplies the temperature by.
    cooling: f32,
    /// A narrow beam finds a line to beat; a wide one usually has room for all that might.
    pub beam_widths: &'static [usize],
}

/// The counts of passes are those of the classic board.
pub const ROUNDS: [Round; 6] = [
    // 2 passes
    Round {
        hot: 0.17,
        cold: 0.14,
        cooling: 0.635,
        beam_widths: &[4, 512],
    },
    // 3 passes
    Round {
        hot: 0.2,
        cold: 0.14,
        cooling: 0.715,
        beam_widths: &[6, 2048],
    },
    // 10 passes
    Round {
        hot: 0.17,
        cold: 0.046,
        cooling: 0.825,
        beam_widths: &[16, 4096],
    },
    // 31 passes
    Round {
        hot: 0.12,
        cold: 0.012,
        cooling: 0.913,
        beam_widths: &[16, 128, 16_384],
    },
    // 233 passes
    Round {
        hot: 0.1,
        cold: 0.005,
        cooling: 0.985,
        beam_widths: &[16, 256, 2048, 65_536],
    },
    // 2,407 passes. No game begins here, so the prices are good already and need little heat.
    Round {
        hot: 0.02,
        cold: 0.003,
        cooling: 0.999,
        beam_widths: &[4096, 262_144, usize::MAX],
    },
];

/// The rounds up to this one are so quick that working out a second bound would show.
pub const LAST_QUICK_ROUND: usize = 2;

impl Round {
    /// The temperature of each pass of tuning, in points.
    pub fn temperatures(&self, rules: &Rulebook) -> impl Iterator<Item = f32> {
        let scale = rules.board.scale();
        let first = self.hot * scale.highest as f32;
        let lowest = self.cold * scale.median as f32;
        let falling = successors(Some(first), |temperature| Some(temperature * self.cooling));
        falling.take_while(move |&temperature| temperature >= lowest)
    }
}

/// The round to begin with. An earlier one would mostly fail, and a later one tune for too long.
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

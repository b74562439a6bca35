//! Counting and numbering a pattern's games, in lexicographic order of their rolls.

use std::ops::RangeInclusive;

use crate::solving::table;

/// Each turn's roll, or `None` where it is open.
pub type Pattern = [Option<u8>];

/// The rolls that one turn of a pattern allows.
pub fn allowed_rolls(roll: Option<u8>, faces: usize) -> RangeInclusive<u8> {
    match roll {
        Some(fixed) => fixed..=fixed,
        None => 1..=faces as u8,
    }
}

pub fn open_count(pattern: &Pattern) -> usize {
    pattern.iter().filter(|roll| roll.is_none()).count()
}

/// The number of games that fit `pattern`, saturating at `usize::MAX`.
pub fn game_count(pattern: &Pattern, faces: usize) -> usize {
    table::game_count(faces, open_count(pattern))
}

/// Fills `dice` with the rolls of game `number`.
pub fn write_game(pattern: &Pattern, faces: usize, mut number: usize, dice: &mut [u8]) {
    for (roll, fixed) in dice.iter_mut().zip(pattern).rev() {
        if let Some(fixed) = fixed {
            *roll = *fixed;
        } else {
            *roll = (number % faces) as u8 + 1;
            number /= faces;
        }
    }
}

/// The largest number of open rolls, up to the pattern's own, that satisfies `fits`. Returns 0 if
/// none does.
pub fn max_open_rolls(pattern: &Pattern, fits: impl Fn(usize) -> bool) -> usize {
    let counts = 1..=open_count(pattern);
    counts.take_while(|&open| fits(open)).count()
}

//! A pattern's games, numbered from the lowest rolls up. A fixed roll is a die of one face.

use std::ops::RangeInclusive;

use crate::solving::table;

/// Each turn's roll, or `None` where it is open.
pub type Pattern = [Option<u8>];

/// The rolls that one turn of a pattern allows.
pub fn allowed(roll: Option<u8>, faces: usize) -> RangeInclusive<u8> {
    match roll {
        Some(fixed) => fixed..=fixed,
        None => 1..=faces as u8,
    }
}

pub fn open_count(pattern: &Pattern) -> usize {
    pattern.iter().filter(|roll| roll.is_none()).count()
}

/// How many games fit. It saturates.
pub fn game_count(pattern: &Pattern, faces: usize) -> usize {
    table::game_count(faces, open_count(pattern))
}

/// Writes the rolls of the game that has this number.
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

/// How many of the pattern's open rolls could stay, if `fits` judges each count of them.
pub fn most_open(pattern: &Pattern, fits: impl Fn(usize) -> bool) -> usize {
    let counts = 1..=open_count(pattern);
    counts.take_while(|&open| fits(open)).count()
}

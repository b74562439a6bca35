//! The question that a search answers, and what is known of the answer so far.

use crate::rules::Rules;

/// Below every score, with room to add to it.
pub const NO_SCORE: i32 = i32::MIN / 2;

/// What is left of a game.
pub struct Puzzle<'a, R: Rules> {
    pub rules: &'a R,
    pub from: R::Position,
    pub dice: &'a [u8],
}

/// What is known of a game's best score.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    /// The score of a complete line. With penalties, a partial one could exceed the best.
    pub found: i32,
    pub bound: i32,
}

impl Bracket {
    pub const OPEN: Self = Self {
        found: NO_SCORE,
        bound: -NO_SCORE,
    };

    pub fn is_closed(self) -> bool {
        self.found >= self.bound
    }
}

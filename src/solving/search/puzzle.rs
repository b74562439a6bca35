//! The question that a search answers, and what is known of the answer so far.

use crate::rules::Rules;

/// Beyond every score, with room to add to it.
pub const INFINITY: i32 = 1 << 30;

/// What is left of a game.
pub struct Puzzle<'a, R: Rules> {
    pub rules: &'a R,
    pub from: R::Position,
    pub dice: &'a [u8],
}

/// The best gain lies in `found..=bound`.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    /// The gain of a complete line. With penalties, a partial one could exceed the best.
    pub found: i32,
    pub bound: i32,
}

impl Bracket {
    /// Nothing is known yet.
    pub const OPEN: Self = Self {
        found: -INFINITY,
        bound: INFINITY,
    };

    /// Whether `found` is proven to be the best.
    pub fn is_closed(self) -> bool {
        self.found >= self.bound
    }
}

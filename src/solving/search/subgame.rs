//! The input of a search, and the bounds on its result.

use crate::rules::Rules;

/// Greater than any score, yet small enough that adding a score cannot overflow.
pub const INFINITY: i32 = 1 << 30;

/// The rest of a game: a position and the rolls that are still to be played.
pub struct Subgame<'a, R: Rules> {
    pub rules: &'a R,
    pub from: R::Position,
    pub dice: &'a [u8],
}

/// The best gain lies in `found..=bound`.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    /// The gain of a complete line. With penalties, a partial one could exceed the best.
    pub found: i32,
    /// An upper bound on the gain of any line.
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

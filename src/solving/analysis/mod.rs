//! What moves, rolls and players are worth.

mod best_odds;
mod blind;
mod die;
mod odds;
mod players;
mod review;
mod strategy_odds;

pub use blind::Blind;
pub use die::Die;
pub use players::Player;
pub use review::Verdict;

/// Expectations that differ by no more than this differ only by rounding.
const TIE: f64 = 1e-9;

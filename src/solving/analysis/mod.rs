//! What moves, rolls and players are worth.

mod best_odds;
mod blind;
mod die;
mod odds;
mod players;
mod review;
mod strategy_odds;
mod verdict;

pub use blind::Blind;
pub use die::Die;
pub use players::Player;
pub use verdict::Verdict;

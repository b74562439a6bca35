//! The values of moves and rolls, and the odds of each kind of player.

mod best_odds;
mod blind;
mod choosers;
mod die;
mod flows;
mod move_odds;
mod odds;
mod online_odds;
mod players;
mod review;
mod verdict;

pub use blind::Blind;
pub use choosers::{Chooser, Choosing, Draws, Memoized, Shares, Turn, Uniform};
pub use die::Die;
pub use move_odds::MoveChance;
pub(super) use odds::normalized;
pub use players::{Online, Player};
pub use verdict::Verdict;

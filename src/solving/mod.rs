//! Exact methods. They take their moves from `Rules`, or, in the priced search, from the rulebook's
//! table of landings. Only the textbook ones and the altered rules work moves out for themselves.

pub mod altered;
mod analysis;
mod best_lines;
mod demand;
mod exhaustive;
mod layer;
mod pattern;
#[cfg(test)]
pub(crate) mod random;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;
pub mod textbook;

pub use analysis::{
    Blind, Chooser, Choosing, Die, Draws, Memoized, MoveChance, Online, Player, Shares, Turn,
    Uniform, Verdict,
};
pub use best_lines::BestLines;
pub use exhaustive::shortage_for_all;
pub use pattern::{Goal, Pattern, game_count};
pub use solver::{Pace, Solver};
pub use table::{MAX_TABLE_TURNS, Sweeper, Table};

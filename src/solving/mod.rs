//! The exact solving methods. Most take their moves from `Rules`, and the pruned search from the
//! rulebook's table of landings. Only the textbook methods and the altered rules compute their own
//! moves.

pub mod altered;
mod analysis;
mod best_lines;
mod demand;
mod exhaustive;
mod game_counter;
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
pub use solver::{Method, Solver};
pub use table::{MAX_TABLE_TURNS, Sweeper, Table};

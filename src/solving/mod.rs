//! Exact methods. They make moves only through `Rules`, the textbook ones aside.

pub mod altered;
mod analysis;
#[cfg(test)]
pub(crate) mod chance;
mod layer;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;
pub mod textbook;

pub use analysis::{Blind, Die, Player, Verdict};
pub use solver::{Pace, Solver, shortage_for_all};
pub use table::{MAX_TABLE_TURNS, Table};

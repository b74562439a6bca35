//! Exact methods. They make moves only through `Rules`, the textbook ones aside.

pub mod altered;
mod analysis;
pub mod batch;
mod cells;
mod graph;
mod layer;
mod line;
mod odds;
mod prices;
mod search;
mod solver;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
pub mod textbook;
mod tuning;

pub use odds::Die;
pub use search::Effort;
pub use solver::{Solver, table_shortage};

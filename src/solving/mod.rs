//! Exact methods. They make moves only through `Rules`, the textbook ones aside.

pub mod altered;
mod analysis;
pub mod batch;
#[cfg(test)]
mod chance;
mod layer;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;
pub mod textbook;

pub use analysis::Die;
pub use solver::{Solver, table_shortage};

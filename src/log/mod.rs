//! Converts a log with one row per turn into one row per game.

mod columns;
mod fault;
mod games;
mod groups;
mod reader;
mod replay;

pub use columns::{Log, LogCell, LogColumn, LoggedMove, Moves, Turns};
pub use games::{CommonestFault, LoggedGames, read};

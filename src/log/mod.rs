//! A log with a row a turn, read into a row a game.

mod columns;
mod fault;
mod games;
mod groups;
mod reader;
mod replay;

pub use columns::{Log, LogCell, LogColumn, LoggedMove, Moves, Turns};
pub use games::{CommonestFault, LoggedGames, read};

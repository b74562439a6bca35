//! A log with a row a turn, read into a row a game.

mod columns;
mod flaw;
mod games;
mod groups;
mod reader;

pub use columns::{Cell, Column, Log, Moves, Turns};
pub use games::{Games, read};

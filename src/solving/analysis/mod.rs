//! What moves, rolls and players are worth.

mod odds;
mod review;

pub use odds::Die;

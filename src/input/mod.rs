//! From what people hold to plain blocks of games.

pub mod arrow;
mod block;
mod cell;
mod clean;
mod column;
mod joined;
mod masked;
mod numbers;
mod packed;
mod packer;
mod pieces;
mod reader;
mod text;

pub use block::{BLOCK_ROWS, Block, Run};
pub use cell::Cell;
pub use clean::Int64Columns;
pub use column::{Chunk, Column};
use joined::Joined;
pub use masked::{Mask, Masked};
pub use numbers::Number;
pub use packed::Packed;
pub use packer::Packer;
pub use pieces::{not_a_letter, piece_named};
pub use reader::{Given, NoGame, OPEN_ROLL, Reader};

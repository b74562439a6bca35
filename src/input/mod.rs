//! Reads games and orders from any supported storage, validates them, and decodes them into blocks.
//!
//! A `Column` gives access to stored values, as `Cell`s, and a `Chunk` is a set of columns. The
//! `Reader` defines what is valid, and produces every fault. Columns decode the common cases faster
//! themselves, and pass all other rows to the reader. The result is a `Block` of games.

pub mod arrow;
mod block;
mod cell;
mod column;
mod int64;
mod joined;
mod masked;
mod numbers;
mod packed;
mod packer;
mod pieces;
mod reader;
mod text;

pub use block::{BLOCK_ROWS, Block, Run};
pub use cell::{Cell, FLOAT16_MANTISSA_DIGITS};
pub use column::{Chunk, Column};
pub use int64::Int64Columns;
use joined::Joined;
pub use masked::{Mask, Masked};
pub use numbers::Number;
pub use packed::Packed;
pub use packer::Packer;
pub use pieces::{not_a_letter, piece_named};
pub use reader::{Given, NotAGame, OPEN_ROLL, Reader};
pub use text::write_dice;

//! From what people hold to plain blocks of games.

pub mod arrow;
mod block;
mod column;
mod joined;
mod masked;
mod numbers;
mod packed;
mod packer;
mod reader;
mod text;

pub use block::{BLOCK_ROWS, Block, Run};
pub use column::{Chunk, Column};
use joined::Joined;
pub use masked::{Mask, Masked};
pub use numbers::Number;
pub use packed::Packed;
pub use packer::Packer;
pub use reader::{Cell, OPEN_ROLL, Reader};

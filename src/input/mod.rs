//! From what people hold to plain blocks of games.

pub mod arrow;
mod block;
mod column;
mod joined;
mod masked;
mod numbers;
mod packed;
mod reader;
mod text;

pub use block::{BLOCK_ROWS, Block, Run};
pub use column::{Chunk, Column};
pub use joined::Joined;
pub use masked::{Mask, Masked};
pub use numbers::Number;
pub use packed::Packed;
pub use reader::{Cell, Reader};

//! From what people hold to plain blocks of games.

pub mod arrow;
mod block;
mod column;
mod lines;
mod numbers;
mod reader;
mod text;

pub use block::{BLOCK_ROWS, Block};
pub use column::{Chunk, Column, Mask, Masked, Packed};
pub use lines::Layout;
pub use numbers::Number;
pub use reader::{Cell, OPEN_ROLL, Reader};

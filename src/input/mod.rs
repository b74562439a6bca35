//! From what people hold to plain rolls.

mod reader;
mod text;

pub use reader::{Cell, Fault, FaultKind, Reader};

//! What long work runs on: a memory budget, threads, and a way to be stopped.

mod kept;
mod memory;
mod threads;

pub use kept::Kept;
pub use memory::{Budget, Lease, Pages, Store, prefer_huge_pages, prefetch, refused, reserve};
pub use threads::Work;

//! What long work runs on: a memory budget, threads, and a way to be stopped.

mod memory;
mod threads;

pub use memory::{Budget, Lease, Pages, Store, prefetch, refused};
pub use threads::Work;

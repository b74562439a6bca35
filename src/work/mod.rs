//! Support for long calls: a memory budget, a cache, threads and interruption.

mod cache;
mod call;
mod claims;
#[cfg(test)]
pub mod failures;
mod memory;
mod parts;
mod system;
mod threads;

pub use cache::Cache;
pub use call::{Progress, Work};
pub use claims::Claims;
pub use memory::{Budget, Lease, Pages, Store, prefetch};
pub use parts::Parts;
pub use system::{
    collect, keep_headroom, make_room, prefer_huge_pages, refused, request_memory, reserve,
};

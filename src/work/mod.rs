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
pub use memory::{Budget, Pages, Reservation, Store, prefetch};
pub use parts::Parts;
pub use system::{
    allocation_error, check_headroom, collect, make_room, prefer_huge_pages, request_memory,
    reserve,
};

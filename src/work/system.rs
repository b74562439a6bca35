//! Asking the system for memory, so that a refusal is an error.
//!
//! Rust aborts when an ordinary allocation is refused. So whatever grows with the input is asked
//! for here, and is granted only if it leaves headroom for all the small allocations.

use std::cell::Cell;
use std::hint::black_box;

use memmap2::MmapOptions;

use crate::error::{Error, Result};

const HEADROOM: usize = 16 << 20;

/// A thread looks for the headroom each time that it has taken this much more.
const LOOK_EVERY: usize = 1 << 20;

/// The address space that a new thread needs. glibc sets 64 MiB aside for its allocations, and
/// maps twice that to align them; a thread without them would draw on the headroom unseen.
const ROOM_A_THREAD: usize = if cfg!(target_os = "linux") {
    132 << 20
} else {
    4 << 20
};

thread_local! {
    static TAKEN_SINCE_LOOKING: Cell<usize> = const { Cell::new(0) };
}

/// The error for an allocation that the system turned down.
pub fn refused<T>(_: T) -> Error {
    Error::Memory("needs more memory than the system grants, though within memory_limit".into())
}

/// Fails if `bytes` more would leave no headroom.
pub fn keep_headroom(bytes: usize) -> Result<()> {
    let taken = TAKEN_SINCE_LOOKING.get().saturating_add(bytes);
    if taken >= LOOK_EVERY {
        let mut trial = Vec::<u8>::new();
        let outcome = trial.try_reserve_exact(bytes.saturating_add(HEADROOM));
        // The compiler would drop an allocation that nobody sees.
        black_box(&trial);
        outcome.map_err(refused)?;
        TAKEN_SINCE_LOOKING.set(0);
    } else {
        TAKEN_SINCE_LOOKING.set(taken);
    }
    Ok(())
}

/// Runs `allocate`, which takes about `bytes` more.
pub fn request_memory<T, E>(bytes: usize, allocate: impl FnOnce() -> Result<T, E>) -> Result<T> {
    #[cfg(test)]
    if super::failures::strikes(super::failures::FailureKind::Memory) {
        return Err(refused(()));
    }
    keep_headroom(bytes)?;
    allocate().map_err(refused)
}

/// Makes room for `capacity` items in all.
#[cold]
pub fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<()> {
    if capacity <= items.capacity() {
        return Ok(());
    }
    let bytes = (capacity - items.capacity()).saturating_mul(size_of::<T>());
    request_memory(bytes, || items.try_reserve_exact(capacity - items.len()))
}

/// Makes room for `more` items, and grows by doubling as `Vec` does.
#[inline(always)]
pub fn make_room<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let needed = items.len() + more;
    if needed > items.capacity() {
        reserve(items, needed.max(2 * items.capacity()))?;
    }
    Ok(())
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = Vec::new();
    reserve(&mut collected, items.len())?;
    collected.extend(items);
    Ok(collected)
}

/// Whether the address space has room for so many new threads.
pub fn has_room_for_threads(threads: usize) -> bool {
    let bytes = threads.saturating_mul(ROOM_A_THREAD);
    let trial = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
    trial.is_ok()
}

/// Only a hint, as NumPy gives for its own arrays. Sparing the page faults saves a large batch of
/// scores a fifth.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const PAGE: usize = 4096;
    /// A smaller block may not hold one whole huge page.
    const LEAST_BYTES: usize = 4 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes < LEAST_BYTES {
        return;
    }
    // Whole pages, so that the allocator's mapping stays in one piece and can grow without a copy.
    let offset = items.as_ptr().addr() % PAGE;
    let first_page = items.as_mut_ptr().wrapping_byte_sub(offset);
    // SAFETY: this advice changes neither the contents nor the validity of any memory.
    #[expect(unsafe_code)]
    unsafe {
        libc::madvise(first_page.cast(), offset + bytes, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

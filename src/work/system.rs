//! Fallible allocation.
//!
//! Rust aborts when an ordinary allocation fails. So every allocation that grows with the input
//! goes through this module, and succeeds only if it leaves headroom for the small, ordinary ones.

use std::cell::Cell;
use std::hint::black_box;

use memmap2::MmapOptions;

use crate::error::{Error, Result};

const HEADROOM: usize = 16 << 20;

/// A thread checks the headroom each time that it has allocated this many more bytes.
const BYTES_PER_CHECK: usize = 1 << 20;

/// The address space that a new thread needs. glibc reserves a 64 MiB arena for it, and maps twice
/// that to align it. A thread without an arena would use up the headroom unnoticed.
const BYTES_PER_THREAD: usize = if cfg!(target_os = "linux") {
    132 << 20
} else {
    4 << 20
};

thread_local! {
    static BYTES_SINCE_CHECK: Cell<usize> = const { Cell::new(0) };
}

/// The error for an allocation that the system rejected. The argument, the allocator's own error,
/// is ignored.
pub fn allocation_error<T>(_: T) -> Error {
    Error::Memory("needs more memory than the system grants, though within memory_limit".into())
}

/// Fails if allocating `bytes` more would leave less than `HEADROOM`.
pub fn check_headroom(bytes: usize) -> Result<()> {
    let taken = BYTES_SINCE_CHECK.get().saturating_add(bytes);
    if taken >= BYTES_PER_CHECK {
        let mut trial = Vec::<u8>::new();
        let outcome = trial.try_reserve_exact(bytes.saturating_add(HEADROOM));
        // Keeps the compiler from optimizing the unused allocation away.
        black_box(&trial);
        outcome.map_err(allocation_error)?;
        BYTES_SINCE_CHECK.set(0);
    } else {
        BYTES_SINCE_CHECK.set(taken);
    }
    Ok(())
}

/// Checks the headroom for about `bytes` more, then runs `allocate`. Either failure becomes
/// `Error::Memory`.
pub fn request_memory<T, E>(bytes: usize, allocate: impl FnOnce() -> Result<T, E>) -> Result<T> {
    #[cfg(test)]
    if super::failures::should_fail(super::failures::FailureKind::Memory) {
        return Err(allocation_error(()));
    }
    check_headroom(bytes)?;
    allocate().map_err(allocation_error)
}

/// Grows `items` to a total capacity of at least `capacity`.
#[cold]
pub fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<()> {
    if capacity <= items.capacity() {
        return Ok(());
    }
    let bytes = (capacity - items.capacity()).saturating_mul(size_of::<T>());
    request_memory(bytes, || items.try_reserve_exact(capacity - items.len()))
}

/// Ensures capacity for `more` additional items, growing by doubling as `Vec` does.
#[inline(always)]
pub fn make_room<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let needed = items.len() + more;
    if needed > items.capacity() {
        reserve(items, needed.max(2 * items.capacity()))?;
    }
    Ok(())
}

/// Like `Iterator::collect`, but returns an error if the allocation fails.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = Vec::new();
    reserve(&mut collected, items.len())?;
    collected.extend(items);
    Ok(collected)
}

/// Whether there is enough address space to start `threads` new threads.
pub fn has_room_for_threads(threads: usize) -> bool {
    let bytes = threads.saturating_mul(BYTES_PER_THREAD);
    let trial = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
    trial.is_ok()
}

/// Advises Linux to back `items` with huge pages, as NumPy does for its arrays. Fewer page faults
/// save about 20% of the time of a large batch of scores.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const PAGE: usize = 4096;
    /// A smaller block may not hold one whole huge page.
    const MIN_BYTES: usize = 4 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes < MIN_BYTES {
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

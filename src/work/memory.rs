//! The memory budget, and containers that charge it before they allocate.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use memmap2::MmapMut;

use super::{Cache, request_memory, reserve};
use crate::error::{Error, Result};

/// A limit on the bytes that one solver may hold, across all threads.
pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    parent: Option<Arc<Budget>>,
    /// Weak, because cached values hold reservations on this budget.
    cache: Weak<Cache>,
}

impl Budget {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
            parent: None,
            cache: Weak::new(),
        })
    }

    /// A budget that evicts unused values from `cache` before it rejects a request.
    pub fn reclaiming(limit: usize, cache: &Arc<Cache>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
            parent: None,
            cache: Arc::downgrade(cache),
        })
    }

    /// A budget with its own `limit`, whose reservations are also charged to this one.
    pub fn part(self: &Arc<Self>, limit: usize) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
            parent: Some(self.clone()),
            cache: Weak::new(),
        })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The bytes that are not reserved.
    pub fn free(&self) -> usize {
        self.limit - self.used.load(Relaxed)
    }

    /// Reserves `bytes` until the result is dropped. Returns `Error::Memory` if they do not fit.
    pub fn reserve(self: &Arc<Self>, bytes: usize) -> Result<Reservation> {
        self.take(bytes)?;
        Ok(Reservation {
            budget: self.clone(),
            bytes,
        })
    }

    fn take(&self, bytes: usize) -> Result<()> {
        let fits = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        while self.used.fetch_update(Relaxed, Relaxed, fits).is_err() {
            if bytes > self.limit || !self.evict() {
                let shortage = format!("needs more than memory_limit={} bytes", self.limit);
                return Err(Error::Memory(shortage));
            }
        }
        if let Some(parent) = &self.parent
            && let Err(error) = parent.take(bytes)
        {
            self.used.fetch_sub(bytes, Relaxed);
            return Err(error);
        }
        Ok(())
    }

    fn evict(&self) -> bool {
        self.cache.upgrade().is_some_and(|cache| cache.evict())
    }

    fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        if let Some(parent) = &self.parent {
            parent.release(bytes);
        }
    }
}

/// Bytes that are charged to a budget until this value is dropped.
pub struct Reservation {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}

/// A `Vec` that is charged to a budget, and returns an error instead of aborting when it cannot
/// grow.
pub struct Store<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T: Copy> Store<T> {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self {
            items: Vec::new(),
            reservation: Reservation {
                budget: budget.clone(),
                bytes: 0,
            },
        }
    }

    pub fn filled(budget: &Arc<Budget>, len: usize, item: T) -> Result<Self> {
        let mut store = Self::new(budget);
        store.refill(len, item)?;
        Ok(store)
    }

    /// Replaces the contents with `len` copies of `item`.
    pub fn refill(&mut self, len: usize, item: T) -> Result<()> {
        self.items.clear();
        if len > self.items.capacity() {
            self.grow(len)?;
        }
        self.items.resize(len, item);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.grow((2 * self.items.len()).max(128))?;
        }
        self.items.push(item);
        Ok(())
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// The old allocation stays charged until the new one exists, as the allocator may hold both.
    #[cold]
    fn grow(&mut self, capacity: usize) -> Result<()> {
        let bytes = capacity.saturating_mul(size_of::<T>());
        let reservation = self.reservation.budget.reserve(bytes)?;
        reserve(&mut self.items, capacity)?;
        self.reservation = reservation;
        Ok(())
    }
}

impl<T> Deref for Store<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Store<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A large zeroed byte array, mapped directly from the operating system so that its page faults are
/// spread over the threads that fill it.
pub struct Pages {
    map: MmapMut,
    len: usize,
    _reservation: Reservation,
}

impl Pages {
    pub fn zeroed(budget: &Arc<Budget>, bytes: usize) -> Result<Self> {
        const HUGE_PAGE: usize = 1 << 21;
        // Round up to whole huge pages, unless the array is too small to benefit.
        let mapped = if bytes < HUGE_PAGE / 2 {
            bytes
        } else {
            bytes.div_ceil(HUGE_PAGE).saturating_mul(HUGE_PAGE)
        };
        let reservation = budget.reserve(mapped)?;
        let map = request_memory(mapped, || MmapMut::map_anon(mapped))?;
        // Huge pages save random look-ups a page-table walk. It is only a hint, so it may fail.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self {
            map,
            len: bytes,
            _reservation: reservation,
        })
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[..self.len]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.len]
    }
}

/// Starts to bring `_item` into the processor's cache, so that many misses overlap.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t1(_item);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_over_the_limit_fails_and_a_drop_releases_memory() {
        let budget = Budget::new(1000);
        let store = Store::filled(&budget, 200, 0_u32).unwrap();
        assert!(matches!(Pages::zeroed(&budget, 201), Err(Error::Memory(_))));
        drop(store);
        assert_eq!(budget.free(), 1000);
    }

    #[test]
    fn a_partial_budget_also_charges_its_parent() {
        let budget = Budget::new(100);
        let part = budget.part(80);
        let held = budget.reserve(50).unwrap();
        assert!(part.reserve(60).is_err());
        drop(held);
        let _held = part.reserve(80).unwrap();
        assert_eq!(budget.free(), 20);
    }
}

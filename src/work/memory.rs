//! Memory that is paid for before it is taken.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use memmap2::MmapMut;

use super::{Cache, request_memory, reserve};
use crate::error::{Error, Result};

/// The bytes that one solver may hold, across all threads.
pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    parent: Option<Arc<Budget>>,
    /// Weak, as what is kept holds leases on this budget.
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

    /// A budget that evicts from `cache` before it refuses.
    pub fn reclaiming(limit: usize, cache: &Arc<Cache>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
            parent: None,
            cache: Arc::downgrade(cache),
        })
    }

    /// A smaller budget that also draws on this one.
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

    pub fn free(&self) -> usize {
        self.limit - self.used.load(Relaxed)
    }

    pub fn lease(self: &Arc<Self>, bytes: usize) -> Result<Lease> {
        self.take(bytes)?;
        Ok(Lease {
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
            && let Err(refusal) = parent.take(bytes)
        {
            self.used.fetch_sub(bytes, Relaxed);
            return Err(refusal);
        }
        Ok(())
    }

    fn evict(&self) -> bool {
        self.cache.upgrade().is_some_and(|cache| cache.evict())
    }

    fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        if let Some(parent) = &self.parent {
            parent.give_back(bytes);
        }
    }
}

/// Bytes that return to their budget when this is dropped.
pub struct Lease {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.give_back(self.bytes);
    }
}

/// A `Vec` that fails, rather than aborts, when it cannot grow.
pub struct Store<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T: Copy> Store<T> {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self {
            items: Vec::new(),
            lease: Lease {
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

    /// The old block stays paid for until the new one exists, as the allocator may hold both.
    #[cold]
    fn grow(&mut self, capacity: usize) -> Result<()> {
        let bytes = capacity.saturating_mul(size_of::<T>());
        let lease = self.lease.budget.lease(bytes)?;
        reserve(&mut self.items, capacity)?;
        self.lease = lease;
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

/// A large zeroed array straight from the system, so that the threads that fill it share the page
/// faults.
pub struct Pages {
    map: MmapMut,
    len: usize,
    _lease: Lease,
}

impl Pages {
    pub fn zeroed(budget: &Arc<Budget>, bytes: usize) -> Result<Self> {
        const HUGE_PAGE: usize = 1 << 21;
        // Only whole huge pages are granted. A small array is not worth one.
        let mapped = if bytes < HUGE_PAGE / 2 {
            bytes
        } else {
            bytes.div_ceil(HUGE_PAGE).saturating_mul(HUGE_PAGE)
        };
        let lease = budget.lease(mapped)?;
        let map = request_memory(mapped, || MmapMut::map_anon(mapped))?;
        // Only a hint: huge pages spare random look-ups a page-table walk.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self {
            map,
            len: bytes,
            _lease: lease,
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
    fn memory_is_refused_past_the_limit_and_returned_on_drop() {
        let budget = Budget::new(1000);
        let store = Store::filled(&budget, 200, 0_u32).unwrap();
        assert!(matches!(Pages::zeroed(&budget, 201), Err(Error::Memory(_))));
        drop(store);
        assert_eq!(budget.free(), 1000);
    }

    #[test]
    fn a_part_draws_on_its_parent() {
        let budget = Budget::new(100);
        let part = budget.part(80);
        let held = budget.lease(50).unwrap();
        assert!(part.lease(60).is_err());
        drop(held);
        let _held = part.lease(80).unwrap();
        assert_eq!(budget.free(), 20);
    }
}

//! A hash map from positions that pays for its memory and can be stopped while it grows.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::error::Result;
use crate::work::{Store, Work};

const EMPTY: u32 = u32::MAX;

/// Entries stay in the order of their arrival, so an index is also a position's number.
pub struct Layer<P, V> {
    pub entries: Store<(P, V)>,
    /// Indices of entries, by open addressing; at most half full.
    slots: Store<u32>,
}

impl<P: Copy + Eq + Hash, V: Copy> Layer<P, V> {
    pub fn new(work: &Work) -> Self {
        Self {
            entries: Store::new(work.budget),
            slots: Store::new(work.budget),
        }
    }

    /// Empties the map, ready for about `expected` entries.
    pub fn clear(&mut self, expected: usize) -> Result<()> {
        self.entries.truncate(0);
        self.slots
            .refill((4 * expected).next_power_of_two().max(64), EMPTY)
    }

    #[inline(always)]
    fn home(&self, position: P) -> usize {
        FixedState::default().hash_one(position) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `position`, or the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, position: P) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = self.home(position);
        while self
            .entries
            .get(self.slots[slot] as usize)
            .is_some_and(|entry| entry.0 != position)
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub fn get(&self, position: P) -> Option<V> {
        if self.slots.is_empty() {
            return None;
        }
        self.entries
            .get(self.slots[self.slot(position)] as usize)
            .map(|entry| entry.1)
    }

    /// The index of `position`, which is added with `value` if it is new.
    #[inline(always)]
    pub fn index(&mut self, position: P, value: V, work: &Work) -> Result<usize> {
        if 2 * self.entries.len() >= self.slots.len() {
            self.grow(work)?;
        }
        // Whether the position is new is hard to predict, so it is always added, and dropped again
        // if known.
        let (end, mask) = (self.entries.len(), self.slots.len() - 1);
        self.entries.push((position, value))?;
        let mut slot = self.home(position);
        while self.entries[(self.slots[slot] as usize).min(end)].0 != position {
            slot = (slot + 1) & mask;
        }
        let index = (self.slots[slot] as usize).min(end);
        self.entries.truncate(end + usize::from(index == end));
        self.slots[slot] = index as u32;
        Ok(index)
    }

    /// Adds `position` with `value`, or raises its value to that.
    #[inline(always)]
    pub fn keep_best(&mut self, position: P, value: V, work: &Work) -> Result<()>
    where
        V: Ord,
    {
        let index = self.index(position, value, work)?;
        self.entries[index].1 = self.entries[index].1.max(value);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, work: &Work) -> Result<()> {
        // Asking for the impossible ends the growth before an index could overflow.
        let slots = if self.entries.len() < 1 << 30 {
            (2 * self.slots.len()).max(64)
        } else {
            usize::MAX
        };
        self.slots.refill(slots, EMPTY)?;
        for index in 0..self.entries.len() {
            work.check_at(index)?;
            let slot = self.slot(self.entries[index].0);
            self.slots[slot] = index as u32;
        }
        Ok(())
    }
}

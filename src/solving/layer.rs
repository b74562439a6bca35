//! A hash map keyed by position. It charges its memory to the budget, and can be interrupted while
//! it grows.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use crate::error::Result;
use crate::work::{Store, Work};

/// Marks an empty slot. The look-ups rely on it being greater than every entry's index.
const EMPTY: u32 = u32::MAX;

/// The map stops growing here, so every index stays below `EMPTY`.
const MAX_ENTRIES: usize = 1 << 30;

/// The map is at most half full, which keeps the runs of taken slots short.
const MIN_SLOTS_PER_ENTRY: usize = 2;

/// Lets a small map skip the first few doublings.
const MIN_SLOTS: usize = 64;

/// The number of slots for a map that can grow to twice `entries`.
fn slots_for(entries: usize) -> usize {
    let slots = (2 * entries * MIN_SLOTS_PER_ENTRY).next_power_of_two();
    slots.max(MIN_SLOTS)
}

/// A map whose entries stay in insertion order, so an entry's index can serve as its position's
/// number.
///
/// After an error, look-ups may miss some entries. The map can still serve as a cache.
pub struct Layer<P, V> {
    pub entries: Store<(P, V)>,
    /// Indices of entries, by linear probing. Their number is a power of two, or zero.
    slots: Store<u32>,
}

impl<P: Copy + Eq + Hash, V: Copy> Layer<P, V> {
    pub fn new(work: &Work) -> Self {
        Self {
            entries: Store::new(work.budget),
            slots: Store::new(work.budget),
        }
    }

    /// Empties the map, with room for twice `expected` entries.
    pub fn clear(&mut self, expected: usize) -> Result<()> {
        self.entries.truncate(0);
        self.slots.refill(slots_for(expected), EMPTY)
    }

    /// The first slot to probe.
    #[inline(always)]
    fn home(&self, position: P) -> usize {
        FixedState::default().hash_one(position) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `position`, or the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, position: P) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = self.home(position);
        while let Some((occupant, _)) = self.entry_in(slot)
            && occupant != position
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(always)]
    fn entry_in(&self, slot: usize) -> Option<(P, V)> {
        self.entries.get(self.slots[slot] as usize).copied()
    }

    #[inline]
    pub fn get(&self, position: P) -> Option<V> {
        if self.slots.is_empty() {
            return None;
        }
        let (_, value) = self.entry_in(self.slot(position))?;
        Some(value)
    }

    /// The index of `position`, which is added with `value` if it is new.
    #[inline(always)]
    pub fn index(&mut self, position: P, value: V, work: &Work) -> Result<usize> {
        if MIN_SLOTS_PER_ENTRY * self.entries.len() >= self.slots.len() {
            self.grow(work)?;
        }
        // A branch on whether the position is new is hard to predict, and makes a search up to 11%
        // slower. So the position is always added last, and an empty slot counts as its slot.
        let last = self.entries.len();
        let mask = self.slots.len() - 1;
        self.entries.push((position, value))?;
        let mut slot = self.home(position);
        let index = loop {
            let index = (self.slots[slot] as usize).min(last);
            let (occupant, _) = self.entries[index];
            if occupant == position {
                break index;
            }
            slot = (slot + 1) & mask;
        };
        // Drops the added entry again, unless it is the one found.
        self.entries.truncate(last.max(index + 1));
        self.slots[slot] = index as u32;
        Ok(index)
    }

    /// The value of `position`, which is added with `value` if it is new.
    #[inline(always)]
    pub fn get_or_insert(&mut self, position: P, value: V, work: &Work) -> Result<&mut V> {
        let index = self.index(position, value, work)?;
        let (_, value) = &mut self.entries[index];
        Ok(value)
    }

    /// Sets the value of `position` to the greater of `value` and its current value, if any.
    #[inline(always)]
    pub fn keep_best(&mut self, position: P, value: V, work: &Work) -> Result<()>
    where
        V: Ord,
    {
        let best = self.get_or_insert(position, value, work)?;
        *best = value.max(*best);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, work: &Work) -> Result<()> {
        let slots = if self.entries.len() < MAX_ENTRIES {
            // Size by the entries, since a failed `refill` leaves `slots` empty.
            slots_for(self.entries.len())
        } else {
            // This size exceeds any budget, so `refill` returns the usual memory error.
            usize::MAX
        };
        self.slots.refill(slots, EMPTY)?;
        for index in 0..self.entries.len() {
            work.check_at(index)?;
            let (position, _) = self.entries[index];
            let slot = self.slot(position);
            self.slots[slot] = index as u32;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::Budget;

    #[test]
    fn a_map_can_grow_after_a_memory_error() {
        let budget = Budget::new(1 << 20);
        let work = &Work::for_tests().within(&budget);
        let mut layer = Layer::new(work);
        for position in 0..256 {
            layer.index(position, (), work).unwrap();
        }
        let all_the_rest = budget.reserve(budget.free()).unwrap();
        assert!(layer.index(256, (), work).is_err());
        drop(all_the_rest);
        for position in 0..300 {
            assert_eq!(layer.index(position, (), work), Ok(position));
        }
    }
}

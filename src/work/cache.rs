//! A cache of the values that a solver keeps between calls.

use std::any::Any;
use std::sync::Arc;

use arc_swap::ArcSwap;

/// Look-ups are linear, so the list must be short. It must still hold a graph, endings and a table
/// for each of 32 game lengths, as one batch may need them all.
const MAX_ITEMS: usize = 128;

/// Each update copies the list, which clones only the outer `Arc`. So the inner one's reference
/// count shows whether the value is in use.
type Item = Arc<Arc<dyn Any + Send + Sync>>;

/// Values of any type, oldest first. It uses no lock, because a fork could leave one held.
#[derive(Default)]
pub struct Cache {
    items: ArcSwap<Vec<Item>>,
}

impl Cache {
    /// The newest value of type `T` that satisfies `is_wanted`.
    #[inline]
    pub fn find<T: Any + Send + Sync>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let items = self.items.load();
        let found = items
            .iter()
            .rfind(|&item| item.downcast_ref().is_some_and(&is_wanted))?;
        Arc::clone(&**found).downcast().ok()
    }

    /// Applies `read` to the value that `find` would return. This is faster for a single look-up,
    /// as it does not touch the reference count.
    #[inline]
    pub fn read<T: Any, R>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        read: impl FnOnce(&T) -> R,
    ) -> Option<R> {
        let items = self.items.load();
        let mut values = items.iter().filter_map(|item| item.downcast_ref());
        values.rfind(|value| is_wanted(value)).map(read)
    }

    /// Adds `value` and returns a handle to it. The value is not evicted while a handle exists.
    pub fn keep<T: Any + Send + Sync>(&self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        let item: Item = Arc::new(value.clone());
        self.items.rcu(|items| {
            let mut items = items.to_vec();
            items.push(item.clone());
            items
        });
        if self.items.load().len() > MAX_ITEMS {
            self.evict();
        }
        value
    }

    /// Drops the oldest value that is not in use. Returns whether there was one.
    pub fn evict(&self) -> bool {
        let is_unused = |item: &&Item| Arc::strong_count(&***item) == 1;
        let Some(unused) = self.items.load().iter().find(is_unused).cloned() else {
            return false;
        };
        self.items.rcu(|items| {
            let mut items = items.to_vec();
            items.retain(|item| !Arc::ptr_eq(item, &unused));
            items
        });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::{Budget, Reservation};

    #[test]
    fn only_unused_values_are_evicted() {
        let cache = Arc::new(Cache::default());
        let budget = Budget::reclaiming(100, &cache);
        let keep = |number| cache.keep((number, budget.reserve(30).unwrap()));
        let is_kept = |number| {
            cache
                .find(|item: &(i32, Reservation)| item.0 == number)
                .is_some()
        };
        let _in_use = keep(1);
        keep(2);
        keep(3);
        assert!(budget.reserve(101).is_err() && is_kept(2));
        assert!(budget.reserve(40).is_ok() && !is_kept(2) && is_kept(3));
        assert!(budget.reserve(71).is_err() && is_kept(1));
    }
}

//! What is kept between calls, for as long as nothing needs its room.

use std::any::Any;
use std::sync::Arc;

use arc_swap::ArcSwap;

/// Each look-up reads through the list, so it stays short. Yet one batch may need a graph, endings
/// and a table for each of 32 lengths.
const MOST_ITEMS: usize = 128;

/// Each change copies the list, and the copies share the outer `Arc`. So the count of the inner one
/// says just whether somebody is using the value.
type Item = Arc<Arc<dyn Any + Send + Sync>>;

/// Values of any type, oldest first. There is no lock, which a fork could leave held.
#[derive(Default)]
pub struct Cache {
    items: ArcSwap<Vec<Item>>,
}

impl Cache {
    /// The newest value of its type that is wanted.
    #[inline]
    pub fn find<T: Any + Send + Sync>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let items = self.items.load();
        let found = items
            .iter()
            .rfind(|&item| item.downcast_ref().is_some_and(&is_wanted))?;
        Arc::clone(&**found).downcast().ok()
    }

    /// Reads that value where it lies, which spares a single look-up the counting of its users.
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

    pub fn keep<T: Any + Send + Sync>(&self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        let item: Item = Arc::new(value.clone());
        self.items.rcu(|items| {
            let mut items = items.to_vec();
            items.push(item.clone());
            items
        });
        if self.items.load().len() > MOST_ITEMS {
            self.evict();
        }
        value
    }

    /// Drops the oldest value that nobody is using, and says whether there was one.
    pub fn evict(&self) -> bool {
        let is_idle = |item: &&Item| Arc::strong_count(&***item) == 1;
        let Some(idle) = self.items.load().iter().find(is_idle).cloned() else {
            return false;
        };
        self.items.rcu(|items| {
            let mut items = items.to_vec();
            items.retain(|item| !Arc::ptr_eq(item, &idle));
            items
        });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::{Budget, Lease};

    #[test]
    fn only_what_is_idle_gives_way() {
        let cache = Arc::new(Cache::default());
        let budget = Budget::reclaiming(100, &cache);
        let keep = |number| cache.keep((number, budget.lease(30).unwrap()));
        let is_kept = |number| cache.find(|item: &(i32, Lease)| item.0 == number).is_some();
        let _in_use = keep(1);
        keep(2);
        keep(3);
        assert!(budget.lease(101).is_err() && is_kept(2));
        assert!(budget.lease(40).is_ok() && !is_kept(2) && is_kept(3));
        assert!(budget.lease(71).is_err() && is_kept(1));
    }
}

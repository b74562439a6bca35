//! What is kept between calls, for as long as nothing needs its room.

use std::any::Any;
use std::sync::Arc;

use arc_swap::ArcSwap;

/// Each look-up reads through the list, so it stays short.
const MOST_ITEMS: usize = 64;

/// Lists share an item, so the inner count says just whether somebody is using it.
type Item = Arc<Arc<dyn Any + Send + Sync>>;

/// Values of any type, oldest first. There is no lock, which a fork could leave held.
#[derive(Default)]
pub struct Kept(ArcSwap<Vec<Item>>);

impl Kept {
    #[inline]
    pub fn find<T: Any + Send + Sync>(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let items = self.0.load();
        let found = items
            .iter()
            .rfind(|&item| item.downcast_ref().is_some_and(&is_wanted))?;
        Arc::clone(&**found).downcast().ok()
    }

    pub fn keep<T: Any + Send + Sync>(&self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        let item: Item = Arc::new(value.clone());
        if self
            .0
            .rcu(|items| [items, &[item.clone()][..]].concat())
            .len()
            >= MOST_ITEMS
        {
            self.evict();
        }
        value
    }

    /// Drops the oldest value that nobody is using, and says whether there was one.
    pub fn evict(&self) -> bool {
        let Some(idle) = self
            .0
            .load()
            .iter()
            .find(|&item| Arc::strong_count(&**item) == 1)
            .cloned()
        else {
            return false;
        };
        self.0.rcu(|items| {
            items
                .iter()
                .filter(|item| !Arc::ptr_eq(item, &idle))
                .cloned()
                .collect::<Vec<_>>()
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
        let kept = Arc::new(Kept::default());
        let budget = Budget::reclaiming(100, &kept);
        let [in_use, _, _] = [1, 2, 3].map(|number| kept.keep((number, budget.lease(30).unwrap())));
        let is_kept = |number| kept.find(|item: &(i32, Lease)| item.0 == number).is_some();
        assert!(budget.lease(101).is_err() && is_kept(2));
        assert!(budget.lease(40).is_ok() && !is_kept(2) && is_kept(3));
        assert!(budget.lease(71).is_err() && is_kept(in_use.0));
    }
}

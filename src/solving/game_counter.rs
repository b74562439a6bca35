//! Counts the games of one length, to tell a solver when to decide what to precompute for them.
//!
//! The first decision is due after a number of games that depends on the length, and each later one
//! when the count has doubled. All threads share the counter. It affects only speed, so its
//! atomics need no ordering.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use super::Method;

// A decision needs the graph of positions, whose cost is unknown until it is built. So the first
// decision waits until the searches have cost about as much as the classic graph of that length.
// That takes one search per 4,000 possible games, on top of a minimum and up to a maximum.
const POSSIBLE_GAMES_PER_SEARCH: usize = 4_000;
const MIN_FIRST_DECISION: usize = 100;
const MAX_FIRST_DECISION: usize = 10_000;

pub(super) struct GameCounter {
    count: AtomicUsize,
    /// The count at which the first decision is due.
    first_decision: usize,
    /// The count at which the next decision is due.
    next_decision: AtomicUsize,
    /// The `Method` that was last passed to `record_method`.
    last_method: AtomicU8,
}

impl GameCounter {
    /// A counter for a length of game that has `possible_games` different sequences of rolls.
    pub fn new(possible_games: usize) -> Self {
        let searches = MIN_FIRST_DECISION + possible_games / POSSIBLE_GAMES_PER_SEARCH;
        let first_decision = searches.min(MAX_FIRST_DECISION);
        Self {
            count: AtomicUsize::new(0),
            first_decision,
            next_decision: AtomicUsize::new(first_decision),
            last_method: AtomicU8::new(Method::Search as u8),
        }
    }

    /// Adds `games` to the count. If a decision is now due, returns the count and schedules the
    /// next decision. When several threads find the same decision due, only one gets `Some`.
    pub fn add(&self, games: usize) -> Option<usize> {
        let count = self.count.fetch_add(games, Relaxed) + games;
        let due = self.next_decision.load(Relaxed);
        if count < due {
            return None;
        }
        let rescheduled = self
            .next_decision
            .compare_exchange(due, 2 * count, Relaxed, Relaxed);
        rescheduled.is_ok().then_some(count)
    }

    /// Delays the next decision, if necessary, so that adding `games` more games cannot trigger it.
    pub fn delay_decision(&self, games: usize) {
        let count_by_then = self.count.load(Relaxed) + games;
        self.next_decision.fetch_max(count_by_then + 1, Relaxed);
    }

    /// Records the method now in use. If it is slower than the last one recorded, something was
    /// evicted from the cache, and the counter is reset.
    pub fn record_method(&self, method: Method) {
        let current = method as u8;
        let previous = self.last_method.swap(current, Relaxed);
        // `Method` lists the slowest first.
        let is_slower = current < previous;
        if is_slower {
            self.reset();
        }
    }

    /// Sets the count to zero, and makes the next decision due as on a new counter.
    pub fn reset(&self) {
        self.count.store(0, Relaxed);
        self.next_decision.store(self.first_decision, Relaxed);
    }
}

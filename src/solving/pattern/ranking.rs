//! A request for a pattern's most extreme games, and the ranking that collects them.

use std::collections::BinaryHeap;

use super::Pattern;
use crate::error::Result;
use crate::solving::table::Gains;
use crate::work::{Reservation, Store, Work, allocation_error};

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Highest,
    Lowest,
}

impl Goal {
    /// The *cost* of a score: the score itself, negated for `Highest`, so that both goals minimize
    /// it.
    pub(super) fn cost(self, score: i32) -> i32 {
        match self {
            Self::Highest => -score,
            Self::Lowest => score,
        }
    }

    /// The lowest cost of any score within `bounds`.
    pub(super) fn min_cost(self, bounds: Gains) -> i32 {
        self.cost(bounds.lower_bound)
            .min(self.cost(bounds.upper_bound))
    }

    /// The highest cost of any score within `bounds`.
    pub(super) fn max_cost(self, bounds: Gains) -> i32 {
        self.cost(bounds.lower_bound)
            .max(self.cost(bounds.upper_bound))
    }
}

/// A request for the `count` games of `pattern` with the highest or the lowest best scores.
/// Ties go to the game with the lexicographically lower rolls.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub pattern: &'a Pattern,
    pub goal: Goal,
    pub count: usize,
}

/// Ordered by cost, and then by arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedGame {
    cost: i32,
    arrival: u64,
    /// The index of its first roll in `Ranking::rolls`.
    start: usize,
}

/// The games of lowest cost among those added so far.
pub struct Ranking {
    capacity: usize,
    turns: usize,
    /// A max-heap, so the worst game is on top.
    entries: BinaryHeap<RankedGame>,
    rolls: Store<u8>,
    arrivals: u64,
    _reservation: Reservation,
}

impl Ranking {
    pub fn new(query: Query, work: &Work) -> Result<Self> {
        let capacity = query.count;
        let turns = query.pattern.len();
        let entry_bytes = capacity.saturating_mul(size_of::<RankedGame>());
        let reservation = work.budget.reserve(entry_bytes)?;
        let mut entries = BinaryHeap::new();
        entries
            .try_reserve_exact(capacity)
            .map_err(allocation_error)?;
        Ok(Self {
            capacity,
            turns,
            entries,
            rolls: Store::filled(work.budget, capacity.saturating_mul(turns), 0)?,
            arrivals: 0,
            _reservation: reservation,
        })
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() == self.capacity
    }

    /// The cost that a game must be below to enter, or `None` if the ranking is not yet full.
    pub fn cost_to_beat(&self) -> Option<i32> {
        let worst = self.entries.peek()?;
        self.is_full().then_some(worst.cost)
    }

    /// Adds a game, which replaces the worst if the ranking is full. The caller must have checked
    /// `cost_to_beat`.
    pub fn add(&mut self, dice: &[u8], cost: i32) {
        let mut start = self.entries.len() * self.turns;
        if self.is_full()
            && let Some(worst) = self.entries.pop()
        {
            start = worst.start;
        }
        self.rolls[start..][..self.turns].copy_from_slice(dice);
        self.arrivals += 1;
        self.entries.push(RankedGame {
            cost,
            arrival: self.arrivals,
            start,
        });
    }

    /// The rolls of the ranked games, concatenated, best first.
    pub fn into_rolls(mut self, work: &Work) -> Result<Store<u8>> {
        let mut sorted = Store::filled(work.budget, self.entries.len() * self.turns, 0)?;
        while let Some(worst) = self.entries.pop() {
            let rank = self.entries.len();
            work.check_at(rank)?;
            let dice = &self.rolls[worst.start..][..self.turns];
            sorted[rank * self.turns..][..self.turns].copy_from_slice(dice);
        }
        Ok(sorted)
    }
}

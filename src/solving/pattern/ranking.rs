//! The best few of the games that a search offers.

use std::collections::BinaryHeap;

use crate::error::Result;
use crate::work::{Lease, Store, Work, refused};

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Highest,
    Lowest,
}

impl Goal {
    /// Both goals seek the least cost.
    pub(super) fn cost(self, score: i32) -> i32 {
        match self {
            Self::Highest => -score,
            Self::Lowest => score,
        }
    }
}

/// Ordered by cost, and then by arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedGame {
    cost: i32,
    arrival: u64,
    /// Where its rolls begin.
    start: usize,
}

pub struct Ranking {
    wanted: usize,
    turns: usize,
    /// The worst is on top.
    entries: BinaryHeap<RankedGame>,
    rolls: Store<u8>,
    arrivals: u64,
    _lease: Lease,
}

impl Ranking {
    pub fn new(wanted: usize, turns: usize, work: &Work) -> Result<Self> {
        let lease = work
            .budget
            .lease(wanted.saturating_mul(size_of::<RankedGame>()))?;
        let mut entries = BinaryHeap::new();
        entries.try_reserve_exact(wanted).map_err(refused)?;
        Ok(Self {
            wanted,
            turns,
            entries,
            rolls: Store::filled(work.budget, wanted.saturating_mul(turns), 0)?,
            arrivals: 0,
            _lease: lease,
        })
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Once the ranking is full, the cost that a game must beat to enter.
    pub fn cost_to_beat(&self) -> Option<i32> {
        let worst = self.entries.peek()?;
        (self.entries.len() == self.wanted).then_some(worst.cost)
    }

    /// In a full ranking, the game takes the place of the worst.
    pub fn add(&mut self, dice: &[u8], cost: i32) {
        let mut start = self.entries.len() * self.turns;
        if self.entries.len() == self.wanted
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

    /// The rolls of one game after another, from the best.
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

//! A cache of the lower bounds that the search has proven, above those of the backward pass.
//!
//! On a board where most squares are worth the same, many prefixes have the same frontier. Without
//! this cache, each would be searched separately.
//!
//! A frontier's margins are relative to its prefix's lower bound. So two prefixes with the same
//! turn and frontier end equally far above their bounds, whatever is rolled next, and one proof
//! serves both.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::prefix::{FrontierNode, Prefix};
use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::{Store, Work};

/// The most that the cache takes per frontier node, including its hash map while that grows.
const BYTES_PER_FRONTIER_NODE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PrefixKey {
    turn: usize,
    hash: u64,
}

impl PrefixKey {
    fn of(prefix: &Prefix) -> Self {
        Self {
            turn: prefix.turn,
            hash: FixedState::default().hash_one(&*prefix.frontier),
        }
    }
}

#[derive(Clone, Copy)]
struct Proof {
    /// The range of the prefix's frontier in `frontiers`. It is compared, as hashes can collide.
    start: usize,
    end: usize,
    /// The proven bound minus the prefix's own.
    rise: i32,
}

pub struct ProvenBounds {
    proofs: Layer<PrefixKey, Proof>,
    frontiers: Store<FrontierNode>,
    /// The most frontier nodes to store. Beyond that the cache is cleared, which costs only time.
    capacity: usize,
}

impl ProvenBounds {
    pub fn new(work: &Work) -> Self {
        Self {
            proofs: Layer::new(work),
            frontiers: Store::new(work.budget),
            capacity: work.budget.free() / BYTES_PER_FRONTIER_NODE,
        }
    }

    /// The best known lower bound on the scores of games that begin with `prefix`.
    pub fn get(&self, prefix: &Prefix) -> i32 {
        match self.proofs.get(PrefixKey::of(prefix)) {
            Some(proof) if self.frontiers[proof.start..proof.end] == *prefix.frontier => {
                prefix.lower_bound + proof.rise
            }
            _ => prefix.lower_bound,
        }
    }

    /// Records that no game that begins with `prefix` scores less than `bound`.
    pub fn record(&mut self, prefix: &Prefix, bound: i32, work: &Work) -> Result<()> {
        if prefix.frontier.len() > self.capacity {
            return Ok(());
        }
        if self.frontiers.len() + prefix.frontier.len() > self.capacity {
            self.frontiers.truncate(0);
            self.proofs.clear(0)?;
        }
        let start = self.frontiers.len();
        for &reached in prefix.frontier.iter() {
            self.frontiers.push(reached)?;
        }
        let proof = Proof {
            start,
            end: self.frontiers.len(),
            rise: bound - prefix.lower_bound,
        };
        let key = PrefixKey::of(prefix);
        *self.proofs.get_or_insert(key, proof, work)? = proof;
        Ok(())
    }
}

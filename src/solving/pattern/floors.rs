//! Floors that a search has proven, which are higher than those of the backward pass.
//!
//! Where most squares are worth the same, countless prefixes leave the very same possibilities.
//! Each would have to be searched anew without this cache.
//!
//! Reaches are measured from their prefix's floor. So two prefixes with the same turn and reaches
//! end equally far above their floors, whatever is rolled next, and one proof serves both.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::prefix::{Prefix, PrefixReach};
use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::{Store, Work};

/// Even with its map, and while that grows, the cache takes less than this for each reach.
const BYTES_PER_REACH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PrefixKey {
    turn: usize,
    hash: u64,
}

impl PrefixKey {
    fn of(prefix: &Prefix) -> Self {
        Self {
            turn: prefix.turn,
            hash: FixedState::default().hash_one(&*prefix.reaches),
        }
    }
}

#[derive(Clone, Copy)]
struct Proof {
    /// Where the prefix's reaches begin and end. They are compared, as hashes can collide.
    start: usize,
    end: usize,
    /// How far above the prefix's own floor the proven one is.
    rise: i32,
}

pub struct Floors {
    proofs: Layer<PrefixKey, Proof>,
    reaches: Store<PrefixReach>,
    /// Beyond this many reaches, the cache starts afresh. Forgetting costs only time.
    room: usize,
}

impl Floors {
    pub fn new(work: &Work) -> Self {
        Self {
            proofs: Layer::new(work),
            reaches: Store::new(work.budget),
            room: work.budget.free() / BYTES_PER_REACH,
        }
    }

    /// The highest floor that is known for the games that begin so.
    pub fn get(&self, prefix: &Prefix) -> i32 {
        match self.proofs.get(PrefixKey::of(prefix)) {
            Some(proof) if self.reaches[proof.start..proof.end] == *prefix.reaches => {
                prefix.floor + proof.rise
            }
            _ => prefix.floor,
        }
    }

    pub fn record(&mut self, prefix: &Prefix, floor: i32, work: &Work) -> Result<()> {
        if prefix.reaches.len() > self.room {
            return Ok(());
        }
        if self.reaches.len() + prefix.reaches.len() > self.room {
            self.reaches.truncate(0);
            self.proofs.clear(0)?;
        }
        let start = self.reaches.len();
        for &reach in prefix.reaches.iter() {
            self.reaches.push(reach)?;
        }
        let proof = Proof {
            start,
            end: self.reaches.len(),
            rise: floor - prefix.floor,
        };
        let key = PrefixKey::of(prefix);
        *self.proofs.get_or_insert(key, proof, work)? = proof;
        Ok(())
    }
}

//! Claims, which keep two threads from building the same product at once.

use std::time::Duration;

use arc_swap::ArcSwap;

use super::Work;
use crate::error::Result;

/// A claim applies only within the process that made it. So unlike a lock, it cannot block a forked
/// child.
#[derive(Clone, PartialEq)]
struct Claim<P> {
    process: u32,
    product: P,
}

/// The products that are being built.
pub struct Claims<P> {
    held: ArcSwap<Vec<Claim<P>>>,
}

impl<P> Default for Claims<P> {
    fn default() -> Self {
        Self {
            held: ArcSwap::default(),
        }
    }
}

impl<P: Clone + PartialEq> Claims<P> {
    /// Waits until no other thread has claimed `product`, and claims it until the returned guard is
    /// dropped. Fails if the call is interrupted while waiting.
    pub fn claim(&self, product: P, work: &Work) -> Result<HeldClaim<'_, P>> {
        let claim = Claim {
            process: std::process::id(),
            product,
        };
        while !self.try_add(&claim) {
            work.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(HeldClaim {
            claims: self,
            claim,
        })
    }

    /// Adds `claim` unless it is already held. Returns whether it was added.
    fn try_add(&self, claim: &Claim<P>) -> bool {
        let before = self.held.rcu(|held| {
            let mut held = held.to_vec();
            if !held.contains(claim) {
                held.push(claim.clone());
            }
            held
        });
        !before.contains(claim)
    }
}

pub struct HeldClaim<'a, P: Clone + PartialEq> {
    claims: &'a Claims<P>,
    claim: Claim<P>,
}

impl<P: Clone + PartialEq> Drop for HeldClaim<'_, P> {
    fn drop(&mut self) {
        self.claims.held.rcu(|held| {
            let mut held = held.to_vec();
            held.retain(|other| *other != self.claim);
            held
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::work::Budget;

    #[test]
    fn only_a_claim_to_the_same_product_waits() {
        let budget = Budget::new(0);
        let interrupting = || Work::new(&budget, None, &|_| false);
        let claims = Claims::default();
        let table = claims.claim("table", &interrupting()).unwrap();
        assert!(claims.claim("graph", &interrupting()).is_ok());
        let second = claims.claim("table", &interrupting()).err();
        assert_eq!(second, Some(Error::Interrupted));
        drop(table);
        assert!(claims.claim("table", &interrupting()).is_ok());
    }
}

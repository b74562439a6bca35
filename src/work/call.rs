//! The setting of one call, and its line back to the caller.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::Budget;
use crate::error::{Error, Result};

pub(super) const POLL_EVERY: Duration = Duration::from_millis(50);

const PASSES_A_CHECK: usize = 4096;

/// More threads get no more done, and they starve the caller, which alone can hear a signal.
const MOST_THREADS_A_CORE: usize = 16;

/// How far a call has got.
pub struct Progress {
    pub games_done: usize,
    /// What the games are waiting for, if anything.
    pub building: Option<String>,
}

/// Hears the progress, and answers whether to go on.
type Poll<'a> = &'a (dyn Fn(Progress) -> bool + Sync);

/// What every step of one call is handed: its memory, its threads, and whether to go on.
pub struct Work<'a> {
    pub budget: &'a Arc<Budget>,
    /// `None` means one for each core.
    threads: Option<usize>,
    poll: Poll<'a>,
    status: Arc<Status>,
}

struct Status {
    caller: ThreadId,
    began: Instant,
    polled_at_ms: AtomicU64,
    games_done: AtomicUsize,
    /// Several threads may each be building something.
    building: Mutex<Vec<String>>,
    is_stopped: AtomicBool,
}

impl Status {
    fn building(&self) -> MutexGuard<'_, Vec<String>> {
        self.building.lock().expect("nothing panics with the lock")
    }
}

/// While it lives, the caller hears that `product` is being built.
pub struct Notice<'a> {
    status: &'a Status,
    product: String,
}

impl Drop for Notice<'_> {
    fn drop(&mut self) {
        let mut building = self.status.building();
        if let Some(index) = building.iter().position(|known| *known == self.product) {
            building.remove(index);
        }
    }
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a Arc<Budget>, threads: Option<usize>, poll: Poll<'a>) -> Self {
        let status = Status {
            caller: thread::current().id(),
            began: Instant::now(),
            polled_at_ms: AtomicU64::new(0),
            games_done: AtomicUsize::new(0),
            building: Mutex::default(),
            is_stopped: AtomicBool::new(false),
        };
        Self {
            budget,
            threads,
            poll,
            status: Arc::new(status),
        }
    }

    /// The same call, held to another budget.
    pub fn within(&self, budget: &'a Arc<Budget>) -> Self {
        Self {
            budget,
            status: self.status.clone(),
            ..*self
        }
    }

    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            None => cores(),
            // Counting the cores reads files, which a small call would notice.
            Some(few) if few <= MOST_THREADS_A_CORE => few,
            Some(many) => many.min(MOST_THREADS_A_CORE * cores()),
        }
    }

    pub fn count_done(&self, games: usize) {
        self.status.games_done.fetch_add(games, Relaxed);
    }

    pub fn announce(&self, product: impl ToString) -> Notice<'_> {
        let product = product.to_string();
        self.status.building().push(product.clone());
        Notice {
            status: &self.status,
            product,
        }
    }

    /// Makes every later `check` of this call fail, on any thread.
    pub(super) fn stop(&self) {
        self.status.is_stopped.store(true, Relaxed);
    }

    /// Fails once the caller has asked to stop.
    pub fn check(&self) -> Result<()> {
        #[cfg(test)]
        if super::failures::strikes(super::failures::FailureKind::Interrupt) {
            self.stop();
        }
        if !self.status.is_stopped.load(Relaxed) {
            self.poll_if_due();
        }
        if self.status.is_stopped.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        Ok(())
    }

    /// `check`, but only now and then, for a tight loop that counts its passes.
    #[inline]
    pub fn check_at(&self, pass: usize) -> Result<()> {
        if (pass + 1).is_multiple_of(PASSES_A_CHECK) {
            return self.check();
        }
        Ok(())
    }

    /// Only the caller's own thread can hear a signal.
    fn poll_if_due(&self) {
        let status = &*self.status;
        let now_ms = status.began.elapsed().as_millis() as u64;
        let due_ms = status.polled_at_ms.load(Relaxed) + POLL_EVERY.as_millis() as u64;
        if now_ms < due_ms || thread::current().id() != status.caller {
            return;
        }
        status.polled_at_ms.store(now_ms, Relaxed);
        let progress = Progress {
            games_done: status.games_done.load(Relaxed),
            building: status.building().first().cloned(),
        };
        if !(self.poll)(progress) {
            self.stop();
        }
    }
}

#[cfg(test)]
impl Work<'static> {
    /// Ample memory, and nobody to stop it.
    pub fn unwatched() -> Self {
        let budget = Box::leak(Box::new(Budget::new(1 << 31)));
        Self::new(budget, Some(2), &|_| true)
    }

    /// Its first check fails.
    pub fn stopped() -> Self {
        let work = Self::unwatched();
        work.stop();
        work
    }
}

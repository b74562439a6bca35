//! The context of one call, with its progress reports and interruption.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::Budget;
use crate::error::{Error, Result};

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(50);

const PASSES_PER_CHECK: usize = 4096;

/// More threads than this gain nothing, and starve the calling thread, which handles signals.
const MAX_THREADS_PER_CORE: usize = 16;

/// How far a call has got.
pub struct Progress {
    pub games_done: usize,
    /// A description of what is being built before games can be answered, if anything.
    pub building: Option<String>,
}

/// A callback that receives the progress, and returns `false` to interrupt the call.
type Poll<'a> = &'a (dyn Fn(Progress) -> bool + Sync);

/// The context of one call: memory budget, threads and interrupt check.
pub struct Work<'a> {
    pub budget: &'a Arc<Budget>,
    /// `None` means one per core.
    threads: Option<usize>,
    poll: Poll<'a>,
    status: Arc<Status>,
}

struct Status {
    caller: ThreadId,
    began: Instant,
    polled_at_ms: AtomicU64,
    games_done: AtomicUsize,
    /// Descriptions of what is being built. Several threads may be building at once.
    building: Mutex<Vec<String>>,
    is_stopped: AtomicBool,
}

impl Status {
    fn building(&self) -> MutexGuard<'_, Vec<String>> {
        self.building.lock().expect("nothing panics with the lock")
    }
}

/// A guard that keeps `product` in the progress reports until it is dropped.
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

    /// A context for the same call that charges `budget` instead.
    pub fn within(&self, budget: &'a Arc<Budget>) -> Self {
        Self {
            budget,
            status: self.status.clone(),
            ..*self
        }
    }

    /// The maximum number of threads that this call may use.
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            None => cores(),
            // Counting the cores reads files, which would slow down a small call.
            Some(few) if few <= MAX_THREADS_PER_CORE => few,
            Some(many) => many.min(MAX_THREADS_PER_CORE * cores()),
        }
    }

    /// Adds `games` to the number reported as done.
    pub fn count_done(&self, games: usize) {
        self.status.games_done.fetch_add(games, Relaxed);
    }

    /// Reports that `product` is being built, until the returned guard is dropped.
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

    /// Returns `Error::Interrupted` if the call has been stopped. On the calling thread it also
    /// polls, at most once per `POLL_INTERVAL`.
    pub fn check(&self) -> Result<()> {
        #[cfg(test)]
        if super::failures::should_fail(super::failures::FailureKind::Interrupt) {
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

    /// Calls `check` once per `PASSES_PER_CHECK` passes of a tight loop. `pass` is the loop's
    /// counter.
    #[inline]
    pub fn check_at(&self, pass: usize) -> Result<()> {
        if (pass + 1).is_multiple_of(PASSES_PER_CHECK) {
            return self.check();
        }
        Ok(())
    }

    /// Polls if the interval has elapsed. Does nothing on worker threads, which cannot handle
    /// signals.
    fn poll_if_due(&self) {
        let status = &*self.status;
        let now_ms = status.began.elapsed().as_millis() as u64;
        let due_ms = status.polled_at_ms.load(Relaxed) + POLL_INTERVAL.as_millis() as u64;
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
    /// A context with ample memory and two threads, which is never interrupted.
    pub fn for_tests() -> Self {
        let budget = Box::leak(Box::new(Budget::new(1 << 31)));
        Self::new(budget, Some(2), &|_| true)
    }

    /// A context that has already been interrupted.
    pub fn stopped() -> Self {
        let work = Self::for_tests();
        work.stop();
        work
    }
}

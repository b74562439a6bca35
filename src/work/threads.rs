//! One call's threads, and its line back to the caller.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::Budget;
use crate::error::{Error, Result};

const POLL_EVERY: Duration = Duration::from_millis(50);

/// The setting of one call. Its threads live only as long as the call, so forking stays safe.
pub struct Work<'a> {
    pub budget: &'a Arc<Budget>,
    /// `None` means one for each core.
    threads: Option<usize>,
    /// Hears how many games are done, and answers whether to go on.
    poll: &'a (dyn Fn(usize) -> bool + Sync),
    pulse: Arc<Pulse>,
}

struct Pulse {
    caller: ThreadId,
    began: Instant,
    polled_at_ms: AtomicU64,
    done: AtomicUsize,
    stopped: AtomicBool,
}

impl<'a> Work<'a> {
    pub fn new(
        budget: &'a Arc<Budget>,
        threads: Option<usize>,
        poll: &'a (dyn Fn(usize) -> bool + Sync),
    ) -> Self {
        let (caller, began) = (thread::current().id(), Instant::now());
        let pulse = Pulse {
            caller,
            began,
            polled_at_ms: 0.into(),
            done: 0.into(),
            stopped: false.into(),
        };
        Self {
            budget,
            threads,
            poll,
            pulse: Arc::new(pulse),
        }
    }

    /// The same call, held to another budget.
    pub fn within(&self, budget: &'a Arc<Budget>) -> Self {
        Self {
            budget,
            pulse: self.pulse.clone(),
            ..*self
        }
    }

    pub fn count_done(&self, games: usize) {
        self.pulse.done.fetch_add(games, Relaxed);
    }

    /// Fails once the caller has asked to stop. Only the caller's own thread can hear a signal.
    pub fn check(&self) -> Result<()> {
        let Pulse {
            caller,
            began,
            polled_at_ms,
            done,
            stopped,
        } = &*self.pulse;
        let now = began.elapsed().as_millis() as u64;
        let due = now >= polled_at_ms.load(Relaxed) + POLL_EVERY.as_millis() as u64;
        if due && !stopped.load(Relaxed) && thread::current().id() == *caller {
            polled_at_ms.store(now, Relaxed);
            stopped.store(!(self.poll)(done.load(Relaxed)), Relaxed);
        }
        if stopped.load(Relaxed) {
            Err(Error::Interrupted)
        } else {
            Ok(())
        }
    }

    /// `check`, but only on every 4,096th pass of a tight loop.
    #[inline]
    pub fn check_at(&self, pass: usize) -> Result<()> {
        if pass % 4096 == 4095 {
            self.check()
        } else {
            Ok(())
        }
    }

    fn threads(&self) -> usize {
        self.threads
            .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from))
    }

    /// How many of `items` equally costly items a job should take. Few long jobs keep threads out
    /// of each other's memory pages; the most keeps Ctrl-C quick.
    pub fn job_size(&self, items: usize, least: usize, most: usize) -> usize {
        if items <= least {
            least
        } else {
            items
                .div_ceil(self.threads().saturating_mul(2))
                .min(most)
                .max(least)
        }
    }

    /// Runs every job, on several threads if there is `plenty` to do.
    ///
    /// After a failure the failed and remaining jobs run alone and in order. So the error is always
    /// the first job's, and a job that only lacked memory because of its neighbours gets it all.
    pub fn share<J: Send>(
        &self,
        plenty: bool,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        run: impl Fn(&mut J) -> Result<()> + Sync,
    ) -> Result<()> {
        let threads = if plenty {
            self.threads().min(jobs.len())
        } else {
            1
        };
        let attempt = |job: &mut J| self.check().and_then(|()| run(job));
        let queue = Mutex::new((jobs.enumerate(), Vec::new()));
        let drain = || loop {
            let mut guard = queue.lock().unwrap();
            let (waiting, failed) = &mut *guard;
            let next = failed.is_empty().then(|| waiting.next()).flatten();
            drop(guard);
            let Some((number, mut job)) = next else {
                return;
            };
            if attempt(&mut job).is_err() {
                queue.lock().unwrap().1.push((number, job));
            }
        };
        if threads > 1 {
            thread::scope(|scope| {
                let (alive, all_ended) = mpsc::channel::<()>();
                for alive in vec![alive; threads - 1] {
                    // If the system refuses a thread, the others do its share.
                    let _ = thread::Builder::new().spawn_scoped(scope, || (drain(), drop(alive)));
                }
                drain();
                while all_ended.recv_timeout(POLL_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                    let _ = self.check();
                }
            });
        }
        let (waiting, mut failed) = queue.into_inner().unwrap();
        failed.sort_by_key(|&(number, _)| number);
        failed
            .into_iter()
            .chain(waiting)
            .try_for_each(|(_, mut job)| attempt(&mut job))?;
        self.check()
    }
}

#[cfg(test)]
impl Work<'static> {
    /// Ample memory, and nobody to stop it.
    pub fn unwatched() -> Self {
        Self::new(Box::leak(Box::new(Budget::new(1 << 31))), Some(2), &|_| {
            true
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_failing_job_is_reported() {
        let fail_late = |job: &mut i32| {
            if *job < 70 {
                Ok(())
            } else {
                Err(Error::Value(job.to_string()))
            }
        };
        assert_eq!(
            Work::unwatched().share(true, 0..999, fail_late),
            Err(Error::Value("70".into()))
        );
    }

    #[test]
    fn jobs_that_do_not_fit_together_run_alone() {
        let budget = Budget::new(10);
        let hold = |_: &mut i32| {
            budget
                .lease(8)
                .map(|_held| thread::sleep(Duration::from_millis(5)))
        };
        assert_eq!(
            Work::new(&budget, Some(4), &|_| true).share(true, 0..8, hold),
            Ok(())
        );
    }

    #[test]
    fn the_caller_stops_every_thread() {
        let budget = Budget::new(0);
        let work = Work::new(&budget, Some(3), &|_| false);
        let spin = |_: &mut i32| loop {
            work.check()?;
        };
        assert_eq!(work.share(true, 0..9, spin), Err(Error::Interrupted));
    }
}

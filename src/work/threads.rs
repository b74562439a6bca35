//! The scheduler: threads run numbered tasks, and their results are joined in order.
//!
//! The threads live only as long as the call, so forking stays safe.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use super::Work;
use super::call::POLL_INTERVAL;
use super::system::has_room_for_threads;
use crate::error::{Error, Result};

/// Accepts results in any order, and joins them in the order of their task numbers.
struct Joiner<T, J> {
    join: J,
    joined: usize,
    /// Results that are waiting for an earlier one. A slow task can hold up any number of them.
    waiting: BTreeMap<usize, T>,
}

impl<T, J: FnMut(T) -> Result<()>> Joiner<T, J> {
    /// Stores `result`, then joins every result that is next in order. After a join has failed, no
    /// later result is ever joined.
    fn add(&mut self, number: usize, result: T, work: &Work) -> Result<()> {
        self.waiting.insert(number, result);
        loop {
            work.check()?;
            let Some(next) = self.waiting.remove(&self.joined) else {
                return Ok(());
            };
            (self.join)(next)?;
            self.joined += 1;
        }
    }
}

impl Work<'_> {
    /// Runs the tasks `0..count`, and passes each result to `join` exactly once, in order.
    ///
    /// A task must be safe to run twice. If one fails, it and all later tasks run again
    /// sequentially. So the error returned is always that of the first failing task, and a task
    /// that ran out of memory only because of concurrent ones succeeds. `join` is never retried:
    /// its error ends the call.
    pub fn run_in_order<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T> + Sync,
        mut join: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let threads = self.threads_for(count);
        let mut joined = 0;
        if threads > 1 {
            joined = self.run_in_parallel(threads, count, &task, &mut join)?;
        }
        for number in joined..count {
            self.check()?;
            let result = task(number)?;
            join(result)?;
        }
        self.check()
    }

    /// Fills `items` in parallel, in parts of `part_len`. `fill` receives a part and the index of
    /// its first item.
    pub fn fill_in_parts<T: Send>(
        &self,
        items: &mut [T],
        part_len: usize,
        fill: impl Fn(&mut [T], usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let parts: Vec<_> = items.chunks_mut(part_len).map(Mutex::new).collect();
        let task = |number: usize| {
            let mut part = parts[number].lock().expect("only this task locks it");
            fill(&mut part, number * part_len)
        };
        self.run_in_order(parts.len(), task, Ok)
    }

    /// The number of items per task, within `sizes`, for `items` items of equal cost.
    ///
    /// It aims at two tasks per thread, because long tasks keep threads out of each other's memory
    /// pages. The upper end of `sizes` limits the delay of Ctrl-C.
    pub fn task_size(&self, items: usize, sizes: RangeInclusive<usize>) -> usize {
        let (min_size, max_size) = sizes.into_inner();
        if items <= min_size {
            return min_size;
        }
        let tasks = self.threads().saturating_mul(2);
        items.div_ceil(tasks).clamp(min_size, max_size)
    }

    /// The number of threads to use for `tasks` tasks, reduced until they fit in the address space.
    fn threads_for(&self, tasks: usize) -> usize {
        if tasks <= 1 {
            return 1;
        }
        let mut threads = self.threads().min(tasks);
        while threads > 1 && !has_room_for_threads(threads) {
            threads /= 2;
        }
        threads
    }

    /// Runs and joins tasks on worker threads, up to the first task that fails. Returns the number
    /// of results joined.
    ///
    /// The calling thread neither runs tasks nor joins results, so it is always free to handle a
    /// signal and report progress. Waking it for each result would also slow a batch by over 10%.
    fn run_in_parallel<T: Send>(
        &self,
        threads: usize,
        count: usize,
        task: &(impl Fn(usize) -> Result<T> + Sync),
        join: &mut (impl FnMut(T) -> Result<()> + Send),
    ) -> Result<usize> {
        let next_task = &AtomicUsize::new(0);
        let joiner = &Mutex::new(Joiner {
            join,
            joined: 0,
            waiting: BTreeMap::new(),
        });
        let lock_joiner = || joiner.lock().expect("joining does not panic");
        let submit = &|number, result| lock_joiner().add(number, result, self);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..threads {
                // Starting a thread is slow while others are busy, so check for an interrupt first.
                if self.check().is_err() {
                    break;
                }
                let sender = sender.clone();
                #[cfg(test)]
                let plan = super::failures::PLAN.with_borrow(Clone::clone);
                let worker = move || {
                    #[cfg(test)]
                    super::failures::PLAN.set(plan);
                    if let Err(error) = take_tasks(next_task, count, task, submit) {
                        // The receiver may already be gone, after an earlier error.
                        let _ = sender.send(error);
                    }
                };
                // If a thread cannot be started, the others take its tasks.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            drop(sender);
            let outcome = self.wait_for_threads(receiver);
            if outcome.is_err() {
                // The scope waits for the running tasks, so make them stop early.
                self.stop();
            }
            outcome
        })?;
        Ok(lock_joiner().joined)
    }

    /// Polls until every worker has dropped its sender, or one has sent an error. Workers send only
    /// join errors and interrupts, never a task's own error.
    fn wait_for_threads(&self, errors: Receiver<Error>) -> Result<()> {
        loop {
            self.check()?;
            match errors.recv_timeout(POLL_INTERVAL) {
                Ok(error) => return Err(error),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }
}

/// A worker's loop: takes tasks from the shared counter and submits their results.
///
/// A failing task empties the queue for every worker. Its error is dropped, because the task will
/// be retried sequentially.
fn take_tasks<T>(
    next_task: &AtomicUsize,
    count: usize,
    task: impl Fn(usize) -> Result<T>,
    submit: impl Fn(usize, T) -> Result<()>,
) -> Result<()> {
    loop {
        let number = next_task.fetch_add(1, Relaxed);
        if number >= count {
            return Ok(());
        }
        let Ok(result) = task(number) else {
            next_task.fetch_max(count, Relaxed);
            return Ok(());
        };
        submit(number, result)?;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::work::Budget;

    /// The results in the order in which they were joined.
    fn results(work: &Work, task: impl Fn(usize) -> Result<usize> + Sync) -> Result<Vec<usize>> {
        let mut joined = Vec::new();
        work.run_in_order(100, task, |result| {
            joined.push(result);
            Ok(())
        })?;
        Ok(joined)
    }

    #[test]
    fn the_first_failing_task_is_reported() {
        let fail_late = |number: usize| match number {
            ..70 => Ok(number),
            _ => Err(Error::Value(number.to_string())),
        };
        let outcome = results(&Work::for_tests(), fail_late);
        assert_eq!(outcome, Err(Error::Value("70".into())));
    }

    #[test]
    fn tasks_that_do_not_fit_together_run_alone_and_join_once() {
        let budget = Budget::new(10);
        let hold = |number| {
            let _held = budget.reserve(8)?;
            thread::sleep(Duration::from_millis(1));
            Ok(number)
        };
        let outcome = results(&Work::new(&budget, Some(4), &|_| true), hold);
        assert_eq!(outcome, Ok((0..100).collect()));
    }

    #[test]
    fn the_caller_stops_every_thread() {
        let budget = Budget::new(0);
        let work = Work::new(&budget, Some(3), &|_| false);
        let spin = |_| loop {
            work.check()?;
        };
        assert_eq!(results(&work, spin), Err(Error::Interrupted));
    }

    #[test]
    fn an_interrupt_is_noticed_while_results_wait_to_be_joined() {
        let budget = Budget::new(0);
        let work = Work::new(&budget, Some(8), &|_| false);
        let mut joined = 0;
        let join_slowly = |_| {
            thread::sleep(POLL_INTERVAL);
            joined += 1;
            Ok(())
        };
        let outcome = work.run_in_order(100, Ok, join_slowly);
        assert_eq!(outcome, Err(Error::Interrupted));
        assert!(joined < 10);
    }

    #[test]
    fn a_failure_to_join_stops_the_running_tasks() {
        let work = Work::for_tests();
        let only_the_first_ends = |number| {
            if number == 0 {
                return Ok(());
            }
            loop {
                work.check()?;
            }
        };
        let full = Err(Error::Memory("full".into()));
        assert_eq!(
            work.run_in_order(9, only_the_first_ends, |()| full.clone()),
            full
        );
    }
}

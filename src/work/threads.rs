//! The scheduler: threads run numbered tasks, and the calling thread joins their results in order.
//!
//! The threads live only as long as the call, so forking stays safe.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use super::Work;
use super::call::POLL_EVERY;
use super::system::has_room_for_threads;
use crate::error::Result;

/// A thread pauses when it is this many results ahead of a busy caller. It never pauses for a slow
/// task, so any number of results may wait behind one.
const BACKLOG_A_THREAD: usize = 4;

struct Finished<T> {
    number: usize,
    result: T,
}

impl Work<'_> {
    /// Runs the tasks `0..count`, and hands each result to `join` exactly once, in order.
    ///
    /// A task must be safe to run twice. After one fails, it and all later ones run again, alone
    /// and in order. So the error is always the first task's, and a task that lacked memory only
    /// because of its neighbours gets it all. `join` is never run again: its error ends the call.
    pub fn run_in_order<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T> + Sync,
        mut join: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let threads = self.threads_for(count);
        let mut joined = 0;
        if threads > 1 {
            joined = self.run_side_by_side(threads, count, &task, &mut join)?;
        }
        for number in joined..count {
            self.check()?;
            let result = task(number)?;
            join(result)?;
        }
        self.check()
    }

    /// Fills `items` in parts of `part_len`. `fill` is given a part and the index of its first item.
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

    /// How many of `items` equally costly items a task should take. Few long tasks keep threads out
    /// of each other's memory pages, and the end of `sizes` keeps Ctrl-C quick.
    pub fn task_size(&self, items: usize, sizes: RangeInclusive<usize>) -> usize {
        let (least, most) = sizes.into_inner();
        if items <= least {
            return least;
        }
        let tasks = self.threads().saturating_mul(2);
        items.div_ceil(tasks).clamp(least, most)
    }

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

    /// Returns how many results were joined: those before the first task that failed.
    ///
    /// The calling thread runs no task, so it is always free to hear a signal and move the bar.
    fn run_side_by_side<T: Send>(
        &self,
        threads: usize,
        count: usize,
        task: &(impl Fn(usize) -> Result<T> + Sync),
        join: &mut impl FnMut(T) -> Result<()>,
    ) -> Result<usize> {
        let next_task = &AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(BACKLOG_A_THREAD * threads);
            for _ in 0..threads {
                // Starting threads is slow beside those that are busy already.
                if self.check().is_err() {
                    break;
                }
                let sender = sender.clone();
                #[cfg(test)]
                let plan = super::failures::PLAN.with_borrow(Clone::clone);
                let worker = move || {
                    #[cfg(test)]
                    super::failures::PLAN.set(plan);
                    self.take_tasks(next_task, count, task, sender);
                };
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            drop(sender);
            let joined = self.join_in_order(receiver, join);
            if joined.is_err() {
                // The scope waits for the running tasks, and nobody wants them any more.
                self.stop();
            }
            joined
        })
    }

    /// A failure hands out no result, and ends the queue for every thread.
    fn take_tasks<T>(
        &self,
        next_task: &AtomicUsize,
        count: usize,
        task: impl Fn(usize) -> Result<T>,
        sender: SyncSender<Finished<T>>,
    ) {
        loop {
            let number = next_task.fetch_add(1, Relaxed);
            if number >= count {
                return;
            }
            let Ok(result) = task(number) else {
                next_task.fetch_max(count, Relaxed);
                return;
            };
            if sender.send(Finished { number, result }).is_err() {
                return;
            }
        }
    }

    fn join_in_order<T>(
        &self,
        receiver: Receiver<Finished<T>>,
        mut join: impl FnMut(T) -> Result<()>,
    ) -> Result<usize> {
        let mut waiting = BTreeMap::new();
        let mut joined = 0;
        loop {
            self.check()?;
            if let Some(result) = waiting.remove(&joined) {
                join(result)?;
                joined += 1;
                continue;
            }
            match receiver.recv_timeout(POLL_EVERY) {
                Ok(finished) => {
                    waiting.insert(finished.number, finished.result);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(joined),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::Error;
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
        let outcome = results(&Work::unwatched(), fail_late);
        assert_eq!(outcome, Err(Error::Value("70".into())));
    }

    #[test]
    fn tasks_that_do_not_fit_together_run_alone_and_join_once() {
        let budget = Budget::new(10);
        let hold = |number| {
            let _held = budget.lease(8)?;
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
    fn the_caller_is_heard_while_results_pile_up() {
        let budget = Budget::new(0);
        let work = Work::new(&budget, Some(8), &|_| false);
        let mut joined = 0;
        let join_slowly = |_| {
            thread::sleep(POLL_EVERY);
            joined += 1;
            Ok(())
        };
        let outcome = work.run_in_order(100, Ok, join_slowly);
        assert_eq!(outcome, Err(Error::Interrupted));
        assert!(joined <= 1);
    }

    #[test]
    fn a_failure_to_join_stops_the_running_tasks() {
        let work = Work::unwatched();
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

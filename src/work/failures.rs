//! Fault injection, compiled only for tests.
//!
//! A call is run repeatedly. In the first run its first memory request fails, in the next run its
//! second, and so on, until a run ends before the failure is due. Interrupts are injected in the
//! same way.

use std::cell::RefCell;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::error::{Error, FaultKind, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureKind {
    Memory,
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Extent {
    Once,
    FromThenOn,
}

#[derive(Debug)]
pub struct FailurePlan {
    failure: FailureKind,
    extent: Extent,
    /// The index of the first failure point that fails.
    due: usize,
    /// The number of failure points reached so far.
    points_reached: AtomicUsize,
}

thread_local! {
    /// Tests run in parallel, so a plan applies only to one thread and the threads that it starts.
    pub static PLAN: RefCell<Option<Arc<FailurePlan>>> = const { RefCell::new(None) };
}

/// Counts one failure point of this kind, and returns whether it must fail.
pub fn should_fail(failure: FailureKind) -> bool {
    PLAN.with_borrow(|plan| {
        let Some(plan) = plan.as_ref().filter(|plan| plan.failure == failure) else {
            return false;
        };
        let point = plan.points_reached.fetch_add(1, Relaxed);
        match plan.extent {
            Extent::Once => point == plan.due,
            Extent::FromThenOn => point >= plan.due,
        }
    })
}

/// Runs `call` once per failure point, failing at that point, each time on a new subject.
///
/// Asserts that each run returns the exact answer or the documented error, that an interrupt always
/// gives the error, and that the next call on the same subject returns the exact answer.
pub fn fail_at_every_point<S, T: PartialEq + Debug>(
    new_subject: impl Fn() -> S,
    call: impl Fn(&S) -> Result<T>,
) {
    let exact = call(&new_subject()).unwrap();
    for (failure, extent) in [
        (FailureKind::Memory, Extent::Once),
        (FailureKind::Memory, Extent::FromThenOn),
        (FailureKind::Interrupt, Extent::Once),
    ] {
        let mut errors = 0;
        for due in 0.. {
            let subject = new_subject();
            let plan = Arc::new(FailurePlan {
                failure,
                extent,
                due,
                points_reached: AtomicUsize::new(0),
            });
            PLAN.set(Some(plan.clone()));
            let outcome = call(&subject);
            PLAN.set(None);
            let was_injected = plan.points_reached.load(Relaxed) > due;
            match outcome {
                Ok(answer) => {
                    assert!(answer == exact, "a wrong answer under {plan:?}");
                    let is_lost = was_injected && failure == FailureKind::Interrupt;
                    assert!(!is_lost, "a lost interrupt under {plan:?}");
                }
                Err(error) => {
                    let is_expected = was_injected && is_documented(&error, failure);
                    assert!(is_expected, "{error:?} under {plan:?}");
                    errors += 1;
                }
            }
            let next = call(&subject);
            assert!(next.as_ref() == Ok(&exact), "a wrong answer after {plan:?}");
            if !was_injected {
                break;
            }
        }
        // A call may recover from any single failed request, by a retry or another method.
        let may_recover = failure == FailureKind::Memory && extent == Extent::Once;
        assert!(errors > 0 || may_recover, "{failure:?} had no effect");
    }
}

fn is_documented(error: &Error, failure: FailureKind) -> bool {
    match (failure, error) {
        (FailureKind::Memory, Error::Memory(_)) => true,
        (FailureKind::Memory, Error::Row(_, fault)) => fault.kind == FaultKind::Limit,
        (FailureKind::Interrupt, Error::Interrupted) => true,
        _ => false,
    }
}

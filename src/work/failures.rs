//! Failing on purpose. Only the tests are built with this.
//!
//! A call runs again and again: first its first request for memory fails, then its second, and so
//! on, until a run ends before the failure was due. The same goes for an interrupt.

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
enum Span {
    Once,
    FromThenOn,
}

#[derive(Debug)]
pub struct FailurePlan {
    failure: FailureKind,
    span: Span,
    /// The number of the first chance that fails, from 0.
    due: usize,
    chances: AtomicUsize,
}

thread_local! {
    /// Tests run side by side, so a plan holds for one thread and the threads that it starts.
    pub static PLAN: RefCell<Option<Arc<FailurePlan>>> = const { RefCell::new(None) };
}

/// Counts one chance to fail in this way, and says whether to take it.
pub fn strikes(failure: FailureKind) -> bool {
    PLAN.with_borrow(|plan| {
        let Some(plan) = plan.as_ref().filter(|plan| plan.failure == failure) else {
            return false;
        };
        let chance = plan.chances.fetch_add(1, Relaxed);
        match plan.span {
            Span::Once => chance == plan.due,
            Span::FromThenOn => chance >= plan.due,
        }
    })
}

/// Fails `call` at every chance in turn, each time on a new subject.
///
/// Each run must give the exact answer or the documented error, and after an interrupt only the
/// error. The next call on that subject must give the exact answer.
pub fn fail_at_every_chance<S, T: PartialEq + Debug>(
    new_subject: impl Fn() -> S,
    call: impl Fn(&S) -> Result<T>,
) {
    let exact = call(&new_subject()).unwrap();
    for (failure, span) in [
        (FailureKind::Memory, Span::Once),
        (FailureKind::Memory, Span::FromThenOn),
        (FailureKind::Interrupt, Span::Once),
    ] {
        let mut errors = 0;
        for due in 0.. {
            let subject = new_subject();
            let plan = Arc::new(FailurePlan {
                failure,
                span,
                due,
                chances: AtomicUsize::new(0),
            });
            PLAN.set(Some(plan.clone()));
            let outcome = call(&subject);
            PLAN.set(None);
            let has_struck = plan.chances.load(Relaxed) > due;
            match outcome {
                Ok(answer) => {
                    assert!(answer == exact, "a wrong answer under {plan:?}");
                    let is_lost = has_struck && failure == FailureKind::Interrupt;
                    assert!(!is_lost, "a lost interrupt under {plan:?}");
                }
                Err(error) => {
                    let is_expected = has_struck && is_documented(&error, failure);
                    assert!(is_expected, "{error:?} under {plan:?}");
                    errors += 1;
                }
            }
            let next = call(&subject);
            assert!(next.as_ref() == Ok(&exact), "a wrong answer after {plan:?}");
            if !has_struck {
                break;
            }
        }
        // A single refusal may always be got round, by a retry or another method.
        let may_pass_unseen = failure == FailureKind::Memory && span == Span::Once;
        assert!(errors > 0 || may_pass_unseen, "{failure:?} had no effect");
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

//! A task's hold on the solver's tables.

use std::sync::Arc;

use crate::error::{Error, Fault, FaultKind};
use crate::solving::{MAX_TABLE_TURNS, Solver, Table};

/// Spares each game the look-up in the solver, whose count of users all threads would contend for.
pub struct Tables<'a> {
    solver: &'a Solver,
    by_turns: [Option<Arc<Table>>; MAX_TABLE_TURNS + 1],
}

impl<'a> Tables<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            by_turns: [const { None }; _],
        }
    }

    #[inline]
    pub fn get(&mut self, turns: usize) -> Option<&Table> {
        let held = self.by_turns.get_mut(turns)?;
        if held.is_none() {
            *held = self.solver.cached_table(turns);
        }
        held.as_deref()
    }

    /// Lets go of every table, as a search may need their room.
    pub fn release(&mut self) -> &'a Solver {
        self.by_turns.fill(None);
        self.solver
    }
}

/// Blames the solver's lack of memory on the row that it was working for.
pub fn in_row(row: usize) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Memory(shortage) => Error::Row(row, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

//! A job's hold on the solver's tables.

use std::sync::Arc;

use crate::error::{Error, Fault, FaultKind};
use crate::solving::{MAX_TABLE_TURNS, Solver, Table};

/// Spares each game the look-up in the solver, whose count of users all threads would contend for.
pub struct Tables<'a>(&'a Solver, [Option<Arc<Table>>; MAX_TABLE_TURNS + 1]);

impl<'a> Tables<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self(solver, [const { None }; _])
    }

    #[inline]
    pub fn get(&mut self, turns: usize) -> Option<&Table> {
        let held = self.1.get_mut(turns)?;
        if held.is_none() {
            *held = self.0.kept_table(turns);
        }
        held.as_deref()
    }

    /// Lets go of every table, as a search may need their room.
    pub fn release(&mut self) -> &'a Solver {
        self.1.fill(None);
        self.0
    }
}

/// Blames a search's lack of memory on its row.
pub fn in_row(row: usize) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Memory(shortage) => Error::Row(row, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

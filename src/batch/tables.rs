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

    /// Where there is none, it lets go of all, as the search may need their room.
    #[inline]
    pub fn get(&mut self, turns: usize) -> Option<&Table> {
        if self.1.get(turns).is_none_or(Option::is_none) {
            match self.0.kept_table(turns) {
                None => self.1.fill(None),
                table => self.1[turns] = table,
            }
        }
        self.1.get(turns)?.as_deref()
    }
}

/// Blames a search's lack of memory on its row.
pub fn in_row(row: usize) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Memory(shortage) => Error::Row(row, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

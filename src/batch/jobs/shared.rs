//! Helpers for the jobs' access to the solver.

use std::sync::Arc;

use crate::error::{Error, Fault, FaultKind, Result};
use crate::input::Block;
use crate::solving::{Blind, Die, MAX_TABLE_TURNS, Solver, Sweeper, Table};
use crate::work::Work;

/// One task's handles to the solver's tables and endings, by length of game. Fetching them from the
/// solver for each game would make all threads contend for one reference count.
pub struct TaskCache<'a> {
    solver: &'a Solver,
    tables: [Option<Arc<Table>>; MAX_TABLE_TURNS + 1],
    sweepers: [Option<Box<Sweeper>>; MAX_TABLE_TURNS + 1],
}

impl<'a> TaskCache<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            tables: [const { None }; _],
            sweepers: [const { None }; _],
        }
    }

    #[inline]
    pub fn table(&mut self, turns: usize) -> Option<&Table> {
        let held = self.tables.get_mut(turns)?;
        if held.is_none() {
            *held = self.solver.cached_table(turns);
        }
        held.as_deref()
    }

    #[inline]
    pub fn sweeper(&mut self, turns: usize, work: &Work) -> Option<&mut Sweeper> {
        let held = self.sweepers.get_mut(turns)?;
        if held.is_none() {
            *held = self.solver.sweeper(turns, work).map(Box::new);
        }
        held.as_deref_mut()
    }

    /// Returns the solver for a search, after checking for an interrupt. It drops every handle, so
    /// that the budget can evict those items if the search needs the memory.
    pub fn solver_for_search(&mut self, work: &Work) -> Result<&'a Solver> {
        work.check()?;
        *self = Self::new(self.solver);
        Ok(self.solver)
    }
}

/// The blind values for every game of a block. `turns` is the planned length of every game, or
/// `None` for each game's own length.
pub fn blind_for(
    block: &Block,
    turns: Option<usize>,
    die: &Die,
    solver: &Solver,
    work: &Work,
) -> Result<Arc<Blind>> {
    let turns = turns.unwrap_or(block.longest());
    let blind = solver.blind(turns, die, work);
    blind.map_err(|error| {
        let in_longest_row = in_row(block.first + block.longest_row());
        in_longest_row(error)
    })
}

/// Returns a function that turns a memory error into an error of `row`. Other errors pass
/// unchanged.
pub fn in_row(row: usize) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Memory(shortage) => Error::Row(row, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

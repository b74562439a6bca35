//! A task's hold on what the solver's games share.

use std::sync::Arc;

use crate::error::{Error, Fault, FaultKind, Result};
use crate::input::Block;
use crate::solving::{Blind, Die, MAX_TABLE_TURNS, Solver, Sweeper, Table};
use crate::work::Work;

/// Spares each game the look-up in the solver, whose count of users all threads would contend for.
/// Both lists are by length of game.
pub struct Shared<'a> {
    pub solver: &'a Solver,
    tables: [Option<Arc<Table>>; MAX_TABLE_TURNS + 1],
    sweepers: [Option<Box<Sweeper>>; MAX_TABLE_TURNS + 1],
}

impl<'a> Shared<'a> {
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

    /// Lets go of everything, as a search may need the room.
    pub fn release(&mut self) {
        *self = Self::new(self.solver);
    }
}

/// The blind values for every game of a block. `turns` is the length that all were meant to have;
/// by default, each its own.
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
        let blame = in_row(block.first + block.longest_row());
        blame(error)
    })
}

/// Blames the solver's lack of memory on the row that it was working for.
pub fn in_row(row: usize) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Memory(shortage) => Error::Row(row, Fault::new(FaultKind::Limit, shortage).into()),
        other => other,
    }
}

//! Computations over all games of one length, and the error hints for when they are too large.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Solver;
use super::demand::first_that_fits;
use super::table::{Costs, Cut, Endings, Graph, MAX_TABLE_TURNS, Table, game_count};
use crate::error::{Error, Result, counted};
use crate::rules::Rules;
use crate::work::{Budget, Reservation, Work};

/// The largest graph that is explored for an error's hint, so that the error is raised promptly.
const QUICK_GRAPH_BYTES: usize = 1 << 26;

/// The least and the most scores that a task copies out of the table.
const COPIES_PER_TASK: RangeInclusive<usize> = 1 << 19..=1 << 24;

/// What a computation stores for each game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    /// Nothing: it processes one row at a time.
    Nothing,
    /// A cell in the table, and a copy as a 32-bit number.
    TableAndCopy,
}

/// The options for computing the rows of all games of one length.
pub(super) struct RowPlan {
    pub graph: Arc<Graph>,
    /// A range that holds the best score of every game.
    pub scores: RangeInclusive<i32>,
    /// The usable cuts, the quickest first.
    pub cuts: Vec<Cut>,
}

impl RowPlan {
    fn new(graph: Arc<Graph>, built: Option<Cut>, work: &Work) -> Result<Self> {
        let scores = graph.score_range(work)?;
        let cuts = Costs::measure(&graph, built, work)?.row_cuts(&scores);
        Ok(Self {
            graph,
            scores,
            cuts,
        })
    }
}

impl Solver {
    /// Reserves the memory of the array that `all_scores` fills.
    pub fn reserve_scores(&self, turns: usize, work: &Work) -> Result<Reservation> {
        let games = self.countable_games(turns);
        let reservation = games.and_then(|games| self.budget.reserve(games * size_of::<i32>()));
        reservation.map_err(|error| self.with_hint(error, turns, Storage::TableAndCopy, work))
    }

    /// Fills `scores` with the best score of every game of `turns` rolls, by index.
    pub fn all_scores(&self, turns: usize, scores: &mut [i32], work: &Work) -> Result<()> {
        let table = self
            .table(turns, work)
            .map_err(|error| self.with_hint(error, turns, Storage::TableAndCopy, work))?;
        let size = work.task_size(scores.len(), COPIES_PER_TASK);
        work.fill_in_parts(scores, size, |part, first| {
            table.cells.read(first, part);
            Ok(())
        })
    }

    pub(super) fn table(&self, turns: usize, work: &Work) -> Result<Arc<Table>> {
        if let Some(table) = self.cached_table(turns) {
            return Ok(table);
        }
        // A table takes at least one byte per game. Check that before exploring, to fail early.
        work.budget.reserve(self.countable_games(turns)?)?;
        let plan = self.plan_rows(turns, work)?;
        let lowest = *plan.scores.start();
        first_that_fits(plan.cuts, |cut| {
            self.table_from(&plan.graph, cut, lowest, work)
        })
    }

    pub(super) fn plan_rows(&self, turns: usize, work: &Work) -> Result<RowPlan> {
        self.countable_games(turns)?;
        let built = self.cached_endings(turns).map(|endings| endings.cut);
        RowPlan::new(self.graph(turns, work)?, built, work)
    }

    /// The number of games of `turns` rolls, or `Error::Limit` if they are too many or too long to
    /// enumerate.
    fn countable_games(&self, turns: usize) -> Result<usize> {
        let faces = self.rules.faces();
        let games = game_count(faces, turns);
        if u32::try_from(games).is_err() {
            return Err(Error::Limit(format!(
                "turns={turns} makes {faces}^{turns} games, too many to solve them all"
            )));
        }
        if turns > MAX_TABLE_TURNS {
            return Err(Error::Limit(format!(
                "turns={turns} makes the games too long to solve them all"
            )));
        }
        Ok(games)
    }

    /// Adds the number of turns that would fit to a limit or memory error. Other errors pass
    /// unchanged.
    pub(super) fn with_hint(
        &self,
        error: Error,
        turns: usize,
        storage: Storage,
        work: &Work,
    ) -> Error {
        match error {
            Error::Limit(cause) => {
                let hint = self.hint(turns, storage, work);
                Error::Limit(format!("{cause}; {hint}"))
            }
            Error::Memory(shortage) => {
                let hint = self.hint(turns, storage, work);
                Error::Memory(shortage_message(turns, &shortage, &hint))
            }
            other => other,
        }
    }

    /// Returns advice on the number of turns to use. It tries each shorter length on an empty
    /// budget, to find the longest that fits.
    fn hint(&self, requested_turns: usize, storage: Storage, work: &Work) -> String {
        let budget = Budget::new(self.budget.limit());
        let work = &work.within(&budget);
        let quick_budget = budget.part(QUICK_GRAPH_BYTES);
        let quick_work = &work.within(&quick_budget);
        let mut most = 0;
        for turns in 1..requested_turns {
            let Ok(games) = self.countable_games(turns) else {
                break;
            };
            // As in the real computation, the copy is reserved before the graph is explored.
            let copy_bytes = match storage {
                Storage::Nothing => 0,
                Storage::TableAndCopy => games * size_of::<i32>(),
            };
            let Ok(_copy) = budget.reserve(copy_bytes) else {
                break;
            };
            let graph = Graph::explore(&*self.rules, self.rules.start(), turns, quick_work);
            // Longer games may fit too, but it would take long to find out.
            if graph.is_err() && budget.limit() > QUICK_GRAPH_BYTES {
                return format!("use fewer turns, such as {most}");
            }
            let trial = graph.and_then(|graph| check_fits(graph, games, storage, work));
            if trial.is_err() {
                break;
            }
            most = turns;
        }
        format!("use at most {}", counted(most, "turn"))
    }
}

/// Checks that the computation fits, by allocating its memory and freeing it untouched.
fn check_fits(graph: Graph, games: usize, storage: Storage, work: &Work) -> Result<()> {
    let plan = RowPlan::new(Arc::new(graph), None, work)?;
    first_that_fits(plan.cuts, |cut| {
        let bytes_per_game = match storage {
            Storage::Nothing => 0,
            Storage::TableAndCopy => cut.cell_bytes,
        };
        let _stored = work.budget.reserve(games * bytes_per_game)?;
        Endings::unfilled(plan.graph.clone(), cut, work).map(drop)
    })
}

/// Returns the argument of `Error::during` for a computation over all games of `turns` rolls.
pub fn shortage_for_all(turns: usize) -> impl FnOnce(String) -> String {
    move |shortage| shortage_message(turns, &shortage, "use fewer turns")
}

fn shortage_message(turns: usize, shortage: &str, hint: &str) -> String {
    let length = counted(turns, "turn");
    format!("going through all games of {length} {shortage}; allow more memory, or {hint}")
}

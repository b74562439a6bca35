//! Work over all games of one length, and the hint for when it is too large.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Solver;
use super::demand::first_that_fits;
use super::table::{Costs, Cut, Endings, Graph, MAX_TABLE_TURNS, Table, game_count};
use crate::error::{Error, Result, counted};
use crate::rules::Rules;
use crate::work::{Budget, Lease, Work};

/// A refusal must come at once, so its hint explores no larger a graph than this.
const QUICK_GRAPH_BYTES: usize = 1 << 26;

/// The least and the most scores that a task copies out of the table.
const COPIES_A_TASK: RangeInclusive<usize> = 1 << 19..=1 << 24;

/// What the work keeps of the games.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    /// It takes one row of them at a time.
    Nothing,
    /// Their table, and a copy as 32-bit numbers.
    TableAndCopy,
}

/// The ways to get the rows of all games of one length.
pub(super) struct RowPlan {
    pub graph: Arc<Graph>,
    /// It holds the best score of every game.
    pub scores: RangeInclusive<i32>,
    /// The quickest first.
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
    /// Pays for the array that `all_scores` fills.
    pub fn reserve_scores(&self, turns: usize, work: &Work) -> Result<Lease> {
        let games = self.countable_games(turns);
        let lease = games.and_then(|games| self.budget.lease(games * size_of::<i32>()));
        lease.map_err(|refusal| self.with_hint(refusal, turns, Storage::TableAndCopy, work))
    }

    /// Copies out the table of games of this length.
    pub fn all_scores(&self, turns: usize, scores: &mut [i32], work: &Work) -> Result<()> {
        let table = self
            .table(turns, work)
            .map_err(|refusal| self.with_hint(refusal, turns, Storage::TableAndCopy, work))?;
        let size = work.task_size(scores.len(), COPIES_A_TASK);
        work.fill_in_parts(scores, size, |part, first| {
            table.cells.read(first, part);
            Ok(())
        })
    }

    pub(super) fn table(&self, turns: usize, work: &Work) -> Result<Arc<Table>> {
        if let Some(table) = self.cached_table(turns) {
            return Ok(table);
        }
        // A table takes at least a byte a game, so this fails at once, before any exploring.
        work.budget.lease(self.countable_games(turns)?)?;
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

    /// How many games of this length there are, if that is few enough to go through them all.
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

    /// Adds to a refusal how many turns would fit.
    pub(super) fn with_hint(
        &self,
        refusal: Error,
        turns: usize,
        storage: Storage,
        work: &Work,
    ) -> Error {
        match refusal {
            Error::Limit(cause) => {
                let hint = self.hint(turns, storage, work);
                Error::Limit(format!("{cause}; {hint}"))
            }
            Error::Memory(shortage) => {
                let hint = self.hint(turns, storage, work);
                Error::Memory(worded_shortage(turns, &shortage, &hint))
            }
            other => other,
        }
    }

    /// Tries each shorter length in turn, on a budget of its own, to find the longest that fits.
    fn hint(&self, refused_turns: usize, storage: Storage, work: &Work) -> String {
        let budget = Budget::new(self.budget.limit());
        let work = &work.within(&budget);
        let quick_budget = budget.part(QUICK_GRAPH_BYTES);
        let quick_work = &work.within(&quick_budget);
        let mut most = 0;
        for turns in 1..refused_turns {
            let Ok(games) = self.countable_games(turns) else {
                break;
            };
            // As in the work itself, the copy is paid for before the graph is explored.
            let copy_bytes = match storage {
                Storage::Nothing => 0,
                Storage::TableAndCopy => games * size_of::<i32>(),
            };
            let Ok(_copy) = budget.lease(copy_bytes) else {
                break;
            };
            let graph = Graph::explore(&*self.rules, self.rules.start(), turns, quick_work);
            // Longer games may fit too, but it would take long to find out.
            if graph.is_err() && budget.limit() > QUICK_GRAPH_BYTES {
                return format!("use fewer turns, such as {most}");
            }
            let trial = graph.and_then(|graph| take_room(graph, games, storage, work));
            if trial.is_err() {
                break;
            }
            most = turns;
        }
        format!("use at most {}", counted(most, "turn"))
    }
}

/// Takes the memory that the work would, touches none, and gives it back.
fn take_room(graph: Graph, games: usize, storage: Storage, work: &Work) -> Result<()> {
    let plan = RowPlan::new(Arc::new(graph), None, work)?;
    first_that_fits(plan.cuts, |cut| {
        let bytes_a_game = match storage {
            Storage::Nothing => 0,
            Storage::TableAndCopy => cut.cell_bytes,
        };
        let _stored = work.budget.lease(games * bytes_a_game)?;
        Endings::blank(plan.graph.clone(), cut, work).map(drop)
    })
}

/// Words a lack of memory for work over all games of one length.
pub fn shortage_for_all(turns: usize) -> impl FnOnce(String) -> String {
    move |shortage| worded_shortage(turns, &shortage, "use fewer turns")
}

fn worded_shortage(turns: usize, shortage: &str, hint: &str) -> String {
    let length = counted(turns, "turn");
    format!("going through all games of {length} {shortage}; allow more memory, or {hint}")
}

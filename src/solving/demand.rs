//! Precomputing on demand: a solver builds shared endings or a table when it has seen enough games
//! of one length for that to save time.
//!
//! 1. Until a length has a table, its games are counted before they are solved. A `GameCounter`
//!    says when a decision is due.
//! 2. A decision assumes that as many games will come as have been counted. It lists the
//!    precomputations that would answer them sooner than the current method, building included.
//! 3. The cheapest of those that fits in memory is built. If none fits, the method stays the same.
//!
//! Every method gives the same answers, so all this affects only speed.

use std::sync::Arc;

use super::table::{Arrival, Costs, Graph, Precomputation, Workload, game_count};
use super::{Method, Solver};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::work::Work;

/// The most memory that one call of `speculate` may use.
const MAX_SPECULATIVE_BYTES: usize = 1 << 28;

/// The most games in a table that is built on demand.
const MAX_TABLE_GAMES: usize = 1 << 26;

// The memory allowed for the graph grows with the games counted, so that a few games on a large
// board do not trigger a long exploration.
const BASE_GRAPH_BYTES: usize = 1 << 25;
const GRAPH_BYTES_PER_GAME: usize = 1 << 9;

/// The approximate time of a search per roll and square, in nanoseconds, as in `Costs`.
const SEARCH_NS: f64 = 30.0;

impl Solver {
    /// Counts a batch of `games` games of `turns` rolls, and precomputes for them if that saves
    /// time. Lack of memory is not an error.
    pub fn prepare_batch(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.count_and_build(turns, games, Arrival::InBatches, work)?;
        // A game that is searched is counted again, by `prepare_single`. The batch has already
        // been taken into account, so that second count must not trigger a decision.
        if let Some(counter) = self.counters.get(turns)
            && self.method(turns) == Method::Search
        {
            counter.delay_decision(games);
        }
        Ok(())
    }

    /// Like `Solver::prepare_batch`, for a batch that needs best lines as well as scores.
    pub fn prepare_lines(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.prepare_batch(turns, games, work)?;
        if let Some(table) = self.cached_table(turns) {
            self.speculate(work, |work| table.prepare_lines(games, work))?;
        }
        Ok(())
    }

    /// Like `Solver::prepare_batch`, for one game that is solved in a call of its own.
    pub(super) fn prepare_single(&self, turns: usize, work: &Work) -> Result<()> {
        self.count_and_build(turns, 1, Arrival::Singly, work)
    }

    /// Runs an optional `build` within half of the memory limit, and at most
    /// `MAX_SPECULATIVE_BYTES`. Returns `None` if it runs out of memory.
    pub(super) fn speculate<T>(
        &self,
        work: &Work,
        build: impl FnOnce(&Work) -> Result<T>,
    ) -> Result<Option<T>> {
        let bytes = MAX_SPECULATIVE_BYTES.min(self.budget.limit() / 2);
        let budget = self.budget.part(bytes);
        match build(&work.within(&budget)) {
            Ok(built) => Ok(Some(built)),
            Err(Error::Memory(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }

    /// Counts `games`, and calls `build_cheapest` if a decision is due.
    fn count_and_build(
        &self,
        turns: usize,
        games: usize,
        arrival: Arrival,
        work: &Work,
    ) -> Result<()> {
        // Games that are too long to share endings have no counter.
        let Some(counter) = self.counters.get(turns) else {
            return Ok(());
        };
        let method = self.method(turns);
        counter.record_method(method);
        // Nothing is quicker than a table.
        if method == Method::LookUp {
            return Ok(());
        }
        let Some(count) = counter.add(games) else {
            return Ok(());
        };

        let workload = Workload {
            games: count,
            arrival,
        };
        let outcome = self.speculate(work, |work| self.build_cheapest(turns, workload, work));
        match outcome {
            Ok(_) => counter.record_method(self.method(turns)),
            // After an interrupt, the next decision should not wait for twice as many games.
            Err(_) => counter.reset(),
        }
        outcome.map(drop)
    }

    /// Builds the cheapest precomputation that saves time on `workload` and fits in memory.
    /// Returns `Error::Memory` if there is none.
    fn build_cheapest(&self, turns: usize, workload: Workload, work: &Work) -> Result<()> {
        let graph_bytes = BASE_GRAPH_BYTES + workload.games.saturating_mul(GRAPH_BYTES_PER_GAME);
        let graph_budget = work.budget.part(graph_bytes);
        let graph = self.graph(turns, &work.within(&graph_budget))?;

        let current_cut = self.cached_endings(turns).map(|endings| endings.cut);
        let costs = Costs::measure(&graph, current_cut, work)?;
        let total_ns = |option| costs.total_ns(option, workload);
        let current_ns = match current_cut {
            Some(cut) => total_ns(Precomputation::Endings(cut)),
            None => workload.games as f64 * self.search_ns(turns),
        };

        let mut options = list_precomputations(&graph, &costs, work)?;
        options.retain(|&option| total_ns(option) < current_ns);
        options.sort_by_key(|&option| total_ns(option) as u64);
        first_that_fits(options, |option| self.precompute(&graph, option, work))
    }

    /// The estimated time to search one game of `turns` rolls.
    fn search_ns(&self, turns: usize) -> f64 {
        let squares = self.rules.board.squares().len();
        (turns * squares) as f64 * SEARCH_NS
    }

    /// Builds `option` into the cache.
    fn precompute(&self, graph: &Arc<Graph>, option: Precomputation, work: &Work) -> Result<()> {
        match option {
            Precomputation::Endings(cut) => self.endings(graph, cut, work).map(drop),
            Precomputation::Table { cut, lowest } => {
                self.table_from(graph, cut, lowest, work).map(drop)
            }
        }
    }
}

/// Lists the endings at every cut and, unless it would be too large, the table at every usable cut.
fn list_precomputations(graph: &Graph, costs: &Costs, work: &Work) -> Result<Vec<Precomputation>> {
    let mut options: Vec<_> = costs.sweep_cuts().map(Precomputation::Endings).collect();
    if game_count(graph.faces(), graph.turns()) <= MAX_TABLE_GAMES {
        let scores = graph.score_range(work)?;
        let lowest = *scores.start();
        for cut in costs.row_cuts(&scores) {
            options.push(Precomputation::Table { cut, lowest });
        }
    }
    Ok(options)
}

/// Calls `build` on each choice in order, and returns the first result that is not a memory error.
/// Returns a memory error if every choice gives one, or if there are no choices.
pub(super) fn first_that_fits<C, T>(choices: Vec<C>, build: impl Fn(C) -> Result<T>) -> Result<T> {
    let mut outcome = Err(Error::Memory("has no way to be built".into()));
    for choice in choices {
        outcome = build(choice);
        if !matches!(outcome, Err(Error::Memory(_))) {
            break;
        }
    }
    outcome
}

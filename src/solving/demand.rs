//! Building on speculation: what a solver builds by itself because many games keep coming.
//!
//! Each time that the games seen of one length have doubled, the solver takes the method that would
//! answer so many again at the least cost. If what it built is evicted, or its building is
//! interrupted, the count starts again.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use super::table::{Arrival, Costs, Graph, Load, Method, game_count};
use super::{Pace, Solver};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::work::Work;

/// The most that speculation may take: games in a table, and bytes in all.
const MOST_TABLE_GAMES: usize = 1 << 26;
const MOST_BYTES: usize = 1 << 28;

/// Costs are measured on the graph, whose own cost is unknown until it is explored. So the first
/// choice waits for searches that have cost about as much as the classic graph of that length:
/// one for so many possible games, within these bounds.
const POSSIBLE_GAMES_A_SEARCH: usize = 4_000;
const FEWEST_GAMES: usize = 100;
const MOST_GAMES_BEFORE_CHOOSING: usize = 10_000;

/// The graph then gets room in proportion to the games that were seen.
const LEAST_GRAPH_BYTES: usize = 1 << 25;
const GRAPH_BYTES_A_GAME: usize = 1 << 9;

/// A search takes about this long for each roll and square, in the nanoseconds of `Costs`.
const SEARCH_NS: f64 = 30.0;

/// The games of one length that a solver has been asked about.
pub(super) struct Demand {
    games_seen: AtomicUsize,
    /// The counts at which the method is first chosen, and next chosen.
    first_choice: usize,
    next_choice: AtomicUsize,
    /// The `Pace` that was last noted.
    pace: AtomicU8,
}

impl Demand {
    pub fn new(possible_games: usize) -> Self {
        let games = FEWEST_GAMES + possible_games / POSSIBLE_GAMES_A_SEARCH;
        let first_choice = games.min(MOST_GAMES_BEFORE_CHOOSING);
        Self {
            games_seen: AtomicUsize::new(0),
            first_choice,
            next_choice: AtomicUsize::new(first_choice),
            pace: AtomicU8::new(Pace::Search as u8),
        }
    }

    fn start_again(&self) {
        self.games_seen.store(0, Relaxed);
        self.next_choice.store(self.first_choice, Relaxed);
    }

    /// A slower pace than before means that something was evicted.
    fn note_pace(&self, pace: Pace) {
        let now = pace as u8;
        let before = self.pace.swap(now, Relaxed);
        // `Pace` lists the slowest first.
        let is_slower = now < before;
        if is_slower {
            self.start_again();
        }
    }

    /// Counts more games. Gives the count to the one thread that is to choose the method anew.
    fn count(&self, games: usize) -> Option<usize> {
        let seen = self.games_seen.fetch_add(games, Relaxed) + games;
        let due = self.next_choice.load(Relaxed);
        if seen < due {
            return None;
        }
        let postponed = self
            .next_choice
            .compare_exchange(due, 2 * seen, Relaxed, Relaxed);
        postponed.is_ok().then_some(seen)
    }

    /// Makes sure that counting so many more games brings no choice.
    fn postpone_choice(&self, games: usize) {
        let seen_by_then = self.games_seen.load(Relaxed) + games;
        self.next_choice.fetch_max(seen_by_then + 1, Relaxed);
    }
}

impl Solver {
    /// Notes that a batch has so many games of this length, and builds what they pay for.
    pub fn expect(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.count_and_build(turns, games, Arrival::InBatches, work)?;
        // If they are left to the search, that counts each of them again.
        if let Some(demand) = self.demands.get(turns)
            && self.pace(turns) == Pace::Search
        {
            demand.postpone_choice(games);
        }
        Ok(())
    }

    /// As `expect`, for a game that is asked about by itself.
    pub(super) fn expect_single(&self, turns: usize, work: &Work) -> Result<()> {
        self.count_and_build(turns, 1, Arrival::Singly, work)
    }

    /// As `expect`, for games whose lines are wanted.
    pub fn expect_lines(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.expect(turns, games, work)?;
        if let Some(table) = self.cached_table(turns) {
            self.speculate(work, |work| table.expect_lines(games, work))?;
        }
        Ok(())
    }

    /// Builds within half of the memory limit, or gives up.
    pub(super) fn speculate<T>(
        &self,
        work: &Work,
        build: impl FnOnce(&Work) -> Result<T>,
    ) -> Result<Option<T>> {
        let budget = self.budget.part(MOST_BYTES.min(self.budget.limit() / 2));
        match build(&work.within(&budget)) {
            Ok(built) => Ok(Some(built)),
            Err(Error::Memory(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }

    fn count_and_build(
        &self,
        turns: usize,
        games: usize,
        arrival: Arrival,
        work: &Work,
    ) -> Result<()> {
        let Some(demand) = self.demands.get(turns) else {
            return Ok(());
        };
        let pace = self.pace(turns);
        demand.note_pace(pace);
        // Nothing is quicker than a table.
        if pace == Pace::LookUp {
            return Ok(());
        }
        let Some(seen) = demand.count(games) else {
            return Ok(());
        };
        let load = Load {
            games: seen,
            arrival,
        };
        if let Err(error) = self.speculate(work, |work| self.build_cheapest(turns, load, work)) {
            demand.start_again();
            return Err(error);
        }
        demand.note_pace(self.pace(turns));
        Ok(())
    }

    fn build_cheapest(&self, turns: usize, load: Load, work: &Work) -> Result<()> {
        let graph_bytes = LEAST_GRAPH_BYTES + load.games.saturating_mul(GRAPH_BYTES_A_GAME);
        let graph_budget = work.budget.part(graph_bytes);
        let graph = self.graph(turns, &work.within(&graph_budget))?;
        let built = self.cached_endings(turns).map(|endings| endings.cut);
        let costs = Costs::measure(&graph, built, work)?;

        let mut methods: Vec<_> = costs.sweep_cuts().map(Method::Sweep).collect();
        if game_count(graph.faces(), turns) <= MOST_TABLE_GAMES {
            let scores = graph.score_range(work)?;
            let lowest = *scores.start();
            for cut in costs.row_cuts(&scores) {
                methods.push(Method::Table { cut, lowest });
            }
        }
        let present_ns = match built {
            Some(cut) => costs.total_ns(Method::Sweep(cut), load),
            None => load.games as f64 * self.search_ns(turns),
        };
        methods.retain(|&method| costs.total_ns(method, load) < present_ns);
        methods.sort_by_key(|&method| costs.total_ns(method, load) as u64);
        first_that_fits(methods, |method| self.build(&graph, method, work))
    }

    fn search_ns(&self, turns: usize) -> f64 {
        let squares = self.rules.board.squares().len();
        (turns * squares) as f64 * SEARCH_NS
    }

    fn build(&self, graph: &Arc<Graph>, method: Method, work: &Work) -> Result<()> {
        match method {
            Method::Sweep(cut) => self.endings(graph, cut, work).map(drop),
            Method::Table { cut, lowest } => self.table_from(graph, cut, lowest, work).map(drop),
        }
    }
}

/// Builds the first choice for which there is memory. If none fits, the last refusal stands, and
/// having no choices is a refusal too.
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

//! The solver: it keeps what games share, and picks the method for each.

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use super::Die;
use super::search::Puzzle;
use super::table::{Graph, MAX_TABLE_TURNS, Table, game_count};
use crate::error::{Error, Result};
use crate::rules::{Game, Position, Rulebook, Rules};
use crate::work::{Budget, Cache, Claims, Lease, Work};

/// One search costs about as much as building this many cells of a table.
const CELLS_A_SEARCH: usize = 4_000;

/// Even the smallest table costs about this many searches.
const SEARCHES_A_TABLE: usize = 100;

/// The most that anything nobody asked for may take, in games and in bytes.
const MAX_UNASKED_GAMES: usize = 1 << 26;
const MAX_UNASKED_BYTES: usize = 1 << 28;

/// What is known of the table for one length of game.
#[derive(Default)]
struct Demand {
    games_seen: AtomicUsize,
    is_too_big: AtomicBool,
    /// A table whose room nothing will miss. Never evicted, it is read without the atomic writes
    /// that would add a third to the time of a single look-up.
    lasting: OnceLock<Arc<Table>>,
}

/// How a game would be answered now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Search,
    Sweep,
    LookUp,
}

/// What a thread can be building.
#[derive(Clone, PartialEq)]
pub(super) enum Product {
    Table {
        turns: usize,
    },
    Blind {
        from: Position,
        turns: usize,
        die: Die,
    },
}

impl std::fmt::Display for Product {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Table { turns } => write!(out, "the {turns}-roll table"),
            Self::Blind { turns, .. } => write!(out, "the {turns}-turn blind values"),
        }
    }
}

pub struct Solver {
    pub rules: Arc<Rulebook>,
    pub budget: Arc<Budget>,
    /// Graphs, tables, blind values and distributions. The budget evicts them when it runs short.
    pub(super) cache: Arc<Cache>,
    /// The fewest turns for which all blind values proved too big to keep unasked.
    pub(super) too_long_to_keep: AtomicUsize,
    demands: Vec<Demand>,
    claims: Claims<Product>,
}

impl Solver {
    pub fn new(rules: Arc<Rulebook>, memory_limit: usize) -> Self {
        let demands = (0..=MAX_TABLE_TURNS).map(|_| Demand::default()).collect();
        let cache = Arc::default();
        let budget = Budget::reclaiming(memory_limit, &cache);
        Self {
            rules,
            budget,
            cache,
            too_long_to_keep: usize::MAX.into(),
            demands,
            claims: Claims::default(),
        }
    }

    /// Every position within `turns` of the start.
    pub(super) fn graph(&self, turns: usize, work: &Work) -> Result<Arc<Graph>> {
        match self.cache.find(|graph: &Graph| graph.turns() == turns) {
            Some(graph) => Ok(graph),
            None => Ok(self.cache.keep(Graph::explore(
                &*self.rules,
                self.rules.start(),
                turns,
                work,
            )?)),
        }
    }

    /// A thread waits only for another that is building the same product.
    pub(super) fn cached_or_built<T: Any + Send + Sync>(
        &self,
        product: Product,
        is_wanted: impl Fn(&T) -> bool,
        work: &Work,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        if let Some(found) = self.cache.find(&is_wanted) {
            return Ok(found);
        }
        let _notice = work.announce(&product);
        let _claim = self.claims.claim(product, work)?;
        match self.cache.find(is_wanted) {
            Some(built_meanwhile) => Ok(built_meanwhile),
            None => Ok(self.cache.keep(build()?)),
        }
    }

    pub fn pace(&self, turns: usize) -> Pace {
        match self.cached_table(turns) {
            Some(_) => Pace::LookUp,
            None => Pace::Search,
        }
    }

    pub fn pace_of_lines(&self, turns: usize) -> Pace {
        match self.cached_table(turns) {
            Some(table) if table.has_openings() => Pace::LookUp,
            Some(_) => Pace::Sweep,
            None => Pace::Search,
        }
    }

    /// Builds what nobody asked for, unless it takes more than half of the memory.
    pub(super) fn unasked<T>(
        &self,
        work: &Work,
        build: impl FnOnce(&Work) -> Result<T>,
    ) -> Result<Option<T>> {
        match build(
            &work.within(
                &self
                    .budget
                    .part(MAX_UNASKED_BYTES.min(self.budget.limit() / 2)),
            ),
        ) {
            Err(Error::Memory(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    #[inline]
    pub fn cached_table(&self, turns: usize) -> Option<Arc<Table>> {
        self.cache.find(|table: &Table| table.turns() == turns)
    }

    /// The best score, if a table has it.
    #[inline]
    pub fn cached_score(&self, dice: &[u8]) -> Option<i32> {
        match self.demands.get(dice.len())?.lasting.get() {
            Some(table) => Some(table.score(dice)),
            None => Some(self.cached_table(dice.len())?.score(dice)),
        }
    }

    /// How many games of this length there are, if a table can hold them.
    fn table_size(&self, turns: usize) -> Result<usize> {
        let games = game_count(self.rules.faces(), turns);
        if turns > MAX_TABLE_TURNS || u32::try_from(games).is_err() {
            return Err(Error::Limit(format!(
                "turns={turns} passes a table's limit of {MAX_TABLE_TURNS} turns and 2^32 games"
            )));
        }
        Ok(games)
    }

    /// Adds the mend to the refusal of a table: how many turns would fit, beside `spare` bytes a
    /// game.
    fn mended(&self, refusal: Error, turns: usize, spare: usize, work: &Work) -> Error {
        let budget = Budget::new(self.budget.limit());
        let work = &work.within(&budget);
        let fit = |turns| {
            let games = self.table_size(turns)?;
            budget.lease(games * (1 + spare))?;
            let _spare = budget.lease(games * spare)?;
            Table::blank(
                Graph::explore(&*self.rules, self.rules.start(), turns, work)?.into(),
                work,
            )
        };
        let most = || (1..turns).take_while(|&turns| fit(turns).is_ok()).count();
        match refusal {
            Error::Limit(cause) => Error::Limit(format!(
                "{cause}, though the blind and greedy players need none; use at most {}",
                most()
            )),
            other => other.during(|shortage| {
                format!(
                    "the table of all games of {turns} turns {shortage}; allow more memory, or \
                     use at most {}",
                    most()
                )
            }),
        }
    }

    /// The table of games of this length, built if need be.
    pub fn table(&self, turns: usize, work: &Work) -> Result<Arc<Table>> {
        self.build_table(turns, work)
            .map_err(|refusal| self.mended(refusal, turns, 0, work))
    }

    fn build_table(&self, turns: usize, work: &Work) -> Result<Arc<Table>> {
        let games = self.table_size(turns)?;
        let table = self.cached_or_built(
            Product::Table { turns },
            |table: &Table| table.turns() == turns,
            work,
            || {
                // A table takes at least a byte a game, so this fails at once, before any
                // exploring.
                work.budget.lease(games)?;
                Table::build(self.graph(turns, work)?, work)
            },
        )?;
        if self.budget.limit() - self.budget.free() <= self.budget.limit() / 16 {
            _ = self.demands[turns].lasting.set(table.clone());
        }
        Ok(table)
    }

    /// Copies out the table of games of this length.
    pub fn all_scores(&self, turns: usize, scores: &mut [i32], work: &Work) -> Result<()> {
        let size = work.task_size(scores.len(), 1 << 19, 1 << 24);
        let table = self
            .build_table(turns, work)
            .map_err(|refusal| self.mended(refusal, turns, size_of::<i32>(), work))?;
        work.fill_in_parts(scores, size, |part, first| {
            table.cells.read(first, part);
            Ok(())
        })
    }

    /// Pays for the array that `all_scores` fills.
    pub fn reserve_scores(&self, turns: usize, work: &Work) -> Result<Lease> {
        let lease = self
            .table_size(turns)
            .and_then(|games| self.budget.lease(games * size_of::<i32>()));
        lease.map_err(|refusal| self.mended(refusal, turns, size_of::<i32>(), work))
    }

    /// Notes that `games` of this length are coming. Gives their table, once searching has cost as
    /// much as building it.
    pub fn expect(&self, turns: usize, games: usize, work: &Work) -> Result<Option<Arc<Table>>> {
        let (table, cells) = (
            self.cached_table(turns),
            game_count(self.rules.faces(), turns),
        );
        let is_wanted = |demand: &&Demand| {
            table.is_none() && cells <= MAX_UNASKED_GAMES && !demand.is_too_big.load(Relaxed)
        };
        let Some(demand) = self.demands.get(turns).filter(is_wanted) else {
            return Ok(table);
        };
        if demand.games_seen.fetch_add(games, Relaxed) + games
            < SEARCHES_A_TABLE + cells / CELLS_A_SEARCH
        {
            return Ok(None);
        }
        let table = self.unasked(work, |work| self.build_table(turns, work))?;
        demand.is_too_big.store(table.is_none(), Relaxed);
        // Should the table be evicted, it must be earned anew.
        demand.games_seen.store(0, Relaxed);
        Ok(table)
    }

    /// As `expect`, for games whose lines are wanted.
    pub fn expect_lines(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        if let Some(table) = self.expect(turns, games, work)?
            && table.repays_openings(games)
        {
            let _notice = work.announce("the lines of each opening");
            self.unasked(work, |work| table.list_openings(work))?;
        }
        Ok(())
    }

    /// The best final score that `game` still allows. The rest of that line is appended to `line`.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        if let Some(table) = self.expect(game.dice().len(), 1, work)? {
            return Ok(table.best_after(game, line));
        }
        let puzzle = Puzzle {
            rules: &*self.rules,
            from: game.position(),
            dice: game.unplayed(),
        };
        let mut squares = game.squares().to_vec();
        Ok(game.score()
            + puzzle.search(
                game.score(),
                line.map(|line| (&mut squares[..], line)),
                work,
            )?)
    }

    pub fn best_score(&self, dice: &[u8], work: &Work) -> Result<i32> {
        self.best_after(&Game::new(&self.rules, dice), None, work)
    }

    pub fn solve(&self, dice: &[u8], work: &Work) -> Result<Game> {
        let (game, mut line) = (Game::new(&self.rules, dice), Vec::new());
        self.best_after(&game, Some(&mut line), work)?;
        game.play(line)
    }
}

/// Words a lack of memory for work over all games of one length.
pub fn shortage_for_all(turns: usize) -> impl FnOnce(String) -> String {
    move |shortage| {
        format!(
            "work over all games of {turns} turns {shortage}; allow more memory, or use fewer \
             turns"
        )
    }
}

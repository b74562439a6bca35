//! The solver, which caches what games share and answers each game by the quickest method
//! available.

use std::any::Any;
use std::fmt::{Display, Formatter};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::Die;
use super::game_counter::GameCounter;
use super::search::{LineOut, Subgame};
use super::table::{Cut, Endings, Graph, MAX_TABLE_TURNS, Sweeper, Table, game_count};
use crate::error::Result;
use crate::rules::{Game, Position, Rulebook, Rules};
use crate::work::{Budget, Cache, Claims, Work};

/// The method by which a game would be answered now. The slowest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A search of that game alone.
    Search,
    /// A sweep of the opening, up to the shared endings.
    Sweep,
    /// A look-up in a table, or something equally quick.
    LookUp,
}

/// Something that a thread can build for the cache. Each variant depends only on earlier ones, so
/// threads that wait for products cannot deadlock.
#[derive(Clone, PartialEq)]
pub(super) enum Product {
    Graph {
        turns: usize,
    },
    Endings {
        turns: usize,
        cut: Cut,
    },
    Table {
        turns: usize,
    },
    Blind {
        from: Position,
        turns: usize,
        die: Die,
    },
}

impl Display for Product {
    fn fmt(&self, out: &mut Formatter) -> std::fmt::Result {
        match self {
            Self::Graph { turns } => write!(out, "the {turns}-roll positions"),
            Self::Endings { turns, .. } => write!(out, "the {turns}-roll endings"),
            Self::Table { turns } => write!(out, "the {turns}-roll table"),
            Self::Blind { turns, .. } => write!(out, "the {turns}-roll strategy"),
        }
    }
}

pub struct Solver {
    pub rules: Arc<Rulebook>,
    pub budget: Arc<Budget>,
    /// Graphs, endings, tables, blind values and distributions. The budget evicts them when it
    /// runs short.
    pub(super) cache: Arc<Cache>,
    claims: Claims<Product>,
    /// By length of game.
    pub(super) counters: Vec<GameCounter>,
    /// The fewest turns for which the blind values of a whole game did not fit in `speculate`.
    pub(super) too_long_to_keep: AtomicUsize,
}

impl Solver {
    pub fn new(rules: Arc<Rulebook>, memory_limit: usize) -> Self {
        let cache = Arc::default();
        let counter = |turns| GameCounter::new(game_count(rules.faces(), turns));
        Self {
            budget: Budget::reclaiming(memory_limit, &cache),
            cache,
            claims: Claims::default(),
            counters: (0..=MAX_TABLE_TURNS).map(counter).collect(),
            too_long_to_keep: AtomicUsize::new(usize::MAX),
            rules,
        }
    }

    /// Returns the best final score that `game` can still reach, and appends the remaining moves of
    /// that line to `line`, if given.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        let turns = game.dice().len();
        self.prepare_single(turns, work)?;
        if let Some(mut sweeper) = self.sweeper(turns, work) {
            return Ok(sweeper.foresight(game.dice()).best_after(game, line));
        }
        let subgame = Subgame {
            rules: &*self.rules,
            from: game.position(),
            dice: game.unplayed(),
        };
        let mut squares = game.squares().to_vec();
        let line = line.map(|order| LineOut {
            squares: &mut squares,
            order,
        });
        Ok(game.score() + subgame.search(game.score(), line, work)?)
    }

    pub fn best_score(&self, dice: &[u8], work: &Work) -> Result<i32> {
        self.best_after(&Game::new(&self.rules, dice), None, work)
    }

    pub fn solve(&self, dice: &[u8], work: &Work) -> Result<Game> {
        let game = Game::new(&self.rules, dice);
        let mut line = Vec::new();
        self.best_after(&game, Some(&mut line), work)?;
        game.play(line)
    }

    /// The best score, if a table for this length is cached.
    #[inline]
    pub fn cached_score(&self, dice: &[u8]) -> Option<i32> {
        let is_wanted = |table: &Table| table.turns() == dice.len();
        self.cache.read(is_wanted, |table| table.score(dice))
    }

    #[inline]
    pub fn cached_table(&self, turns: usize) -> Option<Arc<Table>> {
        self.cache.find(|table: &Table| table.turns() == turns)
    }

    /// The newest cached endings for this length. Any cut gives the same answers, but the newest
    /// was usually chosen for the most games.
    pub(super) fn cached_endings(&self, turns: usize) -> Option<Arc<Endings>> {
        self.cache
            .find(|endings: &Endings| endings.turns() == turns)
    }

    /// A sweeper for games of this length, or `None` if no endings are cached or its buffers do not
    /// fit in memory.
    pub fn sweeper(&self, turns: usize, work: &Work) -> Option<Sweeper> {
        Sweeper::new(self.cached_endings(turns)?, work).ok()
    }

    /// The method that would now give the score of a game of `turns` rolls.
    pub fn method(&self, turns: usize) -> Method {
        if self.cached_table(turns).is_some() {
            Method::LookUp
        } else if self.cached_endings(turns).is_some() {
            Method::Sweep
        } else {
            Method::Search
        }
    }

    /// The method that would now give the best line. A table gives lines only once its openings are
    /// listed.
    pub fn method_for_lines(&self, turns: usize) -> Method {
        match self.cached_table(turns) {
            Some(table) if !table.has_openings() => Method::Sweep,
            _ => self.method(turns),
        }
    }

    /// The graph of every position within `turns` of the start, cached or newly built.
    pub(super) fn graph(&self, turns: usize, work: &Work) -> Result<Arc<Graph>> {
        let is_wanted = |graph: &Graph| graph.turns() == turns;
        self.cached_or_built(Product::Graph { turns }, is_wanted, work, || {
            Graph::explore(&*self.rules, self.rules.start(), turns, work)
        })
    }

    pub(super) fn endings(
        &self,
        graph: &Arc<Graph>,
        cut: Cut,
        work: &Work,
    ) -> Result<Arc<Endings>> {
        let turns = graph.turns();
        let is_wanted = |endings: &Endings| endings.turns() == turns && endings.cut == cut;
        self.cached_or_built(Product::Endings { turns, cut }, is_wanted, work, || {
            Endings::build(graph.clone(), cut, work)
        })
    }

    /// The table for `graph`, cached or newly built. `cut` must come from `Cut::for_rows`, and no
    /// score may be below `lowest`.
    pub(super) fn table_from(
        &self,
        graph: &Arc<Graph>,
        cut: Cut,
        lowest: i32,
        work: &Work,
    ) -> Result<Arc<Table>> {
        let turns = graph.turns();
        let is_wanted = |table: &Table| table.turns() == turns;
        self.cached_or_built(Product::Table { turns }, is_wanted, work, || {
            // Reserve the table's memory first, so that the endings are not built in vain.
            let table_bytes = game_count(graph.faces(), turns) * cut.cell_bytes;
            let table_reservation = work.budget.reserve(table_bytes)?;
            let endings = self.endings(graph, cut, work)?;
            drop(table_reservation);
            Table::fill(endings, lowest, work)
        })
    }

    /// Returns the cached item that satisfies `is_wanted`, or else builds and caches one. If
    /// another thread is building the same `product`, this waits for it first.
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
}

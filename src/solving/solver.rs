//! The solver: it keeps what games share, and answers each game by the quickest means that it has.

use std::any::Any;
use std::fmt::{Display, Formatter};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::Die;
use super::demand::Demand;
use super::search::{LineOut, Puzzle};
use super::table::{Cut, Endings, Graph, MAX_TABLE_TURNS, Sweeper, Table, game_count};
use crate::error::Result;
use crate::rules::{Game, Position, Rulebook, Rules};
use crate::work::{Budget, Cache, Claims, Work};

/// How a game would be answered now. The slowest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Alone, with nothing shared.
    Search,
    /// From the shared endings.
    Sweep,
    /// From a table, or as quickly.
    LookUp,
}

/// What a thread can be building. Each needs only those listed before it, so no two threads ever
/// wait for each other.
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
    pub(super) demands: Vec<Demand>,
    /// The fewest turns for which all blind values proved too big to build on speculation.
    pub(super) too_long_to_keep: AtomicUsize,
}

impl Solver {
    pub fn new(rules: Arc<Rulebook>, memory_limit: usize) -> Self {
        let cache = Arc::default();
        let demand = |turns| Demand::new(game_count(rules.faces(), turns));
        Self {
            budget: Budget::reclaiming(memory_limit, &cache),
            cache,
            claims: Claims::default(),
            demands: (0..=MAX_TABLE_TURNS).map(demand).collect(),
            too_long_to_keep: AtomicUsize::new(usize::MAX),
            rules,
        }
    }

    /// The best final score that `game` still allows. The rest of that line is appended to `line`.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        let turns = game.dice().len();
        self.expect_single(turns, work)?;
        if let Some(mut sweeper) = self.sweeper(turns, work) {
            return Ok(sweeper.foresight(game.dice()).best_after(game, line));
        }
        let puzzle = Puzzle {
            rules: &*self.rules,
            from: game.position(),
            dice: game.unplayed(),
        };
        let mut squares = game.squares().to_vec();
        let line = line.map(|order| LineOut {
            squares: &mut squares,
            order,
        });
        Ok(game.score() + puzzle.search(game.score(), line, work)?)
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

    /// The best score, if a table has it.
    #[inline]
    pub fn cached_score(&self, dice: &[u8]) -> Option<i32> {
        let is_wanted = |table: &Table| table.turns() == dice.len();
        self.cache.read(is_wanted, |table| table.score(dice))
    }

    #[inline]
    pub fn cached_table(&self, turns: usize) -> Option<Arc<Table>> {
        self.cache.find(|table: &Table| table.turns() == turns)
    }

    /// Any cut gives the same answers. The newest was usually chosen for the most games.
    pub(super) fn cached_endings(&self, turns: usize) -> Option<Arc<Endings>> {
        self.cache
            .find(|endings: &Endings| endings.turns() == turns)
    }

    /// `None` without the endings, or without the little room that a sweep needs.
    pub fn sweeper(&self, turns: usize, work: &Work) -> Option<Sweeper> {
        Sweeper::new(self.cached_endings(turns)?, work).ok()
    }

    pub fn pace(&self, turns: usize) -> Pace {
        if self.cached_table(turns).is_some() {
            Pace::LookUp
        } else if self.cached_endings(turns).is_some() {
            Pace::Sweep
        } else {
            Pace::Search
        }
    }

    /// A table gives lines only once its openings are listed.
    pub fn pace_of_lines(&self, turns: usize) -> Pace {
        match self.cached_table(turns) {
            Some(table) if !table.has_openings() => Pace::Sweep,
            _ => self.pace(turns),
        }
    }

    /// Every position within `turns` of the start.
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

    /// `cut` is one for rows, and no score is below `lowest`.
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
            // The table's room is held meanwhile, so that the endings are not built in vain.
            let table_bytes = game_count(graph.faces(), turns) * cut.cell_bytes;
            let room = work.budget.lease(table_bytes)?;
            let endings = self.endings(graph, cut, work)?;
            drop(room);
            Table::fill(endings, lowest, work)
        })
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
}

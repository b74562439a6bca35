//! The solver: it keeps the tables, and picks the method for each game.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::search::Puzzle;
use super::table::{Graph, Table, game_count};
use crate::error::{Error, Result};
use crate::rules::{Game, Rulebook, Rules};
use crate::work::{Budget, Lease, Work};

/// The longest games that a table can hold, as its indices have 32 bits.
const MAX_TABLE_TURNS: usize = 32;

/// One search costs about as much as building this many cells of a table.
const CELLS_A_SEARCH: usize = 4_000;

/// Even the smallest table costs about this many searches.
const SEARCHES_A_TABLE: usize = 100;

/// The most that a table nobody asked for may take, in games and in bytes.
const MAX_UNASKED_GAMES: usize = 1 << 26;
const MAX_UNASKED_BYTES: usize = 1 << 28;

/// The table for one length of game.
#[derive(Default)]
struct Shelf {
    table: OnceLock<Table>,
    games_seen: AtomicUsize,
    is_too_big: AtomicBool,
    /// The process in which a thread is building the table. Unlike a lock, a fork cannot leave this held.
    builder: AtomicU32,
}

pub struct Solver {
    pub rules: Arc<Rulebook>,
    pub budget: Arc<Budget>,
    shelves: Vec<Shelf>,
}

impl Solver {
    pub fn new(rules: Arc<Rulebook>, memory_limit: usize) -> Self {
        let shelves = (0..=MAX_TABLE_TURNS).map(|_| Shelf::default()).collect();
        Self { rules, budget: Budget::new(memory_limit), shelves }
    }

    #[inline]
    pub fn built_table(&self, turns: usize) -> Option<&Table> {
        self.shelves.get(turns)?.table.get()
    }

    fn shelf(&self, turns: usize) -> Result<&Shelf> {
        let fits = u32::try_from(game_count(self.rules.faces(), turns)).is_ok();
        self.shelves.get(turns).filter(|_| fits).ok_or_else(|| {
            Error::Limit(format!(
                "turns={turns} passes a table's limit of {MAX_TABLE_TURNS} turns and 2^32 games; use fewer"
            ))
        })
    }

    /// The table of games of this length, built if need be.
    pub fn table(&self, turns: usize, work: &Work) -> Result<&Table> {
        let shelf = self.shelf(turns)?;
        let process = std::process::id();
        while shelf.builder.swap(process, Relaxed) == process {
            work.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        let built = match shelf.table.get() {
            Some(table) => Ok(table),
            None => (work.budget.lease(game_count(self.rules.faces(), turns)).map(drop))
                .and_then(|()| Graph::explore(&*self.rules, self.rules.start(), turns, work))
                .and_then(|graph| Table::build(graph.into(), work))
                .map(|table| shelf.table.get_or_init(|| table)),
        };
        shelf.builder.store(0, Relaxed);
        built.map_err(|error| error.during(table_shortage(turns)))
    }

    /// Copies out the table of games of this length.
    pub fn all_scores(&self, turns: usize, scores: &mut [i32], work: &Work) -> Result<()> {
        let size = work.job_size(scores.len(), 1 << 19, 1 << 24);
        let cells = &self.table(turns, work)?.cells;
        work.share(scores.len() > size, scores.chunks_mut(size).enumerate(), |(number, part)| {
            cells.read(*number * size, part);
            Ok(())
        })
    }

    /// Pays for the array that `all_scores` fills.
    pub fn reserve_scores(&self, turns: usize) -> Result<Lease> {
        self.shelf(turns)?;
        let bytes = game_count(self.rules.faces(), turns).saturating_mul(size_of::<i32>());
        self.budget.lease(bytes).map_err(|error| error.during(table_shortage(turns)))
    }

    /// Notes that `games` of this length are coming, and builds their table once searching has cost as much.
    pub fn expect(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        let Some(shelf) = self.shelves.get(turns).filter(|shelf| shelf.table.get().is_none()) else { return Ok(()) };
        let cells = game_count(self.rules.faces(), turns);
        let is_wanted = cells <= MAX_UNASKED_GAMES && !shelf.is_too_big.load(Relaxed);
        if is_wanted && shelf.games_seen.fetch_add(games, Relaxed) + games >= SEARCHES_A_TABLE + cells / CELLS_A_SEARCH
        {
            // Half of the memory stays free for searches.
            let spare = self.budget.free().saturating_sub(self.budget.limit() / 2);
            match self.table(turns, &work.within(&self.budget.part(spare.min(MAX_UNASKED_BYTES)))) {
                Err(Error::Memory(_)) => shelf.is_too_big.store(true, Relaxed),
                outcome => _ = outcome?,
            }
        }
        Ok(())
    }

    /// The best score of a whole game. Its best line is appended to `line`, if there is one.
    pub fn best(&self, dice: &[u8], line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        let Some(table) = self.built_table(dice.len()) else {
            return self.best_after(&Game::new(&self.rules, dice), line, work);
        };
        let best = table.score(dice);
        line.map_or(Ok(()), |line| table.line(dice, self.rules.pieces, best, line))?;
        Ok(best)
    }

    /// The best final score that `game` still allows. The rest of that line is appended to `line`.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        let puzzle = Puzzle { rules: &*self.rules, from: game.position(), dice: game.unplayed() };
        let mut squares = game.squares().to_vec();
        Ok(game.score() + puzzle.search(game.score(), line.map(|line| (&mut squares[..], line)), work)?)
    }

    pub fn best_score(&self, dice: &[u8], work: &Work) -> Result<i32> {
        self.expect(dice.len(), 1, work)?;
        self.best(dice, None, work)
    }

    pub fn solve(&self, dice: &[u8], work: &Work) -> Result<Game> {
        self.expect(dice.len(), 1, work)?;
        let mut line = Vec::new();
        self.best(dice, Some(&mut line), work)?;
        Game::new(&self.rules, dice).play(line)
    }
}

/// Words a lack of memory for work over all games of one length.
pub fn table_shortage(turns: usize) -> impl FnOnce(String) -> String {
    move |shortage| format!("the table of all games of {turns} turns {shortage}; allow more memory, or use fewer turns")
}

//! The best score of every game of a pattern, row by row, by the fastest method that fits in
//! memory.

use std::ops::Range;

use super::games::{Pattern, game_count, write_game};
use super::halves::{Halves, Plan};
use super::mark_as_game_error;
use super::prefix::Stepper;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::solving::Solver;
use crate::solving::demand::first_that_fits;
use crate::work::{Parts, Store, Work};

/// Searching one game costs about as much as numbering and evaluating this many positions.
pub const POSITIONS_PER_SEARCH: f64 = 50.0;

// Tasks do not depend on the number of threads, so the floating-point sums do not either.
const MIN_TASKS: usize = 32;
const MAX_SEARCHES_PER_TASK: usize = 32;
const MAX_GAMES_PER_TASK: usize = 1 << 18;

/// Scores a pattern's games in order. A *row* is the games that share an opening.
pub struct Listing<'a> {
    solver: &'a Solver,
    pattern: &'a Pattern,
    /// If `None`, each game is a row of its own, and is searched.
    halves: Option<&'a Halves<'a>>,
}

impl Solver {
    /// Runs `job` on the fastest listing. If that runs out of memory, `job` is retried on slower
    /// ones.
    pub(super) fn with_listing<T>(
        &self,
        pattern: &Pattern,
        work: &Work,
        job: impl Fn(&Listing) -> Result<T>,
    ) -> Result<T> {
        let run = |halves: Option<&Halves>| {
            job(&Listing {
                solver: self,
                pattern,
                halves,
            })
        };
        let games = game_count(pattern, self.rules.faces());
        if games as f64 * POSITIONS_PER_SEARCH > self.position_count(pattern.len()) {
            let outcome = self.with_halves(pattern, work, |halves| run(Some(halves)));
            if !matches!(outcome, Err(Error::Memory(_))) {
                return outcome;
            }
        }
        run(None)
    }

    fn with_halves<T>(
        &self,
        pattern: &Pattern,
        work: &Work,
        job: impl Fn(&Halves) -> Result<T>,
    ) -> Result<T> {
        let graph = self.pattern_graph(pattern, work)?;
        let stepper = Stepper::new(&graph, pattern, work)?;
        let plan = Plan { stepper, pattern };
        first_that_fits(plan.cuts(work)?, |cut| {
            job(&Halves::build(&plan, cut, work)?)
        })
    }
}

impl Listing<'_> {
    /// The pattern of the openings, and that of the endings.
    pub fn split(&self) -> (&Pattern, &Pattern) {
        let middle = self.halves.map_or(self.pattern.len(), Halves::middle);
        self.pattern.split_at(middle)
    }

    /// The number of games per row.
    fn width(&self) -> usize {
        let (_, ending) = self.split();
        game_count(ending, self.solver.rules.faces())
    }

    /// The rows of each task.
    pub fn tasks(&self) -> Parts {
        let (opening, _) = self.split();
        let rows = game_count(opening, self.solver.rules.faces());
        let max_rows = match self.halves {
            Some(_) => MAX_GAMES_PER_TASK.div_ceil(self.width()),
            None => MAX_SEARCHES_PER_TASK,
        };
        Parts {
            items: rows,
            size: rows.div_ceil(MIN_TASKS).min(max_rows),
        }
    }

    /// Calls `take` with consecutive slices of the scores of all games, in order.
    pub fn each_part(&self, work: &Work, mut take: impl FnMut(&[i32]) + Send) -> Result<()> {
        let tasks = self.tasks();
        let width = self.width();
        let score_task = |task: usize| {
            let rows = tasks.get(task);
            let mut part = Store::filled(work.budget, rows.len() * width, 0)?;
            self.each_row(rows.clone(), work, |row, scores| {
                part[(row - rows.start) * width..][..width].copy_from_slice(scores);
                Ok(())
            })?;
            Ok(part)
        };
        work.run_in_order(tasks.count(), score_task, |part| {
            take(&part);
            Ok(())
        })
    }

    /// Calls `take` with the number and the scores of each of `rows`, then reports them as done.
    pub fn each_row(
        &self,
        rows: Range<usize>,
        work: &Work,
        take: impl FnMut(usize, &[i32]) -> Result<()>,
    ) -> Result<()> {
        let games = rows.len() * self.width();
        match self.halves {
            Some(halves) => halves.each_row(rows, work, take)?,
            None => self.search_each(rows, work, take)?,
        }
        work.count_done(games);
        Ok(())
    }

    fn search_each(
        &self,
        games: Range<usize>,
        work: &Work,
        mut take: impl FnMut(usize, &[i32]) -> Result<()>,
    ) -> Result<()> {
        let mut dice = vec![0; self.pattern.len()];
        for game in games {
            work.check()?;
            write_game(self.pattern, self.solver.rules.faces(), game, &mut dice);
            let score = match self.solver.cached_score(&dice) {
                Some(score) => score,
                None => self
                    .solver
                    .best_score(&dice, work)
                    .map_err(mark_as_game_error)?,
            };
            take(game, &[score])?;
        }
        Ok(())
    }
}

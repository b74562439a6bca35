//! A pattern's highest or lowest games: found by branching or by listing, and then solved.

use std::ops::Range;

use super::branching::ExtremeSearch;
use super::games::{Pattern, game_count, most_open, write_game};
use super::listing::{Listing, POSITIONS_PER_SEARCH};
use super::ranking::{Goal, Ranking};
use super::{blame_a_game, shortage_for_pattern};
use crate::error::{Error, Result, counted};
use crate::rules::{Game, Rules};
use crate::solving::{Solver, table};
use crate::work::{Parts, Store, Work};

/// Branching to one of the wanted games costs about as much as listing so many.
const LISTED_PER_WANTED: usize = 20;

/// Where the positions do not fit, up to so many games are searched instead.
const MOST_SEARCHED: usize = 1 << 20;

/// The caller's row for a game holds two strings and their copies. Some of it is per roll.
const ROW_BYTES: usize = 200;
const ROW_BYTES_PER_ROLL: usize = 8;

const SOLVES_PER_TASK: usize = 32;

/// One task's games.
#[derive(Default)]
struct Solved {
    /// Each best score, and where its line is in `pieces`.
    games: Vec<(i32, Range<usize>)>,
    pieces: Vec<u8>,
}

impl Solver {
    /// Hands on the rolls, the best score and the best line of each of the `wanted` most extreme
    /// games, from the most extreme. The pattern must have that many games.
    pub fn extreme_games(
        &self,
        pattern: &Pattern,
        goal: Goal,
        wanted: usize,
        work: &Work,
        mut take: impl FnMut(&[u8], i32, &[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let turns = pattern.len();
        let row_bytes = self.check_rows_fit(turns, wanted)?;
        let rolls = self.extreme_rolls(pattern, goal, wanted, work)?;
        let _room = self.lease_answer(wanted * row_bytes)?;

        let tasks = Parts {
            items: rolls.len(),
            size: SOLVES_PER_TASK * turns,
        };
        self.expect(turns, wanted, work)?;
        let solve_task = |task| self.solve_all(&rolls[tasks.get(task)], turns, work);
        let mut each_dice = rolls.chunks(turns);
        let join = |solved: Solved| {
            for ((score, line), dice) in solved.games.into_iter().zip(&mut each_dice) {
                take(dice, score, &solved.pieces[line])?;
            }
            Ok(())
        };
        work.run_in_order(tasks.count(), solve_task, join)
            .map_err(shortage_for_pattern)
    }

    /// The best line of each game in `rolls`, which has one after another.
    fn solve_all(&self, rolls: &[u8], turns: usize, work: &Work) -> Result<Solved> {
        let mut sweeper = self.sweeper(turns, work);
        let mut game = Game::new(&self.rules, &[]);
        let mut line = Vec::new();
        let mut solved = Solved::default();
        for dice in rolls.chunks(turns) {
            game.restart(dice);
            line.clear();
            let score = match &mut sweeper {
                Some(sweeper) => sweeper.foresight(dice).best_after(&game, Some(&mut line)),
                None => self
                    .best_after(&game, Some(&mut line), work)
                    .map_err(blame_a_game)?,
            };
            let start = solved.pieces.len();
            solved.pieces.extend(&line);
            solved.games.push((score, start..solved.pieces.len()));
        }
        Ok(solved)
    }

    /// The bytes of one row of the answer, if all of them fit.
    fn check_rows_fit(&self, turns: usize, wanted: usize) -> Result<usize> {
        let row_bytes = ROW_BYTES + ROW_BYTES_PER_ROLL * turns;
        let most = self.room_for_answer() / row_bytes;
        if wanted > most {
            return Err(Error::Limit(format!(
                "a frame of n games of {} needs more than memory_limit={} bytes; allow more \
                 memory, or use at most n={most}",
                counted(turns, "roll"),
                self.budget.limit()
            )));
        }
        Ok(row_bytes)
    }

    /// The rolls of one game after another, by whichever method is quicker and fits.
    fn extreme_rolls(
        &self,
        pattern: &Pattern,
        goal: Goal,
        wanted: usize,
        work: &Work,
    ) -> Result<Store<u8>> {
        let faces = self.rules.faces();
        let games = game_count(pattern, faces);
        let numbering = (self.position_count(pattern.len()) / POSITIONS_PER_SEARCH) as usize;
        let branching = wanted.saturating_mul(LISTED_PER_WANTED);
        if games > numbering.min(MOST_SEARCHED).max(branching) {
            match self.by_branching(pattern, goal, wanted, work) {
                Err(Error::Memory(_)) if games <= MOST_SEARCHED => {}
                Err(Error::Memory(refusal)) => {
                    let is_few = |open| table::game_count(faces, open) <= MOST_SEARCHED;
                    let most = counted(most_open(pattern, is_few), "roll");
                    let message = format!("{refusal}, or leave at most {most} open");
                    return Err(Error::Memory(message));
                }
                outcome => return outcome,
            }
        }
        self.by_listing(pattern, goal, wanted, work)
    }

    pub(super) fn by_branching(
        &self,
        pattern: &Pattern,
        goal: Goal,
        wanted: usize,
        work: &Work,
    ) -> Result<Store<u8>> {
        let graph = self.pattern_graph(pattern, work)?;
        ExtremeSearch::new(&graph, pattern, goal, wanted, work)
            .and_then(ExtremeSearch::run)
            .map_err(shortage_for_pattern)
    }

    pub(super) fn by_listing(
        &self,
        pattern: &Pattern,
        goal: Goal,
        wanted: usize,
        work: &Work,
    ) -> Result<Store<u8>> {
        let rank = |listing: &Listing| {
            let mut ranking = Ranking::new(wanted, pattern.len(), work)?;
            let mut dice = vec![0; pattern.len()];
            let mut game = 0;
            listing.each_part(work, |scores| {
                for &score in scores {
                    let cost = goal.cost(score);
                    if ranking.cost_to_beat().is_none_or(|worst| cost < worst) {
                        write_game(pattern, self.rules.faces(), game, &mut dice);
                        ranking.add(&dice, cost);
                    }
                    game += 1;
                }
            })?;
            ranking.into_rolls(work)
        };
        self.with_listing(pattern, work, rank)
            .map_err(shortage_for_pattern)
    }
}

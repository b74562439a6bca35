//! A pattern's highest or lowest games. Their rolls are found first, by branching or by listing
//! every game, and then each is solved for its best line.

use std::ops::Range;

use super::branching::ExtremeSearch;
use super::games::{Pattern, game_count, max_open_rolls, open_count, write_game};
use super::listing::{Listing, POSITIONS_PER_SEARCH};
use super::ranking::{Goal, Query, Ranking};
use super::{describe_memory_error, mark_as_game_error};
use crate::error::{Error, Result, counted};
use crate::rules::{Game, Rules};
use crate::solving::{Solver, table};
use crate::work::{Parts, Store, Work};

/// Finding one game by branching costs about as much as listing this many.
const LISTED_GAMES_PER_RESULT: usize = 20;

/// The most games that are searched one by one, in place of building the graph.
const MAX_SEARCHED_GAMES: usize = 1 << 20;

/// The memory for one row of the caller's frame, which holds two strings and their copies: a fixed
/// part, and a part per roll.
const ROW_BYTES: usize = 200;
const ROW_BYTES_PER_ROLL: usize = 8;

const SOLVES_PER_TASK: usize = 32;

/// The solutions of one task's games.
#[derive(Default)]
struct Solved {
    /// Each game's best score, and the range of its best line in `pieces`.
    games: Vec<(i32, Range<usize>)>,
    pieces: Vec<u8>,
}

impl Solver {
    /// Calls `take` with the rolls, the best score and the best line of each of the `count` most
    /// extreme games, most extreme first. The pattern must have at least `count` games.
    pub fn extreme_games(
        &self,
        pattern: &Pattern,
        goal: Goal,
        count: usize,
        work: &Work,
        mut take: impl FnMut(&[u8], i32, &[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        let query = Query {
            pattern,
            goal,
            count,
        };
        let frame_bytes = self.frame_bytes(query)?;
        let rolls = self.extreme_rolls(query, work)?;
        let _reservation = self.reserve_for_answer(frame_bytes)?;

        let turns = pattern.len();
        let tasks = Parts {
            items: rolls.len(),
            size: SOLVES_PER_TASK * turns,
        };
        self.prepare_batch(turns, count, work)?;
        let solve_task = |task| self.solve_all(&rolls[tasks.get(task)], turns, work);
        let mut dice_by_game = rolls.chunks(turns);
        let join = |solved: Solved| {
            for ((score, line), dice) in solved.games.into_iter().zip(&mut dice_by_game) {
                take(dice, score, &solved.pieces[line])?;
            }
            Ok(())
        };
        work.run_in_order(tasks.count(), solve_task, join)
            .map_err(describe_memory_error)
    }

    /// The memory that the caller's frame of results will take. Fails if that is over the limit.
    fn frame_bytes(&self, query: Query) -> Result<usize> {
        let turns = query.pattern.len();
        let row_bytes = ROW_BYTES + ROW_BYTES_PER_ROLL * turns;
        let max_rows = self.max_answer_bytes() / row_bytes;
        if query.count > max_rows {
            return Err(Error::Limit(format!(
                "a frame of n games of {} needs more than memory_limit={} bytes; allow more \
                 memory, or use at most n={max_rows}",
                counted(turns, "roll"),
                self.budget.limit()
            )));
        }
        Ok(query.count * row_bytes)
    }

    /// The rolls of the requested games, concatenated, most extreme first. Uses the faster method,
    /// and falls back on listing if branching runs out of memory and the games are few enough.
    fn extreme_rolls(&self, query: Query, work: &Work) -> Result<Store<u8>> {
        if self.is_listing_faster(query) {
            return self.extremes_by_listing(query, work);
        }
        let faces = self.rules.faces();
        let can_search_all = |open| table::game_count(faces, open) <= MAX_SEARCHED_GAMES;
        match self.extremes_by_branching(query, work) {
            Err(Error::Memory(_)) if can_search_all(open_count(query.pattern)) => {
                self.extremes_by_listing(query, work)
            }
            Err(Error::Memory(message)) => {
                let max_open = counted(max_open_rolls(query.pattern, can_search_all), "roll");
                let message = format!("{message}, or leave at most {max_open} open");
                Err(Error::Memory(message))
            }
            outcome => outcome,
        }
    }

    /// Whether the games are too few to repay building the graph, or so large a share of them is
    /// requested that branching would save nothing.
    fn is_listing_faster(&self, query: Query) -> bool {
        let games = game_count(query.pattern, self.rules.faces());
        let positions = self.position_count(query.pattern.len());
        // Both costs are measured in games.
        let graph_cost = (positions / POSITIONS_PER_SEARCH) as usize;
        let branching_cost = query.count.saturating_mul(LISTED_GAMES_PER_RESULT);
        games <= graph_cost.min(MAX_SEARCHED_GAMES) || games <= branching_cost
    }

    pub(super) fn extremes_by_branching(&self, query: Query, work: &Work) -> Result<Store<u8>> {
        let graph = self.pattern_graph(query.pattern, work)?;
        ExtremeSearch::new(&graph, query, work)
            .and_then(ExtremeSearch::run)
            .map_err(describe_memory_error)
    }

    pub(super) fn extremes_by_listing(&self, query: Query, work: &Work) -> Result<Store<u8>> {
        let rank = |listing: &Listing| self.rank_listed_games(listing, query, work);
        self.with_listing(query.pattern, work, rank)
            .map_err(describe_memory_error)
    }

    /// Ranks every game of `listing`, and returns the rolls of the requested ones.
    fn rank_listed_games(&self, listing: &Listing, query: Query, work: &Work) -> Result<Store<u8>> {
        let mut ranking = Ranking::new(query, work)?;
        let mut dice = vec![0; query.pattern.len()];
        let mut game = 0;
        listing.each_part(work, |scores| {
            for &score in scores {
                let cost = query.goal.cost(score);
                if ranking.cost_to_beat().is_none_or(|worst| cost < worst) {
                    write_game(query.pattern, self.rules.faces(), game, &mut dice);
                    ranking.add(&dice, cost);
                }
                game += 1;
            }
        })?;
        ranking.into_rolls(work)
    }

    /// Solves each game in `rolls`, which holds games of `turns` rolls end to end.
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
                    .map_err(mark_as_game_error)?,
            };
            let start = solved.pieces.len();
            solved.pieces.extend(&line);
            solved.games.push((score, start..solved.pieces.len()));
        }
        Ok(solved)
    }
}

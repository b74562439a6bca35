//! The best score of each game.

use multiversion::multiversion;

use super::shared::{TaskCache, in_row};
use crate::batch::{Blocks, Columns, Job, Values};
use crate::error::Result;
use crate::input::{BLOCK_ROWS, Block, Run};
use crate::rules::Rules;
use crate::solving::{MAX_TABLE_TURNS, Method, Solver};
use crate::work::{Work, make_room, reserve};

pub struct BestScores<'a> {
    pub solver: &'a Solver,
}

impl Job for BestScores<'_> {
    type Output = Vec<i64>;

    const HAS_ERROR_COLUMN: bool = false;
    const TASK_ROWS: usize = 1 << 15;

    fn method(&self, turns: usize) -> Method {
        self.solver.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.solver.prepare_batch(turns, games, work)
    }

    /// Games that have a table are queued, and looked up together as late as possible. Otherwise
    /// the table and the input would keep evicting each other from the processor's caches.
    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Vec<i64>> {
        let faces = self.solver.rules.faces() as u32;
        let mut cache = TaskCache::new(self.solver);
        let mut scores = Vec::new();
        let mut queue = Queue::default();
        reserve(&mut scores, blocks.rows_left())?;
        reserve(&mut queue.indices, blocks.rows_left())?;
        let mut dice = Vec::new();
        loop {
            // The fast path: a block of int64 rolls goes straight to indices, without decoding.
            if let Some(turns) = blocks.indexed_turns()
                && cache.table(turns).is_some()
                && let Some(indices) = blocks.next_indices()?
            {
                queue.push(turns, &indices)?;
                continue;
            }
            let Some(block) = blocks.next_block()? else {
                break;
            };
            let indices = index_games(block, faces);
            for run in block.runs() {
                if run.turns == 0 || cache.table(run.turns).is_some() {
                    queue.push(run.turns, &indices[run.rows])?;
                    continue;
                }
                // Flush first, to keep the scores in order, and because a search releases the
                // tables.
                queue.flush(&mut cache, &mut scores);
                work.check()?;
                for row in run.rows {
                    let score = best_score(block.game(row, &mut dice), &mut cache, work);
                    let score = score.map_err(in_row(block.first + row))?;
                    scores.push(score.into());
                }
            }
        }
        queue.flush(&mut cache, &mut scores);
        Ok(scores)
    }

    fn tabulate(&self, scores: Vec<i64>) -> Result<Columns> {
        Ok(Columns::by_game([("score", Values::Int(scores))]))
    }
}

/// The best score of a game that has no table, by a sweep or a search.
fn best_score(dice: &[u8], cache: &mut TaskCache, work: &Work) -> Result<i32> {
    if let Some(sweeper) = cache.sweeper(dice.len(), work) {
        return Ok(sweeper.score(dice));
    }
    let solver = cache.solver_for_search(work)?;
    solver.best_score(dice, work)
}

/// Consecutive games whose scores have yet to be looked up.
#[derive(Default)]
struct Queue {
    /// Each game's index in the table for its length.
    indices: Vec<u32>,
    /// The ranges of `indices` whose games have the same length.
    runs: Vec<Run>,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, turns: usize, indices: &[u32]) -> Result<()> {
        let start = self.indices.len();
        self.indices.extend(indices);
        let rows = start..self.indices.len();
        match self.runs.last_mut() {
            Some(last) if last.turns == turns => last.rows.end = rows.end,
            _ => {
                make_room(&mut self.runs, 1)?;
                self.runs.push(Run { turns, rows });
            }
        }
        Ok(())
    }

    /// Appends the score of each queued game to `scores`, and empties the queue. A game of no rolls
    /// scores 0. `cache` must still hold the tables.
    fn flush(&mut self, cache: &mut TaskCache, scores: &mut Vec<i64>) {
        for Run { turns, rows } in self.runs.drain(..) {
            if turns == 0 {
                scores.extend(rows.map(|_| 0));
            } else {
                let table = cache.table(turns).expect("the table is still cached");
                table.cells.look_up(&self.indices[rows], scores);
            }
        }
        self.indices.clear();
    }
}

/// Returns each game's index in the table for its length. The index is meaningless if the game is
/// too long for a table.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn index_games(block: &Block, faces: u32) -> [u32; BLOCK_ROWS] {
    let mut indices = [0_u32; BLOCK_ROWS];
    let turns = block.longest().min(MAX_TABLE_TURNS);
    for (turn, rolls) in (0..).zip(&block.rolls[..turns]) {
        for row in 0..BLOCK_ROWS {
            let digit = u32::from(rolls[row]).wrapping_sub(1);
            let longer = indices[row].wrapping_mul(faces).wrapping_add(digit);
            let is_in_game = turn < block.lengths[row];
            indices[row] = if is_in_game { longer } else { indices[row] };
        }
    }
    indices
}

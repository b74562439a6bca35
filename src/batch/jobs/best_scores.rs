//! The best score of each game.

use multiversion::multiversion;

use super::shared::{Shared, in_row};
use crate::batch::{Blocks, Columns, Job, Values};
use crate::error::Result;
use crate::input::{BLOCK_ROWS, Block, Run};
use crate::rules::Rules;
use crate::solving::{MAX_TABLE_TURNS, Pace, Solver};
use crate::work::{Work, make_room, reserve};

pub struct BestScores<'a> {
    pub solver: &'a Solver,
}

impl Job for BestScores<'_> {
    type Found = Vec<i64>;

    const EXPLAINS: bool = false;
    const TASK_ROWS: usize = 1 << 15;

    fn pace(&self, turns: usize) -> Pace {
        self.solver.pace(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.solver.expect(turns, games, work)
    }

    /// The table's games are looked up last, all together. Its cells and the input would otherwise
    /// keep driving each other out of the processor's caches.
    fn find(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Vec<i64>> {
        let faces = self.solver.rules.faces() as u32;
        let mut shared = Shared::new(self.solver);
        let mut scores = Vec::new();
        let mut queue = Queue::default();
        reserve(&mut scores, blocks.rows_left())?;
        reserve(&mut queue.indices, blocks.rows_left())?;
        let mut dice = Vec::new();
        loop {
            if let Some(turns) = blocks.indexed_turns()
                && shared.table(turns).is_some()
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
                if run.turns == 0 || shared.table(run.turns).is_some() {
                    queue.push(run.turns, &indices[run.rows])?;
                    continue;
                }
                // A search releases the tables, and its score follows those of the queue.
                queue.look_up(&mut shared, &mut scores);
                work.check()?;
                for row in run.rows {
                    let score = best_score(block.game(row, &mut dice), &mut shared, work);
                    scores.push(score.map_err(in_row(block.first + row))?.into());
                }
            }
        }
        queue.look_up(&mut shared, &mut scores);
        Ok(scores)
    }

    fn tabulate(&self, scores: Vec<i64>) -> Result<Columns> {
        Ok(Columns::by_game([("score", Values::Whole(scores))]))
    }
}

fn best_score(dice: &[u8], shared: &mut Shared, work: &Work) -> Result<i32> {
    if let Some(sweeper) = shared.sweeper(dice.len(), work) {
        return Ok(sweeper.score(dice));
    }
    work.check()?;
    shared.release();
    shared.solver.best_score(dice, work)
}

/// Consecutive games that wait to be looked up.
#[derive(Default)]
struct Queue {
    /// Each game's index in the table for its length.
    indices: Vec<u32>,
    /// Which of them have which length.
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

    /// Empties the queue, and appends its games' scores. A game of no rolls scores 0.
    fn look_up(&mut self, shared: &mut Shared, scores: &mut Vec<i64>) {
        for Run { turns, rows } in self.runs.drain(..) {
            if turns == 0 {
                scores.extend(rows.map(|_| 0));
            } else {
                let table = shared.table(turns).expect("it is still held");
                table.cells.look_up(&self.indices[rows], scores);
            }
        }
        self.indices.clear();
    }
}

/// Each game's index in the table for its length; junk if it is too long for one.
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

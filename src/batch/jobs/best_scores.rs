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
        let mut scores = Scores::default();
        reserve(&mut scores.values, blocks.rows_left())?;
        let mut dice = Vec::new();
        loop {
            if let Some(turns) = blocks.indexed_turns()
                && shared.table(turns).is_some()
                && let Some(indices) = blocks.next_indices()?
            {
                scores.push_indices(turns, &indices)?;
                continue;
            }
            let Some(block) = blocks.next_block()? else {
                break;
            };
            let indices = index_games(block, faces);
            for run in block.runs() {
                if run.turns == 0 {
                    scores.values.extend(run.rows.map(|_| 0));
                } else if shared.table(run.turns).is_some() {
                    scores.push_indices(run.turns, &indices[run.rows])?;
                } else {
                    // A search releases the tables, so the indices so far are looked up first.
                    scores.look_up(&mut shared);
                    work.check()?;
                    for row in run.rows {
                        let score = best_score(block.game(row, &mut dice), &mut shared, work);
                        let score = score.map_err(in_row(block.first + row))?;
                        scores.values.push(score.into());
                    }
                }
            }
        }
        scores.look_up(&mut shared);
        Ok(scores.values)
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

/// A task's scores, of which some are still their games' indices in a table.
#[derive(Default)]
struct Scores {
    values: Vec<i64>,
    /// Which of the values are indices, and into the table of which length.
    to_look_up: Vec<Run>,
}

impl Scores {
    #[inline(always)]
    fn push_indices(&mut self, turns: usize, indices: &[u32]) -> Result<()> {
        let start = self.values.len();
        self.values.extend(indices.iter().copied().map(i64::from));
        let rows = start..self.values.len();
        match self.to_look_up.last_mut() {
            Some(last) if last.turns == turns && last.rows.end == start => last.rows.end = rows.end,
            _ => {
                make_room(&mut self.to_look_up, 1)?;
                self.to_look_up.push(Run { turns, rows });
            }
        }
        Ok(())
    }

    fn look_up(&mut self, shared: &mut Shared) {
        for Run { turns, rows } in self.to_look_up.drain(..) {
            let table = shared.table(turns).expect("it is still held");
            table.cells.look_up(&mut self.values[rows]);
        }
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

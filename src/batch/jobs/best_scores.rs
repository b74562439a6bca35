//! The best score of each game.

use multiversion::multiversion;

use super::tables::{Tables, in_row};
use crate::batch::{Blocks, Columns, Job, Values};
use crate::error::Result;
use crate::input::{BLOCK_ROWS, Block, Run};
use crate::rules::Rules;
use crate::solving::{MAX_TABLE_TURNS, Pace, Solver};
use crate::work::{Work, collect};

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
        self.solver.expect(turns, games, work).map(drop)
    }

    /// A block's cells are fetched into the cache while the next is read, and only then looked up.
    fn find(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Vec<i64>> {
        let faces = self.solver.rules.faces() as u32;
        let mut scores = collect(std::iter::repeat_n(0, blocks.rows_left()))?;
        let mut tables = Tables::new(self.solver);
        let mut fetched = Fetched::default();
        let mut dice = Vec::new();
        let mut first = 0;
        while let Some(block) = blocks.next_block()? {
            fetched.look_up(&mut tables, &mut scores);
            fetched.first = first;
            fetched.indices = index_games(block, faces);
            for run in block.runs().filter(|run| run.turns > 0) {
                if let Some(table) = tables.get(run.turns) {
                    for &index in &fetched.indices[run.rows.clone()] {
                        table.cells.prefetch(index as usize);
                    }
                    fetched.runs.push(run);
                    continue;
                }
                fetched.look_up(&mut tables, &mut scores);
                for row in run.rows {
                    work.check()?;
                    let score = tables
                        .release()
                        .best_score(block.game(row, &mut dice), work);
                    scores[first + row] = score.map_err(in_row(block.first + row))?.into();
                }
            }
            first += block.rows;
        }
        fetched.look_up(&mut tables, &mut scores);
        Ok(scores)
    }

    fn tabulate(&self, scores: Vec<i64>) -> Result<Columns> {
        Ok(Columns::by_game([("score", Values::Whole(scores))]))
    }
}

/// The games of one block whose cells are on their way into the cache.
struct Fetched {
    /// Where the block's scores begin among the task's.
    first: usize,
    indices: [u32; BLOCK_ROWS],
    runs: Vec<Run>,
}

impl Default for Fetched {
    fn default() -> Self {
        Self {
            first: 0,
            indices: [0; BLOCK_ROWS],
            runs: Vec::new(),
        }
    }
}

impl Fetched {
    /// This must come before the tables are released.
    #[inline(always)]
    fn look_up(&mut self, tables: &mut Tables, scores: &mut [i64]) {
        let scores = &mut scores[self.first..];
        for Run { turns, rows } in self.runs.drain(..) {
            let table = tables.get(turns).expect("it is still held");
            table
                .cells
                .gather(&self.indices[rows.clone()], &mut scores[rows]);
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

//! The best score of each game.

use multiversion::multiversion;

use super::tables::{Tables, in_row};
use super::{Answers, Job, Values};
use crate::error::Result;
use crate::input::{BLOCK_ROWS, Block};
use crate::rules::Rules;
use crate::solving::{MAX_TABLE_TURNS, Solver};
use crate::work::Work;

pub struct Scores<'a>(pub &'a Solver);

impl Job for Scores<'_> {
    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool> {
        Ok(self.0.expect(turns, games, work)?.is_some())
    }

    fn stride(&self) -> usize {
        16 * BLOCK_ROWS
    }

    fn answer(&self, block: &Block, work: &Work) -> Result<Answers> {
        let (mut scores, mut indices) = (vec![0; block.rows()], vec![0; block.rows()]);
        index_games(block, self.0.rules.faces() as u32, &mut indices);
        let (mut tables, mut dice, mut end) = (Tables::new(self.0), Vec::new(), 0);
        for run in block.lengths.chunk_by(|a, b| a == b) {
            let rows = end..end + run.len();
            end = rows.end;
            if run[0] == 0 {
                continue;
            }
            if let Some(table) = tables.get(run[0].into()) {
                table.cells.gather(&indices[rows.clone()], &mut scores[rows]);
                continue;
            }
            for row in rows {
                let dice = block.game(row, &mut dice).unwrap_or_default();
                scores[row] = self.0.best_score(dice, work).map_err(in_row(block.first + row))?.into();
            }
        }
        Ok(Answers(vec![("score", Values::Whole(scores))]))
    }
}

/// Each game's index in the table for its length; junk if it is too long for one.
#[multiversion(targets("x86_64+avx2"))]
fn index_games(block: &Block, faces: u32, indices: &mut [u32]) {
    for (turn, rolls) in (0..).zip(&block.rolls[..block.longest().min(MAX_TABLE_TURNS)]) {
        for ((index, &roll), &length) in indices.iter_mut().zip(rolls).zip(&block.lengths) {
            let longer = index.wrapping_mul(faces).wrapping_add(u32::from(roll).wrapping_sub(1));
            *index = if turn < length { longer } else { *index };
        }
    }
}

//! The best score of each game.

use multiversion::multiversion;

use super::tables::{Tables, in_row};
use super::{Answers, Blocks, Job, Values};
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

    fn task_size(&self) -> usize {
        1 << 11
    }

    /// A table's cells are fetched while later rows are read, and looked up at the end. Searches come last of all.
    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers> {
        let (mut tables, mut scores) = (Tables::new(self.0), vec![0; blocks.rows.len()]);
        let (mut indices, mut tabled, mut searched) = (Vec::with_capacity(scores.len()), Vec::new(), Vec::new());
        while let Some(block) = blocks.next_block()? {
            let (first, mut end) = (indices.len(), 0);
            indices.extend(&index_games(block, self.0.rules.faces() as u32)[..block.rows]);
            while end < block.rows {
                let (start, turns) = (end, block.lengths[end]);
                end = if block.lengths == [turns; _] { block.rows } else { start + 1 };
                end += block.lengths[end..block.rows].iter().take_while(|&&length| length == turns).count();
                if let Some(table) = tables.get(turns.into()) {
                    table.cells.prefetch(&indices[first + start..first + end]);
                    tabled.push((turns, first + start..first + end));
                } else if turns > 0 {
                    searched.extend(
                        (start..end)
                            .map(|row| (first + row, block.first + row, block.game(row, &mut Vec::new()).to_vec())),
                    );
                }
            }
        }
        for (turns, rows) in tabled {
            tables.get(turns.into()).expect("it is held").cells.gather(&indices[rows.clone()], &mut scores[rows]);
        }
        for (own, row, dice) in searched {
            scores[own] = tables.release().best_score(&dice, work).map_err(in_row(row))?.into();
        }
        Ok(Answers::new([("score", Values::Whole(scores))]))
    }
}

/// Each game's index in the table for its length; junk if it is too long for one.
#[multiversion(targets("x86_64+avx2"))]
fn index_games(block: &Block, faces: u32) -> [u32; BLOCK_ROWS] {
    let mut indices = [0_u32; BLOCK_ROWS];
    for (turn, rolls) in (0..).zip(&block.rolls[..block.longest().min(MAX_TABLE_TURNS)]) {
        for ((index, &roll), &length) in indices.iter_mut().zip(rolls).zip(&block.lengths) {
            let longer = index.wrapping_mul(faces).wrapping_add(u32::from(roll).wrapping_sub(1));
            *index = if turn < length { longer } else { *index };
        }
    }
    indices
}

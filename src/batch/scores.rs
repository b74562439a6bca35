//! The best score of each game.

use std::ops::Range;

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
        1 << 13
    }

    /// A block's cells are fetched while the next is read, and only then looked up. Searches come
    /// last.
    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers> {
        let (mut tables, mut scores) = (Tables::new(self.0), vec![0; blocks.rows.len()]);
        let (mut indices, mut searched) = ([0; BLOCK_ROWS], Vec::new());
        let mut fetched: Vec<(usize, Range<usize>)> = Vec::new();
        // One pass more than there are blocks, to look up the last.
        for first in (0..scores.len() + BLOCK_ROWS).step_by(BLOCK_ROWS) {
            let block = blocks.next_block()?;
            for (turns, rows) in fetched.drain(..) {
                let cells = &tables.get(turns).expect("it is held").cells;
                cells.gather(
                    &indices[rows.clone()],
                    &mut scores[first - BLOCK_ROWS..][rows],
                );
            }
            let Some(block) = block else { break };
            indices = index_games(block, self.0.rules.faces() as u32);
            for (turns, rows) in block.runs().filter(|&(turns, _)| turns > 0) {
                if let Some(table) = tables.get(turns) {
                    indices[rows.clone()]
                        .iter()
                        .for_each(|&index| table.cells.prefetch(index as usize));
                    fetched.push((turns, rows));
                } else {
                    let dice = |row| block.games(row..row + 1, &mut Vec::new()).to_vec();
                    searched.extend(rows.map(|row| (first + row, block.first + row, dice(row))));
                }
            }
        }
        for (own, row, dice) in searched {
            scores[own] = tables
                .release()
                .best_score(&dice, work)
                .map_err(in_row(row))?
                .into();
        }
        Ok(Answers::new([("score", Values::Whole(scores))]))
    }
}

/// Each game's index in the table for its length; junk if it is too long for one.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn index_games(block: &Block, faces: u32) -> [u32; BLOCK_ROWS] {
    let mut indices = [0_u32; BLOCK_ROWS];
    for (turn, rolls) in (0..).zip(&block.rolls[..block.longest().min(MAX_TABLE_TURNS)]) {
        for ((index, &roll), &length) in indices.iter_mut().zip(rolls).zip(&block.lengths) {
            let longer = index
                .wrapping_mul(faces)
                .wrapping_add(u32::from(roll).wrapping_sub(1));
            *index = if turn < length { longer } else { *index };
        }
    }
    indices
}

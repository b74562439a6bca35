//! The best score of every game of one length, by meeting in the middle.
//!
//! Backward from the end, each position gets a vector: its best gain for every *ending*. Forward,
//! each *opening* reaches a few positions. Its row of answers is the element-wise maximum of their
//! vectors, each plus the score so far. A game's index is its rolls, less one each, read in base
//! `faces`.

mod cells;
mod graph;
mod lines;
mod openings;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use self::cells::{Cells, cell_bytes};
pub use self::graph::{Gains, Graph, ROOT};
use self::openings::Openings;
use crate::error::Result;
use crate::rules::Rules;
use crate::work::Work;

/// The longest games that a table can hold, as its indices have 32 bits.
pub const MAX_TABLE_TURNS: usize = 32;

pub struct Table {
    pub graph: Arc<Graph>,
    /// The length of an opening.
    middle: usize,
    /// By turn from the middle on: the best gain of each node for each ending.
    gains: Vec<Cells>,
    /// `faces` to the power of the turns left, by turn.
    endings: Vec<usize>,
    openings: OnceLock<Openings>,
    pub cells: Cells,
}

/// How many games of this length there are.
pub fn game_count(faces: usize, turns: usize) -> usize {
    faces.saturating_pow(turns as u32)
}

#[inline]
pub fn game_index(faces: usize, dice: &[u8]) -> usize {
    dice.iter()
        .fold(0, |index, &roll| index * faces + (roll as usize - 1))
}

impl Table {
    /// Takes all the memory, but touches none. There must be fewer than 2^32 games.
    pub fn blank(graph: Arc<Graph>, work: &Work) -> Result<Self> {
        let (turns, scores) = (graph.turns(), graph.score_range(work)?);
        let endings: Vec<_> = (0..=turns)
            .map(|turn| game_count(graph.faces(), turns - turn))
            .collect();
        let (middle, (least, most)) = (turns / 2, graph.point_range());
        let gains_from = |turn: usize| least * (turns - turn) as i32..=most * (turns - turn) as i32;
        let bytes = cell_bytes(&scores).max(cell_bytes(&gains_from(middle)));
        let layer = |turn: usize| {
            Cells::new(
                graph.within[turn] * endings[turn],
                bytes,
                gains_from(turn),
                work,
            )
        };
        let (cells, gains) = (
            Cells::new(endings[0], bytes, scores, work)?,
            (middle..=turns).map(layer).collect::<Result<_>>()?,
        );
        Ok(Self {
            graph,
            middle,
            gains,
            endings,
            openings: OnceLock::new(),
            cells,
        })
    }

    pub fn build(graph: Arc<Graph>, work: &Work) -> Result<Self> {
        let mut table = Self::blank(graph, work)?;
        let Self {
            ref graph,
            middle,
            ref endings,
            ref mut gains,
            ref mut cells,
            ..
        } = table;
        let faces = graph.faces();
        for turn in (middle..graph.turns()).rev() {
            // A node's vector is a row for each roll.
            let moves = |row: usize| {
                graph
                    .edges(row / faces, (row % faces) as u8 + 1)
                    .iter()
                    .map(|edge| (edge.next, edge.points))
            };
            let (earlier, later) = gains.split_at_mut(turn - middle + 1);
            earlier[turn - middle].fill_with_best(endings[turn + 1], &later[0], moves, work)?;
        }
        let reached = |opening: usize| {
            let first_game = opening * endings[middle];
            reach(
                graph,
                (1..=middle).map(|turn| (first_game / endings[turn] % faces) as u8 + 1),
            )
            .into_iter()
        };
        cells.fill_with_best(endings[middle], &gains[0], reached, work)?;
        Ok(table)
    }

    #[inline]
    pub fn turns(&self) -> usize {
        self.graph.turns()
    }

    #[inline]
    pub fn score(&self, dice: &[u8]) -> i32 {
        self.cells.get(game_index(self.graph.faces(), dice))
    }
}

/// The nodes that an opening reaches, each with its best score.
fn reach(graph: &Graph, rolls: impl Iterator<Item = u8>) -> Vec<(u32, i32)> {
    let (mut reached, mut next) = (Vec::with_capacity(128), Vec::with_capacity(128));
    reached.push((ROOT, 0));
    for roll in rolls {
        for (node, score) in reached.drain(..) {
            next.extend(
                graph
                    .edges(node as usize, roll)
                    .iter()
                    .map(|edge| (edge.next, score + edge.points)),
            );
        }
        next.sort_unstable_by_key(|&(node, score)| (node, Reverse(score)));
        next.dedup_by_key(|&mut (node, _)| node);
        std::mem::swap(&mut reached, &mut next);
    }
    reached
}

//! The best score of every game of one length, by meeting in the middle.
//!
//! Backward from the end, each position gets a vector: its best gain for every *ending*. Forward, each
//! *opening* reaches a few positions. Its row of answers is the element-wise maximum of their vectors,
//! each plus the score so far. A game's index is its rolls, less one each, read in base `faces`.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::cells::Cells;
use super::graph::{Graph, ROOT};
use super::line::Guide;
use super::sweep::Puzzle;
use crate::error::{Error, MAX_PIECES, Result};
use crate::rules::{Rules, START};
use crate::work::{Pages, Work};

/// Cells of work that are worth a thread, and that one job takes.
const JOB: usize = 1 << 16;

pub struct Table {
    graph: Graph,
    /// The length of an opening.
    middle: usize,
    /// By turn from the middle on: the best gain of each node for each ending.
    gains: Vec<Pages>,
    /// `faces` to the power of the turns left, by turn.
    endings: Vec<usize>,
    pub cells: Cells,
}

/// How many games of this length there are.
pub fn game_count(faces: usize, turns: usize) -> usize {
    faces.saturating_pow(turns as u32)
}

#[inline]
pub fn game_index(faces: usize, dice: &[u8]) -> usize {
    dice.iter().fold(0, |index, &roll| index * faces + (roll as usize - 1))
}

impl Table {
    pub fn build<R: Rules>(rules: &R, from: R::Position, turns: usize, work: &Work) -> Result<Self> {
        let endings: Vec<_> = (0..=turns).map(|turn| game_count(rules.faces(), turns - turn)).collect();
        // A table of at least a byte a game fails here at once, before any exploring.
        work.budget.lease(endings[0])?;
        if u32::try_from(endings[0]).is_err() {
            return Err(Error::Limit(format!(
                "{turns} turns make more than 2^32 games, the limit of a table; use fewer"
            )));
        }
        let graph = Graph::explore(rules, from, turns, work)?;
        // Foresight never hurts, so the worst that dice can do to a player without it is a floor.
        let extreme = |pick: fn(f64, f64) -> f64| {
            let values = graph.values(0, |gains| gains.iter().copied().fold(gains[0], pick), work);
            values.map(|values| values[ROOT as usize] as i32)
        };
        let mut cells = Cells::new(endings[0], extreme(f64::min)?..=extreme(f64::max)?, work)?;

        let middle = turns / 2;
        let mut gains = vec![Pages::zeroed(work.budget, graph.within[turns] * size_of::<i32>())?];
        for turn in (middle..turns).rev() {
            gains.insert(0, step_back(&graph, graph.within[turn], gains[0].cells(), endings[turn + 1], work)?);
        }

        let (vectors, width) = (gains[0].cells::<i32>(), endings[middle]);
        let openings_a_job = JOB.div_ceil(width);
        work.share(endings[0] > 8 * JOB, cells.parts_mut(openings_a_job * width).enumerate(), |(job, part)| {
            let mut row = vec![0; width];
            for offset in 0..part.len() / width {
                let opening = *job * openings_a_job + offset;
                let rolls = (1..=middle).map(|turn| (opening * width / endings[turn] % graph.faces()) as u8 + 1);
                let reached = reach(&graph, rolls).into_iter();
                best_of(&mut row, reached.map(|(node, score)| (&vectors[node as usize * width..], score)));
                part.write(offset * width, &row);
            }
            Ok(())
        })?;
        Ok(Self { graph, middle, gains, endings, cells })
    }

    #[inline]
    pub fn score(&self, dice: &[u8]) -> i32 {
        self.cells.get(game_index(self.graph.faces(), dice))
    }

    /// Appends the best line of a game whose best score is `best`.
    pub fn line(&self, dice: &[u8], pieces: usize, best: i32, line: &mut Vec<u8>) -> Result<()> {
        let guide = Foresight { table: self, index: game_index(self.graph.faces(), dice) as u32 };
        let squares = &mut [START; MAX_PIECES][..pieces];
        Puzzle { rules: &self.graph, from: ROOT, dice }.first_line(guide, squares, best, line)
    }
}

/// The vectors of the first `nodes` nodes, from those a turn later, which are `width` long.
fn step_back(graph: &Graph, nodes: usize, later: &[i32], width: usize, work: &Work) -> Result<Pages> {
    let (faces, length) = (graph.faces(), graph.faces() * width);
    let mut now = Pages::zeroed(work.budget, nodes.saturating_mul(length * size_of::<i32>()))?;
    let nodes_a_job = JOB.div_ceil(length);
    work.share(
        nodes * length > 2 * JOB,
        now.cells_mut().chunks_mut(nodes_a_job * length).enumerate(),
        |(job, part)| {
            for (offset, gains) in part.chunks_mut(width).enumerate() {
                let edges = graph.edges(*job * nodes_a_job + offset / faces, (offset % faces) as u8 + 1);
                best_of(gains, edges.iter().map(|edge| (&later[edge.next as usize * width..], edge.points)));
            }
            Ok(())
        },
    )?;
    Ok(now)
}

/// The nodes that an opening reaches, each with its best score.
fn reach(graph: &Graph, rolls: impl Iterator<Item = u8>) -> Vec<(u32, i32)> {
    let (mut reached, mut next) = (vec![(ROOT, 0)], Vec::new());
    for roll in rolls {
        for (node, score) in reached.drain(..) {
            next.extend(graph.edges(node as usize, roll).iter().map(|edge| (edge.next, score + edge.points)));
        }
        next.sort_unstable_by_key(|&(node, score)| (node, Reverse(score)));
        next.dedup_by_key(|&mut (node, _)| node);
        std::mem::swap(&mut reached, &mut next);
    }
    reached
}

/// Fills `best` with the element-wise maximum of the vectors, each plus its constant.
#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
fn best_of<'a>(best: &mut [i32], vectors: impl Iterator<Item = (&'a [i32], i32)>) {
    best.fill(i32::MIN);
    for (vector, constant) in vectors {
        for (best, gain) in best.iter_mut().zip(vector) {
            *best = (*best).max(gain + constant);
        }
    }
}

/// Knows every exact gain from the middle on. Before it, the few openings are simply tried.
struct Foresight<'a> {
    table: &'a Table,
    index: u32,
}

impl Guide<u32> for Foresight<'_> {
    #[inline]
    fn rules_out(&mut self, turn: usize, node: u32, needed: i32) -> Option<i32> {
        let Table { gains, middle, endings, .. } = self.table;
        let vectors = gains[turn.checked_sub(*middle)?].cells::<i32>();
        let ending = self.index % endings[turn] as u32;
        Some(vectors[node as usize * endings[turn] + ending as usize]).filter(|&gain| gain < needed)
    }
}

//! The best gain of every position for every ending, from the middle of the game on.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::cells::{Cells, Row, Term, cell_bytes};
use super::reach::Reach;
use super::{Graph, MAX_TABLE_TURNS, game_count, rolls_at};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Store, Work};

/// The rows between checks for an interrupt. A row takes from a microsecond to, on the largest
/// boards, milliseconds.
const ROWS_PER_CHECK: usize = 32;

/// Where games are cut, and how wide the cells of their endings are.
#[derive(Clone, Copy, PartialEq)]
pub struct Cut {
    /// The length of an opening.
    pub middle: usize,
    pub cell_bytes: usize,
}

impl Cut {
    /// The cut at `middle`, with the narrowest cells that hold the endings' gains.
    pub fn new(graph: &Graph, middle: usize) -> Self {
        let cell_bytes = cell_bytes(&gain_range(graph, middle));
        Self { middle, cell_bytes }
    }

    /// The cut at `middle`, with cells that also hold `scores`, as rows of whole games require.
    pub fn for_rows(graph: &Graph, middle: usize, scores: &RangeInclusive<i32>) -> Self {
        let cell_bytes = Self::new(graph, middle).cell_bytes.max(cell_bytes(scores));
        Self { middle, cell_bytes }
    }

    /// The size of the endings, in bytes.
    pub fn bytes(self, graph: &Graph) -> usize {
        let by_turn = (self.middle..=graph.turns()).map(|turn| cell_count(graph, turn));
        let cells = by_turn.fold(0, usize::saturating_add);
        cells.saturating_mul(self.cell_bytes)
    }
}

/// A range that holds every gain from this turn on.
fn gain_range(graph: &Graph, turn: usize) -> RangeInclusive<i32> {
    let turns_left = (graph.turns() - turn) as i32;
    graph.least_points * turns_left..=graph.most_points * turns_left
}

fn ending_count(graph: &Graph, turn: usize) -> usize {
    game_count(graph.faces(), graph.turns() - turn)
}

fn cell_count(graph: &Graph, turn: usize) -> usize {
    graph.within[turn].saturating_mul(ending_count(graph, turn))
}

/// The gains at one turn: one vector per node, with one cell per ending.
struct Vectors {
    cells: Cells,
    ending_count: usize,
}

pub struct Endings {
    pub graph: Arc<Graph>,
    pub cut: Cut,
    /// By turn from the middle on. After the last turn, every gain is zero.
    by_turn: Vec<Vectors>,
}

impl Endings {
    /// Allocates the endings without filling them or touching their pages.
    pub fn unfilled(graph: Arc<Graph>, cut: Cut, work: &Work) -> Result<Self> {
        let mut by_turn = Vec::new();
        for turn in cut.middle..=graph.turns() {
            let lowest = *gain_range(&graph, turn).start();
            by_turn.push(Vectors {
                cells: Cells::new(cell_count(&graph, turn), cut.cell_bytes, lowest, work)?,
                ending_count: ending_count(&graph, turn),
            });
        }
        Ok(Self {
            graph,
            cut,
            by_turn,
        })
    }

    pub fn build(graph: Arc<Graph>, cut: Cut, work: &Work) -> Result<Self> {
        let mut endings = Self::unfilled(graph, cut, work)?;
        for later in (1..endings.by_turn.len()).rev() {
            let (before, after) = endings.by_turn.split_at_mut(later);
            step_back(&endings.graph, &mut before[later - 1], &after[0], work)?;
        }
        Ok(endings)
    }

    #[inline]
    pub fn turns(&self) -> usize {
        self.graph.turns()
    }

    /// The number of endings that begin at `turn`, which must be the middle or later.
    #[inline(always)]
    pub fn count(&self, turn: usize) -> usize {
        self.by_turn[turn - self.cut.middle].ending_count
    }

    pub fn opening_count(&self) -> usize {
        game_count(self.graph.faces(), self.cut.middle)
    }

    /// The best gain of a node at a turn, if the rolls that are left have the index `ending`.
    #[inline(always)]
    pub fn gain(&self, turn: usize, node: u32, ending: usize) -> i32 {
        let vectors = &self.by_turn[turn - self.cut.middle];
        vectors
            .cells
            .get(node as usize * vectors.ending_count + ending)
    }

    #[inline(always)]
    pub fn prefetch_gain(&self, turn: usize, node: u32, ending: usize) {
        let vectors = &self.by_turn[turn - self.cut.middle];
        vectors
            .cells
            .prefetch(node as usize * vectors.ending_count + ending);
    }

    /// Copies out a node's vector at the middle.
    pub(super) fn read_gains(&self, node: u32, gains: &mut [i32]) {
        let vectors = &self.by_turn[0];
        vectors
            .cells
            .read(node as usize * vectors.ending_count, gains);
    }

    /// Returns a function that takes a node and prefetches its gain at the middle for `ending`.
    #[inline(always)]
    pub fn middle_prefetcher(&self, ending: usize) -> impl Fn(u32) {
        let vectors = &self.by_turn[0];
        vectors
            .cells
            .column_prefetcher(vectors.ending_count, ending)
    }

    /// Fills `row` with the best scores of the opening whose index is `row.number`, for the endings
    /// from `first_ending` on. The cut must come from `Cut::for_rows`.
    pub(super) fn fill_row(
        &self,
        row: Row,
        first_ending: usize,
        reach: &mut Reach,
        work: &Work,
    ) -> Result<()> {
        if row.number.is_multiple_of(ROWS_PER_CHECK) {
            work.check()?;
        }
        let opening = &mut [0; MAX_TABLE_TURNS][..self.cut.middle];
        rolls_at(self.graph.faces(), row.number, opening);
        reach.sweep(&self.graph, opening);
        let vectors = &self.by_turn[0];
        let terms = reach.at(self.cut.middle).iter().map(|reached| Term {
            first_cell: reached.node as usize * vectors.ending_count + first_ending,
            points: reached.score,
        });
        row.set_to_best(&vectors.cells, terms);
        Ok(())
    }

    /// For each of `openings`, calls `take` with its rolls and its best score with each of
    /// `endings`. The cut must come from `Cut::for_rows`, and no score may be below `lowest`.
    pub fn each_row(
        &self,
        openings: Range<usize>,
        endings: Range<usize>,
        lowest: i32,
        work: &Work,
        mut take: impl FnMut(&[u8], &[i32]),
    ) -> Result<()> {
        let Cut { middle, cell_bytes } = self.cut;
        let mut reach = Reach::new(&self.graph, middle, work)?;
        let mut cells = Cells::new(endings.len(), cell_bytes, lowest, work)?;
        let mut scores = Store::filled(work.budget, endings.len(), 0)?;
        let rolls = &mut [0; MAX_TABLE_TURNS][..middle];
        for opening in openings {
            self.fill_row(cells.as_row(opening), endings.start, &mut reach, work)?;
            cells.read(0, &mut scores);
            rolls_at(self.graph.faces(), opening, rolls);
            take(rolls, &scores);
        }
        Ok(())
    }
}

/// Fills the gains of one turn from those of the next.
///
/// A node's vector has one segment per first roll. The segment is the element-wise maximum, over
/// that roll's moves, of the move's points plus the vector of the node that it reaches.
fn step_back(graph: &Graph, now: &mut Vectors, later: &Vectors, work: &Work) -> Result<()> {
    let faces = graph.faces();
    now.cells.fill_rows(later.ending_count, work, |segments| {
        for segment in segments {
            let node = segment.number / faces;
            let roll = (segment.number % faces) as u8 + 1;
            let terms = graph.edges(node, roll).iter().map(|edge| Term {
                first_cell: edge.next as usize * later.ending_count,
                points: edge.points,
            });
            segment.set_to_best(&later.cells, terms);
        }
        Ok(())
    })
}

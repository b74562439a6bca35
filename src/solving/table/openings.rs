//! The first halves of best lines, listed once for all the games that share an opening.

use std::cmp::Reverse;

use super::{Graph, ROOT, Table};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Rules, START, first_piece};
use crate::work::{Store, Work};

impl Table {
    pub fn has_openings(&self) -> bool {
        self.openings.get().is_some()
    }

    /// Whether listing the openings would save so many games more time than it takes.
    pub fn repays_openings(&self, games: usize) -> bool {
        !self.has_openings() && games >= 4 * self.endings[self.turns() - self.middle]
    }

    /// Makes `best_lines` quicker.
    pub fn list_openings(&self, work: &Work) -> Result<()> {
        Openings::list(&self.graph, self.middle, work)
            .map(|openings| _ = self.openings.set(openings))
    }
}

/// A line up to the middle.
#[derive(Clone, Copy)]
pub struct Half {
    pub node: u32,
    pub score: i32,
    /// Four bits for each of `moves` pieces, the last move lowest.
    order: u64,
    moves: u8,
    pub squares: [u8; MAX_PIECES],
}

impl Half {
    pub fn pieces(&self) -> impl Iterator<Item = u8> {
        (0..self.moves)
            .rev()
            .map(|later| (self.order >> (4 * later)) as u8 & 0xf)
    }
}

/// For each opening, in the order of the alphabet, the lines that may begin a best line. Of those
/// that reach one node, that is only the first with the highest score.
pub struct Openings {
    halves: Store<Half>,
    ends: Store<usize>,
}

impl Openings {
    fn list(graph: &Graph, turns: usize, work: &Work) -> Result<Self> {
        let start = Half {
            node: ROOT,
            score: 0,
            order: 0,
            moves: 0,
            squares: [START; MAX_PIECES],
        };
        let none = Self {
            halves: Store::filled(work.budget, 1, start)?,
            ends: Store::filled(work.budget, 1, 1)?,
        };
        (0..turns).try_fold(none, |shorter, _| shorter.extended(graph, work))
    }

    #[inline]
    pub fn halves(&self, opening: usize) -> &[Half] {
        &self.halves[opening
            .checked_sub(1)
            .map_or(0, |earlier| self.ends[earlier])..self.ends[opening]]
    }

    fn extended(&self, graph: &Graph, work: &Work) -> Result<Self> {
        let (mut longer, mut next) = (
            Self {
                halves: Store::new(work.budget),
                ends: Store::new(work.budget),
            },
            Vec::new(),
        );
        for opening in 0..self.ends.len() * graph.faces() {
            work.check()?;
            for half in self.halves(opening / graph.faces()) {
                for step in graph.steps(half.node, (opening % graph.faces()) as u8 + 1) {
                    let mut half = Half {
                        node: step.next,
                        score: half.score + step.points,
                        ..*half
                    };
                    if let Some((piece, _)) = first_piece([step], &half.squares) {
                        (half.order, half.moves) =
                            (half.order << 4 | u64::from(piece), half.moves + 1);
                        half.squares[piece as usize] = step.target;
                    }
                    next.push(half);
                }
            }
            // No line begins another, so aligning their first moves sorts them as the alphabet
            // does.
            let alphabetical =
                |half: &Half| half.order.unbounded_shl(64 - 4 * u32::from(half.moves));
            next.sort_unstable_by_key(|half| (half.node, Reverse(half.score), alphabetical(half)));
            next.dedup_by_key(|half| half.node);
            next.sort_unstable_by_key(alphabetical);
            next.drain(..)
                .try_for_each(|half| longer.halves.push(half))?;
            longer.ends.push(longer.halves.len())?;
        }
        Ok(longer)
    }
}

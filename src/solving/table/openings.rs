//! How best lines may begin, listed once for all the games that share an opening.

use std::cmp::Reverse;

use super::{Graph, ROOT};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Rules, START, Step, first_piece};
use crate::work::{Store, Work};

const BITS_A_PIECE: u32 = 4;

/// A line up to the middle that may begin a best line.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub node: u32,
    pub score: i32,
    /// The piece of each move, the first in the highest bits. No line begins another, so these
    /// numbers sort as the alphabet does.
    order: u64,
    moves: u8,
    pub squares: [u8; MAX_PIECES],
}

impl Candidate {
    const EMPTY: Self = Self {
        node: ROOT,
        score: 0,
        order: 0,
        moves: 0,
        squares: [START; MAX_PIECES],
    };

    pub fn pieces(&self) -> impl Iterator<Item = u8> {
        let mask = (1 << BITS_A_PIECE) - 1;
        (0..self.moves).map(move |turn| (self.order >> Self::shift(turn)) as u8 & mask)
    }

    fn shift(turn: u8) -> u32 {
        u64::BITS - BITS_A_PIECE * (u32::from(turn) + 1)
    }

    /// No piece moves once the game has ended.
    fn after(mut self, step: Step<u32>) -> Self {
        self.node = step.next;
        self.score += step.points;
        if let Some((piece, _)) = first_piece([step], &self.squares) {
            self.order |= u64::from(piece) << Self::shift(self.moves);
            self.moves += 1;
            self.squares[piece as usize] = step.target;
        }
        self
    }
}

/// The candidates of each opening, in the order of the alphabet. Of the lines that reach one node,
/// only the first with the highest score is a candidate.
pub struct Openings {
    candidates: Store<Candidate>,
    /// Where each opening's candidates begin, and then where the last one's end.
    starts: Store<usize>,
}

impl Openings {
    pub const MOST_TURNS: usize = (u64::BITS / BITS_A_PIECE) as usize;

    pub fn list(graph: &Graph, turns: usize, work: &Work) -> Result<Self> {
        let mut openings = Self::new(work)?;
        openings.push(&[Candidate::EMPTY])?;
        for _ in 0..turns {
            openings = openings.one_roll_longer(graph, work)?;
        }
        Ok(openings)
    }

    #[inline]
    pub fn candidates(&self, opening: usize) -> &[Candidate] {
        &self.candidates[self.starts[opening]..self.starts[opening + 1]]
    }

    fn new(work: &Work) -> Result<Self> {
        Ok(Self {
            candidates: Store::new(work.budget),
            starts: Store::filled(work.budget, 1, 0)?,
        })
    }

    fn push(&mut self, candidates: &[Candidate]) -> Result<()> {
        for &candidate in candidates {
            self.candidates.push(candidate)?;
        }
        self.starts.push(self.candidates.len())
    }

    fn one_roll_longer(&self, graph: &Graph, work: &Work) -> Result<Self> {
        let mut longer = Self::new(work)?;
        let mut lines = Vec::new();
        for opening in 0..self.starts.len() - 1 {
            work.check()?;
            for roll in 1..=graph.faces() as u8 {
                lines.clear();
                for candidate in self.candidates(opening) {
                    let steps = graph.steps(candidate.node, roll);
                    lines.extend(steps.map(|step| candidate.after(step)));
                }
                lines.sort_unstable_by_key(|line| (line.node, Reverse(line.score), line.order));
                lines.dedup_by_key(|line| line.node);
                lines.sort_unstable_by_key(|line| line.order);
                longer.push(&lines)?;
            }
        }
        Ok(longer)
    }
}

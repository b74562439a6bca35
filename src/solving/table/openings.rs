//! The possible beginnings of best lines, listed once for all the games that share an opening.

use super::first_lines::FirstLines;
use super::{Graph, game_count, rolls_at};
use crate::error::{MAX_PIECES, Result};
use crate::rules::Rules;
use crate::work::{Store, Work};

const BITS_PER_PIECE: usize = 4;

/// A `FirstLine` of a whole opening, with its moves packed.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub node: u32,
    pub score: i32,
    /// The piece of each move, the first in the lowest bits.
    order: u64,
    moves: u8,
    pub squares: [u8; MAX_PIECES],
}

impl Candidate {
    pub fn pieces(&self) -> impl Iterator<Item = u8> {
        let mask = (1 << BITS_PER_PIECE) - 1;
        let piece = move |turn| (self.order >> (BITS_PER_PIECE * turn)) as u8 & mask;
        (0..self.moves as usize).map(piece)
    }
}

/// The candidates of each opening, in alphabetical order.
pub struct Openings {
    candidates: Store<Candidate>,
    /// The offset of each opening's first candidate, followed by the total count.
    starts: Store<usize>,
}

impl Openings {
    pub const MOST_TURNS: usize = u64::BITS as usize / BITS_PER_PIECE;

    pub fn list(graph: &Graph, turns: usize, work: &Work) -> Result<Self> {
        let mut candidates = Store::new(work.budget);
        let mut starts = Store::filled(work.budget, 1, 0)?;
        let mut first_lines = FirstLines::new(graph, turns, work)?;
        let mut rolls = vec![0; turns];
        for opening in 0..game_count(graph.faces(), turns) {
            work.check()?;
            rolls_at(graph.faces(), opening, &mut rolls);
            first_lines.sweep(&rolls)?;
            for &line in first_lines.lines() {
                let mut candidate = Candidate {
                    node: line.node,
                    score: line.score,
                    order: 0,
                    moves: 0,
                    squares: line.squares,
                };
                for played in first_lines.moves(line) {
                    candidate.order |= u64::from(played.piece) << (BITS_PER_PIECE * played.turn);
                    candidate.moves += 1;
                }
                candidates.push(candidate)?;
            }
            starts.push(candidates.len())?;
        }
        Ok(Self { candidates, starts })
    }

    #[inline]
    pub fn candidates(&self, opening: usize) -> &[Candidate] {
        &self.candidates[self.starts[opening]..self.starts[opening + 1]]
    }
}

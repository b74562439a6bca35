//! Finding *the* best line once its score is known.
//!
//! Pieces are tried depth first in the order of the alphabet, so the first line to reach the score
//! is the one. A best line comes to each of its positions by a best way, and the search's trail
//! knows how good that is. So the descent enters each position of the trail at most once, however
//! many lines tie.

use std::hash::Hash;

use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// A place to put the best line, with the square of each piece.
pub type LineOut<'a> = Option<(&'a mut [u8], &'a mut Vec<u8>)>;

/// A position, and a value that is higher for a way to it that scores more.
pub type Way<P> = (P, i64);

/// By turn, the best way that a search found to each position. It may stop short of the last turn.
pub type Trail<P> = Vec<Layer<P, i64>>;

/// A game as one of the searches sees it.
pub trait Course {
    type Position: Copy + Eq + Hash;

    /// The gain of a game that is over. It is over at the latest when no roll is left.
    fn outcome(&self, turn: usize, way: Way<Self::Position>) -> Option<i32>;

    /// From a piece's square to its landing and the way there, if the move is legal and might still
    /// gain `best`.
    fn moves(
        &self,
        turn: usize,
        way: Way<Self::Position>,
        best: i32,
    ) -> impl Fn(u8) -> Option<(u8, Way<Self::Position>)>;

    /// Appends to `line` the first order of pieces that gains `best`, the most that the game
    /// allows. `squares` says where each piece stands, at the start and then at the end.
    fn first_line(
        &self,
        from: Way<Self::Position>,
        trail: Trail<Self::Position>,
        best: i32,
        (squares, line): (&mut [u8], &mut Vec<u8>),
        work: &Work,
    ) -> Result<()>
    where
        Self: Sized,
    {
        let is_found = Descent {
            course: self,
            trail,
            best,
            squares,
            line,
            entered: 0,
            work,
        }
        .descend(0, from)?;
        assert!(is_found, "a line reaches the best score");
        Ok(())
    }
}

struct Descent<'a, C: Course> {
    course: &'a C,
    trail: Trail<C::Position>,
    best: i32,
    squares: &'a mut [u8],
    line: &'a mut Vec<u8>,
    entered: usize,
    work: &'a Work<'a>,
}

impl<C: Course> Descent<'_, C> {
    /// Plays out a best line that goes this way. If there is none, the line and the squares stay as
    /// they were.
    #[inline(always)]
    fn descend(&mut self, turn: usize, way: Way<C::Position>) -> Result<bool> {
        if let Some(gain) = self.course.outcome(turn, way) {
            return Ok(gain == self.best);
        }
        if turn == self.trail.len() {
            self.trail.push(Layer::new(self.work));
        }
        let (layer, (position, value)) = (&mut self.trail[turn], way);
        let index = layer.index(position, value, self.work)?;
        if layer.entries[index].1 > value {
            return Ok(false);
        }
        // From now on, only a better way is worth a try.
        layer.entries[index].1 = value + 1;
        self.try_pieces(turn, way)
    }

    fn try_pieces(&mut self, turn: usize, way: Way<C::Position>) -> Result<bool> {
        self.entered += 1;
        self.work.check_at(self.entered)?;
        let moves = self.course.moves(turn, way, self.best);
        for piece in 0..self.squares.len() {
            let source = self.squares[piece];
            let Some((target, next)) = moves(source) else {
                continue;
            };
            self.squares[piece] = target;
            self.line.push(piece as u8);
            if self.descend(turn + 1, next)? {
                return Ok(true);
            }
            self.line.pop();
            self.squares[piece] = source;
        }
        Ok(false)
    }
}

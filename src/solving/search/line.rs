//! Finding *the* best line once its score is known.
//!
//! Pieces are tried depth first in the order of the alphabet, so the first line to reach the score
//! is the one. A best line comes to each of its positions by a best way. Every value in the
//! search's trail is that of a real way, so a worse way is on no best line, even if the search
//! pruned. A way that has failed rules out any that is no better, so ties are never listed.

use std::hash::Hash;

use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Where the best line is written.
pub struct LineOut<'a> {
    /// Where each piece stands, at the start and then at the end.
    pub squares: &'a mut [u8],
    /// The line's pieces are appended to this.
    pub order: &'a mut Vec<u8>,
}

/// One way to reach a position.
#[derive(Clone, Copy)]
pub struct Way<P> {
    pub position: P,
    /// Of two ways to one position at one turn, the one that scores more has the higher value.
    pub value: i64,
}

/// One piece's move.
pub struct Advance<P> {
    /// The square where the piece lands.
    pub target: u8,
    pub way: Way<P>,
}

/// By turn, the value of the best way that a search found to each position. It may stop short of
/// the last turn.
pub type Trail<P> = Vec<Layer<P, i64>>;

/// A game as one of the searches sees it.
pub trait Course: Sized {
    type Position: Copy + Eq + Hash;

    /// The way of no moves.
    fn start(&self) -> Way<Self::Position>;

    /// The gain, if the game is over. It is over at the latest when no roll is left.
    fn final_gain(&self, turn: usize, way: Way<Self::Position>) -> Option<i32>;

    /// A function from a piece's square to its move, if that is legal and might still gain `best`.
    fn advances(
        &self,
        turn: usize,
        way: Way<Self::Position>,
        best: i32,
    ) -> impl Fn(u8) -> Option<Advance<Self::Position>>;

    /// Writes the first order of pieces that gains `best`, the most that the game allows.
    fn first_line(
        &self,
        trail: Trail<Self::Position>,
        best: i32,
        line: LineOut,
        work: &Work,
    ) -> Result<()> {
        let mut descent = Descent {
            course: self,
            trail,
            best,
            squares: line.squares,
            order: line.order,
            entered: 0,
            work,
        };
        let is_found = descent.descend(0, self.start())?;
        assert!(is_found, "a line reaches the best score");
        Ok(())
    }
}

struct Descent<'a, C: Course> {
    course: &'a C,
    /// By turn and position, the least value of a way that is still worth a try.
    trail: Trail<C::Position>,
    best: i32,
    squares: &'a mut [u8],
    order: &'a mut Vec<u8>,
    /// Counts positions, to check for an interrupt now and then.
    entered: usize,
    work: &'a Work<'a>,
}

impl<C: Course> Descent<'_, C> {
    /// Plays out a best line that goes this way, and says whether there is one. If there is none,
    /// the order and the squares stay as they were.
    #[inline(always)]
    fn descend(&mut self, turn: usize, way: Way<C::Position>) -> Result<bool> {
        if let Some(gain) = self.course.final_gain(turn, way) {
            return Ok(gain == self.best);
        }
        if turn == self.trail.len() {
            self.trail.push(Layer::new(self.work));
        }
        let least_value = self.trail[turn].get_or_insert(way.position, way.value, self.work)?;
        if way.value < *least_value {
            return Ok(false);
        }
        // If this way fails, so does any that is no better.
        *least_value = way.value + 1;
        self.try_pieces(turn, way)
    }

    fn try_pieces(&mut self, turn: usize, way: Way<C::Position>) -> Result<bool> {
        self.entered += 1;
        self.work.check_at(self.entered)?;
        let advance_from = self.course.advances(turn, way, self.best);
        for piece in 0..self.squares.len() {
            let source = self.squares[piece];
            let Some(advance) = advance_from(source) else {
                continue;
            };
            self.squares[piece] = advance.target;
            self.order.push(piece as u8);
            if self.descend(turn + 1, advance.way)? {
                return Ok(true);
            }
            self.order.pop();
            self.squares[piece] = source;
        }
        Ok(false)
    }
}

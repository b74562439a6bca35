//! Finds the alphabetically first best line, once the best score is known.
//!
//! A depth-first search tries the pieces in alphabetical order, and stops at the first line that
//! reaches the score. Besides the moves that `SearchSpace::extender` rules out, it skips two kinds
//! of partial line:
//!
//! - One that is worse than the value in the trail. A best line reaches each of its positions with
//!   the highest possible value, and every value in the trail belongs to a real partial line. So
//!   this is safe even if the sweep pruned.
//! - One that is no better than a partial line that has already failed at that turn and position.
//!   So tied lines are never enumerated.

use std::hash::Hash;

use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Where the best line is written.
pub struct LineOut<'a> {
    /// The square of each piece. It is updated to the end of the line.
    pub squares: &'a mut [u8],
    /// The line's pieces are appended to this.
    pub order: &'a mut Vec<u8>,
}

/// A line up to some turn, reduced to the position that it reaches and a value.
#[derive(Clone, Copy)]
pub struct PartialLine<P> {
    pub position: P,
    /// Of two partial lines to one position at one turn, the one that scores more has the higher
    /// value.
    pub value: i64,
}

/// A partial line extended by one move.
pub struct Extension<P> {
    /// The square where the piece lands.
    pub target: u8,
    pub partial: PartialLine<P>,
}

/// By turn, the highest value with which a search reached each position. The last turns may be
/// missing.
pub type Trail<P> = Vec<Layer<P, i64>>;

/// The moves and values of one game, as the pruned or the exhaustive search defines them.
pub trait SearchSpace: Sized {
    type Position: Copy + Eq + Hash;

    /// The partial line with no moves.
    fn start(&self) -> PartialLine<Self::Position>;

    /// The gain if the game is over, or else `None`. It is always over when no roll is left.
    fn final_gain(&self, turn: usize, partial: PartialLine<Self::Position>) -> Option<i32>;

    /// Returns a function that extends `partial` by moving the piece on a given square. That
    /// function returns `None` if the move is illegal, or if a bound shows that it cannot lead to a
    /// gain of `best`.
    fn extender(
        &self,
        turn: usize,
        partial: PartialLine<Self::Position>,
        best: i32,
    ) -> impl Fn(u8) -> Option<Extension<Self::Position>>;

    /// Writes the alphabetically first line that gains `best`, which must be the best gain.
    fn first_line(
        &self,
        trail: Trail<Self::Position>,
        best: i32,
        line: LineOut,
        work: &Work,
    ) -> Result<()> {
        let mut depth_first = DepthFirst {
            space: self,
            trail,
            best,
            squares: line.squares,
            order: line.order,
            positions_tried: 0,
            work,
        };
        let is_found = depth_first.complete(0, self.start())?;
        assert!(is_found, "a line reaches the best score");
        Ok(())
    }
}

struct DepthFirst<'a, C: SearchSpace> {
    space: &'a C,
    /// By turn and position, the lowest value that is still worth trying.
    trail: Trail<C::Position>,
    best: i32,
    squares: &'a mut [u8],
    order: &'a mut Vec<u8>,
    /// Counts positions, to check for an interrupt now and then.
    positions_tried: usize,
    work: &'a Work<'a>,
}

impl<C: SearchSpace> DepthFirst<'_, C> {
    /// Extends `partial` to a best line, and returns whether there is one. If there is none, the
    /// order and the squares are unchanged.
    #[inline(always)]
    fn complete(&mut self, turn: usize, partial: PartialLine<C::Position>) -> Result<bool> {
        if let Some(gain) = self.space.final_gain(turn, partial) {
            return Ok(gain == self.best);
        }
        if turn == self.trail.len() {
            self.trail.push(Layer::new(self.work));
        }
        let least_value =
            self.trail[turn].get_or_insert(partial.position, partial.value, self.work)?;
        if partial.value < *least_value {
            return Ok(false);
        }
        // If this partial line fails, so does any that is no better.
        *least_value = partial.value + 1;
        self.try_pieces(turn, partial)
    }

    fn try_pieces(&mut self, turn: usize, partial: PartialLine<C::Position>) -> Result<bool> {
        self.positions_tried += 1;
        self.work.check_at(self.positions_tried)?;
        let extend_from = self.space.extender(turn, partial, self.best);
        for piece in 0..self.squares.len() {
            let source = self.squares[piece];
            let Some(extension) = extend_from(source) else {
                continue;
            };
            self.squares[piece] = extension.target;
            self.order.push(piece as u8);
            if self.complete(turn + 1, extension.partial)? {
                return Ok(true);
            }
            self.order.pop();
            self.squares[piece] = source;
        }
        Ok(false)
    }
}

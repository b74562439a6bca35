//! A position, encoded as one integer.

use std::ops::{Add, BitAnd, Sub};

use super::START;

/// Pieces are interchangeable, so a position is a set of squares and a count of waiting pieces.
///
/// ```text
/// bit   121  …  5  4 | 3 … 0
///  square 118 … 2  1 | pieces on start
/// ```
///
/// The number is the sum of each piece's *mark*: 1 on start, 0 on finish, and the square's bit
/// anywhere else. So a move subtracts one mark and adds another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(super) u128);

impl Position {
    const WAITING_BITS: u8 = 4;

    /// The mark of a piece on `square`.
    pub(super) fn mark(square: u8, finish: u8) -> u128 {
        if square == START {
            1
        } else if square == finish {
            0
        } else {
            1 << (Self::WAITING_BITS + square - 1)
        }
    }

    /// The number of pieces on start.
    pub fn waiting(self) -> usize {
        (self.0 % (1 << Self::WAITING_BITS)) as usize
    }

    /// Whether every piece has finished.
    pub fn is_finished(self) -> bool {
        self.0 == 0
    }

    /// The square of each piece that has not finished, including those on start.
    pub fn pieces(self) -> impl Iterator<Item = u8> {
        std::iter::repeat_n(START, self.waiting()).chain(self.occupied())
    }

    /// The squares between start and finish that hold a piece.
    #[inline]
    pub fn occupied(self) -> impl Iterator<Item = u8> {
        set_bits(self.occupied_set())
    }

    /// The distinct squares from which a piece might move: start if a piece is there, then the
    /// occupied squares.
    #[inline]
    pub(super) fn sources(self) -> impl Iterator<Item = u8> {
        let start_bit = if self.waiting() > 0 { 1 << START } else { 0 };
        set_bits(self.occupied_set() | start_bit)
    }

    /// A bit set in which bit `n` is set if square `n` is occupied. Bit 0, for start, is clear.
    #[inline]
    fn occupied_set(self) -> u128 {
        (self.0 >> Self::WAITING_BITS) << 1
    }
}

/// The indices of the set bits, in ascending order.
#[inline]
pub fn set_bits(set: u128) -> impl Iterator<Item = u8> {
    // Word by word, as 128-bit arithmetic is slow and most boards never reach the second word.
    let mut word = set as u64;
    let mut next_word = (set >> 64) as u64;
    let mut first_bit = 0;
    std::iter::from_fn(move || {
        if word == 0 {
            if next_word == 0 {
                return None;
            }
            word = std::mem::take(&mut next_word);
            first_bit = 64;
        }
        let lowest = word.trailing_zeros() as u8;
        // This clears the lowest bit that is set.
        word &= word - 1;
        Some(first_bit + lowest)
    })
}

/// Moves one piece from the mark `left` to the mark `taken`. Returns the new sum of marks, and
/// whether the target was free. Finish is always free, as its mark is 0.
#[inline(always)]
pub fn relocate<M>(marks: M, left: M, taken: M) -> (M, bool)
where
    M: Copy + Default + Eq + Add<Output = M> + Sub<Output = M> + BitAnd<Output = M>,
{
    let after = marks - left + taken;
    let is_free = marks & taken == M::default();
    (after, is_free)
}

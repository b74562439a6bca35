//! A position in as few machine words as its board allows.
//!
//! A `Position` always takes two words. With one, a search on the classic board is quicker: two
//! words take 10% longer for 4 pieces and 10 rolls, and 37% longer for 8 pieces and 30.

use std::hash::Hash;
use std::ops::{Add, BitAnd, Shl, Sub};

use crate::rules::{START, set_bits};

/// The bits that hold the number of waiting pieces.
const WAITING_BITS: u8 = 4;

/// A packed position: one bit per occupied square, and the number of waiting pieces in the top
/// bits. Finished pieces are not stored.
pub trait Key:
    Copy
    + Default
    + Eq
    + Hash
    + From<u8>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + Shl<u8, Output = Self>
{
    /// The key of the position in which every piece has finished. It is also the mark of finish.
    const EMPTY: Self;

    /// The number of squares before finish that a key can hold. The waiting count begins at this
    /// bit.
    const SQUARES: u8 = 8 * size_of::<Self>() as u8 - WAITING_BITS;

    /// The amount that a piece on `square` adds to a key. `square` must not be finish.
    fn mark(square: u8) -> Self {
        let bit = if square == START {
            Self::SQUARES
        } else {
            square
        };
        Self::from(1) << bit
    }

    /// The number of pieces on start.
    #[inline(always)]
    fn waiting(self) -> i64 {
        (self.into() >> Self::SQUARES) as i64
    }

    /// The squares that hold a piece. Start is listed once, however many pieces are on it.
    #[inline(always)]
    fn sources(self) -> impl Iterator<Item = u8> {
        let occupied: u128 = self.into() % (1 << Self::SQUARES);
        let start = if self.waiting() > 0 { 1 << START } else { 0 };
        set_bits(occupied | start)
    }
}

impl Key for u64 {
    const EMPTY: Self = 0;
}

impl Key for u128 {
    const EMPTY: Self = 0;
}

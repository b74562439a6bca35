//! A position in as few machine words as its board allows.
//!
//! A `Position` always takes two words. With one, a search on the classic board is quicker: two
//! words take 10% longer for 4 pieces and 10 rolls, and 37% longer for 8 pieces and 30.

use std::hash::Hash;
use std::ops::{Add, BitAnd, Shl, Sub};

use crate::rules::{START, members};

/// Enough to count the most pieces.
const WAITING_BITS: u8 = 4;

/// A bit for each occupied square, by its number, and the count of waiting pieces in the top bits.
/// Finished pieces leave no trace.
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
    /// No pieces: the key when all have finished, and the mark of finish.
    const EMPTY: Self;

    /// How many squares before finish the key has room for. The count's bits begin here.
    const SQUARES: u8 = 8 * size_of::<Self>() as u8 - WAITING_BITS;

    /// What a piece on any square but finish adds to a key.
    fn mark(square: u8) -> Self {
        let bit = if square == START {
            Self::SQUARES
        } else {
            square
        };
        Self::from(1) << bit
    }

    /// How many pieces wait on start.
    #[inline(always)]
    fn waiting(self) -> i64 {
        (self.into() >> Self::SQUARES) as i64
    }

    /// Each square that holds a piece. Start comes once, however many wait.
    #[inline(always)]
    fn sources(self) -> impl Iterator<Item = u8> {
        let occupied: u128 = self.into() % (1 << Self::SQUARES);
        let start = if self.waiting() > 0 { 1 << START } else { 0 };
        members(occupied | start)
    }
}

impl Key for u64 {
    const EMPTY: Self = 0;
}

impl Key for u128 {
    const EMPTY: Self = 0;
}

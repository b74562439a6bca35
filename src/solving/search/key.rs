//! A position in as few machine words as its board allows.

use std::hash::Hash;
use std::ops::{Add, BitAnd, Sub};

use crate::rules::START;

/// A bit for each occupied square, by its number, and the count of waiting pieces in the top four.
/// Finished pieces leave no trace.
pub trait Key:
    Copy + Default + Eq + Hash + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self>
{
    const EMPTY: Self;

    /// The lowest bit of the count, and so the highest number that finish may have.
    const WAITING: u8;

    /// What a piece on any square but finish adds to a key.
    fn mark(square: u8) -> Self;

    fn waiting(self) -> i64;

    /// A bit for each square that holds a piece, start included.
    fn sources(self) -> Self;

    /// Clears the lowest bit and returns its number, which is past every square if there is none.
    fn take_lowest(&mut self) -> usize;
}

macro_rules! key {
    ($($Word:ty),*) => {$(
        impl Key for $Word {
            const EMPTY: Self = 0;
            const WAITING: u8 = Self::BITS as u8 - 4;

            fn mark(square: u8) -> Self {
                1 << if square == START { Self::WAITING } else { square }
            }

            #[inline(always)]
            fn waiting(self) -> i64 {
                (self >> Self::WAITING) as i64
            }

            #[inline(always)]
            fn sources(self) -> Self {
                self % (1 << Self::WAITING) | Self::from(self.waiting() > 0) << START
            }

            #[inline(always)]
            fn take_lowest(&mut self) -> usize {
                let lowest = self.trailing_zeros();
                *self &= self.wrapping_sub(1);
                lowest as usize
            }
        }
    )*};
}

key!(u64, u128);

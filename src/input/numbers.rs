//! Numbers in NumPy's and Arrow's buffers.

use multiversion::multiversion;
use ndarray::ArrayView1;

use super::block::ODD;
use super::{BLOCK_ROWS, Cell, Column, Reader};
use crate::work::prefetch;

pub trait Number: Copy + Sync {
    fn cell(self) -> Cell<'static>;

    /// See `Column::narrow`. The test sees every bit, so 257 is never taken for 1.
    fn narrow(self) -> u8;
}

macro_rules! numbers {
    (whole: $($whole:ty),*; real: $($real:ty),*) => {
        $(impl Number for $whole {
            fn cell(self) -> Cell<'static> {
                Cell::Whole(self.into())
            }

            #[inline(always)]
            fn narrow(self) -> u8 {
                if (1..=100).contains(&self) { self as u8 } else { ODD }
            }
        })*
        $(impl Number for $real {
            fn cell(self) -> Cell<'static> {
                Cell::real(self.into(), Self::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn narrow(self) -> u8 {
                // Added to this, a number is rounded to a whole one in the lowest bits. Unlike a cast, that vectorises.
                const SHIFT: $real = 1.0 / <$real>::EPSILON;
                let is_small_whole = (self + SHIFT - SHIFT == self) & (1.0..=100.0).contains(&self);
                let other = if self.is_nan() { 0.0 } else { ODD.into() };
                (SHIFT + if is_small_whole { self } else { other }).to_bits() as u8
            }
        })*
    };
}

numbers!(whole: u8, i8, i16, u16, i32, u32, i64, u64, i128; real: f32, f64);

impl<T: Number> Column for ArrayView1<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self[row].cell()
    }

    fn narrow(&self, first: usize, _: &Reader, bytes: &mut [u8]) {
        match self.as_slice() {
            Some(all) => narrow_run(&all[first..], bytes),
            None if bytes.len() == BLOCK_ROWS && first + BLOCK_ROWS <= self.len() => {
                narrow_run(&std::array::from_fn::<_, BLOCK_ROWS, _>(|row| self[first + row]), bytes)
            }
            None => (first..).zip(bytes).for_each(|(row, byte)| *byte = self[row].narrow()),
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn narrow_run<T: Number>(numbers: &[T], bytes: &mut [u8]) {
    let ahead = numbers.get(2 * bytes.len()..3 * bytes.len()).unwrap_or_default();
    ahead.iter().step_by(64 / size_of::<T>()).for_each(prefetch);
    bytes.iter_mut().zip(numbers).for_each(|(byte, number)| *byte = number.narrow());
}

//! Numbers in NumPy's and Arrow's buffers.

use multiversion::multiversion;
use ndarray::{ArrayView1, Axis};

use super::block::ODD;
use super::{BLOCK_ROWS, Cell, Column, Reader};
use crate::work::prefetch;

pub trait Number: Copy + Sync {
    fn cell(self) -> Cell<'static>;

    /// See `Column::narrow`. The tests see every bit, so 257 is never taken for 1.
    fn narrow(numbers: &[Self], bytes: &mut [u8]);
}

macro_rules! numbers {
    (whole: $($whole:ty),*; real: $($real:ty),*) => {
        $(impl Number for $whole {
            fn cell(self) -> Cell<'static> {
                Cell::Whole(self.into())
            }

            #[inline(always)]
            fn narrow(numbers: &[Self], bytes: &mut [u8]) {
                let mut bits = 0;
                for (byte, &number) in bytes.iter_mut().zip(numbers) {
                    (*byte, bits) = (if number as u8 == 0 { ODD } else { number as u8 }, bits | number);
                }
                if bits >> 7 != 0 {
                    bytes.iter_mut().zip(numbers).filter(|&(_, number)| number >> 7 != 0).for_each(|(byte, _)| *byte = ODD);
                }
            }
        })*
        $(impl Number for $real {
            fn cell(self) -> Cell<'static> {
                Cell::real(self.into(), Self::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn narrow(numbers: &[Self], bytes: &mut [u8]) {
                // Added to this, a number is rounded to a whole one in the lowest bits. Unlike a cast, that vectorises.
                const SHIFT: $real = 1.0 / <$real>::EPSILON;
                for (byte, &number) in bytes.iter_mut().zip(numbers) {
                    let is_small_whole = (number + SHIFT - SHIFT == number) & (1.0..128.0).contains(&number);
                    let other = if number.is_nan() { 0.0 } else { ODD.into() };
                    *byte = (SHIFT + if is_small_whole { number } else { other }).to_bits() as u8;
                }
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
        let (_, rest) = self.split_at(Axis(0), first);
        match rest.as_slice() {
            Some(rest) => narrow_run(rest, bytes),
            None if bytes.len() == BLOCK_ROWS && rest.len() >= BLOCK_ROWS => narrow_run(
                &std::array::from_fn::<_, BLOCK_ROWS, _>(|row| rest[row]),
                bytes,
            ),
            None => bytes
                .chunks_mut(1)
                .zip(rest)
                .for_each(|(byte, &number)| T::narrow(&[number], byte)),
        }
    }
}

#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn narrow_run<T: Number>(numbers: &[T], bytes: &mut [u8]) {
    let ahead = numbers
        .get(3 * bytes.len()..4 * bytes.len())
        .unwrap_or_default();
    ahead.iter().step_by(64 / size_of::<T>()).for_each(prefetch);
    T::narrow(numbers, bytes);
}

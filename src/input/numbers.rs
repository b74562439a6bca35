//! Numbers in NumPy's and Arrow's buffers.

use std::any::TypeId;

use bytemuck::Pod;
use multiversion::multiversion;
use ndarray::{ArrayView1, Axis};

use super::block::IRREGULAR;
use super::{BLOCK_ROWS, Cell, Column, Reader};
use crate::work::prefetch;

pub trait Number: Pod + Sync {
    fn cell(self) -> Cell<'static>;

    /// See `Column::narrow`. Every bit of a number is checked, so 257 is never read as 1.
    fn narrow(numbers: &[Self], bytes: &mut [u8]);
}

/// A positive number below this is narrowed to itself. Every valid roll is below it.
const NARROW_END: u8 = 128;

const CACHE_LINE_BYTES: usize = 64;

/// How many blocks ahead to prefetch, so that numbers are in the cache when they are needed.
const BLOCKS_AHEAD: usize = 3;

macro_rules! integers {
    ($($Integer:ty),*) => {$(
        impl Number for $Integer {
            fn cell(self) -> Cell<'static> {
                Cell::Integer(self.into())
            }

            #[inline(always)]
            fn narrow(numbers: &[Self], bytes: &mut [u8]) {
                let is_wide = |number: Self| number >> NARROW_END.ilog2() != 0;
                let mut all_bits = 0;
                for (byte, &number) in bytes.iter_mut().zip(numbers) {
                    *byte = if number as u8 == 0 { IRREGULAR } else { number as u8 };
                    all_bits |= number;
                }
                // Wide numbers are rare, so one combined test lets most blocks skip this pass.
                if is_wide(all_bits) {
                    for (byte, &number) in bytes.iter_mut().zip(numbers) {
                        if is_wide(number) {
                            *byte = IRREGULAR;
                        }
                    }
                }
            }
        }
    )*};
}

macro_rules! floats {
    ($($Float:ty),*) => {$(
        impl Number for $Float {
            fn cell(self) -> Cell<'static> {
                Cell::float(self.into(), Self::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn narrow(numbers: &[Self], bytes: &mut [u8]) {
                // Adding this rounds a number to an integer, held in the lowest bits of the
                // mantissa. Unlike a cast, the addition is vectorized.
                const SHIFT: $Float = 1.0 / <$Float>::EPSILON;
                for (byte, &number) in bytes.iter_mut().zip(numbers) {
                    let is_whole = number + SHIFT - SHIFT == number;
                    let is_small = (1.0..NARROW_END.into()).contains(&number);
                    let other = if number.is_nan() { 0.0 } else { IRREGULAR.into() };
                    let narrowed = if is_whole & is_small { number } else { other };
                    *byte = (SHIFT + narrowed).to_bits() as u8;
                }
            }
        }
    )*};
}

integers!(u8, i8, i16, u16, i32, u32, i64, u64, i128);
floats!(f32, f64);

impl<T: Number> Column for ArrayView1<'_, T> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self[row].cell()
    }

    fn as_int64(&self) -> Option<&[i64]> {
        if TypeId::of::<T>() != TypeId::of::<i64>() {
            return None;
        }
        self.as_slice().map(bytemuck::cast_slice)
    }

    fn narrow(&self, first: usize, _: &Reader, bytes: &mut [u8]) {
        let (_, rest) = self.split_at(Axis(0), first);
        if let Some(contiguous) = rest.as_slice() {
            narrow_slice(contiguous, bytes);
        } else if bytes.len() == BLOCK_ROWS && rest.len() >= BLOCK_ROWS {
            let gathered: [T; BLOCK_ROWS] = std::array::from_fn(|row| rest[row]);
            narrow_slice(&gathered, bytes);
        } else {
            for (byte, &number) in bytes.chunks_mut(1).zip(rest) {
                T::narrow(&[number], byte);
            }
        }
    }
}

/// Narrows the first `bytes.len()` of `numbers`, and prefetches those of a later block.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn narrow_slice<T: Number>(numbers: &[T], bytes: &mut [u8]) {
    let first_ahead = BLOCKS_AHEAD * bytes.len();
    if let Some(ahead) = numbers.get(first_ahead..first_ahead + bytes.len()) {
        for number in ahead.iter().step_by(CACHE_LINE_BYTES / size_of::<T>()) {
            prefetch(number);
        }
    }
    T::narrow(numbers, bytes);
}

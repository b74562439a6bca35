//! Approximate arithmetic on eight squares at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use crate::error::MAX_SQUARES;

/// The number of squares per vector.
pub const LANES: usize = 8;

/// The length of an array by square. It is a power of two, so `% PADDED_SQUARES` removes a bounds
/// check cheaply.
pub const PADDED_SQUARES: usize = MAX_SQUARES.next_power_of_two();

/// One number per square, accessible singly or as vectors.
#[repr(align(32))]
pub struct BySquare([f32; PADDED_SQUARES]);

impl BySquare {
    #[inline(always)]
    pub fn filled(value: f32) -> Self {
        Self([value; PADDED_SQUARES])
    }

    #[inline(always)]
    pub fn at(&mut self, square: u8) -> &mut f32 {
        &mut self.0[square as usize % PADDED_SQUARES]
    }

    /// The numbers of any eight squares.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, squares: &[u8; LANES]) -> f32x8<S> {
        f32x8::from_fn(simd, |lane| self.0[squares[lane] as usize % PADDED_SQUARES])
    }

    /// Adds each square's number in `source` to that of its target.
    #[inline(always)]
    pub fn scatter(&mut self, source: &Self, targets: &[u8]) {
        for (value, &target) in source.0.iter().zip(targets) {
            *self.at(target) += value;
        }
    }

    /// The numbers of the eight squares from `vector * LANES` on.
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, vector: usize) -> f32x8<S> {
        let (vectors, _) = self.0.as_chunks();
        f32x8::load_array_ref(simd, &vectors[vector])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: usize, values: f32x8<S>) {
        let (vectors, _) = self.0.as_chunks_mut();
        values.store_array(&mut vectors[vector]);
    }
}

// A float's bits, read as an integer, are nearly its logarithm, scaled and shifted: exact at each
// power of two, and straight between.
const BITS_OF_ONE: f32 = 1_f32.to_bits() as f32;
const BITS_PER_DOUBLING: f32 = (2_f32.to_bits() - 1_f32.to_bits()) as f32;

/// Approximates 2 to the `power`, which must be within ±126. The result is up to 6.2% too high.
#[inline(always)]
pub fn exp2<S: Simd>(power: f32x8<S>) -> f32x8<S> {
    let bits = power.mul_add(BITS_PER_DOUBLING, BITS_OF_ONE);
    bits.to_int::<i32x8<S>>().bitcast()
}

/// The inverse of `exp2`.
#[inline(always)]
pub fn log2<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    let bits: f32x8<S> = value.bitcast::<i32x8<S>>().to_float();
    bits.mul_add(1.0 / BITS_PER_DOUBLING, -BITS_OF_ONE / BITS_PER_DOUBLING)
}

//! Scores in as few bytes as their range allows. Tables are bound by memory, and the classic one
//! takes a byte a game, which also puts 32 games in each vector instruction.

use std::ops::RangeInclusive;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use multiversion::multiversion;

use crate::error::Result;
use crate::work::{Pages, Work, prefetch};

/// Runs `$body` with `$Cell` as the unsigned type of `$bytes` bytes.
#[rustfmt::skip]
macro_rules! with_cell_type {
    ($bytes:expr, $Cell:ident => $body:expr) => {
        match $bytes {
            1 => { type $Cell = u8; $body }
            2 => { type $Cell = u16; $body }
            _ => { type $Cell = u32; $body }
        }
    };
}

/// The bytes that a cell needs for this range.
pub fn cell_bytes(range: &RangeInclusive<i32>) -> usize {
    match range.end() - range.start() {
        ..=0xff => 1,
        0x100..=0xffff => 2,
        _ => 4,
    }
}

/// Each cell holds a score less the lowest of `range`.
pub struct Cells {
    pages: Pages,
    bytes: usize,
    pub range: RangeInclusive<i32>,
}

impl Cells {
    pub fn new(len: usize, bytes: usize, range: RangeInclusive<i32>, work: &Work) -> Result<Self> {
        Ok(Self {
            pages: Pages::zeroed(work.budget, len.saturating_mul(bytes))?,
            bytes,
            range,
        })
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i32 {
        with_cell_type!(self.bytes, Cell => cast_slice::<u8, Cell>(&self.pages)[index] as i32 + self.range.start())
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.pages[index * self.bytes]);
    }

    pub fn gather(&self, indices: &[u32], scores: &mut [i64]) {
        let lowest = i64::from(*self.range.start());
        with_cell_type!(self.bytes, Cell => {
            let cells = cast_slice::<u8, Cell>(&self.pages);
            scores.iter_mut().zip(indices).for_each(|(score, &index)| *score = cells[index as usize] as i64 + lowest);
        })
    }

    /// Copies out the scores from `first` on.
    pub fn read(&self, first: usize, scores: &mut [i32]) {
        let lowest = *self.range.start();
        with_cell_type!(self.bytes, Cell => {
            let cells = &cast_slice::<u8, Cell>(&self.pages)[first..];
            scores.iter_mut().zip(cells).for_each(|(score, &cell)| *score = cell as i32 + lowest);
        })
    }

    /// Fills the cells in rows of `width`. Each row is the element-wise maximum of some rows of
    /// `source`, each plus a constant, which `terms` lists as (row, constant). `source` has
    /// cells of the same size.
    pub fn fill_with_best<T: Iterator<Item = (u32, i32)>>(
        &mut self,
        width: usize,
        source: &Self,
        terms: impl Fn(usize) -> T + Sync,
        work: &Work,
    ) -> Result<()> {
        let (bytes, rebase) = (self.bytes, source.range.start() - self.range.start());
        let rows_a_task = work
            .task_size(self.pages.len() / bytes, 1 << 17, 1 << 22)
            .div_ceil(width);
        work.fill_in_parts(&mut self.pages, rows_a_task * width * bytes, |part, first| {
            with_cell_type!(bytes, Cell => {
                let source = cast_slice::<u8, Cell>(&source.pages);
                for (row, best) in (first / bytes / width..).zip(cast_slice_mut::<u8, Cell>(part).chunks_mut(width)) {
                    best_of(best, terms(row).map(|(row, constant)| (&source[row as usize * width..], constant + rebase)));
                }
            });
            Ok(())
        })
    }
}

trait Unsigned: Pod + Ord {
    /// Adds `change`. A sum below zero becomes zero, which is harmless, as no maximum is below it.
    fn shifter(change: i32) -> impl Fn(Self) -> Self;
}

macro_rules! unsigned {
    ($($Cell:ty),*) => {$(
        impl Unsigned for $Cell {
            #[inline(always)]
            fn shifter(change: i32) -> impl Fn(Self) -> Self {
                let [up, down] = [change, -change].map(|part| Self::try_from(part.max(0)).unwrap_or(Self::MAX));
                move |cell| cell.wrapping_add(up).saturating_sub(down)
            }
        }
    )*};
}

unsigned!(u8, u16, u32);

/// Sets `best` to the element-wise maximum of the vectors, each plus its constant.
#[multiversion(targets("x86_64+avx2"))]
fn best_of<'a, Cell: Unsigned>(
    best: &mut [Cell],
    vectors: impl Iterator<Item = (&'a [Cell], i32)>,
) {
    // Fresh pages are zero already, but reading one first would fault it in twice.
    best.fill(Cell::zeroed());
    for (vector, constant) in vectors {
        let shift = Cell::shifter(constant);
        best.iter_mut()
            .zip(vector)
            .for_each(|(best, &gain)| *best = shift(gain).max(*best));
    }
}

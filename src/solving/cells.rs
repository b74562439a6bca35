//! A table's scores, in as few bytes as their range allows. Look-ups are bound by the cache,
//! and the classic table takes one byte a game.

use std::ops::RangeInclusive;

use bytemuck::cast_slice_mut;

use crate::error::Result;
use crate::work::{Pages, Work};

/// Runs `$body` with `$Cell` as the unsigned type of `$bytes` bytes.
macro_rules! with_cell_type {
    ($bytes:expr, $Cell:ident => $body:expr) => {
        match $bytes {
            1 => {
                type $Cell = u8;
                $body
            }
            2 => {
                type $Cell = u16;
                $body
            }
            _ => {
                type $Cell = u32;
                $body
            }
        }
    };
}

/// Each cell holds a score less the lowest of `range`.
pub struct Cells {
    pages: Pages,
    bytes: usize,
    pub len: usize,
    pub range: RangeInclusive<i32>,
}

impl Cells {
    pub fn new(len: usize, range: RangeInclusive<i32>, work: &Work) -> Result<Self> {
        let bytes = match range.end() - range.start() {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        Ok(Self { pages: Pages::zeroed(work.budget, len * bytes)?, bytes, len, range })
    }

    #[inline]
    pub fn get(&self, index: usize) -> i32 {
        with_cell_type!(self.bytes, Cell => self.pages.cells::<Cell>()[index] as i32 + self.range.start())
    }

    /// Looks up many games in one loop, so that their cache misses overlap.
    pub fn gather(&self, indices: &[u32], scores: &mut [i64]) {
        let lowest = i64::from(*self.range.start());
        with_cell_type!(self.bytes, Cell => {
            let cells = self.pages.cells::<Cell>();
            scores.iter_mut().zip(indices).for_each(|(score, &index)| *score = cells[index as usize] as i64 + lowest);
        })
    }

    /// Copies out the scores from `first` on.
    pub fn read(&self, first: usize, scores: &mut [i32]) {
        let lowest = *self.range.start();
        with_cell_type!(self.bytes, Cell => {
            let cells = &self.pages.cells::<Cell>()[first..];
            scores.iter_mut().zip(cells).for_each(|(score, &cell)| *score = cell as i32 + lowest);
        })
    }

    pub fn parts_mut(&mut self, len: usize) -> impl ExactSizeIterator<Item = Part<'_>> {
        let (bytes, lowest) = (self.bytes, *self.range.start());
        self.pages.cells_mut().chunks_mut(len * bytes).map(move |raw| Part { raw, bytes, lowest })
    }
}

/// A run of cells for one thread to fill.
pub struct Part<'a> {
    raw: &'a mut [u8],
    bytes: usize,
    lowest: i32,
}

impl Part<'_> {
    pub fn len(&self) -> usize {
        self.raw.len() / self.bytes
    }

    pub fn write(&mut self, first: usize, scores: &[i32]) {
        let lowest = self.lowest;
        with_cell_type!(self.bytes, Cell => {
            let cells = &mut cast_slice_mut::<u8, Cell>(self.raw)[first..];
            cells.iter_mut().zip(scores).for_each(|(cell, score)| *cell = (score - lowest) as Cell);
        })
    }
}

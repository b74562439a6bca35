//! Arrays of scores, in as few bytes per score as their range allows. Tables are memory-bound, so
//! smaller cells are quicker. The classic table takes one byte per game, which also puts 32 games
//! in each vector instruction.

use std::ops::RangeInclusive;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use multiversion::multiversion;

use crate::error::Result;
use crate::work::{Pages, Work, prefetch};

/// How many look-ups ahead a cell is prefetched, so that the waits for memory overlap.
const LOOK_AHEAD: usize = 64;

/// The least and the most cells that a task fills.
const CELLS_PER_TASK: RangeInclusive<usize> = 1 << 17..=1 << 22;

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

/// An array of scores. Each cell holds a score minus `lowest`.
pub struct Cells {
    pages: Pages,
    cell_bytes: usize,
    lowest: i32,
}

impl Cells {
    pub fn new(len: usize, cell_bytes: usize, lowest: i32, work: &Work) -> Result<Self> {
        Ok(Self {
            pages: Pages::zeroed(work.budget, len.saturating_mul(cell_bytes))?,
            cell_bytes,
            lowest,
        })
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> i32 {
        let cell = with_cell_type!(self.cell_bytes, Cell => self.as_slice::<Cell>()[index] as i32);
        self.lowest + cell
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.pages[index * self.cell_bytes]);
    }

    /// Returns a function that takes a row's number and prefetches its cell in `column`. Rows have
    /// `width` cells.
    #[inline(always)]
    pub fn column_prefetcher(&self, width: usize, column: usize) -> impl Fn(u32) {
        let bytes = &self.pages[column * self.cell_bytes..];
        let row_bytes = width * self.cell_bytes;
        move |row| prefetch(&bytes[row as usize * row_bytes])
    }

    /// Appends the score at each index.
    pub fn look_up(&self, indices: &[u32], scores: &mut Vec<i64>) {
        let lowest = i64::from(self.lowest);
        with_cell_type!(self.cell_bytes, Cell => {
            let cells = self.as_slice::<Cell>();
            scores.extend(indices.iter().enumerate().map(|(row, &index)| {
                if let Some(&later) = indices.get(row + LOOK_AHEAD) {
                    prefetch(&cells[later as usize]);
                }
                lowest + i64::from(cells[index as usize])
            }));
        });
    }

    /// Fills `scores` from the cells that begin at `first`.
    pub fn read(&self, first: usize, scores: &mut [i32]) {
        let lowest = self.lowest;
        with_cell_type!(self.cell_bytes, Cell => {
            for (score, &cell) in scores.iter_mut().zip(&self.as_slice::<Cell>()[first..]) {
                *score = lowest + cell as i32;
            }
        });
    }

    /// Borrows all the cells as one row, with the given number.
    pub fn as_row(&mut self, number: usize) -> Row<'_> {
        Row {
            number,
            bytes: &mut self.pages,
            lowest: self.lowest,
        }
    }

    /// Splits the cells into rows of `width`, and calls `fill` with one task's rows at a time, in
    /// parallel.
    pub fn fill_rows(
        &mut self,
        width: usize,
        work: &Work,
        fill: impl Fn(&mut dyn Iterator<Item = Row>) -> Result<()> + Sync,
    ) -> Result<()> {
        let lowest = self.lowest;
        let row_bytes = width * self.cell_bytes;
        let cells_per_task = work.task_size(self.pages.len() / self.cell_bytes, CELLS_PER_TASK);
        let task_bytes = cells_per_task.div_ceil(width) * row_bytes;
        work.fill_in_parts(&mut self.pages, task_bytes, |part, first_byte| {
            let numbered = (first_byte / row_bytes..).zip(part.chunks_mut(row_bytes));
            fill(&mut numbered.map(|(number, bytes)| Row {
                number,
                bytes,
                lowest,
            }))
        })
    }

    #[inline(always)]
    fn as_slice<Cell: Pod>(&self) -> &[Cell] {
        cast_slice(&self.pages)
    }
}

/// One operand of `Row::set_to_best`: the source's cells from `first_cell` on, each plus `points`.
pub struct Term {
    pub first_cell: usize,
    pub points: i32,
}

/// Cells that are about to be filled.
pub struct Row<'a> {
    pub number: usize,
    bytes: &'a mut [u8],
    lowest: i32,
}

impl Row<'_> {
    /// Sets the row to the element-wise maximum of the terms. `source` must have cells of the same
    /// size. Each term is as long as the row.
    #[inline]
    pub fn set_to_best(self, source: &Cells, terms: impl Iterator<Item = Term>) {
        // Each side counts from its own lowest score.
        let rebase = source.lowest - self.lowest;
        with_cell_type!(source.cell_bytes, Cell => {
            let best = cast_slice_mut::<u8, Cell>(self.bytes);
            best_of(best, source.as_slice(), terms, rebase);
        });
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn best_of<Cell: Unsigned>(
    best: &mut [Cell],
    source: &[Cell],
    terms: impl Iterator<Item = Term>,
    rebase: i32,
) {
    // Fresh pages are zero already, but reading one first would fault it in twice.
    best.fill(Cell::zeroed());
    for term in terms {
        let vector = &source[term.first_cell..];
        let shift = Cell::shifter(term.points + rebase);
        for (best, &gain) in best.iter_mut().zip(vector) {
            *best = shift(gain).max(*best);
        }
    }
}

trait Unsigned: Pod + Ord {
    /// Returns a function that adds `change` to a cell. A negative sum becomes zero, which cannot
    /// change a maximum, as no maximum is negative. No sum overflows, since each is at most its
    /// maximum, for which the cells were sized.
    fn shifter(change: i32) -> impl Fn(Self) -> Self;
}

macro_rules! unsigned {
    ($($Cell:ty),*) => {$(
        impl Unsigned for $Cell {
            #[inline(always)]
            fn shifter(change: i32) -> impl Fn(Self) -> Self {
                let up = Self::try_from(change.max(0)).unwrap_or(Self::MAX);
                let down = Self::try_from((-change).max(0)).unwrap_or(Self::MAX);
                move |cell| cell.wrapping_add(up).saturating_sub(down)
            }
        }
    )*};
}

unsigned!(u8, u16, u32);

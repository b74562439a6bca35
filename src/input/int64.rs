//! A fast path for the most common table: int64 columns with a valid roll in every cell.
//!
//! One pass validates the cells and converts each game to its index in the table of all games. A
//! block with any other cell falls back to the general decoder.

use multiversion::multiversion;

use super::{BLOCK_ROWS, Chunk};

/// The number of rows processed together. Their indices stay in registers across all columns.
const LANES: usize = 16;

pub struct Int64Columns<'a>(Vec<&'a [i64]>);

impl<'a> Int64Columns<'a> {
    /// `None` unless the chunk has one contiguous int64 column per roll, with no missing values.
    pub fn of(chunk: &'a Chunk) -> Option<Self> {
        let slices = chunk.columns.iter().map(|column| column.as_int64());
        let columns: Vec<_> = slices.collect::<Option<_>>()?;
        // A single column holds whole games, not rolls.
        (columns.len() > 1).then_some(Self(columns))
    }

    pub fn turns(&self) -> usize {
        self.0.len()
    }

    /// The table indices of the `BLOCK_ROWS` games from row `first`, or `None` if there are fewer
    /// rows or a cell is not a valid roll. There must be fewer than 2^32 possible games of this
    /// length.
    pub fn indices(&self, first: usize, faces: u32) -> Option<[u32; BLOCK_ROWS]> {
        index_block(&self.0, first, faces)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn index_block(columns: &[&[i64]], first: usize, faces: u32) -> Option<[u32; BLOCK_ROWS]> {
    let mut indices = [0; BLOCK_ROWS];
    // A number is a valid roll exactly if neither `roll - 1` nor `faces - roll` is negative.
    let mut signs = [0_i64; LANES / 4];
    let (groups, _) = indices.as_chunks_mut::<LANES>();
    for (start, group) in (first..).step_by(LANES).zip(groups) {
        let mut wide = [0_u64; LANES];
        for column in columns {
            let rolls: &[i64; LANES] = column[start..].first_chunk()?;
            for (lane, &roll) in rolls.iter().enumerate() {
                let digit = roll.wrapping_sub(1);
                signs[lane % signs.len()] |= digit | i64::from(faces).wrapping_sub(roll);
                let shifted = u64::from(wide[lane] as u32) * u64::from(faces);
                wide[lane] = shifted.wrapping_add(digit as u64);
            }
        }
        for (index, wide) in group.iter_mut().zip(wide) {
            *index = wide as u32;
        }
    }
    signs.iter().all(|&sign| sign >= 0).then_some(indices)
}

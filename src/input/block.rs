//! The block: up to 64 decoded games. Every decoder fills one, and every job reads one.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use multiversion::multiversion;

use crate::error::{Fault, FaultKind, MAX_ROLLS, counted};

/// Small enough that the columns are read in quick rotation, so all of them stream from memory at
/// once.
pub const BLOCK_ROWS: usize = 64;

/// To *narrow* a column is to reduce each cell to one byte: its number, 0 if it is missing, or this
/// marker for any other value, which the reader must then examine.
pub const IRREGULAR: u8 = u8::MAX;

pub struct Block {
    /// The index of the block's first row in the batch.
    pub first: usize,
    pub rows: usize,
    /// Indexed by turn and then by row, so that work on one turn can be vectorized. Entries past a
    /// game's length are unspecified.
    pub rolls: Vec<[u8; BLOCK_ROWS]>,
    /// The number of rolls in each game, or 0 for an absent one.
    pub lengths: [u16; BLOCK_ROWS],
    /// Whether each row's game is missing or was rejected.
    pub absent: [bool; BLOCK_ROWS],
    /// The fault of each rejected row. Missing games have no entry.
    pub faults: BTreeMap<usize, Fault>,
}

/// Consecutive rows of a block whose games have the same length.
pub struct Run {
    pub turns: usize,
    pub rows: Range<usize>,
}

impl Default for Block {
    fn default() -> Self {
        Self {
            first: 0,
            rows: 0,
            rolls: Vec::new(),
            lengths: [0; _],
            absent: [false; _],
            faults: BTreeMap::new(),
        }
    }
}

impl Block {
    /// Resets the block to `rows` empty games, starting at row `first` of the batch.
    #[inline]
    pub fn reset(&mut self, first: usize, rows: usize) {
        self.first = first;
        self.rows = rows;
        self.lengths = [0; _];
        self.absent = [false; _];
        if !self.faults.is_empty() {
            self.faults.clear();
        }
    }

    /// The storage for the first `count` turns, which grows if necessary.
    #[inline(always)]
    pub fn turns_mut(&mut self, count: usize) -> &mut [[u8; BLOCK_ROWS]] {
        if self.rolls.len() < count {
            self.rolls.resize(count, [0; BLOCK_ROWS]);
        }
        &mut self.rolls[..count]
    }

    /// Stores a row's rolls, or rejects the row with its fault.
    #[inline(always)]
    pub fn set(&mut self, row: usize, game: Result<&[u8], Fault>) {
        match game {
            Ok(dice) => {
                self.lengths[row] = dice.len() as u16;
                for (turn, &roll) in self.turns_mut(dice.len()).iter_mut().zip(dice) {
                    turn[row] = roll;
                }
            }
            Err(fault) => self.reject(row, fault),
        }
    }

    /// Marks a row as absent, and records its fault unless the game is just missing.
    pub fn reject(&mut self, row: usize, fault: Fault) {
        self.lengths[row] = 0;
        self.absent[row] = true;
        if fault.kind != FaultKind::Missing {
            self.faults.insert(row, fault);
        }
    }

    /// Rejects each game whose length is outside `allowed`, which must end at the user's `turns`
    /// argument.
    pub fn reject_lengths_outside(&mut self, allowed: RangeInclusive<usize>) {
        let turns = *allowed.end();
        for row in 0..self.rows {
            let length = usize::from(self.lengths[row]);
            if self.absent[row] || allowed.contains(&length) {
                continue;
            }
            let rolls = counted(length, "roll");
            let message = if length > turns {
                format!("the game has {rolls}, more than turns={turns}; shorten it, or raise turns")
            } else {
                format!("the game has {rolls}, fewer than turns={turns}; add the missing rolls")
            };
            self.reject(row, Fault::new(FaultKind::Value, message));
        }
    }

    /// The length of the longest game.
    #[inline(always)]
    pub fn longest(&self) -> usize {
        self.lengths.into_iter().fold(0, u16::max).into()
    }

    /// The first row that holds a game of the greatest length.
    pub fn longest_row(&self) -> usize {
        let longest = self.longest();
        let is_longest = |&length: &u16| usize::from(length) == longest;
        let row = self.lengths.iter().position(is_longest);
        row.expect("some game is the longest")
    }

    /// Splits the rows into runs of games of equal length.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        // Most blocks are a single run, which takes only a few vector instructions to detect.
        let is_one_run = self.lengths == [self.lengths[0]; BLOCK_ROWS];
        let mut start = 0;
        std::iter::from_fn(move || {
            let (&length, later) = self.lengths[start..self.rows].split_first()?;
            let same_length = if is_one_run {
                later.len()
            } else {
                later.iter().take_while(|&&other| other == length).count()
            };
            let rows = start..start + 1 + same_length;
            start = rows.end;
            let turns = length.into();
            Some(Run { turns, rows })
        })
    }

    /// Replaces the contents of `dice` with the rolls of one row, and returns them.
    #[inline]
    pub fn game<'a>(&self, row: usize, dice: &'a mut Vec<u8>) -> &'a [u8] {
        self.games(row..row + 1, dice)
    }

    /// Replaces the contents of `dice` with the rolls of `rows`, game after game, and returns them.
    #[inline]
    pub fn games<'a>(&self, rows: Range<usize>, dice: &'a mut Vec<u8>) -> &'a [u8] {
        dice.clear();
        for row in rows {
            let turns = &self.rolls[..self.lengths[row].into()];
            dice.extend(turns.iter().map(|turn| turn[row]));
        }
        dice
    }

    /// Sets `lengths` from the first `width` narrowed columns. The block must have been reset.
    ///
    /// Returns a bit mask of the *irregular* rows: those that are not one or more valid rolls
    /// followed only by padding.
    pub fn compute_lengths(&mut self, width: usize, faces: u8) -> u64 {
        let turns = &self.rolls[..width];
        let irregular_rows = if width <= MAX_ROLLS && are_all_rolls(turns, faces) {
            self.lengths = [width as u16; _];
            0
        } else {
            count_rolls(turns, faces, &mut self.lengths)
        };
        // In a partial block, the unused rows hold stale data.
        self.lengths[self.rows..].fill(0);
        let real_rows = u64::MAX >> (BLOCK_ROWS - self.rows);
        irregular_rows & real_rows
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn are_all_rolls(turns: &[[u8; BLOCK_ROWS]], faces: u8) -> bool {
    // Subtracting 1 wraps a missing cell, 0, round to 255.
    let less_one = turns.as_flattened().iter().map(|roll| roll.wrapping_sub(1));
    less_one.fold(0, u8::max) < faces
}

/// Counts each row's rolls up to its first missing cell, and returns a bit mask of the irregular
/// rows. The inner loop has no branches, so that it is vectorized.
#[multiversion(targets("x86_64+avx2"))]
fn count_rolls(turns: &[[u8; BLOCK_ROWS]], faces: u8, lengths: &mut [u16; BLOCK_ROWS]) -> u64 {
    // The highest valid value of each row's next cell. After a missing cell, it is 0.
    let mut highest = [faces; BLOCK_ROWS];
    // Nonzero once a cell has exceeded that value.
    let mut excess = [0; BLOCK_ROWS];
    for (turn, rolls) in turns.iter().enumerate() {
        if turn == MAX_ROLLS {
            highest = [0; BLOCK_ROWS];
        }
        for (row, &roll) in rolls.iter().enumerate() {
            excess[row] |= roll.saturating_sub(highest[row]);
            highest[row] = if roll == 0 { 0 } else { highest[row] };
            // `highest` is nonzero until the first missing cell.
            lengths[row] += u16::from(highest[row].min(1));
        }
    }
    let mut irregular_rows = 0;
    for row in 0..BLOCK_ROWS {
        // A row of only padding is a missing game, which the reader reports.
        let is_irregular = (excess[row] > 0) | (lengths[row] == 0);
        irregular_rows |= u64::from(is_irregular) << row;
    }
    irregular_rows
}

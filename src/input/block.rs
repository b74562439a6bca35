//! A few plain games: what every decoder makes and every job takes.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use multiversion::multiversion;

use crate::error::{Fault, FaultKind, MAX_ROLLS, counted};

/// So few rows from one column before the next keep all columns streaming from memory at once.
pub const BLOCK_ROWS: usize = 64;

/// A column is *narrowed* to a byte a cell: its roll, 0 if it is missing, or this if it is
/// anything else, which only the reader can judge.
pub const ODD: u8 = u8::MAX;

pub struct Block {
    /// The number of its first row in the batch.
    pub first: usize,
    pub rows: usize,
    /// By turn and row, so that work on a turn takes vector instructions. Past a game's length
    /// lies junk.
    pub rolls: Vec<[u8; BLOCK_ROWS]>,
    /// 0 where there is no game.
    pub lengths: [u16; BLOCK_ROWS],
    pub absent: [bool; BLOCK_ROWS],
    /// Why rows are absent, unless their games are just missing.
    pub faults: BTreeMap<usize, Fault>,
}

/// Consecutive rows of a block whose games have one length.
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
    /// Makes it `rows` games of no rolls.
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

    /// Room for the rolls of the first `count` turns.
    #[inline(always)]
    pub fn turns(&mut self, count: usize) -> &mut [[u8; BLOCK_ROWS]] {
        if self.rolls.len() < count {
            self.rolls.resize(count, [0; BLOCK_ROWS]);
        }
        &mut self.rolls[..count]
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, game: Result<&[u8], Fault>) {
        match game {
            Ok(dice) => {
                self.lengths[row] = dice.len() as u16;
                for (turn, &roll) in self.turns(dice.len()).iter_mut().zip(dice) {
                    turn[row] = roll;
                }
            }
            Err(fault) => self.reject(row, fault),
        }
    }

    pub fn reject(&mut self, row: usize, fault: Fault) {
        self.lengths[row] = 0;
        self.absent[row] = true;
        if fault.kind != FaultKind::Missing {
            self.faults.insert(row, fault);
        }
    }

    /// Rejects each game whose length is not allowed. The range ends at the user's `turns`.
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
                format!("the game has {rolls}, fewer than turns={turns}; add those that are lost")
            };
            self.reject(row, Fault::new(FaultKind::Value, message));
        }
    }

    #[inline(always)]
    pub fn longest(&self) -> usize {
        self.lengths.into_iter().fold(0, u16::max).into()
    }

    /// The first row whose game is as long as any.
    pub fn longest_row(&self) -> usize {
        let longest = self.longest();
        let is_longest = |&length: &u16| usize::from(length) == longest;
        let row = self.lengths.iter().position(is_longest);
        row.expect("some game is the longest")
    }

    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        // Most blocks are one run, which a few vector instructions show.
        let is_one_run = self.lengths == [self.lengths[0]; BLOCK_ROWS];
        let mut start = 0;
        std::iter::from_fn(move || {
            let (&length, later) = self.lengths[start..self.rows].split_first()?;
            let alike = if is_one_run {
                later.len()
            } else {
                later.iter().take_while(|&&other| other == length).count()
            };
            let rows = start..start + 1 + alike;
            start = rows.end;
            let turns = length.into();
            Some(Run { turns, rows })
        })
    }

    /// Copies the rolls of one row into `dice`.
    #[inline]
    pub fn game<'a>(&self, row: usize, dice: &'a mut Vec<u8>) -> &'a [u8] {
        self.games(row..row + 1, dice)
    }

    /// Copies the rolls of some rows into `dice`, one game after another.
    #[inline]
    pub fn games<'a>(&self, rows: Range<usize>, dice: &'a mut Vec<u8>) -> &'a [u8] {
        dice.clear();
        for row in rows {
            let turns = &self.rolls[..self.lengths[row].into()];
            dice.extend(turns.iter().map(|turn| turn[row]));
        }
        dice
    }

    /// Takes the lengths from `width` narrowed columns, in a block that was reset. Gives the set of
    /// the *odd* rows, which are not just rolls and then padding, as a bit for each.
    pub fn measure(&mut self, width: usize, faces: u8) -> u64 {
        let turns = &self.rolls[..width];
        let odd_rows = if width <= MAX_ROLLS && are_all_rolls(turns, faces) {
            self.lengths = [width as u16; _];
            0
        } else {
            count_rolls(turns, faces, &mut self.lengths)
        };
        // A short block's last rows hold junk.
        self.lengths[self.rows..].fill(0);
        let real_rows = u64::MAX >> (BLOCK_ROWS - self.rows);
        odd_rows & real_rows
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn are_all_rolls(turns: &[[u8; BLOCK_ROWS]], faces: u8) -> bool {
    // Less one, a missing cell wraps round to the highest byte.
    let less_one = turns.as_flattened().iter().map(|roll| roll.wrapping_sub(1));
    less_one.fold(0, u8::max) < faces
}

/// Counts each row's rolls up to its first missing cell, and gives the set of the odd rows.
/// It has no branches, so that it takes vector instructions.
#[multiversion(targets("x86_64+avx2"))]
fn count_rolls(turns: &[[u8; BLOCK_ROWS]], faces: u8, lengths: &mut [u16; BLOCK_ROWS]) -> u64 {
    // The highest cell that may come next: after a missing cell, only more of them.
    let mut highest = [faces; BLOCK_ROWS];
    // Not zero once a cell has been higher than that.
    let mut excess = [0; BLOCK_ROWS];
    for (turn, rolls) in turns.iter().enumerate() {
        if turn == MAX_ROLLS {
            highest = [0; BLOCK_ROWS];
        }
        for (row, &roll) in rolls.iter().enumerate() {
            excess[row] |= roll.saturating_sub(highest[row]);
            highest[row] = if roll == 0 { 0 } else { highest[row] };
            // The game goes on for as long as a roll may come next.
            lengths[row] += u16::from(highest[row].min(1));
        }
    }
    let mut odd_rows = 0;
    for row in 0..BLOCK_ROWS {
        // Padding alone is a missing game, which the reader reports.
        let is_odd = (excess[row] > 0) | (lengths[row] == 0);
        odd_rows |= u64::from(is_odd) << row;
    }
    odd_rows
}

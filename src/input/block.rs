//! A few plain games: what every decoder makes and every job takes.

use std::collections::BTreeMap;
use std::ops::Range;

use multiversion::multiversion;

use crate::error::{Fault, FaultKind, MAX_ROLLS};

/// So few rows from one column before the next keep all columns streaming from memory at once.
pub const BLOCK_ROWS: usize = 64;

/// In a narrowed column, a cell that only the reader can judge. A missing one is 0.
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

impl Block {
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self {
            first: 0,
            rows: 0,
            rolls: Vec::new(),
            lengths: [0; _],
            absent: [false; _],
            faults: BTreeMap::new(),
        }
    }

    /// Makes it `rows` games of no rolls.
    pub fn reset(&mut self, first: usize, rows: usize) {
        *self = Self {
            first,
            rows,
            rolls: std::mem::take(&mut self.rolls),
            ..Self::new()
        };
    }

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
                self.turns(dice.len())
                    .iter_mut()
                    .zip(dice)
                    .for_each(|(turn, &roll)| turn[row] = roll);
            }
            Err(fault) => self.reject(row, fault),
        }
    }

    pub fn reject(&mut self, row: usize, fault: Fault) {
        (self.lengths[row], self.absent[row]) = (0, true);
        if fault.kind != FaultKind::Missing {
            self.faults.insert(row, fault);
        }
    }

    pub fn reject_longer_than(&mut self, turns: usize) {
        for (row, length) in self
            .lengths
            .into_iter()
            .enumerate()
            .filter(|&(_, length)| usize::from(length) > turns)
        {
            let message = format!(
                "the game has {length} rolls, more than turns={turns}; shorten it, or raise turns"
            );
            self.reject(row, Fault::new(FaultKind::Value, message));
        }
    }

    #[inline(always)]
    pub fn longest(&self) -> usize {
        self.lengths.into_iter().fold(0, u16::max).into()
    }

    /// Each length, with the run of rows that has it.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let is_even = self.lengths.iter().fold(true, |is_even, &length| {
            is_even & (length == self.lengths[0])
        });
        let mut end = 0;
        std::iter::from_fn(move || {
            let (start, &length) = (end, self.lengths[..self.rows].get(end)?);
            end = if is_even {
                None
            } else {
                (start..self.rows).find(|&row| self.lengths[row] != length)
            }
            .unwrap_or(self.rows);
            Some((length.into(), start..end))
        })
    }

    /// Copies the rolls of some rows into `dice`, one game after another.
    #[inline]
    pub fn games<'a>(&self, rows: Range<usize>, dice: &'a mut Vec<u8>) -> &'a [u8] {
        dice.clear();
        rows.for_each(|row| {
            dice.extend(
                self.rolls[..self.lengths[row].into()]
                    .iter()
                    .map(|turn| turn[row]),
            )
        });
        dice
    }

    /// Takes the lengths from `width` narrowed columns. Gives the rows that are not just rolls and
    /// then padding.
    pub fn measure(&mut self, width: usize, faces: u8) -> impl Iterator<Item = usize> + use<> {
        let is_odd = measure(&self.rolls[..width], faces, &mut self.lengths);
        self.lengths[self.rows..].fill(0);
        (0..if is_odd.into_iter().fold(0, u8::max) == 0 {
            0
        } else {
            self.rows
        })
            .filter(move |&row| is_odd[row] != 0)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn measure(
    turns: &[[u8; BLOCK_ROWS]],
    faces: u8,
    lengths: &mut [u16; BLOCK_ROWS],
) -> [u8; BLOCK_ROWS] {
    let highest_less_one = turns
        .as_flattened()
        .iter()
        .fold(0, |highest, roll| roll.wrapping_sub(1).max(highest));
    if highest_less_one < faces && turns.len() <= MAX_ROLLS {
        *lengths = [turns.len() as u16; _];
        return [0; _];
    }
    let (mut lowest, mut is_odd) = ([1; BLOCK_ROWS], [0; BLOCK_ROWS]);
    for (turn, rolls) in turns.iter().enumerate() {
        let (least, most) = (
            u8::from(turn == 0),
            if turn < MAX_ROLLS { faces } else { 0 },
        );
        for (row, &roll) in rolls.iter().enumerate() {
            // Once a row has had a missing cell, its lowest is 0 and nothing more may follow.
            is_odd[row] |= least.saturating_sub(roll)
                | roll.saturating_sub(most & 0_u8.wrapping_sub(lowest[row]));
            lowest[row] = lowest[row].min(roll);
            lengths[row] += u16::from(lowest[row]);
        }
    }
    is_odd
}

//! Plain games, as many as fit in the cache: what every decoder makes and every job takes.

use std::collections::BTreeMap;

use crate::error::{Fault, FaultKind, MAX_ROLLS};

pub const BLOCK_ROWS: usize = 1024;

/// In a narrowed column, a cell that only the reader can judge. A missing one is 0.
pub const ODD: u8 = u8::MAX;

#[derive(Default)]
pub struct Block {
    /// The number of its first row in the batch.
    pub first: usize,
    /// By turn and row, so that work on a turn takes vector instructions. Past a game's length lies junk.
    pub rolls: Vec<[u8; BLOCK_ROWS]>,
    pub lengths: Vec<u16>,
    /// Which rows hold no game. Their length is 0.
    pub absent: Vec<bool>,
    /// Why, unless the game is just missing.
    pub faults: BTreeMap<usize, Fault>,
}

impl Block {
    /// Makes it `rows` games of no rolls.
    pub fn reset(&mut self, first: usize, rows: usize) {
        self.first = first;
        self.lengths.clear();
        self.lengths.resize(rows, 0);
        self.absent.clear();
        self.absent.resize(rows, false);
        self.faults.clear();
    }

    pub fn rows(&self) -> usize {
        self.lengths.len()
    }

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
                self.turns(dice.len()).iter_mut().zip(dice).for_each(|(turn, &roll)| turn[row % BLOCK_ROWS] = roll);
                self.lengths[row] = dice.len() as u16;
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

    pub fn reject_longer_than(&mut self, turns: Option<usize>) {
        let Some(turns) = turns else { return };
        for row in 0..self.rows() {
            if usize::from(self.lengths[row]) > turns {
                let message = format!(
                    "the game has {} rolls, more than turns={turns}; shorten it, or raise turns",
                    self.lengths[row]
                );
                self.reject(row, Fault::new(FaultKind::Value, message));
            }
        }
    }

    pub fn longest(&self) -> usize {
        self.lengths.iter().copied().fold(0, u16::max).into()
    }

    /// Copies a row's rolls into `dice`, if it holds a game.
    #[inline]
    pub fn game<'a>(&self, row: usize, dice: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        dice.clear();
        dice.extend(self.rolls[..self.lengths[row].into()].iter().map(|turn| turn[row % BLOCK_ROWS]));
        (!self.absent[row]).then_some(dice)
    }

    /// Takes the lengths from `width` narrowed columns. Gives the rows that are not just rolls and then padding.
    pub fn measure(&mut self, width: usize, faces: u8) -> impl Iterator<Item = usize> + use<> {
        let (mut has_ended, mut is_odd) = ([0_u8; BLOCK_ROWS], [0_u8; BLOCK_ROWS]);
        for (turn, rolls) in self.rolls[..width].iter().enumerate() {
            let (least, most) = (u8::from(turn == 0), if turn < MAX_ROLLS { faces } else { 0 });
            for (((length, &roll), has_ended), is_odd) in
                self.lengths.iter_mut().zip(rolls).zip(&mut has_ended).zip(&mut is_odd)
            {
                *is_odd |= u8::from((roll < least) | (roll > most)) | (*has_ended & u8::from(roll != 0));
                *has_ended |= u8::from(roll == 0);
                *length += u16::from(roll != 0);
            }
        }
        let rows = if is_odd.contains(&1) { self.rows() } else { 0 };
        (0..rows).filter(move |&row| is_odd[row] == 1)
    }
}

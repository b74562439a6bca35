//! Finding *the* best line once its score is known.
//!
//! Pieces are tried depth first in the order of the alphabet, so the first line to reach the score is the one.
//! However many lines tie, only that one is played out.

use super::moves::{Key, key};
use super::prices::{Bound, UNIT, whole_points};
use super::puzzle::{NO_SCORE, Puzzle};
use super::sweep::Trail;
use crate::error::Result;
use crate::rules::{Position, Rules};
use crate::work::Work;

/// A place to put the best line, with the square of each piece.
pub type LineOut<'a> = Option<(&'a mut [u8], &'a mut Vec<u8>)>;

/// Keeps the descent out of branches that cannot reach the score.
pub trait Guide<P> {
    /// An upper bound on what `position` can gain, if one below `needed` is known.
    fn rules_out(&mut self, turn: usize, position: P, needed: i32) -> Option<i32>;

    /// Hears that `position` gains at most `gain`.
    fn learn(&mut self, _turn: usize, _position: P, _gain: i32) -> Result<()> {
        Ok(())
    }
}

/// A bound and a sweep's trail. A position that some line reaches with a score can gain no more than
/// the best score less that one, so the descent enters each position of the trail at most once.
pub struct Hindsight<'a, K> {
    bound: &'a Bound,
    trail: Trail<K>,
    best: i32,
    lessons: usize,
    work: &'a Work<'a>,
}

impl<'a, K> Hindsight<'a, K> {
    pub fn new(bound: &'a Bound, trail: Trail<K>, best: i32, work: &'a Work<'a>) -> Self {
        Self { bound, trail, best, lessons: 0, work }
    }
}

impl<K: Key> Guide<Position> for Hindsight<'_, K> {
    #[inline]
    fn rules_out(&mut self, turn: usize, position: Position, needed: i32) -> Option<i32> {
        let rest = self.bound.hope(turn, position);
        if whole_points(rest) < needed {
            return Some(whole_points(rest));
        }
        let score = whole_points(self.trail[turn].get(key(position))? - rest);
        Some(self.best - score).filter(|&gain| gain < needed)
    }

    fn learn(&mut self, turn: usize, position: Position, gain: i32) -> Result<()> {
        self.lessons += 1;
        self.work.check_at(self.lessons)?;
        let as_if_reached = i64::from(self.best - gain) * UNIT + self.bound.hope(turn, position);
        self.trail[turn].keep_best(key(position), as_if_reached, self.work)
    }
}

impl<R: Rules> Puzzle<'_, R> {
    /// Appends to `line` the first order of pieces that gains `best`, the most that the puzzle allows.
    /// `squares` says where each piece stands, at the start and then at the end.
    pub fn first_line(
        &self,
        guide: impl Guide<R::Position>,
        squares: &mut [u8],
        best: i32,
        line: &mut Vec<u8>,
    ) -> Result<()> {
        let gain = Descent { rules: self.rules, guide, dice: self.dice, squares, line }.descend(0, self.from, best)?;
        assert_eq!(gain, best, "a line reaches the best score");
        Ok(())
    }
}

struct Descent<'a, R, G> {
    rules: &'a R,
    guide: G,
    dice: &'a [u8],
    squares: &'a mut [u8],
    line: &'a mut Vec<u8>,
}

impl<R: Rules, G: Guide<R::Position>> Descent<'_, R, G> {
    /// Returns `needed` with the line played out, or a lower upper bound with nothing changed.
    #[inline(always)]
    fn descend(&mut self, turn: usize, position: R::Position, needed: i32) -> Result<i32> {
        if turn == self.dice.len() {
            return Ok(0);
        }
        match self.guide.rules_out(turn, position, needed) {
            Some(ceiling) => Ok(ceiling),
            None => self.try_pieces(turn, position, needed),
        }
    }

    fn try_pieces(&mut self, turn: usize, position: R::Position, needed: i32) -> Result<i32> {
        let (mut ceiling, mut tried) = (None, 0_u128);
        for piece in 0..self.squares.len() {
            // Of pieces on one square, the first letter serves for all.
            let source = self.squares[piece];
            if tried >> source & 1 == 1 {
                continue;
            }
            tried |= 1 << source;
            let Some(step) = self.rules.step(position, source, self.dice[turn]) else { continue };
            self.squares[piece] = step.target;
            self.line.push(piece as u8);
            let gain = step.points + self.descend(turn + 1, step.next, needed - step.points)?;
            if gain >= needed {
                return Ok(gain);
            }
            self.line.pop();
            self.squares[piece] = source;
            ceiling = ceiling.max(Some(gain.max(NO_SCORE)));
        }
        let ceiling = ceiling.unwrap_or(self.rules.early_end());
        self.guide.learn(turn, position, ceiling)?;
        Ok(ceiling)
    }
}

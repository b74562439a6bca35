//! An upper bound from prices on rolls and squares.
//!
//! Let each piece play alone, paying a *toll* for each roll that it uses and a *rent* for the square
//! that it holds after each turn. A real line pays the toll of every roll up to its end exactly once,
//! and each rent at most once. So it gains no more than the pieces' best net gains, plus all rents,
//! plus the most that the tolls add up to over the turns at which the game could end.
//!
//! That holds for any tolls and any non-negative rents. They are integers here, so exactness never
//! rests on the floats that chose them.

use super::sweep::{Bound, UNIT};
use crate::error::Result;
use crate::rules::{Position, Rulebook, START};
use crate::work::{Store, Work};

/// The worth of what cannot happen: far below any gain, yet safe to add up.
const IMPOSSIBLE: i64 = -(1 << 52);

/// Keeps the sum of all prices far from `IMPOSSIBLE`.
pub const MAX_PRICE: i64 = 1 << 32;

pub struct Prices<'a> {
    pub rules: &'a Rulebook,
    pub from: Position,
    /// The rolls that some line might play.
    pub dice: &'a [u8],
    /// How many rolls every line plays.
    pub certain: usize,
    pub squares: usize,
    /// By turn.
    pub tolls: Vec<i64>,
    /// By turn and square; none on start or finish.
    pub rents: Store<i64>,
    /// By turn and square: the best net gain of a lone piece.
    pub worth: Store<i64>,
    /// By turn: the most that the tolls from there on can add up to.
    pub tolls_ahead: Vec<i64>,
    /// By turn: `tolls_ahead` and all the rents from there on.
    refund: Vec<i64>,
}

impl<'a> Prices<'a> {
    /// Every roll costs `toll` points, and squares are free.
    pub fn flat(rules: &'a Rulebook, from: Position, dice: &'a [u8], toll: i64, work: &Work) -> Result<Self> {
        let (certain, turns) = rules.lasting(from, dice);
        let squares = rules.board.squares().len();
        let mut prices = Self {
            rules,
            from,
            dice: &dice[..turns],
            certain,
            squares,
            tolls: vec![toll * UNIT; turns],
            rents: Store::filled(work.budget, turns * squares, 0)?,
            worth: Store::filled(work.budget, (turns + 1) * squares, 0)?,
            tolls_ahead: vec![0; turns + 1],
            refund: vec![0; turns + 1],
        };
        if turns < dice.len() {
            // The rolls outlast every line, so every piece must finish.
            prices.worth[turns * squares..][..squares - 1].fill(IMPOSSIBLE);
        }
        prices.settle();
        Ok(prices)
    }

    /// Works out the bound that the present tolls and rents give.
    pub fn settle(&mut self) {
        let mut rents_ahead = 0;
        for turn in (0..self.dice.len()).rev() {
            let rents = &self.rents[turn * self.squares..][..self.squares];
            let (now, later) = self.worth[turn * self.squares..].split_at_mut(self.squares);
            let holding = |square: usize| later[square] - rents[square];
            let landings = self.rules.landings(self.dice[turn]);
            for (square, &target) in landings[..self.squares - 1].iter().enumerate() {
                let reward = i64::from(self.rules.points(target)) * UNIT - self.tolls[turn];
                now[square] = holding(square).max(reward + holding(target as usize));
            }
            let if_ended = if turn < self.certain { IMPOSSIBLE } else { 0 };
            self.tolls_ahead[turn] = if_ended.max(self.tolls[turn] + self.tolls_ahead[turn + 1]);
            rents_ahead += rents.iter().sum::<i64>();
            self.refund[turn] = self.tolls_ahead[turn] + rents_ahead;
        }
    }
}

impl Bound<Position> for Prices<'_> {
    #[inline]
    fn hope(&self, turn: usize, position: Position) -> i64 {
        let worth = &self.worth[turn * self.squares..];
        let waiting = position.waiting() as i64 * worth[START as usize];
        self.refund[turn] + waiting + position.occupied().map(|square| worth[square as usize]).sum::<i64>()
    }

    fn grain(&self) -> i32 {
        self.rules.grain
    }

    #[inline]
    fn shift(&self, turn: usize, source: u8, target: u8) -> i64 {
        let worth = &self.worth[turn * self.squares..];
        worth[target as usize] - worth[source as usize]
    }
}

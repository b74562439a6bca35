//! An upper bound from prices on rolls and squares.
//!
//! Let each piece play alone, paying a *toll* for each roll that it uses and a *rent* for the
//! square that it holds after each turn. A real line pays the toll of every roll up to its end
//! exactly once, and each rent at most once. So it gains no more than the pieces' best net gains,
//! plus all rents, plus the most that the tolls add up to over the turns at which the game could
//! end.
//!
//! That holds for any tolls and any non-negative rents. The bound rounds them to integers first, so
//! exactness never rests on the floats that chose them.

use super::lanes::{LANES, ROOM};
use super::puzzle::NO_SCORE;
use crate::error::Result;
use crate::rules::{Position, Rulebook, START};
use crate::work::{Store, Work};

/// Bounds count in 1/1024 of a point.
pub const UNIT: i64 = 1 << 10;

/// The worth of what cannot happen: far below any sum of 32-bit prices, yet safe to add up.
pub const IMPOSSIBLE: i64 = -(1 << 52);

/// Rounding a bound down is safe, as scores are whole.
pub fn whole_points(hope: i64) -> i32 {
    hope.div_euclid(UNIT)
        .clamp(NO_SCORE.into(), (-NO_SCORE).into()) as i32
}

/// Tolls and rents in points. Any floats will do.
pub struct Prices<'a> {
    pub rules: &'a Rulebook,
    pub from: Position,
    /// The rolls that some line might play.
    pub dice: &'a [u8],
    /// How many rolls every line plays.
    pub certain: usize,
    /// The rolls outlast every line, so every piece must finish.
    pub must_finish: bool,
    /// By turn.
    pub tolls: Vec<f32>,
    /// By turn and square, each turn's in whole vectors. Those of start and finish are ignored.
    pub rents: Store<[f32; LANES]>,
}

impl<'a> Prices<'a> {
    /// Every roll costs `toll` points, and squares are free.
    pub fn flat(
        rules: &'a Rulebook,
        from: Position,
        dice: &'a [u8],
        toll: f32,
        work: &Work,
    ) -> Result<Self> {
        let (certain, turns) = rules.length_bounds(from, dice);
        let (tolls, rents) = (vec![toll; turns], Store::new(work.budget));
        let mut prices = Self {
            rules,
            from,
            dice: &dice[..turns],
            certain,
            must_finish: turns < dice.len(),
            tolls,
            rents,
        };
        prices
            .rents
            .refill(turns * prices.vectors(), [0.0; LANES])?;
        Ok(prices)
    }

    /// How many vectors one turn's rents take.
    #[inline(always)]
    pub fn vectors(&self) -> usize {
        (self.rules.board.finish() as usize % ROOM) / LANES + 1
    }

    /// Works out the bound that these prices give.
    pub fn bound(&self, work: &Work) -> Result<Bound> {
        let (turns, squares) = (self.dice.len(), self.rules.board.squares().len());
        let finish = squares - 1;
        let mut worth = Store::filled(work.budget, (turns + 1) * squares, 0)?;
        if self.must_finish {
            worth[turns * squares..][..finish].fill(IMPOSSIBLE);
        }
        let (mut refund, mut holding) = (vec![0; turns + 1], vec![0; squares]);
        let (mut tolls_ahead, mut rents_ahead) = (0, 0);
        for turn in (0..turns).rev() {
            let (now, later) = worth[turn * squares..].split_at_mut(squares);
            // A cast saturates, and makes zero of NaN and of a negative rent.
            let toll = i64::from((self.tolls[turn] * UNIT as f32) as i32);
            let rents = &self.rents[turn * self.vectors()..].as_flattened()[..finish];
            holding[0] = later[0];
            for square in 1..finish {
                let rent = i64::from((rents[square] * UNIT as f32) as u32);
                holding[square] = later[square] - rent;
                rents_ahead += rent;
            }
            for (square, &target) in self.rules.landings(self.dice[turn])[..finish]
                .iter()
                .enumerate()
            {
                let moving =
                    i64::from(self.rules.points(target)) * UNIT - toll + holding[target as usize];
                now[square] = holding[square].max(moving);
            }
            let if_ended = if turn < self.certain { IMPOSSIBLE } else { 0 };
            tolls_ahead = if_ended.max(toll + tolls_ahead);
            refund[turn] = tolls_ahead + rents_ahead;
        }
        Ok(Bound {
            squares,
            worth,
            refund,
        })
    }
}

/// An upper bound on what is left to gain, as a sum over the pieces.
pub struct Bound {
    squares: usize,
    worth: Store<i64>,
    /// By turn: the most that the tolls from there on can add up to, and all the rents.
    pub refund: Vec<i64>,
}

impl Bound {
    /// By square: the best net gain of a lone piece with the rolls from `turn` on.
    pub fn worth(&self, turn: usize) -> &[i64] {
        &self.worth[turn * self.squares..][..self.squares]
    }

    /// No line from `position` gains more with the rolls from `turn` on.
    #[inline(always)]
    pub fn hope(&self, turn: usize, position: Position) -> i64 {
        let worth = self.worth(turn);
        let waiting = position.waiting() as i64 * worth[START as usize];
        self.refund[turn]
            + waiting
            + position
                .occupied()
                .map(|square| worth[square as usize])
                .sum::<i64>()
    }
}

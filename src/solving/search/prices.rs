//! An upper bound on the gain, by Lagrangian relaxation.
//!
//! Two constraints tie the pieces together: each roll moves exactly one piece until the game ends,
//! and each square but start and finish holds at most one. The relaxation drops both and charges a
//! price, or Lagrange multiplier, for each. A piece then plays alone. It pays a *toll* for each
//! roll that it uses, and a *rent* for the square that it holds after each turn.
//!
//! A legal line pays the toll of every roll up to its end exactly once, and each rent at most once.
//! So its gain is at most the sum of three terms:
//!
//! - the best net gain of each piece, playing alone;
//! - all the rents;
//! - the highest total of the tolls up to any turn at which the game could end.
//!
//! The last two do not depend on the position, and together are called the *refund*.
//!
//! The bound holds for any tolls and any non-negative rents. The prices are rounded to integers
//! first, so exactness does not depend on floating-point arithmetic.

use super::lanes::{LANES, PADDED_SQUARES};
use super::subgame::INFINITY;
use crate::error::Result;
use crate::rules::{Position, Rulebook, START};
use crate::work::{Store, Work};

/// Bounds are in units of 1/1024 of a point: fine enough that rounding a price hardly loosens them,
/// and coarse enough that a useful price fits in 32 bits.
pub const UNIT: i64 = 1 << 10;

/// The value of an impossible state: far below any sum of 32-bit prices, yet small enough in
/// magnitude that sums of it cannot overflow.
pub const IMPOSSIBLE: i64 = -(1 << 52);

/// Converts an upper bound from units to points. Rounding down is safe, as scores are integers.
pub fn floor_to_points(units: i64) -> i32 {
    let points = units.div_euclid(UNIT);
    points.clamp((-INFINITY).into(), INFINITY.into()) as i32
}

/// Any float gives a valid toll: the cast saturates, and turns NaN into zero.
fn toll_in_units(points: f32) -> i64 {
    i64::from((points * UNIT as f32) as i32)
}

/// Any float gives a valid rent: as for a toll, and a negative rent becomes zero.
fn rent_in_units(points: f32) -> i64 {
    i64::from((points * UNIT as f32) as u32)
}

/// The tolls and rents of one game, in points. Any floats are valid.
pub struct Prices<'a> {
    pub rules: &'a Rulebook,
    pub from: Position,
    /// The rolls that some line might play.
    pub dice: &'a [u8],
    /// The number of rolls that every line plays.
    pub certain_turns: usize,
    /// Whether there are more rolls than any line can play, so that every piece must finish.
    pub must_finish: bool,
    /// By turn.
    pub tolls: Vec<f32>,
    /// By turn and square, with each turn padded to whole vectors. The rents of start and finish
    /// are ignored.
    pub rents: Store<[f32; LANES]>,
}

impl<'a> Prices<'a> {
    /// Prices in which every toll is `toll` points and every rent is zero.
    pub fn flat(
        rules: &'a Rulebook,
        from: Position,
        dice: &'a [u8],
        toll: f32,
        work: &Work,
    ) -> Result<Self> {
        let turns = rules.length_bounds(from, dice);
        let mut prices = Self {
            rules,
            from,
            dice: &dice[..turns.possible],
            certain_turns: turns.certain,
            must_finish: turns.possible < dice.len(),
            tolls: vec![toll; turns.possible],
            rents: Store::new(work.budget),
        };
        let all_vectors = turns.possible * prices.vectors();
        prices.rents.refill(all_vectors, [0.0; LANES])?;
        Ok(prices)
    }

    /// The number of vectors that hold one turn's rents.
    #[inline(always)]
    pub fn vectors(&self) -> usize {
        // `% PADDED_SQUARES` changes nothing, but shows the compiler that tuning needs no bounds
        // checks.
        let finish = self.rules.board.finish() as usize % PADDED_SQUARES;
        finish / LANES + 1
    }

    /// Computes the bound for these prices, from the last turn backward.
    pub fn bound(&self, work: &Work) -> Result<Bound> {
        let turns = self.dice.len();
        let squares = self.rules.board.squares().len();
        let finish = squares - 1;
        let mut net_gains = Store::filled(work.budget, (turns + 1) * squares, 0)?;
        if self.must_finish {
            net_gains[turns * squares..][..finish].fill(IMPOSSIBLE);
        }
        let mut refund = vec![0; turns + 1];
        let mut tolls_ahead = 0;
        let mut rents_ahead = 0;
        // By square: the net gain from being there after this turn, minus the rent for that.
        let mut holding = vec![0; squares];
        for turn in (0..turns).rev() {
            let (now, later) = net_gains[turn * squares..].split_at_mut(squares);

            let rents = &self.rents[turn * self.vectors()..].as_flattened()[..finish];
            holding[START as usize] = later[START as usize];
            for square in 1..finish {
                let rent = rent_in_units(rents[square]);
                holding[square] = later[square] - rent;
                rents_ahead += rent;
            }

            let toll = toll_in_units(self.tolls[turn]);
            let targets = &self.rules.landings(self.dice[turn])[..finish];
            for (square, &target) in targets.iter().enumerate() {
                let points = i64::from(self.rules.points(target)) * UNIT;
                let moving = points - toll + holding[target as usize];
                now[square] = holding[square].max(moving);
            }

            tolls_ahead += toll;
            if turn >= self.certain_turns {
                // The game may end before this roll, and pay no more tolls.
                tolls_ahead = tolls_ahead.max(0);
            }
            refund[turn] = tolls_ahead + rents_ahead;
        }
        Ok(Bound {
            squares,
            net_gains,
            refund,
        })
    }
}

/// An upper bound on the remaining gain, as a sum over the pieces.
pub struct Bound {
    squares: usize,
    /// By turn and square.
    net_gains: Store<i64>,
    /// By turn: the highest total of the remaining tolls, plus all the remaining rents.
    pub refund: Vec<i64>,
}

impl Bound {
    /// By square: the best net gain of a lone piece with the rolls from `turn` on.
    pub fn net_gains(&self, turn: usize) -> &[i64] {
        &self.net_gains[turn * self.squares..][..self.squares]
    }

    /// An upper bound, in units, on the gain from `position` with the rolls from `turn` on.
    #[inline(always)]
    pub fn max_gain(&self, turn: usize, position: Position) -> i64 {
        let net_gains = self.net_gains(turn);
        let pieces = position.pieces().map(|square| net_gains[square as usize]);
        self.refund[turn] + pieces.sum::<i64>()
    }
}

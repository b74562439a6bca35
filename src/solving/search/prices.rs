//! An upper bound from prices on rolls and squares.
//!
//! Let each piece play alone, paying a *toll* for each roll that it uses and a *rent* for the
//! square that it holds after each turn. A real line pays the toll of every roll up to its end
//! exactly once, and each rent at most once. So it gains no more than the pieces' best net gains,
//! plus all rents, plus the most that the tolls add up to over the turns at which the game could
//! end. Those last two are the *refund*.
//!
//! That holds for any tolls and any non-negative rents. The bound rounds them to integers first, so
//! exactness never rests on the floats that chose them.

use super::lanes::{LANES, ROOM};
use super::puzzle::INFINITY;
use crate::error::Result;
use crate::rules::{Position, Rulebook, START};
use crate::work::{Store, Work};

/// Bounds count in 1/1024 of a point: fine enough that rounding a price hardly loosens them, and
/// coarse enough that a useful price fits in 32 bits.
pub const UNIT: i64 = 1 << 10;

/// The worth of what cannot happen: far below any sum of 32-bit prices, yet safe to add up.
pub const IMPOSSIBLE: i64 = -(1 << 52);

/// Rounding a bound down is safe, as scores are whole.
pub fn whole_points(hope: i64) -> i32 {
    let points = hope.div_euclid(UNIT);
    points.clamp((-INFINITY).into(), INFINITY.into()) as i32
}

/// Any float gives a valid toll: the cast saturates, and makes zero of NaN.
fn toll_in_units(points: f32) -> i64 {
    i64::from((points * UNIT as f32) as i32)
}

/// As for a toll, but the cast also makes zero of a negative rent.
fn rent_in_units(points: f32) -> i64 {
    i64::from((points * UNIT as f32) as u32)
}

/// Tolls and rents in points. Any floats will do.
pub struct Prices<'a> {
    pub rules: &'a Rulebook,
    pub from: Position,
    /// The rolls that some line might play.
    pub dice: &'a [u8],
    /// How many rolls every line plays.
    pub certain_turns: usize,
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

    /// How many vectors one turn's rents take.
    #[inline(always)]
    pub fn vectors(&self) -> usize {
        // `% ROOM` changes nothing, but shows the compiler that tuning needs no bounds checks.
        let finish = self.rules.board.finish() as usize % ROOM;
        finish / LANES + 1
    }

    /// Works out the bound that these prices give, from the last turn back.
    pub fn bound(&self, work: &Work) -> Result<Bound> {
        let turns = self.dice.len();
        let squares = self.rules.board.squares().len();
        let finish = squares - 1;
        let mut worth = Store::filled(work.budget, (turns + 1) * squares, 0)?;
        if self.must_finish {
            worth[turns * squares..][..finish].fill(IMPOSSIBLE);
        }
        let mut refund = vec![0; turns + 1];
        let mut tolls_ahead = 0;
        let mut rents_ahead = 0;
        // By square: the worth of being there after the turn at hand, less the rent for that.
        let mut holding = vec![0; squares];
        for turn in (0..turns).rev() {
            let (now, later) = worth[turn * squares..].split_at_mut(squares);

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
            worth,
            refund,
        })
    }
}

/// An upper bound on what is left to gain, as a sum over the pieces.
pub struct Bound {
    squares: usize,
    /// By turn and square.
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
        let pieces = position.pieces().map(|square| worth[square as usize]);
        self.refund[turn] + pieces.sum::<i64>()
    }
}

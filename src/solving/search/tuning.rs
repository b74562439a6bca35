//! Chooses prices that make the bound tight. Any prices give a valid bound, so the arithmetic here
//! is approximate.
//!
//! The bound is smoothed by replacing each maximum with a soft maximum. Each piece then picks its
//! path at random, favouring higher net gains, and the turn at which the game ends is picked
//! likewise by its total of tolls. The *temperature* is the gain, in points, that doubles a
//! choice's odds. So a price that falls by `temperature * log2(factor)` multiplies the odds of
//! paying it by `factor`.
//!
//! A pass first goes backward from the last turn, to find the chance of each choice. Then it goes
//! forward and shifts each price until, on average, a roll is used as often as the game reaches it,
//! and a square holds at most one piece.
//!
//! Every function here must be inlined, to be compiled for the vectors that `dispatch!` finds.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::lanes::{BySquare, LANES, PADDED_SQUARES, exp2, log2};
use super::prices::Prices;
use crate::error::Result;
use crate::rules::{Position, Rules, START};
use crate::work::{Store, Work};

/// No chance falls below this, so nothing is divided by zero and no product of three is denormal.
const TINY: f32 = 1e-12;

/// The largest factor by which one pass scales the odds of using a roll. It keeps the toll finite
/// when no piece would use the roll, or every piece would.
const MAX_FACTOR: f32 = 1e4;

/// Tolls settle in fewer passes if each change goes a little too far (over-relaxation).
const OVERSHOOT: f32 = 1.35;

/// The net gain of an impossible state. It is finite, as the difference of two infinities is NaN.
const IMPOSSIBLE: f32 = -1e20;

/// A square that no board has, so the net gain of landing there stays `IMPOSSIBLE`.
const NOWHERE: u8 = PADDED_SQUARES as u8 - 1;

/// The passes between checks for an interrupt. A pass can take under a microsecond, so reading the
/// clock after each one would be slow.
const PASSES_PER_CHECK: usize = 16;

/// Improves `prices` with one pass at each temperature.
pub fn tune(
    prices: &mut Prices,
    temperatures: impl Iterator<Item = f32>,
    work: &Work,
) -> Result<()> {
    dispatch!(Level::new(), simd => {
        let mut tuner = Tuner::new(simd, prices, work)?;
        for (pass, temperature) in temperatures.enumerate() {
            if pass % PASSES_PER_CHECK == 0 {
                work.check()?;
            }
            tuner.find_chances(prices, temperature);
            tuner.adjust_prices(prices, temperature);
        }
        Ok(())
    })
}

/// An amount for each side of a choice: to let a roll pass, or to play it.
#[derive(Clone, Copy)]
struct Choice<T> {
    stay: T,
    go: T,
}

struct Tuner<S: Simd> {
    simd: S,
    /// By turn and square: the chances of a piece that stands there.
    piece_chances: Store<Choice<f32x8<S>>>,
    /// By turn: the chances that a game that has come so far ends (`stay`) or plays the roll.
    game_chances: Vec<Choice<f32>>,
    points: BySquare,
    /// One on the squares that have a rent, and zero elsewhere.
    rent_mask: BySquare,
    /// By roll and square. Finish, and the lanes past it, lead `NOWHERE`.
    landings: Vec<[u8; PADDED_SQUARES]>,
}

impl<S: Simd> Tuner<S> {
    #[inline(always)]
    fn new(simd: S, prices: &Prices, work: &Work) -> Result<Self> {
        let rules = prices.rules;
        let finish = rules.board.finish();

        let mut points = BySquare::filled(0.0);
        let mut rent_mask = BySquare::filled(0.0);
        for square in START + 1..finish {
            *points.at(square) = rules.points(square) as f32;
            *rent_mask.at(square) = 1.0;
        }

        let mut landings = vec![[NOWHERE; PADDED_SQUARES]; rules.faces()];
        for (roll, targets) in (1..).zip(&mut landings) {
            targets[..finish as usize].copy_from_slice(&rules.landings(roll)[..finish as usize]);
        }

        let zero = f32x8::splat(simd, 0.0);
        let blank = Choice {
            stay: zero,
            go: zero,
        };
        let surely_plays = Choice { stay: 0.0, go: 1.0 };
        Ok(Self {
            simd,
            piece_chances: Store::filled(work.budget, prices.rents.len(), blank)?,
            game_chances: vec![surely_plays; prices.dice.len()],
            points,
            rent_mask,
            landings,
        })
    }

    /// The backward half of a pass: computes `Prices::bound` with soft maxima, and stores the
    /// chance of each choice.
    #[inline(always)]
    fn find_chances(&mut self, prices: &Prices, temperature: f32) {
        let simd = self.simd;
        let vectors = prices.vectors();
        // By square: a piece's net gain from this turn on if it is there, and if it lands there.
        let mut net_gain = BySquare::filled(0.0);
        let mut landing = BySquare::filled(IMPOSSIBLE);
        if prices.must_finish {
            for square in START..prices.rules.board.finish() {
                *net_gain.at(square) = IMPOSSIBLE;
            }
        }
        let mut tolls_ahead = 0.0;
        for (turn, &toll) in prices.tolls.iter().enumerate().rev() {
            let rents = &prices.rents[turn * vectors..][..vectors];
            for (vector, rent) in rents.iter().enumerate() {
                let holding = net_gain.get(simd, vector) - f32x8::load_array_ref(simd, rent);
                let net_points = self.points.get(simd, vector) - toll;
                net_gain.set(vector, holding);
                landing.set(vector, holding + net_points);
            }

            let roll = prices.dice[turn] as usize;
            let (targets, _) = self.landings[roll - 1].as_chunks::<LANES>();
            let piece_chances = &mut self.piece_chances[turn * vectors..][..vectors];
            for (vector, chances) in piece_chances.iter_mut().enumerate() {
                let stay = net_gain.get(simd, vector);
                let go = landing.gather(simd, &targets[vector]);
                let best = soft_max(stay, go, temperature);
                *chances = best.chances;
                net_gain.set(vector, best.net_gain);
            }

            // A game that may end here collects either nothing, or this toll and those ahead.
            if turn >= prices.certain_turns {
                let stay = f32x8::splat(simd, 0.0);
                let go = f32x8::splat(simd, toll + tolls_ahead);
                let best = soft_max(stay, go, temperature);
                tolls_ahead = best.net_gain[0];
                self.game_chances[turn] = Choice {
                    stay: best.chances.stay[0],
                    go: best.chances.go[0],
                };
            }
        }
    }

    /// The forward half of a pass: sets each turn's prices, given the new prices of the earlier
    /// turns.
    #[inline(always)]
    fn adjust_prices(&self, prices: &mut Prices, temperature: f32) {
        let simd = self.simd;
        let vectors = prices.vectors();
        let pieces = prices.from.pieces().count() as f32;
        let mut occupancy = Occupancy::new();
        occupancy.place(prices.from);
        // The odds that the game has ended, against its playing this turn's roll.
        let mut ended_odds = 0.0;
        for (turn, game_chances) in self.game_chances.iter().enumerate() {
            let piece_chances = &self.piece_chances[turn * vectors..][..vectors];
            let targets = prices.rules.landings(prices.dice[turn]);
            let totals = occupancy.play(simd, piece_chances, targets);
            ended_odds = (ended_odds + game_chances.stay) / game_chances.go;

            let factor = balancing_factor(pieces, totals, ended_odds);
            let doublings = log2(f32x8::splat(simd, factor))[0];
            prices.tolls[turn] -= OVERSHOOT * temperature * doublings;
            ended_odds = (ended_odds * factor).min(1.0 / TINY);

            // At the new toll, `factor` times as many pieces land. This restores their total.
            let rescale = pieces / (totals.stay + factor * totals.go);
            let rents = &mut prices.rents[turn * vectors..][..vectors];
            for (vector, rent) in rents.iter_mut().enumerate() {
                let stayed = occupancy.standing.get(simd, vector);
                let landed = occupancy.landing.get(simd, vector);
                let expected_pieces = (landed.mul_add(factor, stayed) * rescale).max(TINY);

                // Move the rent until its square holds one piece on average, but not below zero.
                let old_rent = f32x8::load_array_ref(simd, rent);
                let rent_for_one = log2(expected_pieces).mul_add(temperature, old_rent);
                let new_rent = rent_for_one.max(0.0) * self.rent_mask.get(simd, vector);
                new_rent.store_array(rent);

                let rent_factor = exp2((old_rent - new_rent) * (1.0 / temperature));
                let standing = expected_pieces * rent_factor;
                occupancy.standing.set(vector, standing);
            }
        }
    }
}

/// The expected number of pieces that stand on each square, leave it and land on it in one turn.
struct Occupancy {
    standing: BySquare,
    leaving: BySquare,
    landing: BySquare,
}

impl Occupancy {
    #[inline(always)]
    fn new() -> Self {
        Self {
            standing: BySquare::filled(0.0),
            leaving: BySquare::filled(0.0),
            landing: BySquare::filled(0.0),
        }
    }

    #[inline(always)]
    fn place(&mut self, position: Position) {
        for square in position.pieces() {
            *self.standing.at(square) += 1.0;
        }
    }

    /// Takes the pieces that play the roll out of `standing`, and makes them the new `landing`.
    /// Returns how many stay and how many go, over all squares.
    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        simd: S,
        piece_chances: &[Choice<f32x8<S>>],
        targets: &[u8],
    ) -> Choice<f32> {
        let zero = f32x8::splat(simd, 0.0);
        let mut all_staying = zero;
        let mut all_going = zero;
        for (vector, chances) in piece_chances.iter().enumerate() {
            let standing = self.standing.get(simd, vector);
            let staying = standing * chances.stay;
            let going = standing * chances.go;
            self.standing.set(vector, staying);
            self.leaving.set(vector, going);
            self.landing.set(vector, zero);
            all_staying += staying;
            all_going += going;
        }
        self.landing.scatter(&self.leaving, targets);
        Choice {
            stay: all_staying.reduce_sum(),
            go: all_going.reduce_sum(),
        }
    }
}

/// The factor `f` at which the pieces use a roll as often as the game plays it.
///
/// A lower toll multiplies both a piece's odds of going and the game's odds of having ended by `f`:
///
/// ```text
/// pieces × f·go / (stay + f·go) = 1 / (1 + f·ended_odds)
/// pieces·go·ended_odds × f²  +  (pieces − 1)·go × f  −  stay = 0
/// ```
///
/// The positive root is taken in the form that still holds when the first term is zero.
#[inline(always)]
fn balancing_factor(pieces: f32, totals: Choice<f32>, ended_odds: f32) -> f32 {
    let Choice { stay, go } = totals;
    let linear = (pieces - 1.0) * go;
    let discriminant = linear * linear + 4.0 * pieces * go * stay * ended_odds;
    let root = 2.0 * stay / (linear + discriminant.sqrt() + TINY);
    root.clamp(1.0 / MAX_FACTOR, MAX_FACTOR)
}

/// A random choice between two gains.
struct SoftMax<S: Simd> {
    /// A little more than the greater gain, and the more so the closer they are.
    net_gain: f32x8<S>,
    chances: Choice<f32x8<S>>,
}

#[inline(always)]
fn soft_max<S: Simd>(stay: f32x8<S>, go: f32x8<S>, temperature: f32) -> SoftMax<S> {
    // The odds of the worse side against the better, from `TINY` to 1.
    let log_odds = (stay - go).abs() * (-1.0 / temperature);
    let odds = exp2(log_odds.max(TINY.log2()));
    let better_chance = (odds + 1.0).approximate_recip();
    let worse_chance = odds * better_chance;
    let go_is_better = go.simd_gt(stay);
    SoftMax {
        // The exact value has log2(1 + odds) in place of the odds, which is nearly the same.
        net_gain: odds.mul_add(temperature, stay.max(go)),
        chances: Choice {
            stay: go_is_better.select(worse_chance, better_chance),
            go: go_is_better.select(better_chance, worse_chance),
        },
    }
}

//! Choosing prices that make the bound tight. Nothing here can make it wrong, so the arithmetic is
//! rough.
//!
//! Each piece picks a path at random, the more profitable the likelier (a soft maximum), and the
//! game's end is picked likewise by the tolls that it collects. A pass looks back from the last
//! turn for the chance of each choice. Then it walks forward and shifts each price until a roll is
//! used as often as the game reaches it, and a square holds at most one piece on average.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::lanes::{LANES, ROOM, Row, exp2, log2};
use super::prices::Prices;
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Store, Work};

/// No chance falls below this, so nothing is divided by zero and no product of three is denormal.
const TINY: f32 = 1e-12;

/// The most by which one pass scales the odds of using a roll.
const MAX_FACTOR: f32 = 1e4;

/// Tolls settle in fewer passes if each change goes a little too far.
const OVERSHOOT: f32 = 1.35;

/// The worth of what cannot happen.
const HOPELESS: f32 = -1e20;

/// Improves `prices` with a pass at each temperature: the gain, in points, that doubles a choice's
/// odds.
pub fn tune(
    prices: &mut Prices,
    temperatures: impl Iterator<Item = f32>,
    work: &Work,
) -> Result<()> {
    dispatch!(Level::new(), simd => {
        let mut model = Model::new(simd, prices, work)?;
        for (pass, temperature) in temperatures.enumerate() {
            if pass % 16 == 0 {
                work.check()?;
            }
            model.look_back(prices, temperature);
            model.adjust(prices, temperature);
        }
        Ok(())
    })
}

/// The chances of letting a roll pass and of playing it.
#[derive(Clone, Copy)]
struct Choice<T> {
    stay: T,
    go: T,
}

/// Its methods must be inlined to be compiled for the vectors that `dispatch!` finds.
struct Model<S: Simd> {
    simd: S,
    /// By turn and square: the choice of a piece that stands there.
    choices: Store<Choice<f32x8<S>>>,
    /// By turn: the choice of a game that has come so far.
    clock: Vec<Choice<f32>>,
    points: Row,
    /// One on the squares that have a rent, and zero elsewhere.
    rented: Row,
    /// By roll and square. Finish, and the lanes past it, lead to a square that no board has.
    landings: Vec<[u8; ROOM]>,
}

impl<S: Simd> Model<S> {
    #[inline(always)]
    fn new(simd: S, prices: &Prices, work: &Work) -> Result<Self> {
        let (rules, zero, finish) = (
            prices.rules,
            f32x8::splat(simd, 0.0),
            prices.rules.board.finish(),
        );
        let (mut points, mut rented) = (Row::filled(0.0), Row::filled(0.0));
        for square in 1..finish {
            (*points.at(square), *rented.at(square)) = (rules.points(square) as f32, 1.0);
        }
        let mut landings = vec![[ROOM as u8 - 1; ROOM]; rules.faces()];
        for (roll, row) in (1..).zip(&mut landings) {
            row[..finish as usize].copy_from_slice(&rules.landings(roll)[..finish as usize]);
        }
        let choices = Store::filled(
            work.budget,
            prices.rents.len(),
            Choice {
                stay: zero,
                go: zero,
            },
        )?;
        let clock = vec![Choice { stay: 0.0, go: 1.0 }; prices.dice.len()];
        Ok(Self {
            simd,
            choices,
            clock,
            points,
            rented,
            landings,
        })
    }

    /// Works out every choice at the present prices.
    #[inline(always)]
    fn look_back(&mut self, prices: &Prices, temperature: f32) {
        let (simd, vectors) = (self.simd, prices.vectors());
        // By square: what a piece gains by being there, and by landing there.
        let (mut worth, mut landing) = (Row::filled(0.0), Row::filled(HOPELESS));
        if prices.must_finish {
            (0..prices.rules.board.finish()).for_each(|square| *worth.at(square) = HOPELESS);
        }
        let mut tolls_ahead = 0.0;
        for (turn, &toll) in prices.tolls.iter().enumerate().rev() {
            for (vector, rent) in prices.rents[turn * vectors..][..vectors].iter().enumerate() {
                let holding = worth.get(simd, vector) - f32x8::load_array_ref(simd, rent);
                worth.set(vector, holding);
                landing.set(vector, holding + (self.points.get(simd, vector) - toll));
            }
            let targets = self.landings[prices.dice[turn] as usize - 1]
                .as_chunks::<LANES>()
                .0;
            for (vector, choice) in self.choices[turn * vectors..][..vectors]
                .iter_mut()
                .enumerate()
            {
                let best;
                (best, *choice) = soft_max(
                    worth.get(simd, vector),
                    landing.gather(simd, &targets[vector]),
                    temperature,
                );
                worth.set(vector, best);
            }
            if turn >= prices.certain {
                let (ending, running) = (
                    f32x8::splat(simd, 0.0),
                    f32x8::splat(simd, toll + tolls_ahead),
                );
                let (best, Choice { stay, go }) = soft_max(ending, running, temperature);
                (tolls_ahead, self.clock[turn]) = (
                    best[0],
                    Choice {
                        stay: stay[0],
                        go: go[0],
                    },
                );
            }
        }
    }

    /// Walks forward, setting each turn's prices in the light of the earlier turns' new ones.
    #[inline(always)]
    fn adjust(&self, prices: &mut Prices, temperature: f32) {
        let (simd, vectors, zero) = (self.simd, prices.vectors(), f32x8::splat(self.simd, 0.0));
        // By square: how many pieces are there, leave it and land on it, on average.
        let (mut crowd, mut leaving, mut landing) =
            (Row::filled(0.0), Row::filled(0.0), Row::filled(0.0));
        prices
            .from
            .pieces()
            .for_each(|square| *crowd.at(square) += 1.0);
        let pieces = prices.from.pieces().count() as f32;
        // The odds that the game has ended.
        let mut ended = 0.0;
        for (turn, clock) in self.clock.iter().enumerate() {
            let (mut staying, mut going) = (zero, zero);
            for (vector, choice) in self.choices[turn * vectors..][..vectors].iter().enumerate() {
                let (stay, go) = (
                    crowd.get(simd, vector) * choice.stay,
                    crowd.get(simd, vector) * choice.go,
                );
                crowd.set(vector, stay);
                leaving.set(vector, go);
                landing.set(vector, zero);
                (staying, going) = (staying + stay, going + go);
            }
            landing.scatter(&leaving, prices.rules.landings(prices.dice[turn]));
            let (staying, going) = (staying.reduce_sum(), going.reduce_sum());

            // A lower toll scales the odds of moving, and those of having ended, by one factor.
            // It solves: pieces × chance of moving = chance that the game plays this roll.
            ended = (ended + clock.stay) / clock.go;
            let others = (pieces - 1.0) * going;
            let root = (others * others + 4.0 * pieces * going * staying * ended).sqrt();
            let factor =
                (2.0 * staying / (others + root + TINY)).clamp(1.0 / MAX_FACTOR, MAX_FACTOR);
            ended = (ended * factor).min(1.0 / TINY);
            prices.tolls[turn] -= OVERSHOOT * temperature * log2(f32x8::splat(simd, factor))[0];

            // A rent rises until its square holds one piece, or falls until it does or is free.
            let scale = pieces / (staying + factor * going);
            for (vector, rent) in prices.rents[turn * vectors..][..vectors]
                .iter_mut()
                .enumerate()
            {
                let here = (landing
                    .get(simd, vector)
                    .mul_add(factor, crowd.get(simd, vector))
                    * scale)
                    .max(TINY);
                let old = f32x8::load_array_ref(simd, rent);
                let new =
                    log2(here).mul_add(temperature, old).max(zero) * self.rented.get(simd, vector);
                new.store_array(rent);
                crowd.set(vector, here * exp2((old - new) * (1.0 / temperature)));
            }
        }
    }
}

/// The worth of a random choice between two gains, and its chances.
#[inline(always)]
fn soft_max<S: Simd>(
    stay: f32x8<S>,
    go: f32x8<S>,
    temperature: f32,
) -> (f32x8<S>, Choice<f32x8<S>>) {
    let odds = exp2(((stay - go).abs() * (-1.0 / temperature)).max(TINY.log2()));
    let likelier = (odds + 1.0).approximate_recip();
    let (rarer, goes) = (odds * likelier, go.simd_gt(stay));
    // Between 0 and 1, log2(1 + odds) is nearly the odds.
    let worth = odds.mul_add(temperature, stay.max(go));
    (
        worth,
        Choice {
            stay: goes.select(rarer, likelier),
            go: goes.select(likelier, rarer),
        },
    )
}

//! Choosing prices that make the bound tight. Nothing here can make it wrong.
//!
//! Each piece picks a path at random, the more profitable the likelier (a soft maximum), and the game's
//! end is picked likewise by the tolls that it collects. Passes over the turns then scale each price until
//! a roll is used as often as the game reaches it, and a square holds at most one piece on average.

use super::prices::{MAX_PRICE, Prices};
use super::sweep::UNIT;
use crate::error::Result;
use crate::work::{Store, Work};

/// No weight falls below this, so nothing is divided by zero or becomes denormal.
const TINY: f64 = 1e-60;

/// The most by which one call scales a price's weight.
const MAX_FACTOR: f64 = 1e4;

/// One square on one turn. Weights are relative to the best choice, which keeps them in range.
#[derive(Clone, Copy, Default)]
struct Site {
    stay: f64,
    go: f64,
    /// What the change of rent so far does to the weight of holding the square.
    factor: f64,
    /// The factor at which the rent is zero.
    free_factor: f64,
    /// The weight of all ways to go on from here after the turn.
    onward: f64,
}

/// One turn of the game's clock.
#[derive(Clone, Copy)]
struct Tick {
    end: f64,
    run: f64,
    /// What the change of toll so far does to the weight of using the roll.
    factor: f64,
    /// The weight of the future if the game plays this roll, against that if it has ended.
    onward: f64,
}

/// Improves `prices` with `passes` passes at a `temperature` in points.
pub fn tune(prices: &mut Prices, temperature: f64, passes: usize, work: &Work) -> Result<()> {
    let heat = temperature * UNIT as f64;
    let mut model = Model::new(prices, heat, work)?;
    for _ in 0..passes {
        work.check()?;
        let arrivals = model.look_back(prices);
        model.adjust(prices, arrivals);
    }
    let change = |factor: f64| if factor == 1.0 { 0 } else { (-heat * factor.ln()).clamp(-1e15, 1e15) as i64 };
    for (toll, tick) in prices.tolls.iter_mut().zip(&model.clock) {
        *toll = (*toll + change(tick.factor)).clamp(-MAX_PRICE, MAX_PRICE);
    }
    for (rent, site) in prices.rents.iter_mut().zip(model.sites.iter()) {
        *rent = if site.factor < site.free_factor { (*rent + change(site.factor)).clamp(0, MAX_PRICE) } else { 0 };
    }
    prices.settle();
    Ok(())
}

struct Model {
    sites: Store<Site>,
    clock: Vec<Tick>,
}

fn normalize(weights: &mut [f64]) {
    let scale = 1.0 / weights.iter().sum::<f64>();
    weights.iter_mut().for_each(|weight| *weight = at_least(*weight * scale, TINY));
}

/// `f64::max` without its slow care for NaN.
fn at_least(value: f64, floor: f64) -> f64 {
    if value > floor { value } else { floor }
}

impl Model {
    fn new(prices: &Prices, heat: f64, work: &Work) -> Result<Self> {
        let weight = |gain: i64| if gain == 0 { 1.0 } else { (gain as f64 / heat).clamp(-60.0, 60.0).exp() };
        let squares = prices.squares;
        let mut sites = Store::filled(work.budget, prices.rents.len(), Site::default())?;
        let mut clock = Vec::new();
        for (turn, row) in sites.chunks_mut(squares).enumerate() {
            let (now, later) = prices.worth[turn * squares..].split_at(squares);
            let (rents, toll) = (&prices.rents[turn * squares..], prices.tolls[turn]);
            let holding = |square: usize| later[square] - rents[square];
            for (square, &target) in prices.rules.landings(prices.dice[turn]).iter().enumerate() {
                let moving = i64::from(prices.rules.points(target)) * UNIT - toll + holding(target as usize);
                row[square] = Site {
                    stay: weight(holding(square) - now[square]),
                    go: if square + 1 < squares { weight(moving - now[square]) } else { 0.0 },
                    factor: 1.0,
                    free_factor: weight(rents[square]),
                    onward: 1.0,
                };
            }
            let ahead = prices.tolls_ahead[turn];
            let end = if turn < prices.certain { 0.0 } else { weight(-ahead) };
            clock.push(Tick {
                end,
                run: weight(toll + prices.tolls_ahead[turn + 1] - ahead),
                factor: 1.0,
                onward: 1.0,
            });
        }
        Ok(Self { sites, clock })
    }

    /// Fills in the `onward` weights, and returns the weights with which the pieces set out.
    fn look_back(&mut self, prices: &Prices) -> Vec<f64> {
        let (mut onward, mut held) = (vec![1.0; prices.squares], vec![0.0; prices.squares]);
        let mut running = 1.0;
        for ((row, tick), &roll) in self.sites.chunks_mut(prices.squares).zip(&mut self.clock).zip(prices.dice).rev() {
            for ((site, held), &onward) in row.iter_mut().zip(&mut held).zip(&onward) {
                site.onward = onward;
                *held = site.factor * onward;
            }
            for (((site, onward), &here), &target) in
                row.iter().zip(&mut onward).zip(&held).zip(prices.rules.landings(roll))
            {
                *onward = site.stay * here + tick.factor * site.go * held[target as usize];
            }
            normalize(&mut onward);
            tick.onward = running;
            running = (tick.end + tick.run / tick.factor * running).clamp(TINY, 1.0 / TINY);
        }
        held.fill(0.0);
        prices.from.pieces().for_each(|square| held[square as usize] += 1.0 / onward[square as usize]);
        held
    }

    /// Walks forward, setting each turn's prices in the light of the earlier turns' new ones.
    fn adjust(&mut self, prices: &Prices, mut arrivals: Vec<f64>) {
        let pieces = prices.from.pieces().count() as f64;
        let mut departures = vec![0.0; prices.squares];
        // The weight of the game having ended, against that of its running.
        let mut ended = 0.0;
        for ((row, tick), &roll) in self.sites.chunks_mut(prices.squares).zip(&mut self.clock).zip(prices.dice) {
            normalize(&mut arrivals);
            departures.fill(0.0);
            for ((site, arrival), &target) in row.iter().zip(&mut arrivals).zip(prices.rules.landings(roll)) {
                departures[target as usize] += *arrival * site.go;
                *arrival *= site.stay;
            }
            let total = |weights: &[f64]| {
                row.iter().zip(weights).map(|(site, weight)| weight * site.factor * site.onward).sum::<f64>()
            };
            let (staying, going) = (total(&arrivals), total(&departures));

            // Solves: pieces × chance of moving = chance that the game plays this roll.
            ended += tick.end;
            let (odds, others) = (at_least(going / staying, TINY), pieces - 1.0);
            let ended_odds = ended / (tick.run * tick.onward);
            let root = ((others * odds).powi(2) + 4.0 * pieces * odds * ended_odds).sqrt();
            tick.factor = at_least(2.0 / (others * odds + root), 1.0 / MAX_FACTOR).min(MAX_FACTOR);
            ended = (ended * tick.factor / tick.run).min(1.0 / TINY);

            let share = (staying + tick.factor * going) / pieces;
            for (square, (site, arrival)) in row.iter_mut().zip(&mut arrivals).enumerate() {
                *arrival += tick.factor * departures[square];
                if square > 0 && square + 1 < prices.squares {
                    let full = at_least(share / (*arrival * site.onward), 1.0 / MAX_FACTOR);
                    site.factor = if full < site.free_factor { full } else { site.free_factor };
                    *arrival *= site.factor;
                }
            }
        }
    }
}

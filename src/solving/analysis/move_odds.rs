//! The probability of each move, over all games.

use super::flows::{Accumulator, Flow};
use super::{Die, Player};
use crate::error::Result;
use crate::rules::{Rulebook, Rules};
use crate::solving::Solver;
use crate::solving::demand::first_that_fits;
use crate::solving::exhaustive::Storage;
use crate::solving::table::Endings;
use crate::work::{Parts, Store, Work};

/// Tasks do not depend on the number of threads, so the floating-point sums do not either.
const GAMES_PER_TASK: usize = 1 << 17;

/// A move, and the probability that it occurs in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveChance {
    /// Counted from 1.
    pub turn: usize,
    pub roll: u8,
    pub source: u8,
    pub target: u8,
    pub points: i32,
    pub chance: f64,
}

impl Solver {
    /// Each move that `player` can make, with its probability, sorted by turn, roll and source.
    pub fn move_odds(
        &self,
        turns: usize,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Store<MoveChance>> {
        match player {
            Player::Best => self
                .best_move_odds(turns, die, work)
                .map_err(|error| self.with_hint(error, turns, Storage::Nothing, work)),
            Player::Online(online) => {
                self.accumulate::<MoveAccumulator>(&vec![None; turns], die, online, work)
            }
        }
    }

    fn best_move_odds(&self, turns: usize, die: &Die, work: &Work) -> Result<Store<MoveChance>> {
        let plan = self.plan_rows(turns, work)?;
        first_that_fits(plan.cuts, |cut| {
            let endings = self.endings(&plan.graph, cut, work)?;
            let tally = tally_best_lines(&self.rules, &endings, die, work)?;
            tally.chances(die.total_weight(turns), work)
        })
    }
}

/// A weight for each turn, roll and source.
struct Tally<'a> {
    rules: &'a Rulebook,
    squares: usize,
    weights: Store<f64>,
}

impl<'a> Tally<'a> {
    fn new(rules: &'a Rulebook, turns: usize, work: &Work) -> Result<Self> {
        let squares = rules.board.squares().len();
        Ok(Self {
            rules,
            squares,
            weights: Store::filled(work.budget, turns * rules.faces() * squares, 0.0)?,
        })
    }

    #[inline(always)]
    fn add(&mut self, turn: usize, roll: u8, source: u8, weight: f64) {
        let row = turn * self.rules.faces() + (roll as usize - 1);
        self.weights[row * self.squares + source as usize] += weight;
    }

    /// The probability of each move with a positive weight. `total` is the weight of all games.
    fn chances(&self, total: f64, work: &Work) -> Result<Store<MoveChance>> {
        let faces = self.rules.faces();
        let mut chances = Store::new(work.budget);
        for (row, by_source) in self.weights.chunks(self.squares).enumerate() {
            let roll = (row % faces) as u8 + 1;
            for (source, &weight) in (0..).zip(by_source) {
                if weight > 0.0 {
                    let target = self.rules.landings(roll)[source as usize];
                    chances.push(MoveChance {
                        turn: row / faces + 1,
                        roll,
                        source,
                        target,
                        points: self.rules.points(target),
                        chance: weight / total,
                    })?;
                }
            }
        }
        Ok(chances)
    }
}

/// Adds the weight of every game to each move of its best line.
fn tally_best_lines<'a>(
    rules: &'a Rulebook,
    endings: &Endings,
    die: &Die,
    work: &Work,
) -> Result<Tally<'a>> {
    let ending_weights = die.sequences(endings.turns() - endings.cut.middle);
    let tasks = Parts {
        items: endings.opening_count(),
        size: GAMES_PER_TASK.div_ceil(ending_weights.len()),
    };
    let tally_task = |task: usize| {
        let mut tally = Tally::new(rules, endings.turns(), work)?;
        let opening_weight = |opening: &[u8]| die.weight_of(opening);
        let add = |turn, roll, source, weight| tally.add(turn, roll, source, weight);
        endings.each_best_move(tasks.get(task), opening_weight, &ending_weights, add, work)?;
        work.count_done(tasks.get(task).len() * ending_weights.len());
        Ok(tally)
    };
    let mut totals = Tally::new(rules, endings.turns(), work)?;
    work.run_in_order(tasks.count(), tally_task, |tally| {
        for (total, weight) in totals.weights.iter_mut().zip(tally.weights.iter()) {
            *total += weight;
        }
        Ok(())
    })?;
    Ok(totals)
}

/// Accumulates the probability of each move of an online player.
struct MoveAccumulator<'a> {
    turn: usize,
    /// The probability of each position.
    chances: Store<f64>,
    tally: Tally<'a>,
}

impl<'a> Accumulator<'a> for MoveAccumulator<'a> {
    type Answer = Store<MoveChance>;

    fn start(rules: &'a Rulebook, turns: usize, work: &Work) -> Result<Self> {
        Ok(Self {
            turn: 0,
            chances: Store::filled(work.budget, 1, 1.0)?,
            tally: Tally::new(rules, turns, work)?,
        })
    }

    fn advance(&mut self, flows: &mut [Flow], positions: usize, work: &Work) -> Result<()> {
        let mut chances = Store::filled(work.budget, positions, 0.0)?;
        for (index, flow) in flows.iter().enumerate() {
            work.check_at(index)?;
            let chance = self.chances[flow.from as usize] * flow.chance;
            chances[flow.to as usize] += chance;
            if let Some(source) = flow.source {
                self.tally.add(self.turn, flow.roll, source, chance);
            }
        }
        self.chances = chances;
        self.turn += 1;
        Ok(())
    }

    fn finish(self, work: &Work) -> Result<Self::Answer> {
        self.tally.chances(1.0, work)
    }
}

//! Following an online player through all the games of a pattern at once.
//!
//! Such a player's move depends only on the turn, the position and the roll. So all games in the
//! same position can be advanced together, and the work grows with the number of positions, not of
//! games.

use std::hash::Hash;

use super::choosers::Choosing;
use super::{Die, Online};
use crate::error::Result;
use crate::rules::{Rulebook, Step};
use crate::solving::layer::Layer;
use crate::solving::{Pattern, Solver, shortage_for_all};
use crate::work::{Store, Work};

/// How an online player moves.
pub(super) trait Policy {
    type Position: Copy + Eq + Hash;

    fn start(&self) -> Self::Position;

    /// Appends to `chosen` each move that the player might take, with its probability. Appends
    /// nothing only if the game is over.
    fn choose(
        &self,
        turn: usize,
        position: Self::Position,
        roll: u8,
        chosen: &mut Vec<(Step<Self::Position>, f64)>,
        work: &Work,
    ) -> Result<()>;
}

/// A transition from a position to one of the next turn, by one roll and one move.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    /// The indices of the positions before and after. Each turn numbers its positions from 0.
    pub from: u32,
    pub to: u32,
    pub roll: u8,
    /// The square that the piece leaves, or `None` if the game is over.
    pub source: Option<u8>,
    pub points: i32,
    /// The probability of the roll and the move, given the position.
    pub chance: f64,
}

/// A statistic that is accumulated over the flows, turn by turn.
pub(super) trait Accumulator<'a>: Sized {
    type Answer;

    /// The state before the first of `turns` turns, when all games are in position 0.
    fn start(rules: &'a Rulebook, turns: usize, work: &Work) -> Result<Self>;

    /// Applies one turn's `flows`. They lead to `positions` positions, each of which has at least
    /// one flow into it.
    fn advance(&mut self, flows: &mut [Flow], positions: usize, work: &Work) -> Result<()>;

    fn finish(self, work: &Work) -> Result<Self::Answer>;
}

impl Solver {
    /// Accumulates the statistic `A` over the games of `pattern`, as `player` plays them. Open
    /// rolls are thrown with `die`.
    pub(super) fn accumulate<'a, A: Accumulator<'a>>(
        &'a self,
        pattern: &Pattern,
        die: &Die,
        player: Online,
        work: &Work,
    ) -> Result<A::Answer> {
        let rules = &*self.rules;
        let turns = pattern.len();
        let playable = &pattern[..rules.longest(rules.start(), turns)];
        let answer = match player {
            Online::Blind => {
                let blind = self.blind(turns, die, work)?;
                run_policy::<A>(rules, &blind.strategy(turns), playable, die, work)
            }
            Online::Greedy => run_policy::<A>(rules, &self.greedy(), playable, die, work),
            Online::Choosing(chooser) => {
                run_policy::<A>(rules, &Choosing { rules, chooser }, playable, die, work)
            }
        };
        answer.map_err(|error| error.during(shortage_for_all(turns)))
    }
}

/// Accumulates `A` for one `policy`, which is called once per reachable turn, position and roll.
fn run_policy<'a, A: Accumulator<'a>>(
    rules: &'a Rulebook,
    policy: &impl Policy,
    pattern: &Pattern,
    die: &Die,
    work: &Work,
) -> Result<A::Answer> {
    let mut accumulator = A::start(rules, pattern.len(), work)?;
    let mut positions = Store::filled(work.budget, 1, (policy.start(), ()))?;
    let mut flows = Store::new(work.budget);
    let mut chosen = Vec::new();
    for (turn, &fixed_roll) in pattern.iter().enumerate() {
        work.check()?;
        let rolls = match fixed_roll {
            Some(roll) => vec![(roll, 1.0)],
            None => die.chances().collect(),
        };
        let is_last = turn + 1 == pattern.len();
        let mut next = Layer::new(work);
        // After the last turn, positions no longer matter, so all games flow to one.
        let mut number = |position| {
            let kept = if is_last { policy.start() } else { position };
            next.index(kept, (), work).map(|index| index as u32)
        };
        flows.truncate(0);
        for (from, &(position, ())) in (0..).zip(positions.iter()) {
            work.check_at(from as usize)?;
            for &(roll, roll_chance) in &rolls {
                chosen.clear();
                policy.choose(turn, position, roll, &mut chosen, work)?;
                for &(step, move_chance) in &chosen {
                    flows.push(Flow {
                        from,
                        to: number(step.next)?,
                        roll,
                        source: Some(step.source),
                        points: step.points,
                        chance: roll_chance * move_chance,
                    })?;
                }
                if chosen.is_empty() {
                    flows.push(Flow {
                        from,
                        to: number(position)?,
                        roll,
                        source: None,
                        points: 0,
                        chance: roll_chance,
                    })?;
                }
            }
        }
        positions = next.entries;
        accumulator.advance(&mut flows, positions.len(), work)?;
    }
    accumulator.finish(work)
}

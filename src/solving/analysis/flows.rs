//! Following an online player through all the games of a pattern at once.
//!
//! Such a player's move depends only on the turn, the position and the roll. So the games that
//! stand on one position go on together, and the work grows with the positions, not with the games.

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

    /// Appends each move that the player might take, with its probability. There is none only if
    /// the game is over.
    fn choose(
        &self,
        turn: usize,
        position: Self::Position,
        roll: u8,
        chosen: &mut Vec<(Step<Self::Position>, f64)>,
        work: &Work,
    ) -> Result<()>;
}

/// The games on one position that get one roll and take one move.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    /// The numbers of the positions before and after. Each turn numbers its own from 0.
    pub from: u32,
    pub to: u32,
    pub roll: u8,
    /// `None` if these games are over.
    pub source: Option<u8>,
    pub points: i32,
    /// The probability of the roll and the move, given the position.
    pub chance: f64,
}

/// What is carried along the flows.
pub(super) trait Carrier<'a>: Sized {
    type Answer;

    /// Before the first of `turns`, when all games stand on position 0.
    fn start(rules: &'a Rulebook, turns: usize, work: &Work) -> Result<Self>;

    /// Takes one turn. Each of the next `positions` has at least one flow into it.
    fn advance(&mut self, flows: &mut [Flow], positions: usize, work: &Work) -> Result<()>;

    fn finish(self, work: &Work) -> Result<Self::Answer>;
}

impl Solver {
    /// Hands a carrier the flows of each turn that a game can reach. `die` makes the open rolls.
    pub(super) fn follow<'a, C: Carrier<'a>>(
        &'a self,
        pattern: &Pattern,
        die: &Die,
        player: Online,
        work: &Work,
    ) -> Result<C::Answer> {
        let rules = &*self.rules;
        let turns = pattern.len();
        let playable = &pattern[..rules.longest(rules.start(), turns)];
        let answer = match player {
            Online::Blind => {
                let blind = self.blind(turns, die, work)?;
                carry::<C>(rules, &blind.strategy(turns), playable, die, work)
            }
            Online::Greedy => carry::<C>(rules, &self.greedy(), playable, die, work),
            Online::Choosing(chooser) => {
                carry::<C>(rules, &Choosing { rules, chooser }, playable, die, work)
            }
        };
        answer.map_err(|error| error.during(shortage_for_all(turns)))
    }
}

/// `policy` is asked once about each turn, position and roll that can occur.
fn carry<'a, C: Carrier<'a>>(
    rules: &'a Rulebook,
    policy: &impl Policy,
    pattern: &Pattern,
    die: &Die,
    work: &Work,
) -> Result<C::Answer> {
    let mut carrier = C::start(rules, pattern.len(), work)?;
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
        carrier.advance(&mut flows, positions.len(), work)?;
    }
    carrier.finish(work)
}

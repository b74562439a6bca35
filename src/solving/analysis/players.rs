//! The kinds of player, and the strategy that the blind and the greedy player share.

use super::Blind;
use super::choosers::Chooser;
use super::flows::Policy;
use super::verdict::ties_with_best;
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Position, Rulebook, Rules, START, Step, first_piece};
use crate::solving::Solver;
use crate::solving::table::{Graph, NO_SQUARE, ROOT};
use crate::work::Work;

#[derive(Clone, Copy)]
pub enum Player<'a> {
    /// Has foresight, and plays the best line.
    Best,
    Online(Online<'a>),
}

/// A player who sees each roll only on its turn.
#[derive(Clone, Copy)]
pub enum Online<'a> {
    /// Maximizes the expected final score.
    Blind,
    /// Maximizes the points of the current move.
    Greedy,
    Choosing(&'a dyn Chooser),
}

/// Takes the move that maximizes its points plus `gain(turn, position)`, the player's estimate of
/// the points still to come.
pub struct Strategy<'a, R: Rules, G> {
    rules: &'a R,
    from: R::Position,
    gain: G,
}

impl Blind {
    pub fn strategy(&self, turns: usize) -> Strategy<'_, Graph, impl Fn(usize, u32) -> f64> {
        Strategy {
            rules: &*self.graph,
            from: ROOT,
            gain: self.gain(turns),
        }
    }
}

impl Solver {
    pub fn greedy(&self) -> Strategy<'_, Rulebook, impl Fn(usize, Position) -> f64> {
        Strategy {
            rules: &*self.rules,
            from: self.rules.start(),
            gain: |_, _| 0.0,
        }
    }
}

impl<R: Rules, G: Fn(usize, R::Position) -> f64> Strategy<'_, R, G> {
    /// The move to take, if there is a legal one. A tie goes to the earliest source square.
    #[inline]
    fn choice(&self, turn: usize, position: R::Position, roll: u8) -> Option<Step<R::Position>> {
        let value =
            |step: &Step<R::Position>| f64::from(step.points) + (self.gain)(turn + 1, step.next);
        let best_value = self
            .rules
            .steps(position, roll)
            .map(|step| value(&step))
            .fold(f64::MIN, f64::max);
        self.rules
            .steps(position, roll)
            .find(|step| ties_with_best(value(step), best_value))
    }

    /// Plays `dice` and returns the score. Appends the pieces moved to `line`.
    pub fn play(&self, dice: &[u8], line: &mut Vec<u8>) -> i32 {
        let mut position = self.from;
        let mut squares = [START; MAX_PIECES];
        let mut score = 0;
        for (turn, &roll) in dice.iter().enumerate() {
            let choice = self.choice(turn, position, roll);
            let Some((piece, step)) = first_piece(choice, &squares) else {
                break;
            };
            position = step.next;
            squares[piece as usize] = step.target;
            score += step.points;
            line.push(piece);
        }
        score
    }
}

impl<R: Rules, G: Fn(usize, R::Position) -> f64> Policy for Strategy<'_, R, G> {
    type Position = R::Position;

    fn start(&self) -> R::Position {
        self.from
    }

    #[inline]
    fn choose(
        &self,
        turn: usize,
        position: R::Position,
        roll: u8,
        chosen: &mut Vec<(Step<R::Position>, f64)>,
        _: &Work,
    ) -> Result<()> {
        if let Some(step) = self.choice(turn, position, roll)
            && step.source != NO_SQUARE
        {
            chosen.push((step, 1.0));
        }
        Ok(())
    }
}

//! What each move of a game was worth, and each roll.

use super::{Blind, TIE};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Game, Move, START, first_piece};
use crate::solving::Solver;
use crate::solving::table::{Foresight, Graph, ROOT};
use crate::work::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What the roll did to the score in prospect.
    pub luck: f64,
    /// What the choice then gave up.
    pub loss: f64,
    /// The first of the best pieces, if there was a loss.
    pub better: Option<u8>,
}

/// Appends a verdict on each move, and returns the score in prospect before the first roll.
/// `gain` is what the player can expect of a node at a turn.
fn judge(
    graph: &Graph,
    game: &Game,
    gain: impl Fn(usize, u32) -> f64,
    verdicts: &mut Vec<Verdict>,
) -> f64 {
    let at_first = gain(0, ROOT);
    let mut node = ROOT;
    let mut squares = [START; MAX_PIECES];
    let mut expected_gain = at_first;
    for played in game.moves() {
        let steps = graph.edges(node as usize, played.roll);
        let mut values = [0.0; MAX_PIECES];
        let mut best_value = f64::MIN;
        let mut gain_after_move = 0.0;
        for (step, value) in steps.iter().zip(&mut values) {
            let gain_after_step = gain(played.turn, step.next);
            *value = f64::from(step.points) + gain_after_step;
            best_value = best_value.max(*value);
            if step.source == played.source {
                node = step.next;
                gain_after_move = gain_after_step;
            }
        }

        let mut verdict = Verdict {
            luck: best_value - expected_gain,
            loss: 0.0,
            better: None,
        };
        let loss = best_value - (f64::from(played.points) + gain_after_move);
        if loss > TIE {
            let best_indices = (0..steps.len()).filter(|&index| values[index] >= best_value - TIE);
            let best_steps = best_indices.map(|index| steps[index]);
            verdict.loss = loss;
            verdict.better = first_piece(best_steps, &squares).map(|(piece, _)| piece);
        }
        verdicts.push(verdict);
        squares[played.piece as usize] = played.target;
        expected_gain = gain_after_move;
    }
    at_first
}

impl Blind {
    /// Appends the verdicts on a game that was meant to have `turns`, and returns its expected
    /// score.
    pub fn review(&self, game: &Game, turns: usize, verdicts: &mut Vec<Verdict>) -> f64 {
        judge(&self.graph, game, self.gain(turns), verdicts)
    }
}

impl Foresight<'_> {
    /// Appends the verdicts of a player who knows all the rolls, and returns the best score.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>) -> f64 {
        let gain = |turn, node| f64::from(self.gain(turn, node));
        judge(self.graph(), game, gain, verdicts)
    }
}

impl Solver {
    /// Each legal move, with the best final score after it.
    pub fn options(&self, game: &Game, work: &Work) -> Result<Vec<(Move, i32)>> {
        let mut options: Vec<(Move, i32)> = Vec::new();
        for legal in game.legal_moves() {
            let best = match options.iter().find(|(twin, _)| twin.source == legal.source) {
                Some(&(_, best)) => best,
                None => self.best_after(&game.clone().play([legal.piece])?, None, work)?,
            };
            options.push((legal, best));
        }
        Ok(options)
    }

    /// As `Foresight::review`, by whatever means the solver has.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>, work: &Work) -> Result<f64> {
        let mut plan = Vec::new();
        let at_first = self.best_after(&game.at(0), Some(&mut plan), work)?;
        let mut best = at_first;
        for played in game.moves() {
            let best_before = best;
            let planned = plan.remove(0);
            // The rest of the best line is the best line of the rest, so only a departure needs a
            // search.
            if played.piece != planned {
                plan.clear();
                best = self.best_after(&game.at(played.turn), Some(&mut plan), work)?;
            }
            let better = (best < best_before).then_some(planned);
            verdicts.push(Verdict {
                luck: 0.0,
                loss: (best_before - best).into(),
                better,
            });
        }
        Ok(at_first.into())
    }
}

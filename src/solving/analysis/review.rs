//! Reviewing a game: the loss of each move and the luck of each roll.

use super::verdict::ValuedMove;
use super::{Blind, Verdict};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Game, Move, START};
use crate::solving::Solver;
use crate::solving::table::{Foresight, Graph, ROOT};
use crate::work::Work;

/// Appends a verdict on each move of `game`, and returns the projected score before the first roll.
/// `gain(turn, node)` is the gain that the player can expect from a node.
fn judge(
    graph: &Graph,
    game: &Game,
    gain: impl Fn(usize, u32) -> f64,
    verdicts: &mut Vec<Verdict>,
) -> f64 {
    let projected_score = gain(0, ROOT);
    let mut node = ROOT;
    let mut squares = [START; MAX_PIECES];
    let mut gain_before_roll = projected_score;
    let mut moves = [ValuedMove::default(); MAX_PIECES];
    for played in game.moves() {
        let steps = graph.edges(node as usize, played.roll);
        let mut best_value = f64::MIN;
        let mut gain_after_move = 0.0;
        for (step, valued) in steps.iter().zip(&mut moves) {
            let gain_after_step = gain(played.turn, step.next);
            valued.source = step.source;
            valued.value = f64::from(step.points) + gain_after_step;
            best_value = best_value.max(valued.value);
            if step.source == played.source {
                node = step.next;
                gain_after_move = gain_after_step;
            }
        }

        let value = f64::from(played.points) + gain_after_move;
        let mut verdict = Verdict::on_choice(value, best_value, &moves[..steps.len()], &squares);
        verdict.luck = best_value - gain_before_roll;
        verdicts.push(verdict);
        squares[played.piece as usize] = played.target;
        gain_before_roll = gain_after_move;
    }
    projected_score
}

impl Blind {
    /// Appends a verdict on each move for a blind player, and returns the expected score before the
    /// first roll. `turns` is the intended length of the game.
    pub fn review(&self, game: &Game, turns: usize, verdicts: &mut Vec<Verdict>) -> f64 {
        judge(&self.graph, game, self.gain(turns), verdicts)
    }
}

impl Foresight<'_> {
    /// Appends a verdict on each move for a player with foresight, and returns the best score.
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
            // All pieces on start make the same move, so it is searched only once.
            let same_move = options
                .iter()
                .find(|(known, _)| known.source == legal.source);
            let best = match same_move {
                Some(&(_, best)) => best,
                None => {
                    let after_move = game.clone().play([legal.piece])?;
                    self.best_after(&after_move, None, work)?
                }
            };
            options.push((legal, best));
        }
        Ok(options)
    }

    /// Like `Foresight::review`, but by searching, so it needs no endings.
    ///
    /// Only the move played and the best line are evaluated. Ties between lines are broken
    /// alphabetically, so the best line's next piece is the one to report as `better`.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>, work: &Work) -> Result<f64> {
        let mut best_line = Vec::new();
        let best_at_start = self.best_after(&game.at(0), Some(&mut best_line), work)?;
        let mut best = best_at_start;
        for played in game.moves() {
            let best_before = best;
            let best_piece = best_line.remove(0);
            // A suffix of the best line is itself a best line, so a new search is needed only where
            // the game departs from it.
            if played.piece != best_piece {
                best_line.clear();
                best = self.best_after(&game.at(played.turn), Some(&mut best_line), work)?;
            }
            let loss = best_before - best;
            verdicts.push(Verdict {
                luck: 0.0,
                loss: loss.into(),
                better: (loss > 0).then_some(best_piece),
            });
        }
        Ok(best_at_start.into())
    }
}

//! What each move of a game was worth, and each roll.

use super::verdict::ValuedMove;
use super::{Blind, Verdict};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Game, Move, START};
use crate::solving::Solver;
use crate::solving::table::{Foresight, Graph, ROOT};
use crate::work::Work;

/// Appends a verdict on each move, and returns the score in prospect before the first roll.
/// `gain` is what the player can expect of a node at a turn.
fn judge(
    graph: &Graph,
    game: &Game,
    gain: impl Fn(usize, u32) -> f64,
    verdicts: &mut Vec<Verdict>,
) -> f64 {
    let prospect_at_start = gain(0, ROOT);
    let mut node = ROOT;
    let mut squares = [START; MAX_PIECES];
    let mut gain_before_roll = prospect_at_start;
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
    prospect_at_start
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
            // Waiting pieces all make the same move, which is searched once.
            let twin = options
                .iter()
                .find(|(known, _)| known.source == legal.source);
            let best = match twin {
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

    /// As `Foresight::review`, but with no need of endings. It values only the move played and the
    /// best line, whose next piece is the first of the best, as ties go by the alphabet.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>, work: &Work) -> Result<f64> {
        let mut best_line = Vec::new();
        let best_at_start = self.best_after(&game.at(0), Some(&mut best_line), work)?;
        let mut best = best_at_start;
        for played in game.moves() {
            let best_before = best;
            let best_piece = best_line.remove(0);
            // The rest of the best line is the best line of the rest, so only a departure needs a
            // search.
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

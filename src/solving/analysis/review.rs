//! What each move of a game was worth, and each roll.

use super::{Blind, TIE};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Game, Move, START, first_piece};
use crate::solving::table::{Graph, ROOT};
use crate::solving::{Solver, Table};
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
    let (mut node, mut squares, mut values) = (ROOT, [START; MAX_PIECES], [0.0; MAX_PIECES]);
    let at_first = gain(0, ROOT);
    let mut expected = at_first;
    for played in game.moves() {
        let steps = graph.edges(node as usize, played.roll);
        let (mut top, mut chosen) = (f64::MIN, 0.0);
        for (step, value) in steps.iter().zip(&mut values) {
            let later = gain(played.turn, step.next);
            *value = f64::from(step.points) + later;
            top = top.max(*value);
            if step.source == played.source {
                (node, chosen) = (step.next, later);
            }
        }
        let loss = top - (f64::from(played.points) + chosen);
        let best_steps = steps
            .iter()
            .zip(values)
            .filter(|&(_, value)| value >= top - TIE)
            .map(|(&step, _)| step);
        let better = if loss > TIE {
            first_piece(best_steps, &squares).map(|(piece, _)| piece)
        } else {
            None
        };
        verdicts.push(Verdict {
            luck: top - expected,
            loss: if loss > TIE { loss } else { 0.0 },
            better,
        });
        (squares[played.piece as usize], expected) = (played.target, chosen);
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

impl Table {
    /// Appends the verdicts of a player who knows all the rolls, and returns the best score.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>) -> f64 {
        let sight = self.foresight(game.dice());
        judge(
            &self.graph,
            game,
            |turn, node| sight.gain(turn, node).into(),
            verdicts,
        )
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

    /// As `Table::review`, with or without a table.
    pub fn review(&self, game: &Game, verdicts: &mut Vec<Verdict>, work: &Work) -> Result<f64> {
        let mut plan = Vec::new();
        let at_first = self.best_after(&game.at(0), Some(&mut plan), work)?;
        let mut best = at_first;
        for played in game.moves() {
            let (best_before, planned) = (best, plan.remove(0));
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

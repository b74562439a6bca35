//! Enumerates the moves of every game's best line, one opening at a time, without storing the
//! games.

use std::ops::Range;

use multiversion::multiversion;

use super::first_lines::{FirstLine, FirstLines};
use super::foresight::{Foresight, Walk};
use super::{Endings, rolls_at};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Store, Work};

impl Endings {
    /// Calls `add(turn, roll, source, weight)` for each move of the best line of every game whose
    /// opening is in `openings`. A game's weight is its opening's times its ending's. One call may
    /// cover a move that several games share, with the sum of their weights.
    pub fn each_best_move(
        &self,
        openings: Range<usize>,
        opening_weight: impl Fn(&[u8]) -> f64,
        ending_weights: &[f64],
        mut add: impl FnMut(usize, u8, u8, f64),
        work: &Work,
    ) -> Result<()> {
        let faces = self.graph.faces();
        let middle = self.cut.middle;
        let mut first_lines = FirstLines::new(&self.graph, middle, work)?;
        let mut winners = Winners::new(ending_weights.len(), work)?;
        let mut line_weights = Store::new(work.budget);
        // After an opening's last ending, `count_up` wraps round to the first.
        let mut dice = vec![1; self.turns()];
        for opening in openings {
            work.check()?;
            rolls_at(faces, opening, &mut dice[..middle]);
            let opening_weight = opening_weight(&dice[..middle]);
            first_lines.sweep(&dice[..middle])?;
            let lines = first_lines.lines();
            winners.find(self, lines);

            line_weights.refill(lines.len(), 0.0)?;
            for (ending, ending_weight) in ending_weights.iter().enumerate() {
                let weight = opening_weight * ending_weight;
                let winner = winners.lines[ending] as usize;
                line_weights[winner] += weight;
                let line = &lines[winner];
                let needed = winners.scores[ending] - line.score;
                let mut walk = Walk::new(line.node, needed, &line.squares);
                let foresight = Foresight::of_ending(self, &dice);
                for (turn, &roll) in dice.iter().enumerate().skip(middle) {
                    if let Some(source) = walk.take_turn(&foresight, turn) {
                        add(turn, roll, source, weight);
                    }
                }
                count_up(&mut dice[middle..], faces as u8);
            }
            for (&line, &weight) in lines.iter().zip(line_weights.iter()) {
                for played in first_lines.moves(line) {
                    add(played.turn, dice[played.turn], played.source, weight);
                }
            }
        }
        Ok(())
    }
}

/// Advances `rolls` to the sequence with the next index, wrapping round after the last.
fn count_up(rolls: &mut [u8], faces: u8) {
    for roll in rolls.iter_mut().rev() {
        if *roll < faces {
            *roll += 1;
            return;
        }
        *roll = 1;
    }
}

/// For one opening, by ending: the best score, and the index of the first line that can reach it.
struct Winners {
    scores: Store<i32>,
    lines: Store<u32>,
    /// A buffer for one line's gains, by ending.
    gains: Store<i32>,
}

impl Winners {
    fn new(endings: usize, work: &Work) -> Result<Self> {
        Ok(Self {
            scores: Store::filled(work.budget, endings, 0)?,
            lines: Store::filled(work.budget, endings, 0)?,
            gains: Store::filled(work.budget, endings, 0)?,
        })
    }

    fn find(&mut self, endings: &Endings, lines: &[FirstLine]) {
        self.scores.fill(i32::MIN);
        for (index, line) in (0..).zip(lines) {
            endings.read_gains(line.node, &mut self.gains);
            update_winners(self, index, line.score);
        }
    }
}

/// Makes `line` the winner of each ending in which it beats all earlier lines. Its gains must be in
/// `winners.gains`.
#[multiversion(targets("x86_64+avx2"))]
fn update_winners(winners: &mut Winners, line: u32, score_so_far: i32) {
    let leaders = winners.scores.iter_mut().zip(winners.lines.iter_mut());
    for ((best, winner), gain) in leaders.zip(winners.gains.iter()) {
        let score = score_so_far + gain;
        *winner = if score > *best { line } else { *winner };
        *best = score.max(*best);
    }
}

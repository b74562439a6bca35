//! The answer that a program with altered rules prints, and the line that gives it.

use std::cmp::Ordering;

use super::bounded::best_score_between;
use super::lines::SKIP;
use super::moves::{AlteredPosition, place_of};
use super::{Altered, ClassicDice};
use crate::error::Result;
use crate::rules::{CLASSIC_TURNS, Rules, START, letter};
use crate::solving::search::{LineOut, Subgame};
use crate::solving::table::{Graph, Table};
use crate::work::Work;

/// Nearly every program initializes its best score to 0, and so never prints less.
const MIN_ANSWER: i32 = 0;

pub struct AlteredMove {
    /// Counted from 0.
    pub turn: usize,
    /// The piece's place after the move.
    pub place: u8,
    pub points: i32,
}

impl Altered {
    /// The score that the program prints for `dice`.
    pub fn answer(&self, dice: &ClassicDice) -> i32 {
        best_score_between(self, dice, MIN_ANSWER, i32::MAX)
    }

    /// Compares the program's answer with `claim`. This is faster than `answer`, as the search need
    /// not distinguish among scores below the claim, or among those above it.
    pub fn compare(&self, dice: &ClassicDice, claim: i64) -> Ordering {
        if claim < MIN_ANSWER.into() {
            return Ordering::Greater;
        }
        let Ok(claim) = i32::try_from(claim) else {
            return Ordering::Less;
        };
        let below = MIN_ANSWER.max(claim - 1);
        let above = claim.saturating_add(1);
        best_score_between(self, dice, below, above).cmp(&claim)
    }

    /// Fills `answers` with the program's answer to every game, in lexicographic order of rolls.
    pub fn all_answers(&self, answers: &mut [i32], work: &Work) -> Result<()> {
        let graph = Graph::explore(self, AlteredPosition::START, CLASSIC_TURNS, work)?;
        let table = Table::build(graph.into(), work)?;
        table.cells.read(0, answers);
        for answer in answers {
            *answer = MIN_ANSWER.max(*answer);
        }
        Ok(())
    }

    /// The order of the program's best line.
    pub fn order(&self, dice: &ClassicDice, work: &Work) -> Result<String> {
        let subgame = Subgame {
            rules: self,
            from: AlteredPosition::START,
            dice: &dice.0,
        };
        let mut locations = vec![START; self.pieces];
        let mut pieces = Vec::new();
        let line = LineOut {
            squares: &mut locations,
            order: &mut pieces,
        };
        subgame.exhaust(Some(line), work)?;
        Ok(pieces.into_iter().map(letter).collect())
    }

    /// The moves of `order`, stopping before the first that is illegal under these rules. A skipped
    /// roll has no move.
    pub fn play(&self, dice: &ClassicDice, order: &str) -> Vec<AlteredMove> {
        let mut position = AlteredPosition::START;
        let mut locations = vec![START; self.pieces];
        let mut moves = Vec::new();
        for (turn, (name, roll)) in order.chars().zip(dice.0).enumerate() {
            if name == SKIP {
                continue;
            }
            let Some(piece) = (0..self.pieces).find(|&piece| letter(piece as u8) == name) else {
                break;
            };
            let Some(step) = self.step(position, locations[piece], roll) else {
                break;
            };
            position = step.next;
            locations[piece] = step.target;
            moves.push(AlteredMove {
                turn,
                place: place_of(step.target),
                points: step.points,
            });
        }
        moves
    }
}

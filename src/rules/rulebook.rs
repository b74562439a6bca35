//! The real rules: which moves a position allows.

use std::sync::Arc;

use super::board::Distance;
use super::{Board, Position, Rules, Step, relocate};
use crate::error::{Error, MAX_FACES, MAX_PIECES, Result};

/// The length of the arrays that are indexed by square. It is a power of two above every square's
/// number, so `% SLOTS` is a cheap mask that lets the compiler drop the bounds check.
const SLOTS: usize = 128;

/// A board, a number of pieces and a die: the real rules.
#[derive(Debug)]
pub struct Rulebook {
    pub board: Arc<Board>,
    pub pieces: usize,
    /// The score step, of which every score is a multiple: the greatest common divisor of the
    /// points, and at least 1.
    pub score_step: i32,
    faces: usize,
    /// The target of each move, indexed by roll and then by source.
    landings: Vec<[u8; SLOTS]>,
    points: [i32; SLOTS],
    /// The mark of each square. See `Position`.
    marks: [u128; SLOTS],
    finish: u8,
    distances: Vec<Distance>,
}

/// Bounds on the number of turns that a game lasts.
pub struct LengthBounds {
    /// Every line plays at least this many turns.
    pub certain: usize,
    /// No line plays more than this many.
    pub possible: usize,
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        self.pieces == other.pieces && self.faces == other.faces && self.board == other.board
    }
}

impl Rulebook {
    pub const CLASSIC_PIECES: usize = 4;
    pub const CLASSIC_FACES: usize = 5;

    pub fn new(board: Arc<Board>, pieces: usize, faces: usize) -> Result<Self> {
        check_count("pieces", pieces, MAX_PIECES)?;
        check_count("faces", faces, MAX_FACES)?;

        let finish = board.finish();
        let mut landings = vec![[finish; SLOTS]; faces];
        let mut points = [0; SLOTS];
        let mut marks = [0; SLOTS];
        for (index, described) in board.squares().iter().enumerate() {
            let square = index as u8;
            points[index] = described.points as i32;
            marks[index] = Position::mark(square, finish);
            for (roll, targets) in (1..).zip(&mut landings) {
                targets[index] = board.landing(square, roll);
            }
        }
        let score_step = points.into_iter().map(i32::abs).fold(0, gcd).max(1);
        Ok(Self {
            distances: board.distances(),
            board,
            pieces,
            score_step,
            faces,
            landings,
            points,
            marks,
            finish,
        })
    }

    pub fn classic() -> Self {
        let board = Board::classic().clone();
        Self::new(board, Self::CLASSIC_PIECES, Self::CLASSIC_FACES).expect("within the limits")
    }

    /// The position with a piece on each of `squares`.
    pub fn position(&self, squares: &[u8]) -> Position {
        let marks = squares.iter().map(|&square| self.marks[square as usize]);
        Position(marks.sum())
    }

    pub fn start(&self) -> Position {
        Position(self.pieces as u128)
    }

    /// The target of `roll` from each square, including finish.
    pub fn landings(&self, roll: u8) -> &[u8] {
        &self.landings[roll as usize - 1][..=self.finish as usize]
    }

    pub fn points(&self, square: u8) -> i32 {
        self.points[square as usize % SLOTS]
    }

    /// Bounds on how many of `dice` are played from `position`.
    pub fn length_bounds(&self, position: Position, dice: &[u8]) -> LengthBounds {
        let steps = self.distance_left(position);
        // A game ends early only when every piece has finished, which takes at least `steps.fewest`
        // steps. Only the move that finishes a piece can waste steps, and it wastes fewer than
        // `faces`.
        let most_wasted = position.pieces().count() * (self.faces - 1);
        let certain = rolls_to_cover(dice, steps.fewest);
        let possible = rolls_to_cover(dice, steps.most + most_wasted);
        LengthBounds {
            certain,
            possible: self.longest(position, possible),
        }
    }

    /// `turns`, capped at the most turns that a game can last from `position` with any rolls.
    pub fn longest(&self, position: Position, turns: usize) -> usize {
        turns.min(self.distance_left(position).most)
    }

    /// The sum of the pieces' distances to finish.
    fn distance_left(&self, position: Position) -> Distance {
        let mut total = Distance::default();
        for square in position.pieces() {
            let distance = self.distances[square as usize];
            total.fewest += distance.fewest;
            total.most += distance.most;
        }
        total
    }
}

impl Rules for Rulebook {
    type Position = Position;

    fn faces(&self) -> usize {
        self.faces
    }

    #[inline]
    fn steps(&self, position: Position, roll: u8) -> impl Iterator<Item = Step<Position>> {
        let sources = position.sources();
        sources.filter_map(move |source| self.step(position, source, roll))
    }

    #[inline]
    fn step(&self, position: Position, source: u8, roll: u8) -> Option<Step<Position>> {
        let target = self.landings[roll as usize - 1][source as usize % SLOTS];
        let left = self.marks[source as usize % SLOTS];
        let taken = self.marks[target as usize % SLOTS];
        let (next, is_free) = relocate(position.0, left, taken);
        if source == self.finish || !is_free {
            return None;
        }
        Some(Step {
            source,
            target,
            points: self.points(target),
            next: Position(next),
        })
    }
}

fn check_count(name: &str, count: usize, most: usize) -> Result<()> {
    if count == 0 {
        return Err(Error::Value(format!(
            "{name}=0 is too few; use 1 to {most}"
        )));
    }
    if count > most {
        return Err(Error::Limit(format!(
            "{name}={count} is over the limit of {most}; use fewer"
        )));
    }
    Ok(())
}

/// The number of leading rolls needed to add up to at least `steps`, or `dice.len()` if all of them
/// fall short.
fn rolls_to_cover(dice: &[u8], steps: usize) -> usize {
    let mut covered = 0;
    for (rolls, &roll) in dice.iter().enumerate() {
        if covered >= steps {
            return rolls;
        }
        covered += roll as usize;
    }
    dice.len()
}

fn gcd(first: i32, second: i32) -> i32 {
    if second == 0 {
        first
    } else {
        gcd(second, first % second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_blocks_its_square_but_not_finish() {
        let rules = Rulebook::classic();
        let square = |name: &str| rules.board.find(name).unwrap();
        let at = |names: [&str; 4]| rules.position(&names.map(square));
        let targets = |position, roll| {
            rules
                .steps(position, roll)
                .map(|step| rules.board.name(step.target))
                .collect::<Vec<_>>()
        };
        assert_eq!(targets(at(["o2", "start", "start", "start"]), 1), ["o4"]);
        assert_eq!(
            targets(at(["o38", "i35", "finish", "finish"]), 2),
            ["finish", "finish"]
        );
        assert!(targets(at(["finish"; 4]), 1).is_empty());
    }

    #[test]
    fn a_long_run_of_fives_ends_early() {
        let rules = Rulebook::classic();
        let turns = rules.length_bounds(rules.start(), &[5; 100]);
        assert_eq!(turns.certain, 11);
        assert_eq!(turns.possible, 22);
    }
}

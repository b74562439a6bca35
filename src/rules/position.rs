//! Where the pieces stand, and which moves that allows.

use std::ops::{Add, BitAnd, Sub};
use std::sync::Arc;

use super::{Board, Rules, START, Step};
use crate::error::{Error, MAX_FACES, MAX_PIECES, Result};

/// Pieces are interchangeable, so a position is a set of squares and a count of waiting pieces.
///
/// ```text
/// bit   121  …  5  4 | 3 … 0
///  square 118 … 2  1 | pieces on start
/// ```
///
/// Finished pieces leave no trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(u128);

impl Position {
    const WAITING_BITS: u8 = 4;

    pub fn waiting(self) -> usize {
        (self.0 % (1 << Self::WAITING_BITS)) as usize
    }

    /// Whether every piece has finished.
    pub fn is_finished(self) -> bool {
        self.0 == 0
    }

    /// The square of every piece in play, a waiting one included.
    pub fn pieces(self) -> impl Iterator<Item = u8> {
        std::iter::repeat_n(START, self.waiting()).chain(self.occupied())
    }

    /// The squares between start and finish that hold a piece.
    #[inline]
    pub fn occupied(self) -> impl Iterator<Item = u8> {
        members(self.0 >> Self::WAITING_BITS << 1)
    }
}

/// The numbers of the bits that are set.
#[inline]
pub fn members(set: u128) -> impl Iterator<Item = u8> {
    // Word by word, as 128-bit arithmetic is slow and most boards never reach the second word.
    let (mut word, mut later, mut base) = (set as u64, (set >> 64) as u64, 0);
    std::iter::from_fn(move || {
        if word == 0 {
            (word, later, base) = (std::num::NonZero::new(later)?.get(), 0, 64);
        }
        let lowest = word.trailing_zeros() as u8;
        word &= word - 1;
        Some(base + lowest)
    })
}

/// The marks of all pieces after one goes from the mark `left` to the mark `taken`, and whether no
/// piece is in its way. Finish has no mark, so it never blocks.
#[inline(always)]
pub fn relocate<M>(marks: M, left: M, taken: M) -> (M, bool)
where
    M: Copy + Default + Eq + Add<Output = M> + Sub<Output = M> + BitAnd<Output = M>,
{
    (marks - left + taken, marks & taken == M::default())
}

/// How many of `dice` it takes to make so many steps, or all of them.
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

/// Room for the most squares, and a power of two so that indexing needs no check.
const ROOM: usize = 128;

/// A board, a number of pieces and a die: the real rules.
#[derive(Debug)]
pub struct Rulebook {
    pub board: Arc<Board>,
    pub pieces: usize,
    /// The greatest common divisor of the points, and at least 1.
    pub grain: i32,
    faces: usize,
    /// By roll and source.
    landings: Vec<[u8; ROOM]>,
    points: [i32; ROOM],
    /// What a piece on each square adds to a position.
    marks: [u128; ROOM],
    finish: u8,
    distances: Vec<(usize, usize)>,
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        (self.pieces, self.faces) == (other.pieces, other.faces) && self.board == other.board
    }
}

impl Rulebook {
    pub fn new(board: Arc<Board>, pieces: usize, faces: usize) -> Result<Self> {
        for (name, count, most) in [("pieces", pieces, MAX_PIECES), ("faces", faces, MAX_FACES)] {
            match count {
                0 => {
                    return Err(Error::Value(format!(
                        "{name}=0 is too few; use 1 to {most}"
                    )));
                }
                _ if count > most => {
                    return Err(Error::Limit(format!(
                        "{name}={count} passes the limit of {most}; use fewer"
                    )));
                }
                _ => {}
            }
        }
        let finish = board.finish();
        let square = |index: usize| (index as u8).min(finish);
        let landings = |roll| std::array::from_fn(|source| board.landing(square(source), roll));
        Ok(Self {
            landings: (1..=faces as u8).map(landings).collect(),
            points: std::array::from_fn(|index| {
                board.squares()[square(index) as usize].points as i32
            }),
            marks: std::array::from_fn(|index| match square(index) {
                START => 1,
                end if end == finish => 0,
                inner => 1 << (inner - 1 + Position::WAITING_BITS),
            }),
            distances: board.distances(),
            grain: board
                .squares()
                .iter()
                .map(|square| square.points.abs() as i32)
                .fold(0, gcd)
                .max(1),
            board,
            pieces,
            faces,
            finish,
        })
    }

    pub fn classic() -> Self {
        Self::new(Board::classic().clone(), 4, 5).expect("within the limits")
    }

    pub fn position(&self, squares: &[u8]) -> Position {
        Position(
            squares
                .iter()
                .map(|&square| self.marks[square as usize])
                .sum(),
        )
    }

    pub fn start(&self) -> Position {
        Position(self.pieces as u128)
    }

    /// Where `roll` leads from each square, finish included.
    pub fn landings(&self, roll: u8) -> &[u8] {
        &self.landings[roll as usize - 1][..=self.finish as usize]
    }

    pub fn points(&self, square: u8) -> i32 {
        self.points[square as usize % ROOM]
    }

    /// How many of `dice` every line from `position` plays, and how many some line might.
    pub fn length_bounds(&self, position: Position, dice: &[u8]) -> (usize, usize) {
        let distances = || {
            position
                .pieces()
                .map(|square| self.distances[square as usize])
        };
        let nearest: usize = distances().map(|(near, _)| near).sum();
        let farthest: usize = distances().map(|(_, far)| far).sum();
        // Only the move that finishes a piece wastes steps, and fewer than the die's faces.
        let with_waste = farthest + distances().count() * (self.faces - 1);
        let certain = rolls_to_cover(dice, nearest);
        let possible = rolls_to_cover(dice, with_waste).min(farthest);
        (certain, possible)
    }

    /// How many of the next `turns` a game might last, whatever is rolled.
    pub fn longest(&self, position: Position, turns: usize) -> usize {
        turns.min(
            position
                .pieces()
                .map(|square| self.distances[square as usize].1)
                .sum(),
        )
    }
}

impl Rules for Rulebook {
    type Position = Position;

    fn faces(&self) -> usize {
        self.faces
    }

    #[inline]
    fn steps(&self, position: Position, roll: u8) -> impl Iterator<Item = Step<Position>> {
        let sources =
            members(position.0 >> Position::WAITING_BITS << 1 | u128::from(position.waiting() > 0));
        sources.filter_map(move |source| self.step(position, source, roll))
    }

    #[inline]
    fn step(&self, position: Position, source: u8, roll: u8) -> Option<Step<Position>> {
        let target = self.landings[roll as usize - 1][source as usize % ROOM];
        let (left, taken) = (
            self.marks[source as usize % ROOM],
            self.marks[target as usize % ROOM],
        );
        let (next, is_free) = relocate(position.0, left, taken);
        (source != self.finish && is_free).then(|| Step {
            source,
            target,
            points: self.points(target),
            next: Position(next),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_blocks_its_square_but_not_finish() {
        let rules = Rulebook::classic();
        let at =
            |names: [&str; 4]| rules.position(&names.map(|name| rules.board.find(name).unwrap()));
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
    fn twenty_fives_outlast_the_pieces() {
        let rules = Rulebook::classic();
        assert_eq!(rules.length_bounds(rules.start(), &[5; 100]), (11, 22));
    }
}

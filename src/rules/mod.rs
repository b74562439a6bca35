//! Boards, positions and games. This is the only module that defines a move under the real rules.

mod arrows;
mod board;
mod classic;
mod game;
mod numbering;
mod position;
mod rulebook;
mod square;

pub use arrows::{Arrows, walk};
pub use board::{Board, START};
pub use classic::CLASSIC_TURNS;
pub use game::{Game, Move, Obstacle, letter, letter_choices};
pub use position::{Position, relocate, set_bits};
pub use rulebook::Rulebook;
pub use square::{Square, suggestion};

/// A move between positions. Unlike a `Move`, it does not identify the piece.
#[derive(Clone, Copy)]
pub struct Step<P> {
    pub source: u8,
    pub target: u8,
    pub points: i32,
    /// The position after the move.
    pub next: P,
}

/// The interface through which the tables, the players and the exhaustive search play a game.
pub trait Rules: Sync {
    /// The squares of the pieces, without their identities.
    type Position: Copy + Eq + std::hash::Hash + Send + Sync;

    fn faces(&self) -> usize;

    /// The move of a piece on `source`, if it is legal.
    fn step(&self, position: Self::Position, source: u8, roll: u8) -> Option<Step<Self::Position>>;

    /// Every legal move, one per source square. The game ends if there is none.
    fn steps(
        &self,
        position: Self::Position,
        roll: u8,
    ) -> impl Iterator<Item = Step<Self::Position>>;

    /// The points added to a game that runs out of legal moves before its last roll.
    fn early_end(&self) -> i32 {
        0
    }
}

/// The alphabetically first piece that can take one of `steps`, and its step. `squares` has the
/// square of each piece.
#[inline(always)]
pub fn first_piece<P>(
    steps: impl IntoIterator<Item = Step<P>>,
    squares: &[u8],
) -> Option<(u8, Step<P>)> {
    let mut first: Option<(u8, Step<P>)> = None;
    for step in steps {
        let Some(piece) = squares.iter().position(|&square| square == step.source) else {
            continue;
        };
        let piece = piece as u8;
        if first.as_ref().is_none_or(|(earlier, _)| piece < *earlier) {
            first = Some((piece, step));
        }
    }
    first
}

//! The game itself: the only place where a real move is defined.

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
pub use game::{Game, Move, Obstacle, letter, letter_choices};
pub use position::{Position, members, relocate};
pub use rulebook::Rulebook;
pub use square::{Square, suggestion};

/// One piece's move, as a search sees it.
#[derive(Clone, Copy)]
pub struct Step<P> {
    pub source: u8,
    pub target: u8,
    pub points: i32,
    /// The position after the move.
    pub next: P,
}

/// All that the tables, the players and the exhaustive search know of a game.
pub trait Rules: Sync {
    /// Where the pieces stand, with no regard to which is which.
    type Position: Copy + Eq + std::hash::Hash + Send + Sync;

    fn faces(&self) -> usize;

    /// The move of a piece on `source`, if it is legal.
    fn step(&self, position: Self::Position, source: u8, roll: u8) -> Option<Step<Self::Position>>;

    /// Every legal move, one for each source. Where there is none, the game ends.
    fn steps(
        &self,
        position: Self::Position,
        roll: u8,
    ) -> impl Iterator<Item = Step<Self::Position>>;

    /// What a game scores for ending before its rolls do.
    fn early_end(&self) -> i32 {
        0
    }
}

/// The first piece in the alphabet that can take one of `steps`, with that step. `squares` says
/// where each piece stands.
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

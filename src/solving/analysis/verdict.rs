//! How a move is judged: when it ties with the best, what it loses, and which piece was better.

use crate::rules::{Game, Move};

/// Values that differ by at most this are equal but for floating-point rounding.
const TIE_TOLERANCE: f64 = 1e-9;

/// Whether a move that is worth `value` is as good as the best one.
#[inline(always)]
pub(super) fn ties_with_best(value: f64, best_value: f64) -> bool {
    best_value - value <= TIE_TOLERANCE
}

/// The move from one square, and its value.
#[derive(Clone, Copy, Default)]
pub(super) struct ValuedMove {
    pub source: u8,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The change in the projected score that the roll caused.
    pub luck: f64,
    /// How far the move's value falls short of the best move's. It is exactly 0 for a tie.
    pub loss: f64,
    /// The alphabetically first piece with a best move, if there was a loss.
    pub better: Option<u8>,
}

impl Verdict {
    /// The verdict on choosing a move worth `value` from `moves`, the best of which is worth
    /// `best_value`. `squares` has the square of each piece. The verdict's `luck` is 0.
    #[inline(always)]
    pub(super) fn on_choice(
        value: f64,
        best_value: f64,
        moves: &[ValuedMove],
        squares: &[u8],
    ) -> Self {
        if ties_with_best(value, best_value) {
            return Self {
                luck: 0.0,
                loss: 0.0,
                better: None,
            };
        }
        let first_best_piece = moves
            .iter()
            .filter(|other| ties_with_best(other.value, best_value))
            .filter_map(|best| squares.iter().position(|&square| square == best.source))
            .min();
        Self {
            luck: 0.0,
            loss: best_value - value,
            better: first_best_piece.map(|piece| piece as u8),
        }
    }

    /// The verdict on each legal move of `game`, given the values from `options` or `advise`.
    pub fn on_each<T: Copy + Into<f64>>(game: &Game, values: &[(Move, T)]) -> Vec<Self> {
        let mut moves = Vec::new();
        let mut best_value = f64::MIN;
        for &(legal, value) in values {
            let value = value.into();
            best_value = best_value.max(value);
            moves.push(ValuedMove {
                source: legal.source,
                value,
            });
        }
        moves
            .iter()
            .map(|choice| Self::on_choice(choice.value, best_value, &moves, game.squares()))
            .collect()
    }
}

//! The rule by which a move is judged: when it ties, what it loses, and which piece was better.

use crate::rules::{Game, Move};

/// Expectations that differ by no more than this differ only by rounding.
const TIE: f64 = 1e-9;

/// Whether a move that is worth `value` is as good as the best one.
#[inline(always)]
pub(super) fn ties_with_best(value: f64, best_value: f64) -> bool {
    best_value - value <= TIE
}

/// The move from one square, and what it is worth.
#[derive(Clone, Copy, Default)]
pub(super) struct ValuedMove {
    pub source: u8,
    pub value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What the roll did to the score in prospect.
    pub luck: f64,
    /// What the choice then gave up.
    pub loss: f64,
    /// The first of the best pieces, if there was a loss.
    pub better: Option<u8>,
}

impl Verdict {
    /// The verdict on taking the one of `moves` that is worth `value`. The best of them is worth
    /// `best_value`, and `squares` says where each piece stands. A choice alone has no luck.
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

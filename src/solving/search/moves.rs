//! A table of every move of one game, with its effect on the upper bound.
//!
//! Here the value of a partial line is its *upper bound*: its score so far plus the bound on the
//! remaining gain. That bound is a sum over the pieces, so a turn changes the value by one term per
//! piece, and one more for the piece that moves.
//!
//! The bound on the remaining gain depends only on the turn and the position. So two partial lines
//! to one position differ in value exactly as they do in score, and after the last roll the value
//! is the score.

use super::key::Key;
use super::line::{Extension, PartialLine, SearchSpace};
use super::prices::{Bound, IMPOSSIBLE, Prices, UNIT, floor_to_points};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{START, relocate};
use crate::work::{Store, Work};

/// The most partial lines that one call of `expand` returns. It is a power of two, so
/// `% MAX_CHILDREN` removes a bounds check cheaply.
pub const MAX_CHILDREN: usize = 256;

/// The most parents whose children are certain to fit in `MAX_CHILDREN`.
pub const MAX_PARENTS: usize = MAX_CHILDREN / MAX_PIECES;

/// The effect of one turn on a piece on one square.
#[derive(Clone, Copy)]
struct Effect<K> {
    /// The change in the upper bound if the piece stays.
    stay: i64,
    /// The further change if the piece moves, including the move's points.
    go: i64,
    source_mark: K,
    target_mark: K,
}

/// A move that has been tried, legal or not.
struct Attempt<K> {
    partial: PartialLine<K>,
    /// Whether the move is legal and its upper bound is high enough.
    is_viable: bool,
}

impl<K: Key> Effect<K> {
    /// A finished piece adds nothing to the bound, and its move is never viable.
    const FINISHED: Self = Self {
        stay: 0,
        go: IMPOSSIBLE,
        source_mark: K::EMPTY,
        target_mark: K::EMPTY,
    };

    /// Tries to move this piece. `idle` is the partial line after the turn if no piece moved.
    #[inline(always)]
    fn attempt(&self, idle: PartialLine<K>, threshold: i64) -> Attempt<K> {
        let (position, is_free) = relocate(idle.position, self.source_mark, self.target_mark);
        let upper_bound = idle.value + self.go;
        Attempt {
            partial: PartialLine {
                position,
                value: upper_bound,
            },
            // `&&` would be a branch.
            is_viable: is_free & (upper_bound >= threshold),
        }
    }
}

pub struct Moves<'a, K> {
    pub prices: &'a Prices<'a>,
    start: PartialLine<K>,
    /// As in `Bound`.
    refund: Vec<i64>,
    squares: usize,
    /// By turn and square.
    effects: Store<Effect<K>>,
}

impl<'a, K: Key> Moves<'a, K> {
    /// Tabulates the game of `prices` under `bound`, which may come from other prices for the same
    /// game.
    pub fn new(prices: &'a Prices, bound: Bound, work: &Work) -> Result<Self> {
        let rules = prices.rules;
        let finish = rules.board.finish();
        let squares = rules.board.squares().len();
        let marks: Vec<K> = (START..finish).map(K::mark).chain([K::EMPTY]).collect();

        let mut effects =
            Store::filled(work.budget, prices.dice.len() * squares, Effect::FINISHED)?;
        for (turn, by_square) in effects.chunks_mut(squares).enumerate() {
            let now = bound.net_gains(turn);
            let later = bound.net_gains(turn + 1);
            let targets = &rules.landings(prices.dice[turn])[..finish as usize];
            for (source, &target) in targets.iter().enumerate() {
                let points = i64::from(rules.points(target)) * UNIT;
                by_square[source] = Effect {
                    stay: later[source] - now[source],
                    go: points + later[target as usize] - later[source],
                    source_mark: marks[source],
                    target_mark: marks[target as usize],
                };
            }
        }

        let start = PartialLine {
            position: prices.from.pieces().map(K::mark).fold(K::EMPTY, K::add),
            value: bound.max_gain(0, prices.from),
        };
        Ok(Self {
            prices,
            start,
            refund: bound.refund,
            squares,
            effects,
        })
    }

    /// Returns the one-move extensions of `parents` whose upper bound is at least `needed` points.
    /// `parents` holds up to `MAX_PARENTS` positions, each with its upper bound.
    #[inline(never)]
    pub fn expand<'b>(
        &self,
        turn: usize,
        parents: &[(K, i64)],
        needed: i32,
        children: &'b mut [PartialLine<K>; MAX_CHILDREN],
    ) -> &'b [PartialLine<K>] {
        let turn = self.turn(turn);
        let threshold = i64::from(needed) * UNIT;
        let mut count = 0;
        for &(position, value) in parents {
            let idle = turn.idle(PartialLine { position, value });
            for source in position.sources() {
                let attempt = turn.effects[source as usize].attempt(idle, threshold);
                // Every child is written, and the next overwrites one that is not viable. A branch
                // here is hard to predict, and makes the search up to 18% slower.
                children[count % MAX_CHILDREN] = attempt.partial;
                count += usize::from(attempt.is_viable);
            }
        }
        &children[..count]
    }

    #[inline(always)]
    fn turn(&self, turn: usize) -> Turn<'_, K> {
        Turn {
            effects: &self.effects[turn * self.squares..][..self.squares],
            spent_refund: self.refund[turn] - self.refund[turn + 1],
        }
    }
}

struct Turn<'a, K> {
    /// By square.
    effects: &'a [Effect<K>],
    /// The part of the bound's refund that this turn uses up.
    spent_refund: i64,
}

impl<K: Key> Turn<'_, K> {
    /// The partial line after this turn if no piece moved.
    #[inline(always)]
    fn idle(&self, partial: PartialLine<K>) -> PartialLine<K> {
        let mut upper_bound = partial.value - self.spent_refund;
        for source in partial.position.sources() {
            upper_bound += self.effects[source as usize].stay;
        }
        // The loop counted only one of the waiting pieces.
        let other_waiting = (partial.position.waiting() - 1).max(0);
        upper_bound += other_waiting * self.effects[START as usize].stay;
        PartialLine {
            position: partial.position,
            value: upper_bound,
        }
    }
}

impl<K: Key> SearchSpace for Moves<'_, K> {
    type Position = K;

    fn start(&self) -> PartialLine<K> {
        self.start
    }

    #[inline(always)]
    fn final_gain(&self, turn: usize, partial: PartialLine<K>) -> Option<i32> {
        // The foremost piece is never blocked, so a game ends early only when all have finished.
        let is_over = partial.position == K::EMPTY || turn == self.prices.dice.len();
        if !is_over {
            return None;
        }
        // No piece can gain any more, so the value is the score plus the refund.
        Some(floor_to_points(partial.value - self.refund[turn]))
    }

    #[inline(always)]
    fn extender(
        &self,
        turn: usize,
        partial: PartialLine<K>,
        best: i32,
    ) -> impl Fn(u8) -> Option<Extension<K>> {
        let targets = self.prices.rules.landings(self.prices.dice[turn]);
        let turn = self.turn(turn);
        let idle = turn.idle(partial);
        let threshold = i64::from(best) * UNIT;
        move |source| {
            let attempt = turn.effects[source as usize].attempt(idle, threshold);
            attempt.is_viable.then(|| Extension {
                target: targets[source as usize],
                partial: attempt.partial,
            })
        }
    }
}

//! Every move of one game, tabulated with what it does to the bound.
//!
//! The value of a way here is its *hope*: its score so far plus the bound on the rest. The bound is
//! a sum over the pieces, so a turn changes the hope by one term for each piece, and one more for
//! the piece that moves.
//!
//! The bound depends only on the turn and the position. So two ways to one position differ in hope
//! just as they do in score, and with no roll left the hope is the score.

use super::key::Key;
use super::line::{Advance, Course, Way};
use super::prices::{Bound, IMPOSSIBLE, Prices, UNIT, whole_points};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{START, relocate};
use crate::work::{Store, Work};

/// The ways that one call of `expand` has room for. It is a power of two, so `% MAX_CHILDREN` is a
/// cheap way to spare an index its bounds check.
pub const MAX_CHILDREN: usize = 256;

/// The positions whose children surely fit.
pub const MAX_PARENTS: usize = MAX_CHILDREN / MAX_PIECES;

/// A piece on one square at one turn.
#[derive(Clone, Copy)]
struct Site<K> {
    /// What the turn adds to the hope if the piece stays.
    stay: i64,
    /// What it adds on top of that if the piece moves, its points included.
    go: i64,
    source_mark: K,
    target_mark: K,
}

/// A move that has been tried, legal or not.
struct Attempt<K> {
    way: Way<K>,
    /// Whether it is legal, and keeps enough hope.
    is_viable: bool,
}

impl<K: Key> Site<K> {
    /// A finished piece is worth nothing, and no move of it keeps any hope.
    const FINISHED: Self = Self {
        stay: 0,
        go: IMPOSSIBLE,
        source_mark: K::EMPTY,
        target_mark: K::EMPTY,
    };

    /// Moves this piece. `idle` is the way after the turn if every piece were to stay.
    #[inline(always)]
    fn attempt(&self, idle: Way<K>, least_hope: i64) -> Attempt<K> {
        let (position, is_free) = relocate(idle.position, self.source_mark, self.target_mark);
        let hope = idle.value + self.go;
        Attempt {
            way: Way {
                position,
                value: hope,
            },
            // `&&` would be a branch.
            is_viable: is_free & (hope >= least_hope),
        }
    }
}

pub struct Moves<'a, K> {
    pub prices: &'a Prices<'a>,
    start: Way<K>,
    /// As in `Bound`.
    refund: Vec<i64>,
    squares: usize,
    /// By turn and square.
    sites: Store<Site<K>>,
}

impl<'a, K: Key> Moves<'a, K> {
    /// `prices` says which game this is. The bound may come from other prices for that game.
    pub fn new(prices: &'a Prices, bound: Bound, work: &Work) -> Result<Self> {
        let rules = prices.rules;
        let finish = rules.board.finish();
        let squares = rules.board.squares().len();
        let marks: Vec<K> = (START..finish).map(K::mark).chain([K::EMPTY]).collect();

        let mut sites = Store::filled(work.budget, prices.dice.len() * squares, Site::FINISHED)?;
        for (turn, by_square) in sites.chunks_mut(squares).enumerate() {
            let now = bound.worth(turn);
            let later = bound.worth(turn + 1);
            let targets = &rules.landings(prices.dice[turn])[..finish as usize];
            for (source, &target) in targets.iter().enumerate() {
                let points = i64::from(rules.points(target)) * UNIT;
                by_square[source] = Site {
                    stay: later[source] - now[source],
                    go: points + later[target as usize] - later[source],
                    source_mark: marks[source],
                    target_mark: marks[target as usize],
                };
            }
        }

        let start = Way {
            position: prices.from.pieces().map(K::mark).fold(K::EMPTY, K::add),
            value: bound.hope(0, prices.from),
        };
        Ok(Self {
            prices,
            start,
            refund: bound.refund,
            squares,
            sites,
        })
    }

    /// The ways on from `parents` that might gain `needed` points. Each of up to `MAX_PARENTS`
    /// parents is a position with its hope.
    #[inline(never)]
    pub fn expand<'b>(
        &self,
        turn: usize,
        parents: &[(K, i64)],
        needed: i32,
        children: &'b mut [Way<K>; MAX_CHILDREN],
    ) -> &'b [Way<K>] {
        let turn = self.turn(turn);
        let least_hope = i64::from(needed) * UNIT;
        let mut count = 0;
        for &(position, value) in parents {
            let idle = turn.idle(Way { position, value });
            for source in position.sources() {
                let attempt = turn.sites[source as usize].attempt(idle, least_hope);
                // Every child is written, and the next overwrites one that is not viable. A branch
                // here is hard to predict, and makes the search up to 18% slower.
                children[count % MAX_CHILDREN] = attempt.way;
                count += usize::from(attempt.is_viable);
            }
        }
        &children[..count]
    }

    #[inline(always)]
    fn turn(&self, turn: usize) -> Turn<'_, K> {
        Turn {
            sites: &self.sites[turn * self.squares..][..self.squares],
            spent_refund: self.refund[turn] - self.refund[turn + 1],
        }
    }
}

struct Turn<'a, K> {
    /// By square.
    sites: &'a [Site<K>],
    /// The part of the bound's refund that this turn uses up.
    spent_refund: i64,
}

impl<K: Key> Turn<'_, K> {
    /// The way after this turn if every piece were to stay.
    #[inline(always)]
    fn idle(&self, way: Way<K>) -> Way<K> {
        let mut hope = way.value - self.spent_refund;
        for source in way.position.sources() {
            hope += self.sites[source as usize].stay;
        }
        // That counted only the first of the waiting pieces.
        let other_waiting = (way.position.waiting() - 1).max(0);
        hope += other_waiting * self.sites[START as usize].stay;
        Way {
            position: way.position,
            value: hope,
        }
    }
}

impl<K: Key> Course for Moves<'_, K> {
    type Position = K;

    fn start(&self) -> Way<K> {
        self.start
    }

    #[inline(always)]
    fn final_gain(&self, turn: usize, way: Way<K>) -> Option<i32> {
        // The foremost piece is never blocked, so a game ends early only when all have finished.
        let is_over = way.position == K::EMPTY || turn == self.prices.dice.len();
        if !is_over {
            return None;
        }
        // No piece can net any more, so the hope is the score and the refund.
        Some(whole_points(way.value - self.refund[turn]))
    }

    #[inline(always)]
    fn advances(&self, turn: usize, way: Way<K>, best: i32) -> impl Fn(u8) -> Option<Advance<K>> {
        let targets = self.prices.rules.landings(self.prices.dice[turn]);
        let turn = self.turn(turn);
        let idle = turn.idle(way);
        let least_hope = i64::from(best) * UNIT;
        move |source| {
            let attempt = turn.sites[source as usize].attempt(idle, least_hope);
            attempt.is_viable.then(|| Advance {
                target: targets[source as usize],
                way: attempt.way,
            })
        }
    }
}

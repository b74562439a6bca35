//! Every move of one game, tabulated with what it does to the bound, so that a sweep makes moves
//! without a branch.
//!
//! The value of a way here is its *hope*: its score so far plus the bound on the rest.

use super::key::Key;
use super::line::{Course, Way};
use super::prices::{Bound, IMPOSSIBLE, Prices, UNIT, whole_points};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{START, relocate};
use crate::work::{Store, Work};

/// Room for the moves of `PARENTS` positions, and a power of two so that indexing needs no check.
pub const CHILDREN: usize = 256;
pub const PARENTS: usize = CHILDREN / MAX_PIECES;

/// A piece on one square at one turn.
#[derive(Clone, Copy)]
struct Site<K> {
    /// What the turn does to the piece's worth if it stays.
    stay: i64,
    /// What a move adds to that, its points included.
    go: i64,
    /// The marks of the square and of the landing.
    left: K,
    taken: K,
}

impl<K: Key> Site<K> {
    /// Where the move leads, and whether it is legal and keeps a hope of `floor`.
    /// `standing` is the hope if every piece were to stay.
    #[inline(always)]
    fn play(&self, key: K, standing: i64, floor: i64) -> (Way<K>, bool) {
        let ((next, is_free), hope) = (relocate(key, self.left, self.taken), standing + self.go);
        ((next, hope), is_free & (hope >= floor))
    }
}

pub struct Moves<'a, K> {
    pub prices: &'a Prices<'a>,
    pub start: Way<K>,
    refund: Vec<i64>,
    squares: usize,
    pieces: usize,
    /// By turn and square. A move from finish is hopeless.
    sites: Store<Site<K>>,
}

impl<'a, K: Key> Moves<'a, K> {
    pub fn new(prices: &'a Prices, bound: Bound, work: &Work) -> Result<Self> {
        let Prices {
            rules, from, dice, ..
        } = *prices;
        let (squares, finish) = (rules.board.squares().len(), rules.board.finish());
        let finished = Site {
            stay: 0,
            go: IMPOSSIBLE,
            left: K::EMPTY,
            taken: K::EMPTY,
        };
        let mut sites = Store::filled(work.budget, dice.len() * squares, finished)?;
        let marks: Vec<K> = (0..finish).map(K::mark).chain([K::EMPTY]).collect();
        for (turn, (row, &roll)) in sites.chunks_mut(squares).zip(dice).enumerate() {
            let (now, later) = (bound.worth(turn), bound.worth(turn + 1));
            for (source, &target) in rules.landings(roll)[..squares - 1].iter().enumerate() {
                row[source] = Site {
                    stay: later[source] - now[source],
                    go: i64::from(rules.points(target)) * UNIT + later[target as usize]
                        - later[source],
                    left: marks[source],
                    taken: marks[target as usize],
                };
            }
        }
        let start = (
            from.pieces().map(K::mark).fold(K::EMPTY, K::add),
            bound.hope(0, from),
        );
        Ok(Self {
            prices,
            start,
            refund: bound.refund,
            squares,
            pieces: from.pieces().count(),
            sites,
        })
    }

    /// Writes the ways on from `parents` that keep a hope of `needed` points, and returns their
    /// number.
    pub fn expand(
        &self,
        turn: usize,
        parents: &[Way<K>],
        needed: i32,
        children: &mut [Way<K>; CHILDREN],
    ) -> usize {
        let expand = match self.pieces {
            ..=4 => Self::expand_up_to::<4>,
            5..=8 => Self::expand_up_to::<8>,
            _ => Self::expand_up_to::<MAX_PIECES>,
        };
        expand(self, turn, parents, i64::from(needed) * UNIT, children)
    }

    fn expand_up_to<const PIECES: usize>(
        &self,
        turn: usize,
        parents: &[Way<K>],
        floor: i64,
        children: &mut [Way<K>; CHILDREN],
    ) -> usize {
        let (turn, mut count) = (self.turn(turn), 0);
        for &(key, hope) in parents {
            let (movers, standing) = turn.movers::<PIECES>(key, hope);
            for site in movers {
                // Every child is written, but only a good one is counted.
                let (child, is_good) = site.play(key, standing, floor);
                children[count % CHILDREN] = child;
                count += usize::from(is_good);
            }
        }
        count
    }

    #[inline(always)]
    fn turn(&self, turn: usize) -> Turn<'_, K> {
        Turn {
            sites: &self.sites[turn * self.squares..][..self.squares],
            refund: self.refund[turn] - self.refund[turn + 1],
        }
    }
}

struct Turn<'a, K> {
    sites: &'a [Site<K>],
    /// The part of the bound's refund that this turn uses up.
    refund: i64,
}

impl<'a, K: Key> Turn<'a, K> {
    /// The sites that hold a piece, and the hope if every piece were to stay.
    /// Finish fills the list up, as a loop of a fixed length is never mispredicted.
    #[inline(always)]
    fn movers<const PIECES: usize>(&self, key: K, hope: i64) -> ([&'a Site<K>; PIECES], i64) {
        let (finish, mut sources) = (self.sites.len() - 1, key.sources());
        // One waiting piece is a mover, and the others queue behind it.
        let mut standing =
            hope - self.refund + (key.waiting() - 1).max(0) * self.sites[START as usize].stay;
        let mut movers = [&self.sites[finish]; PIECES];
        for mover in &mut movers {
            *mover = &self.sites[sources.take_lowest().min(finish)];
            standing += mover.stay;
        }
        (movers, standing)
    }
}

impl<K: Key> Course for Moves<'_, K> {
    type Position = K;

    /// The foremost piece is never blocked, so a game ends early only when all have finished.
    #[inline(always)]
    fn outcome(&self, turn: usize, (key, hope): Way<K>) -> Option<i32> {
        (key == K::EMPTY || turn == self.prices.dice.len())
            .then(|| whole_points(hope - self.refund[turn]))
    }

    #[inline(always)]
    fn moves(
        &self,
        turn: usize,
        (key, hope): Way<K>,
        best: i32,
    ) -> impl Fn(u8) -> Option<(u8, Way<K>)> {
        let (landings, turn) = (
            self.prices.rules.landings(self.prices.dice[turn]),
            self.turn(turn),
        );
        let standing = match self.pieces {
            ..=4 => turn.movers::<4>(key, hope).1,
            _ => turn.movers::<MAX_PIECES>(key, hope).1,
        };
        move |source| {
            let (child, is_good) =
                turn.sites[source as usize].play(key, standing, i64::from(best) * UNIT);
            is_good.then(|| (landings[source as usize], child))
        }
    }
}

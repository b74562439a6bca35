//! Every move of one game, tabulated with what it does to the bound, so that a sweep needs no branch.

use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, Shl, Shr, Sub};

use super::prices::{Bound, IMPOSSIBLE, Prices, UNIT};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Position, START};
use crate::work::{Store, Work};

/// Room for the moves of `PARENTS` positions, and a power of two so that indexing needs no check.
pub const CHILDREN: usize = 256;
pub const PARENTS: usize = CHILDREN / MAX_PIECES;

/// A position in as few machine words as its board allows: a bit for each occupied square, by its number,
/// and the count of waiting pieces in the top four. It is zero once the game has ended.
pub trait Key:
    Copy
    + Ord
    + Hash
    + From<u8>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u8, Output = Self>
    + Shr<u8, Output = Self>
{
    /// Where the count begins, and so the highest number that finish may have.
    const WAITING: u8;

    fn waiting(self) -> i64;

    /// Clears the lowest bit and returns its number, which is past every square if there is none.
    fn take_lowest(&mut self) -> usize;
}

macro_rules! key {
    ($($Word:ty),*) => {$(
        impl Key for $Word {
            const WAITING: u8 = Self::BITS as u8 - 4;

            #[inline(always)]
            fn waiting(self) -> i64 {
                (self >> Self::WAITING) as i64
            }

            #[inline(always)]
            fn take_lowest(&mut self) -> usize {
                let lowest = self.trailing_zeros();
                *self &= self.wrapping_sub(1);
                lowest as usize
            }
        }
    )*};
}

key!(u64, u128);

/// What a piece on any square but finish adds to a key.
fn mark<K: Key>(square: u8) -> K {
    K::from(1) << if square == START { K::WAITING } else { square }
}

#[inline(always)]
pub fn key<K: Key>(position: Position) -> K {
    let waiting = K::from(position.waiting() as u8) << K::WAITING;
    position.occupied().fold(waiting, |key, square| key | K::from(1) << square)
}

/// A piece on one square at one turn.
#[derive(Clone, Copy)]
struct Site<K> {
    /// What the turn does to the piece's worth if it stays.
    stay: i64,
    /// What a move adds to that, its points included.
    go: i64,
    /// The marks of the square and of the landing. Finish has none, so it never blocks.
    left: K,
    taken: K,
}

pub struct Moves<'a, K> {
    pub bound: &'a Bound,
    squares: usize,
    pieces: usize,
    /// By turn and square.
    sites: Store<Site<K>>,
}

impl<'a, K: Key> Moves<'a, K> {
    pub fn new(prices: &Prices, bound: &'a Bound, work: &Work) -> Result<Self> {
        let (rules, none) = (prices.rules, K::from(0));
        let (squares, finish) = (rules.board.squares().len(), rules.board.finish());
        let finished = Site { stay: 0, go: IMPOSSIBLE, left: none, taken: none };
        let mut sites = Store::filled(work.budget, prices.dice.len() * squares, finished)?;
        let marks: Vec<K> = (0..finish).map(mark).chain([none]).collect();
        for (turn, (row, &roll)) in sites.chunks_mut(squares).zip(prices.dice).enumerate() {
            let (now, later) = (bound.worth(turn), bound.worth(turn + 1));
            for (source, &target) in rules.landings(roll)[..squares - 1].iter().enumerate() {
                row[source] = Site {
                    stay: later[source] - now[source],
                    go: i64::from(rules.points(target)) * UNIT + later[target as usize] - later[source],
                    left: marks[source],
                    taken: marks[target as usize],
                };
            }
        }
        Ok(Self { bound, squares, pieces: prices.from.pieces().count(), sites })
    }

    /// Writes the positions that follow `parents` with a hope of at least `floor`, and returns their number.
    #[inline(always)]
    pub fn expand(&self, turn: usize, parents: &[(K, i64)], floor: i64, children: &mut [(K, i64); CHILDREN]) -> usize {
        match self.pieces {
            ..=4 => self.expand_up_to::<4>(turn, parents, floor, children),
            5..=8 => self.expand_up_to::<8>(turn, parents, floor, children),
            _ => self.expand_up_to::<MAX_PIECES>(turn, parents, floor, children),
        }
    }

    /// Tries exactly `PIECES` moves from each parent. Those that it lacks are made from finish, and are hopeless.
    #[inline(always)]
    fn expand_up_to<const PIECES: usize>(
        &self,
        turn: usize,
        parents: &[(K, i64)],
        floor: i64,
        children: &mut [(K, i64); CHILDREN],
    ) -> usize {
        let sites = &self.sites[turn * self.squares..][..self.squares];
        let (finish, none, one) = (sites.len() - 1, K::from(0), K::from(1));
        let refunded = self.bound.refund[turn] - self.bound.refund[turn + 1];
        let mut count = 0;
        for &(key, hope) in parents {
            let is_waiting = key.waiting() > 0;
            let mut sources = key & ((one << K::WAITING) - one) | K::from(u8::from(is_waiting));
            let movers: [&Site<K>; PIECES] = std::array::from_fn(|_| &sites[sources.take_lowest().min(finish)]);
            // One waiting piece is a mover, and the others queue behind it.
            let queue = (key.waiting() - i64::from(is_waiting)) * sites[START as usize].stay;
            let standing = hope - refunded + queue + movers.iter().map(|site| site.stay).sum::<i64>();
            for site in movers {
                // Every child is written, but only a legal and hopeful one is counted.
                children[count % CHILDREN] = (key - site.left + site.taken, standing + site.go);
                count += usize::from((key & site.taken == none) & (standing + site.go >= floor));
            }
        }
        count
    }
}

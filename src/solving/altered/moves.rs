//! A move under altered rules.
//!
//! A piece whose finish was not recorded is *unmarked*: it stays on its place, but blocks nothing.
//! It can then do what a marked piece on that place cannot, so the two must differ in a position
//! and as the source of a `Step`. A piece's *location* is its place, with the bit `UNMARKED` set if
//! it is unmarked.

use super::{Altered, FACES, Habit, MAX_PIECES, MAX_PLACES};
use crate::rules::{CLASSIC_TURNS, Rules, START, Step};

/// A flag bit, higher than every place's number.
const UNMARKED: u8 = MAX_PLACES as u8;

pub fn place_of(location: u8) -> u8 {
    location & !UNMARKED
}

fn is_marked(location: u8) -> bool {
    location < UNMARKED
}

/// `turn` and `last_moved` stay 0 unless a habit depends on them, so that equal positions merge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AlteredPosition {
    /// The first `Altered::pieces` of these are in use, in ascending order.
    locations: [u8; MAX_PIECES],
    /// Counted from 0.
    turn: u8,
    /// The location of the piece that moved last.
    last_moved: u8,
}

impl AlteredPosition {
    pub const START: Self = Self {
        locations: [START; MAX_PIECES],
        turn: 0,
        last_moved: START,
    };
}

impl Altered {
    pub(super) fn locations<'a>(&self, position: &'a AlteredPosition) -> &'a [u8] {
        &position.locations[..self.pieces]
    }

    /// Whether the program counts the points of the move on `turn`, which is counted from 0.
    pub(super) fn is_scored(&self, turn: usize) -> bool {
        !(turn == CLASSIC_TURNS - 1 && self.has(Habit::LastRollUnscored))
    }

    /// The points for landing on `place` on `turn`.
    pub(super) fn points_of(&self, turn: usize, place: u8) -> i32 {
        if self.is_scored(turn) {
            self.points[place as usize]
        } else {
            0
        }
    }

    /// Whether the program lets the piece on `source` take `roll`, ignoring blocking.
    #[inline(always)]
    fn may_move(&self, position: AlteredPosition, source: u8, roll: u8) -> bool {
        let place = place_of(source);
        let landings = self.landings_of(roll);
        let is_finished = place == self.finish && !self.has(Habit::FinishedPieceMoves);
        let is_left_behind =
            self.has(Habit::PiecesInOrder) && source != START && source != position.last_moved;
        let is_refused =
            self.has(Habit::ExactFinishRefused) && landings.exact_finishes.contains(place);
        let is_immobile = landings.immobile.contains(place);
        !(is_finished || is_left_behind || is_refused || is_immobile)
    }

    /// Whether any piece prevents the one at index `mover` from landing on `landing`.
    #[inline(always)]
    fn is_blocked(&self, locations: &[u8], mover: usize, landing: u8) -> bool {
        let blockers = self.blockers[landing as usize];
        for (piece, &location) in locations.iter().enumerate() {
            let is_in_the_way = is_marked(location) && blockers.contains(location);
            if is_in_the_way && (piece != mover || self.has(Habit::MoverBlocksItself)) {
                return true;
            }
        }
        false
    }

    /// Whether the program records that `roll` has taken a piece from `place` to finish.
    fn records_finish(&self, place: u8, roll: u8) -> bool {
        if !self.has(Habit::FinishNotRecorded) {
            return true;
        }
        let is_exact = self.landings_of(roll).exact_finishes.contains(place);
        is_exact && self.has(Habit::ExactFinishRecorded)
    }

    /// The position once the piece at index `mover` is on `target`.
    #[inline(always)]
    fn after_move(&self, position: AlteredPosition, mover: usize, target: u8) -> AlteredPosition {
        let mut next = position;
        next.locations[mover] = target;
        next.locations[..self.pieces].sort_unstable();
        if self.has(Habit::LastRollUnscored) {
            next.turn += 1;
        }
        if self.has(Habit::PiecesInOrder) {
            next.last_moved = target;
        }
        next
    }
}

impl Rules for Altered {
    type Position = AlteredPosition;

    fn faces(&self) -> usize {
        FACES
    }

    /// Yields the moves of pieces on later places first.
    fn steps(
        &self,
        position: AlteredPosition,
        roll: u8,
    ) -> impl Iterator<Item = Step<AlteredPosition>> {
        let locations = position.locations;
        // Pieces on one location have the same move, so only the first of them is tried.
        let is_first = move |&piece: &usize| piece == 0 || locations[piece] != locations[piece - 1];
        (0..self.pieces)
            .rev()
            .filter(is_first)
            .filter_map(move |piece| self.step(position, locations[piece], roll))
    }

    #[inline(always)]
    fn step(
        &self,
        position: AlteredPosition,
        source: u8,
        roll: u8,
    ) -> Option<Step<AlteredPosition>> {
        if !self.may_move(position, source, roll) {
            return None;
        }
        let locations = self.locations(&position);
        let mover = locations.iter().position(|&location| location == source)?;
        let place = place_of(source);
        let landing = self.landings_of(roll).targets[place as usize];

        let target;
        let points;
        if self.is_blocked(locations, mover, landing) {
            if !self.has(Habit::BlockedPiecePasses) {
                return None;
            }
            target = source;
            points = 0;
        } else if landing == self.finish && !self.records_finish(place, roll) {
            target = place | UNMARKED;
            points = 0;
        } else {
            target = landing;
            points = self.points_of(position.turn.into(), landing);
        }
        Some(Step {
            source,
            target,
            points,
            next: self.after_move(position, mover, target),
        })
    }

    /// Discards a line that ends early, by a penalty as large as any line's score. The line then
    /// scores at most 0, and a program's answer is never below 0.
    fn early_end(&self) -> i32 {
        if !self.has(Habit::NeedsFullGame) {
            return 0;
        }
        let max_points = self.points.iter().copied().fold(0, i32::max);
        -max_points * CLASSIC_TURNS as i32
    }
}

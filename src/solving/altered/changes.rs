//! The changes that can be made to a set of altered rules.

use super::{Altered, FACES, MAX_PIECES, PlaceSet, check_range, check_roll};
use crate::error::Result;
use crate::rules::walk;

/// Keeps every sum of points far from overflow.
const MAX_POINTS: i32 = 10_000_000;

/// A mistake in how a program plays a turn, independent of its board.
#[derive(Clone, Copy)]
pub enum Habit {
    /// A piece on finish may take a roll.
    FinishedPieceMoves,
    /// A blocked piece may take a roll. It stays, and scores nothing.
    BlockedPiecePasses,
    /// A line that runs out of moves before the last roll is discarded.
    NeedsFullGame,
    /// The last move scores nothing.
    LastRollUnscored,
    /// A piece still occupies its old place while its new one is tested for blocking.
    MoverBlocksItself,
    /// Only the piece that moved last, or a waiting one, may move.
    PiecesInOrder,
    /// A piece may pass finish, but not reach it with its last step.
    ExactFinishRefused,
    /// A piece that reaches finish stays where it was, blocks nothing there, and may move again.
    FinishNotRecorded,
    /// Restricts `FinishNotRecorded` to moves that overshoot finish.
    ExactFinishRecorded,
}

/// A change to one rule.
#[derive(Clone, Copy)]
pub enum Change {
    RedArrow {
        source: u8,
        target: u8,
    },
    BlueArrow {
        source: u8,
        target: Option<u8>,
    },
    /// Overrides the target of one roll from one place, regardless of the arrows. `None` makes the
    /// move illegal.
    Landing {
        source: u8,
        roll: u8,
        target: Option<u8>,
    },
    Points {
        place: u8,
        points: i32,
    },
    /// Sets whether a piece on `blocker` prevents others from landing on `place`.
    Blocks {
        place: u8,
        blocker: u8,
        is_blocking: bool,
    },
    /// A piece on `place` never moves again.
    Trap {
        place: u8,
    },
    Pieces(usize),
    Habit(Habit),
}

impl Change {
    fn changes_an_arrow(&self) -> bool {
        matches!(self, Self::RedArrow { .. } | Self::BlueArrow { .. })
    }
}

impl Altered {
    /// A copy of these rules with `changes` applied in order. Fails if a value is out of range.
    pub fn changed(&self, changes: &[Change]) -> Result<Self> {
        let mut rules = self.clone();
        for &change in changes {
            rules.apply(change)?;
        }
        if changes.iter().any(Change::changes_an_arrow) {
            rules.follow_arrows();
        }
        Ok(rules)
    }

    fn apply(&mut self, change: Change) -> Result<()> {
        match change {
            Change::RedArrow { source, target } => self.set_red_arrow(source, target),
            Change::BlueArrow { source, target } => self.set_blue_arrow(source, target),
            Change::Landing {
                source,
                roll,
                target,
            } => self.set_landing(source, roll, target),
            Change::Points { place, points } => self.set_points(place, points),
            Change::Blocks {
                place,
                blocker,
                is_blocking,
            } => self.set_blocking(place, blocker, is_blocking),
            Change::Trap { place } => self.set_trap(place),
            Change::Pieces(pieces) => self.set_pieces(pieces),
            Change::Habit(habit) => {
                self.habits.insert(habit);
                Ok(())
            }
        }
    }

    fn set_red_arrow(&mut self, source: u8, target: u8) -> Result<()> {
        self.check_place(source)?;
        self.check_place(target)?;
        self.arrows[source as usize].red = target;
        Ok(())
    }

    fn set_blue_arrow(&mut self, source: u8, target: Option<u8>) -> Result<()> {
        self.check_place(source)?;
        if let Some(target) = target {
            self.check_place(target)?;
        }
        self.arrows[source as usize].blue = target;
        Ok(())
    }

    fn set_landing(&mut self, source: u8, roll: u8, target: Option<u8>) -> Result<()> {
        self.check_place(source)?;
        check_roll(roll)?;
        if let Some(target) = target {
            self.check_place(target)?;
        }
        let landings = &mut self.landings[roll as usize - 1];
        landings.overridden.insert(source);
        match target {
            Some(target) => landings.targets[source as usize] = target,
            None => landings.immobile.insert(source),
        }
        Ok(())
    }

    fn set_points(&mut self, place: u8, points: i32) -> Result<()> {
        self.check_place(place)?;
        check_range("points", points, -MAX_POINTS..=MAX_POINTS)?;
        self.points[place as usize] = points;
        Ok(())
    }

    fn set_blocking(&mut self, place: u8, blocker: u8, is_blocking: bool) -> Result<()> {
        self.check_place(place)?;
        self.check_place(blocker)?;
        let blockers = &mut self.blockers[place as usize];
        if is_blocking {
            blockers.insert(blocker);
        } else {
            blockers.remove(blocker);
        }
        Ok(())
    }

    fn set_trap(&mut self, place: u8) -> Result<()> {
        self.check_place(place)?;
        for landings in &mut self.landings {
            landings.immobile.insert(place);
        }
        Ok(())
    }

    fn set_pieces(&mut self, pieces: usize) -> Result<()> {
        check_range("a number of pieces", pieces, 1..=MAX_PIECES)?;
        self.pieces = pieces;
        Ok(())
    }

    fn check_place(&self, place: u8) -> Result<()> {
        check_range("a place", place, 0..=self.finish)
    }

    /// Recomputes the landings and exact finishes from the arrows.
    fn follow_arrows(&mut self) {
        for landings in &mut self.landings {
            landings.exact_finishes = PlaceSet::EMPTY;
        }
        for source in 0..=self.finish {
            // The target of `roll - 1`.
            let mut one_step_short = source;
            for roll in 1..=FACES as u8 {
                let target = walk(&self.arrows, source, roll);
                let landings = &mut self.landings[roll as usize - 1];
                if !landings.overridden.contains(source) {
                    landings.targets[source as usize] = target;
                }
                if target == self.finish && one_step_short != self.finish {
                    landings.exact_finishes.insert(source);
                }
                one_step_short = target;
            }
        }
    }
}

//! The classic game as a program with mistakes plays it, for the checker. The real rules do not
//! depend on this module.
//!
//! Pieces stand on *places*. One square may correspond to several places, as in a program that
//! stores each route separately, and any place may block any other. Place 0 is start, and the last
//! place is finish.
//!
//! `changes.rs` edits the rules and `moves.rs` applies them. `bounded.rs` and `answers.rs` compute
//! what the program prints, and `lines.rs` finds a line with a given score.

mod answers;
mod bounded;
mod changes;
mod lines;
mod moves;
mod sets;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use changes::{Change, Habit};
use sets::{Habits, PlaceSet};

use crate::error::{Error, Result};
use crate::rules::{Arrows, CLASSIC_TURNS, Rulebook};

const FACES: usize = Rulebook::CLASSIC_FACES;
/// A sixth piece would not change the answer to any classic game.
const MAX_PIECES: usize = 5;
/// A `PlaceSet` has one bit per place.
const MAX_PLACES: usize = 64;

/// Ten rolls, each from 1 to 5.
pub struct ClassicDice([u8; CLASSIC_TURNS]);

impl ClassicDice {
    pub fn new(rolls: [u8; CLASSIC_TURNS]) -> Result<Self> {
        for roll in rolls {
            check_roll(roll)?;
        }
        Ok(Self(rolls))
    }
}

/// The rules that a program plays by.
#[derive(Clone)]
pub struct Altered {
    finish: u8,
    pieces: usize,
    arrows: [Arrows; MAX_PLACES],
    points: [i32; MAX_PLACES],
    /// For each place, the places from which a piece blocks it.
    blockers: [PlaceSet; MAX_PLACES],
    /// Indexed by `roll - 1`.
    landings: [RollLandings; FACES],
    habits: Habits,
}

/// Where one roll takes a piece from each place.
#[derive(Clone, Copy)]
struct RollLandings {
    targets: [u8; MAX_PLACES],
    /// The places whose target was set by `Change::Landing`, and does not follow the arrows.
    overridden: PlaceSet,
    /// The places from which this roll moves no piece.
    immobile: PlaceSet,
    /// The places from which this roll reaches finish with no step to spare.
    exact_finishes: PlaceSet,
}

impl Altered {
    /// Rules with `places` places, one piece, no points and no blocking, in which every arrow leads
    /// to finish.
    pub fn blank(places: usize) -> Result<Self> {
        check_range("a number of places", places, 2..=MAX_PLACES)?;
        let finish = places as u8 - 1;
        let arrows = Arrows {
            red: finish,
            blue: None,
        };
        let landings = RollLandings {
            targets: [finish; MAX_PLACES],
            overridden: PlaceSet::EMPTY,
            immobile: PlaceSet::EMPTY,
            exact_finishes: PlaceSet::EMPTY,
        };
        Ok(Self {
            finish,
            pieces: 1,
            arrows: [arrows; MAX_PLACES],
            points: [0; MAX_PLACES],
            blockers: [PlaceSet::EMPTY; MAX_PLACES],
            landings: [landings; FACES],
            habits: Habits::NONE,
        })
    }

    fn has(&self, habit: Habit) -> bool {
        self.habits.contains(habit)
    }

    fn landings_of(&self, roll: u8) -> &RollLandings {
        &self.landings[roll as usize - 1]
    }
}

fn check_roll(roll: u8) -> Result<()> {
    check_range("a roll", roll, 1..=FACES as u8)
}

fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::Value(format!(
        "altered rules take {name} from {least} to {most}, not {value}"
    )))
}

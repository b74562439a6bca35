//! The classic game as a mistaken program plays it. The real rules know nothing of this.
//!
//! Pieces stand on *places*. One square may be several places, as it is to a program that keeps a
//! route for each piece, and any place may block any other. Place 0 is start and the last is
//! finish.
//!
//! `changes.rs` sets the rules, `moves.rs` makes a move by them, and `bounded.rs` and `answers.rs`
//! say what the program prints. `lines.rs` finds a line with a given score.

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
use crate::rules::Arrows;

const FACES: usize = 5;
pub const TURNS: usize = 10;
/// A sixth piece changes no classic answer.
const MAX_PIECES: usize = 5;
/// A `PlaceSet` has a bit for each.
const MAX_PLACES: usize = 64;

/// Ten rolls, each from 1 to 5.
pub struct ClassicDice([u8; TURNS]);

impl ClassicDice {
    pub fn new(rolls: [u8; TURNS]) -> Result<Self> {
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
    /// For each place, those from which a piece keeps others off it.
    blockers: [PlaceSet; MAX_PLACES],
    /// A roll of 1 comes first.
    landings: [RollLandings; FACES],
    habits: Habits,
}

/// Where one roll takes a piece from each place.
#[derive(Clone, Copy)]
struct RollLandings {
    targets: [u8; MAX_PLACES],
    /// The places whose target was set by hand, and does not follow the arrows.
    set_by_hand: PlaceSet,
    /// The places from which this roll moves no piece.
    immobile: PlaceSet,
    /// The places from which this roll reaches finish with no step to spare.
    exact_finishes: PlaceSet,
}

impl Altered {
    /// One piece, no points, no blocking, and every arrow leading to finish.
    pub fn blank(places: usize) -> Result<Self> {
        check_range("a number of places", places, 2..=MAX_PLACES)?;
        let finish = places as u8 - 1;
        let arrows = Arrows {
            red: finish,
            blue: None,
        };
        let landings = RollLandings {
            targets: [finish; MAX_PLACES],
            set_by_hand: PlaceSet::EMPTY,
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

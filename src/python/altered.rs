//! Altered rules, for the checker.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::calls::standalone;
use crate::error::{Error, Result};
use crate::rules::letter;
use crate::solving::altered::{self, Dice, FACES, Habit, MAX_PIECES, MAX_PLACES, MAX_POINTS};

/// The game as a mistaken program plays it. It begins as blank places, and `changed` sets its
/// rules.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Altered(altered::Altered);

#[pymethods]
impl Altered {
    #[new]
    fn new(places: usize) -> PyResult<Self> {
        let places = within("places", places, 2..=MAX_PLACES)?;
        Ok(Self(altered::Altered::blank(places as u8 - 1)))
    }

    fn changed(&self, changes: Vec<Change>) -> Self {
        let changes: Vec<_> = changes.into_iter().map(|change| change.0).collect();
        Self(self.0.changed(&changes))
    }

    /// What the program prints for one game.
    fn answer(&self, dice: Dice) -> PyResult<i32> {
        Ok(self.0.answer(checked(&dice)?))
    }

    /// -1, 0 or 1, as that answer is below, at or above `claim`.
    fn compare(&self, dice: Dice, claim: i64) -> PyResult<i8> {
        let claim = claim.clamp(-1, i32::MAX.into()) as i32;
        Ok(self.0.compare(checked(&dice)?, claim) as i8)
    }

    /// The order of the pieces behind that answer.
    fn order(&self, py: Python, dice: Dice) -> PyResult<String> {
        let line = standalone(py, |work| self.0.line(checked(&dice)?, work))?;
        Ok(line.into_iter().map(letter).collect())
    }

    /// The landing place and the points of each move of `order`, as far as these rules allow it.
    fn play(&self, dice: Dice, order: &str) -> PyResult<Vec<(u8, i32)>> {
        let line: Vec<_> = order
            .bytes()
            .map(|piece| piece.wrapping_sub(b'A'))
            .collect();
        Ok(self.0.play(checked(&dice)?, &line))
    }

    /// Fills `answers` with what it prints for every game.
    fn all_answers(&self, py: Python, mut answers: PyReadwriteArray1<i32>) -> PyResult<()> {
        let answers = answers.as_slice_mut()?;
        standalone(py, |work| self.0.all_answers(answers, work))
    }
}

/// One rule, set anew.
#[pyclass(module = "diceyut._native", frozen, from_py_object)]
#[derive(Clone)]
pub struct Change(altered::Change);

#[pymethods]
impl Change {
    #[staticmethod]
    fn red(source: u8, target: u8) -> PyResult<Self> {
        Ok(Self(altered::Change::Red(place(source)?, place(target)?)))
    }

    #[staticmethod]
    fn blue(source: u8, target: Option<u8>) -> PyResult<Self> {
        let target = target.map(place).transpose()?;
        Ok(Self(altered::Change::Blue(place(source)?, target)))
    }

    #[staticmethod]
    fn landing(source: u8, roll: u8, target: Option<u8>) -> PyResult<Self> {
        Ok(Self(altered::Change::Landing {
            source: place(source)?,
            roll: within("a roll", roll, 1..=FACES as u8)?,
            target: target.map(place).transpose()?,
        }))
    }

    #[staticmethod]
    fn points(target: u8, points: i32) -> PyResult<Self> {
        let points = within("points", points, -MAX_POINTS..=MAX_POINTS)?;
        Ok(Self(altered::Change::Points(place(target)?, points)))
    }

    #[staticmethod]
    fn blocks(target: u8, blocker: u8, is_blocking: bool) -> PyResult<Self> {
        let change = altered::Change::Blocks(place(target)?, place(blocker)?, is_blocking);
        Ok(Self(change))
    }

    #[staticmethod]
    fn trap(source: u8) -> PyResult<Self> {
        Ok(Self(altered::Change::Trap(place(source)?)))
    }

    #[staticmethod]
    fn pieces(count: usize) -> PyResult<Self> {
        let count = within("pieces", count, 1..=MAX_PIECES)?;
        Ok(Self(altered::Change::Pieces(count)))
    }

    #[staticmethod]
    fn habit(name: &str) -> PyResult<Self> {
        let habit = match name {
            "finished piece moves" => Habit::FinishedPieceMoves,
            "blocked piece passes" => Habit::BlockedPiecePasses,
            "needs full game" => Habit::NeedsFullGame,
            "last roll unscored" => Habit::LastRollUnscored,
            "mover blocks itself" => Habit::MoverBlocksItself,
            "pieces in order" => Habit::PiecesInOrder,
            "exact finish refused" => Habit::ExactFinishRefused,
            "finish not recorded" => Habit::FinishNotRecorded,
            "exact finish recorded" => Habit::ExactFinishRecorded,
            _ => return Err(Error::Value(format!("there is no habit {name:?}")).into()),
        };
        Ok(Self(altered::Change::Habit(habit)))
    }
}

fn checked(dice: &Dice) -> Result<&Dice> {
    for &roll in dice {
        within("a roll", roll, 1..=FACES as u8)?;
    }
    Ok(dice)
}

fn place(number: u8) -> Result<u8> {
    within("a place", number, 0..=MAX_PLACES as u8 - 1)
}

fn within<T: PartialOrd + Debug>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::Value(format!(
        "altered rules take {name} in {range:?}, not {value:?}"
    )))
}

//! Altered rules, for the checker.

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::calls::standalone;
use crate::error::{Error, Result};
use crate::rules::letter;
use crate::solving::altered::{
    self, Change, Dice, FACES, Habit, MAX_PIECES, MAX_PLACES, MAX_POINTS,
};

/// The game as a mistaken program plays it. It begins as blank places, and `changed` sets its
/// rules.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Altered(altered::Altered);

#[pymethods]
impl Altered {
    #[new]
    fn new(places: usize) -> PyResult<Self> {
        if !(2..=MAX_PLACES).contains(&places) {
            return Err(Error::Value(format!(
                "altered rules take 2 to {MAX_PLACES} places, not {places}"
            ))
            .into());
        }
        Ok(Self(altered::Altered::blank(places as u8 - 1)))
    }

    /// These rules after some changes, each a rule's name, a place and a value.
    fn changed(&self, changes: Vec<(PyBackedStr, u8, i32)>) -> PyResult<Self> {
        let changes = changes
            .iter()
            .map(|(rule, place, value)| change(rule, *place, *value, self.0.finish));
        Ok(Self(self.0.changed(&changes.collect::<Result<Vec<_>>>()?)))
    }

    /// What the program prints for one game.
    fn answer(&self, dice: Dice) -> PyResult<i32> {
        Ok(self.0.answer(checked(&dice)?))
    }

    /// -1, 0 or 1, as that answer is below, at or above `claim`.
    fn compare(&self, dice: Dice, claim: i64) -> PyResult<i8> {
        Ok(self
            .0
            .compare(checked(&dice)?, claim.clamp(-1, i32::MAX.into()) as i32) as i8)
    }

    /// The order of the pieces behind that answer.
    fn order(&self, py: Python, dice: Dice) -> PyResult<String> {
        Ok(standalone(py, |work| self.0.line(checked(&dice)?, work))?
            .into_iter()
            .map(letter)
            .collect())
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

fn checked(dice: &Dice) -> Result<&Dice> {
    let is_sound = dice.iter().all(|roll| (1..=FACES as u8).contains(roll));
    is_sound
        .then_some(dice)
        .ok_or_else(|| Error::Value(format!("{dice:?} are not rolls from 1 to {FACES}")))
}

fn change(rule: &str, place: u8, value: i32, finish: u8) -> Result<Change> {
    let refusal = || {
        Error::Value(format!(
            "altered rules cannot set {rule} of place {place} to {value}"
        ))
    };
    let other = || {
        u8::try_from(value)
            .ok()
            .filter(|&other| other <= finish)
            .ok_or_else(refusal)
    };
    Ok(match rule {
        _ if place > finish => return Err(refusal()),
        "red" => Change::Red(place, other()?),
        "blue" => Change::Blue(place, Some(other()?)),
        "no blue" => Change::Blue(place, None),
        "points" if (-MAX_POINTS..=MAX_POINTS).contains(&value) => Change::Points(place, value),
        "blocked by" => Change::Blocks(place, other()?, true),
        "not blocked by" => Change::Blocks(place, other()?, false),
        "trap" => Change::Trap(place),
        "pieces" if (1..=MAX_PIECES as i32).contains(&value) => Change::Pieces(value as usize),
        "finished piece moves" => Change::Habit(Habit::FinishedPieceMoves),
        "blocked piece passes" => Change::Habit(Habit::BlockedPiecePasses),
        "needs full game" => Change::Habit(Habit::NeedsFullGame),
        "last roll unscored" => Change::Habit(Habit::LastRollUnscored),
        "mover blocks itself" => Change::Habit(Habit::MoverBlocksItself),
        "pieces in order" => Change::Habit(Habit::PiecesInOrder),
        _ => return Err(refusal()),
    })
}

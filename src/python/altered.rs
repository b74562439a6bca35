//! Altered rules, for the checker.

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::calls::run_standalone;
use crate::rules::CLASSIC_TURNS;
use crate::solving::altered::{Altered, Change, ClassicDice, Habit};

/// The number of cores that this process can use. Unlike Python's counts, it respects a CPU quota.
#[pyfunction]
pub fn usable_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The rules of the classic game as a faulty program implements them.
///
/// `Altered(places)` has that many blank places, and `changed` sets its rules.
#[pyclass(name = "Altered", module = "diceyut._native", frozen)]
pub struct PyAltered(Altered);

#[pymethods]
impl PyAltered {
    #[new]
    fn new(places: usize) -> PyResult<Self> {
        Ok(Self(Altered::blank(places)?))
    }

    /// A copy of these rules with `changes` applied in order.
    fn changed(&self, changes: Vec<PyChange>) -> PyResult<Self> {
        let changes: Vec<_> = changes.into_iter().map(|change| change.0).collect();
        Ok(Self(self.0.changed(&changes)?))
    }

    /// The score that a program with these rules prints for one game.
    fn answer(&self, dice: [u8; CLASSIC_TURNS]) -> PyResult<i32> {
        let dice = ClassicDice::new(dice)?;
        Ok(self.0.answer(&dice))
    }

    /// -1, 0 or 1, if `answer(dice)` is below, equal to or above `claim`.
    fn compare(&self, dice: [u8; CLASSIC_TURNS], claim: i64) -> PyResult<i8> {
        let dice = ClassicDice::new(dice)?;
        Ok(self.0.compare(&dice, claim) as i8)
    }

    /// The order of the line that gives `answer(dice)`.
    fn order(&self, py: Python, dice: [u8; CLASSIC_TURNS]) -> PyResult<String> {
        let dice = ClassicDice::new(dice)?;
        run_standalone(py, |work| self.0.order(&dice, work))
    }

    /// The order of a line that scores from `least` to `most` and skips at most `skips` rolls, or
    /// None if there is no such line.
    #[pyo3(signature = (dice, least, most = i64::MAX, *, skips = 0))]
    fn line(
        &self,
        dice: [u8; CLASSIC_TURNS],
        least: i64,
        most: i64,
        skips: usize,
    ) -> PyResult<Option<String>> {
        let dice = ClassicDice::new(dice)?;
        Ok(self.0.line_scoring(&dice, least..=most, skips))
    }

    /// Plays `order` for as long as these rules allow it. Returns the turn (from 0), the landing
    /// place and the points of each move.
    fn play(&self, dice: [u8; CLASSIC_TURNS], order: &str) -> PyResult<Vec<(usize, u8, i32)>> {
        let dice = ClassicDice::new(dice)?;
        let moves = self.0.play(&dice, order).into_iter();
        Ok(moves
            .map(|played| (played.turn, played.place, played.points))
            .collect())
    }

    /// Fills `answers` with the answer for every classic game.
    fn all_answers(&self, py: Python, mut answers: PyReadwriteArray1<i32>) -> PyResult<()> {
        let answers = answers.as_slice_mut()?;
        run_standalone(py, |work| self.0.all_answers(answers, work))
    }
}

/// A change to one rule, for `Altered.changed`.
#[pyclass(name = "Change", module = "diceyut._native", frozen, from_py_object)]
#[derive(Clone)]
pub struct PyChange(Change);

#[pymethods]
impl PyChange {
    #[staticmethod]
    fn red(source: u8, target: u8) -> Self {
        Self(Change::RedArrow { source, target })
    }

    #[staticmethod]
    fn blue(source: u8, target: Option<u8>) -> Self {
        Self(Change::BlueArrow { source, target })
    }

    #[staticmethod]
    fn landing(source: u8, roll: u8, target: Option<u8>) -> Self {
        Self(Change::Landing {
            source,
            roll,
            target,
        })
    }

    #[staticmethod]
    fn points(place: u8, points: i32) -> Self {
        Self(Change::Points { place, points })
    }

    #[staticmethod]
    fn blocks(place: u8, blocker: u8, is_blocking: bool) -> Self {
        Self(Change::Blocks {
            place,
            blocker,
            is_blocking,
        })
    }

    #[staticmethod]
    fn trap(place: u8) -> Self {
        Self(Change::Trap { place })
    }

    #[staticmethod]
    fn pieces(count: usize) -> Self {
        Self(Change::Pieces(count))
    }

    #[staticmethod]
    fn habit(habit: &PyHabit) -> Self {
        Self(Change::Habit(habit.0))
    }
}

/// A mistake in how turns are played, independent of the board.
#[pyclass(name = "Habit", module = "diceyut._native", frozen)]
pub struct PyHabit(Habit);

#[pymethods]
impl PyHabit {
    #[classattr]
    const FINISHED_PIECE_MOVES: Self = Self(Habit::FinishedPieceMoves);
    #[classattr]
    const BLOCKED_PIECE_PASSES: Self = Self(Habit::BlockedPiecePasses);
    #[classattr]
    const NEEDS_FULL_GAME: Self = Self(Habit::NeedsFullGame);
    #[classattr]
    const LAST_ROLL_UNSCORED: Self = Self(Habit::LastRollUnscored);
    #[classattr]
    const MOVER_BLOCKS_ITSELF: Self = Self(Habit::MoverBlocksItself);
    #[classattr]
    const PIECES_IN_ORDER: Self = Self(Habit::PiecesInOrder);
    #[classattr]
    const EXACT_FINISH_REFUSED: Self = Self(Habit::ExactFinishRefused);
    #[classattr]
    const FINISH_NOT_RECORDED: Self = Self(Habit::FinishNotRecorded);
    #[classattr]
    const EXACT_FINISH_RECORDED: Self = Self(Habit::ExactFinishRecorded);
}

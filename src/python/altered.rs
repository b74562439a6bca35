//! Altered rules, for the checker.

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::calls::standalone;
use super::dice::rolls;
use crate::input::Reader;
use crate::rules::{Arrows, Rules, letter};
use crate::solving::altered::{self, Habits, Place};

/// The game as a mistaken program plays it. Each place is (red, blue, points, blockers, is_trap).
#[pyclass(module = "diceyut._native", frozen)]
pub struct Altered(altered::Altered);

#[pymethods]
impl Altered {
    #[new]
    fn new(
        places: Vec<(u8, Option<u8>, i16, u64, bool)>,
        pieces: usize,
        finished_piece_moves: bool,
        blocked_piece_passes: bool,
        needs_full_game: bool,
        unscored_from: Option<u8>,
    ) -> PyResult<Self> {
        let place = |(red, blue, points, blockers, is_trap)| Place {
            arrows: Arrows { red, blue },
            points: i32::from(points),
            blockers,
            is_trap,
        };
        let habits = Habits { finished_piece_moves, blocked_piece_passes, needs_full_game, unscored_from };
        Ok(Self(altered::Altered::new(places.into_iter().map(place).collect(), pieces, habits)?))
    }

    /// What the program prints for one game.
    fn answer(&self, dice: &Bound<PyAny>) -> PyResult<i32> {
        let rolls = rolls(dice, &mut Reader::new(self.0.faces()))?.to_vec();
        standalone(dice.py(), |work| self.0.answer(&rolls, None, work))
    }

    /// The piece and the landing place of each move behind that answer.
    fn line(&self, dice: &Bound<PyAny>) -> PyResult<Vec<(char, u8)>> {
        let (rolls, mut line) = (rolls(dice, &mut Reader::new(self.0.faces()))?.to_vec(), Vec::new());
        standalone(dice.py(), |work| self.0.answer(&rolls, Some(&mut line), work))?;
        Ok(line.iter().map(|&piece| letter(piece)).zip(self.0.targets(&rolls, &line)).collect())
    }

    /// Fills `answers` with what it prints for every game of `turns` rolls.
    fn all_answers(&self, py: Python, turns: u8, mut answers: PyReadwriteArray1<i32>) -> PyResult<()> {
        let answers = answers.as_slice_mut()?;
        standalone(py, |work| self.0.all_answers(turns.into(), answers, work))
    }
}

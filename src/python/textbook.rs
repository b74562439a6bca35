//! `diceyut.textbook`.

use pyo3::prelude::*;

use super::calls::standalone;
use super::dice::rolls;
use crate::input::Reader;
use crate::rules::Rulebook;
use crate::solving::textbook;

/// The best score of a classic game of up to 12 rolls, by backtracking over routes.
///
/// Each piece is a route and the steps taken along it. Every piece is tried for every roll,
/// depth first, and the move is then undone.
///
/// >>> backtrack("1 2 3 4 1 2 3 4 1 2")
/// 190
#[pyfunction]
pub fn backtrack(dice: &Bound<PyAny>) -> PyResult<i32> {
    let rolls = classic_rolls(dice)?;
    standalone(dice.py(), |work| textbook::backtrack(&rolls, work))
}

/// The best score of a classic game of up to 12 rolls, by playing out every order of pieces.
///
/// An order that chooses a blocked or a finished piece is dropped.
///
/// >>> enumerate_orders("1 2 3 4 1 2 3 4 1 2")
/// 190
#[pyfunction]
pub fn enumerate_orders(dice: &Bound<PyAny>) -> PyResult<i32> {
    let rolls = classic_rolls(dice)?;
    standalone(dice.py(), |work| textbook::enumerate_orders(&rolls, work))
}

fn classic_rolls(dice: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let mut reader = Reader::new(Rulebook::CLASSIC_FACES);
    Ok(rolls(dice, &mut reader)?.to_vec())
}

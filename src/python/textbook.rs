//! The functions of `diceyut.textbook`.

use pyo3::prelude::*;

use super::calls::run_standalone;
use super::dice::rolls;
use crate::input::Reader;
use crate::rules::Rulebook;
use crate::solving::textbook;

/// The best score of a classic game of up to 12 rolls, by backtracking over routes.
///
/// Each piece is represented by a route and the number of steps taken along it. Every piece is
/// tried for every roll, depth first, and the move is then undone.
///
/// `dice` is as for `best_score`. Raises LimitError for more than 12 rolls.
///
/// >>> backtrack("1 2 3 4 1 2 3 4 1 2")
/// 190
#[pyfunction]
pub fn backtrack(dice: &Bound<PyAny>) -> PyResult<i32> {
    let rolls = classic_rolls(dice)?;
    run_standalone(dice.py(), |work| textbook::backtrack(&rolls, work))
}

/// The best score of a classic game of up to 12 rolls, by playing out every order of pieces.
///
/// An order that moves a blocked or a finished piece is discarded.
///
/// `dice` is as for `best_score`. Raises LimitError for more than 12 rolls.
///
/// >>> enumerate_orders("1 2 3 4 1 2 3 4 1 2")
/// 190
#[pyfunction]
pub fn enumerate_orders(dice: &Bound<PyAny>) -> PyResult<i32> {
    let rolls = classic_rolls(dice)?;
    run_standalone(dice.py(), |work| textbook::enumerate_orders(&rolls, work))
}

fn classic_rolls(dice: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let mut reader = Reader::new(Rulebook::CLASSIC_FACES);
    Ok(rolls(dice, &mut reader)?.to_vec())
}

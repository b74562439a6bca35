//! What the package's `Pattern` asks of the core.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::solver::{PySolver, ask};
use super::{arguments, dice};
use crate::error::Error;
use crate::input::{OPEN_ROLL, Reader};
use crate::rules::Rules;
use crate::solving::{Die, Goal, Player};

/// Each roll of a pattern, or None where it is open.
#[pyfunction]
pub fn read_pattern(dice: &Bound<PyAny>, faces: usize) -> PyResult<Vec<Option<u8>>> {
    let mut reader = Reader::of_patterns(faces);
    let rolls = dice::rolls(dice, &mut reader)?;
    let fixed = |&roll: &u8| (roll != OPEN_ROLL).then_some(roll);
    Ok(rolls.iter().map(fixed).collect())
}

/// Each roll that can fall, with its probability.
#[pyfunction]
pub fn roll_chances(faces: usize, weights: Option<Vec<f64>>) -> PyResult<Vec<(u8, f64)>> {
    Ok(Die::new(faces, weights)?.chances().collect())
}

/// How many positions games of this length can reach.
#[pyfunction]
pub fn position_count(solver: &PySolver, turns: usize) -> f64 {
    solver.0.position_count(turns)
}

/// Each final score of a blind or greedy player, with its probability.
#[pyfunction]
pub fn pattern_odds(
    solver: &Bound<PySolver>,
    pattern: Vec<Option<u8>>,
    weights: Option<Vec<f64>>,
    #[pyo3(from_py_with = arguments::player)] player: Player,
) -> PyResult<Vec<(i32, f64)>> {
    let die = Die::new(solver.get().0.rules.faces(), weights)?;
    ask(solver, |solver, work| {
        solver.pattern_odds(&pattern, &die, player, work)
    })
}

/// The rolls of the `wanted` "highest" or "lowest" games, one game after another.
#[pyfunction]
pub fn extreme_games<'py>(
    solver: &Bound<'py, PySolver>,
    pattern: Vec<Option<u8>>,
    goal: &str,
    wanted: usize,
) -> PyResult<Bound<'py, PyBytes>> {
    let goal = match goal {
        "highest" => Goal::Highest,
        "lowest" => Goal::Lowest,
        other => {
            let message = format!("goal='{other}' is unknown; use 'highest' or 'lowest'");
            return Err(Error::Value(message).into());
        }
    };
    let rolls = ask(solver, |solver, work| {
        solver.extreme_games(&pattern, goal, wanted, work)
    })?;
    PyBytes::new_with(solver.py(), rolls.len(), |bytes| {
        bytes.copy_from_slice(&rolls);
        Ok(())
    })
}

/// Calls `job` while `size` bytes are charged to the solver's memory limit.
#[pyfunction]
pub fn charged<'py>(
    solver: &PySolver,
    size: usize,
    job: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let _lease = solver.0.budget.lease(size).map_err(|error| {
        error.during(|shortage| {
            format!(
                "the answer, with what the solver's other calls now hold, {shortage}; allow more \
                 memory, or ask when they are done"
            )
        })
    })?;
    job.call0()
}

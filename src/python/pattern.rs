//! The native functions behind the Python class `Pattern`.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::dice;
use super::solver::{PySolver, run_for_player, run_job, run_with_progress};
use crate::error::Result;
use crate::input::{OPEN_ROLL, Reader, write_dice};
use crate::rules::{Rules, letter};
use crate::solving::{Die, Goal, game_count};
use crate::work::make_room;

/// Validates a pattern, and returns its rolls, with None for each open roll.
#[pyfunction]
pub fn read_pattern(dice: &Bound<PyAny>, faces: usize) -> PyResult<Vec<Option<u8>>> {
    let mut reader = Reader::for_patterns(faces);
    let rolls = dice::rolls(dice, &mut reader)?;
    let fixed = |&roll: &u8| (roll != OPEN_ROLL).then_some(roll);
    Ok(rolls.iter().map(fixed).collect())
}

/// The best score of each game of the pattern, in lexicographic order of the rolls.
#[pyfunction]
pub fn pattern_scores<'py>(
    solver: &Bound<'py, PySolver>,
    pattern: Vec<Option<u8>>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let games = game_count(&pattern, solver.get().0.rules.faces());
    let scores = run_with_progress(solver, Some(games), |solver, work| {
        solver.pattern_scores(&pattern, work)
    })?;
    Ok(scores.into_pyarray(solver.py()))
}

/// Each final score of `player` with its probability, in ascending order of score.
#[pyfunction]
pub fn pattern_odds(
    solver: &Bound<PySolver>,
    pattern: Vec<Option<u8>>,
    weights: Option<Vec<f64>>,
    player: &Bound<PyAny>,
) -> PyResult<Vec<(i32, f64)>> {
    let die = Die::new(solver.get().0.rules.faces(), weights)?;
    let games = game_count(&pattern, die.faces());
    run_for_player(solver, player, Some(games), |solver, player, work| {
        solver.pattern_odds(&pattern, &die, player, work)
    })
}

/// The dice, the scores and the orders of some games. Dice and orders are text, one line per game.
type Extremes<'py> = (
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<i64>>,
    Bound<'py, PyArray1<u8>>,
);

/// The `wanted` games of the pattern with the highest best scores, or the lowest if `highest` is
/// false.
#[pyfunction]
pub fn extreme_games<'py>(
    solver: &Bound<'py, PySolver>,
    pattern: Vec<Option<u8>>,
    wanted: usize,
    highest: bool,
) -> PyResult<Extremes<'py>> {
    let py = solver.py();
    let goal = if highest { Goal::Highest } else { Goal::Lowest };
    let mut dice = Vec::new();
    let mut scores = Vec::new();
    let mut orders = Vec::new();
    let mut buffer = String::new();
    let keep = |rolls: &[u8], score: i32, line: &[u8]| {
        push_line(&mut dice, write_dice(rolls, &mut buffer))?;
        make_room(&mut scores, 1)?;
        scores.push(i64::from(score));
        make_room(&mut orders, line.len() + 1)?;
        orders.extend(line.iter().map(|&piece| letter(piece) as u8));
        orders.push(b'\n');
        Ok(())
    };
    run_job(solver, |solver, work| {
        solver.extreme_games(&pattern, goal, wanted, work, keep)
    })?;
    Ok((
        dice.into_pyarray(py),
        scores.into_pyarray(py),
        orders.into_pyarray(py),
    ))
}

/// Appends `line` and a line break to `text`.
fn push_line(text: &mut Vec<u8>, line: &str) -> Result<()> {
    make_room(text, line.len() + 1)?;
    text.extend(line.as_bytes());
    text.push(b'\n');
    Ok(())
}

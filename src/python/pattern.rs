//! What the package's `Pattern` asks of the core.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::dice;
use super::solver::{PySolver, ask, ask_of_games, ask_of_player};
use crate::input::{OPEN_ROLL, Reader};
use crate::rules::{Game, Rules};
use crate::solving::{Die, Goal, game_count};
use crate::work::make_room;

/// Each roll of a pattern, or None where it is open.
#[pyfunction]
pub fn read_pattern(dice: &Bound<PyAny>, faces: usize) -> PyResult<Vec<Option<u8>>> {
    let mut reader = Reader::of_patterns(faces);
    let rolls = dice::rolls(dice, &mut reader)?;
    let fixed = |&roll: &u8| (roll != OPEN_ROLL).then_some(roll);
    Ok(rolls.iter().map(fixed).collect())
}

/// The best score of each game, from the lowest rolls up.
#[pyfunction]
pub fn pattern_scores<'py>(
    solver: &Bound<'py, PySolver>,
    pattern: Vec<Option<u8>>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let games = game_count(&pattern, solver.get().0.rules.faces());
    let scores = ask_of_games(solver, Some(games), |solver, work| {
        solver.pattern_scores(&pattern, work)
    })?;
    Ok(scores.into_pyarray(solver.py()))
}

/// Each final score of the player, from the lowest, with its probability.
#[pyfunction]
pub fn pattern_odds(
    solver: &Bound<PySolver>,
    pattern: Vec<Option<u8>>,
    weights: Option<Vec<f64>>,
    player: &Bound<PyAny>,
) -> PyResult<Vec<(i32, f64)>> {
    let die = Die::new(solver.get().0.rules.faces(), weights)?;
    let games = game_count(&pattern, die.faces());
    ask_of_player(solver, player, Some(games), |solver, player, work| {
        solver.pattern_odds(&pattern, &die, player, work)
    })
}

/// The rolls of some games, one game after another; their scores; and their orders, a line each.
type Extremes<'py> = (
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<i64>>,
    Bound<'py, PyArray1<u8>>,
);

/// The `wanted` highest games, or else the lowest.
#[pyfunction]
pub fn extreme_games<'py>(
    solver: &Bound<'py, PySolver>,
    pattern: Vec<Option<u8>>,
    wanted: usize,
    highest: bool,
) -> PyResult<Extremes<'py>> {
    let py = solver.py();
    let goal = if highest { Goal::Highest } else { Goal::Lowest };
    let mut rolls = Vec::new();
    let mut scores = Vec::new();
    let mut orders = Vec::new();
    let keep = |game: &Game| {
        make_room(&mut rolls, game.dice().len())?;
        make_room(&mut scores, 1)?;
        make_room(&mut orders, game.moves().len() + 1)?;
        rolls.extend(game.dice());
        scores.push(i64::from(game.score()));
        orders.extend(game.order().bytes());
        orders.push(b'\n');
        Ok(())
    };
    ask(solver, |solver, work| {
        solver.extreme_games(&pattern, goal, wanted, work, keep)
    })?;
    Ok((
        rolls.into_pyarray(py),
        scores.into_pyarray(py),
        orders.into_pyarray(py),
    ))
}

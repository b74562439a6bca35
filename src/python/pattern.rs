//! What the package's `Pattern` asks of the core.

use std::fmt::Write;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::dice;
use super::solver::{PySolver, ask, ask_of_games, ask_of_player};
use crate::error::Result;
use crate::input::{OPEN_ROLL, Reader};
use crate::rules::{Rules, letter};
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

/// The dice, the scores and the orders of some games. Dice and orders are text, a line per game.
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
    let mut dice = Vec::new();
    let mut scores = Vec::new();
    let mut orders = Vec::new();
    let keep = |rolls: &[u8], score: i32, line: &[u8]| {
        push_dice(&mut dice, rolls)?;
        make_room(&mut scores, 1)?;
        scores.push(i64::from(score));
        make_room(&mut orders, line.len() + 1)?;
        orders.extend(line.iter().map(|&piece| letter(piece) as u8));
        orders.push(b'\n');
        Ok(())
    };
    ask(solver, |solver, work| {
        solver.extreme_games(&pattern, goal, wanted, work, keep)
    })?;
    Ok((
        dice.into_pyarray(py),
        scores.into_pyarray(py),
        orders.into_pyarray(py),
    ))
}

/// Appends the rolls as a line of text. As in `from_log`, brackets keep a game of one roll, such as
/// 12, from being read as two.
fn push_dice(text: &mut Vec<u8>, rolls: &[u8]) -> Result<()> {
    let mut line = String::with_capacity(rolls.len() * "255 ".len());
    for roll in rolls {
        let space = if line.is_empty() { "" } else { " " };
        write!(line, "{space}{roll}").expect("a String takes any text");
    }
    if rolls.len() == 1 {
        line = format!("[{line}]");
    }
    line.push('\n');
    make_room(text, line.len())?;
    text.extend(line.as_bytes());
    Ok(())
}

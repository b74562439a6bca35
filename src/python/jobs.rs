//! One Python function per kind of batch, each returning its result as NumPy arrays.

use numpy::{IntoPyArray, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::batch::PyCall;
use super::chunks::Orders;
use super::player::PyPlayer;
use crate::batch::jobs::{
    BestMoves, BestScores, GameLines, GameReviews, Knowledge, MoveReviews, NameForm, Names,
    Playing, Reviewing, Style,
};
use crate::batch::{Answers, Tally, Texts, Values};
use crate::rules::Rules;
use crate::solving::{Die, Memoized, Online, Player, Solver};

/// The result's columns by name, and the fields of its `Tally`.
type Arrays<'py> = (Bound<'py, PyDict>, (usize, usize, usize, usize));

/// A column of text: its offsets and its UTF-8 bytes.
pub type TextArrays<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<u8>>);

pub fn text_arrays(py: Python, texts: Texts) -> TextArrays {
    (texts.offsets.into_pyarray(py), texts.bytes.into_pyarray(py))
}

/// A `Review` of `_batch/reviews.py`.
#[derive(FromPyObject)]
pub struct PyReview<'py> {
    orders: Bound<'py, Orders>,
    foresight: bool,
    turns: Option<usize>,
    weights: Option<Vec<f64>>,
}

impl PyReview<'_> {
    fn reviewing<'a>(&'a self, solver: &'a Solver) -> PyResult<Reviewing<'a>> {
        let knowledge = if self.foresight {
            Knowledge::Foresight
        } else {
            Knowledge::Blind(Die::new(solver.rules.faces(), self.weights.clone())?)
        };
        Ok(Reviewing {
            solver,
            orders: &self.orders.get().0,
            knowledge,
            turns: self.turns,
        })
    }
}

#[pyfunction]
pub fn best_scores(call: PyCall) -> PyResult<Arrays> {
    let solver = call.solver();
    let answers = call.run(&BestScores { solver })?;
    arrays(&call, answers, &[])
}

#[pyfunction]
pub fn game_lines<'py>(
    mut call: PyCall<'py>,
    player: &Bound<PyAny>,
    turns: Option<usize>,
    weights: Option<Vec<f64>>,
    seed: u64,
) -> PyResult<Arrays<'py>> {
    let player = PyPlayer::new(player, &call.solver().rules)?;
    let mut memoized = None;
    if let PyPlayer::Function(function) = &player {
        call.threads = Some(1);
        memoized = Some(Memoized::new(function));
    }
    let solver = call.solver();
    let style = match player.core() {
        Player::Best => Style::Best,
        Player::Online(Online::Greedy) => Style::Greedy,
        Player::Online(Online::Blind) => {
            let die = Die::new(solver.rules.faces(), weights)?;
            Style::Blind { die, turns }
        }
        Player::Online(Online::Choosing(chooser)) => {
            let chooser = memoized.as_ref().map_or(chooser, |memoized| memoized);
            Style::Choosing { chooser, seed }
        }
    };
    let playing = Playing { solver, style };
    let outcome = call.run_with(player.gil(), &GameLines { playing });
    let answers = player.raised_or(outcome)?;
    arrays(&call, answers, &[])
}

#[pyfunction]
pub fn best_moves(call: PyCall, names_as_text: bool) -> PyResult<Arrays> {
    let solver = call.solver();
    let answers = call.run(&BestMoves::new(solver, names(solver, names_as_text)))?;
    arrays(&call, answers, &[])
}

#[pyfunction]
pub fn game_reviews<'py>(call: PyCall<'py>, review: PyReview) -> PyResult<Arrays<'py>> {
    let reviewing = review.reviewing(call.solver())?;
    let answers = call.run(&GameReviews { reviewing })?;
    arrays(&call, answers, &[])
}

/// Reviews each move. To add positions to the result, pass `square_labels`: the text of each square
/// within a position.
#[pyfunction]
pub fn move_reviews<'py>(
    call: PyCall<'py>,
    review: PyReview,
    names_as_text: bool,
    square_labels: Option<Vec<String>>,
) -> PyResult<Arrays<'py>> {
    let answers = call.run(&MoveReviews {
        reviewing: review.reviewing(call.solver())?,
        names: names(call.solver(), names_as_text),
        with_positions: square_labels.is_some(),
    })?;
    arrays(&call, answers, &square_labels.unwrap_or_default())
}

fn names(solver: &Solver, as_text: bool) -> Names {
    let form = if as_text {
        NameForm::Text
    } else {
        NameForm::Code
    };
    Names::new(&solver.rules, form)
}

/// Converts a result to NumPy arrays. A column of text becomes (offsets, bytes), and one of
/// positions becomes (codes, the text of the categories).
fn arrays<'py>(
    call: &PyCall<'py>,
    answers: Answers,
    square_labels: &[String],
) -> PyResult<Arrays<'py>> {
    let py = call.py();
    let columns = PyDict::new(py);
    for (name, values) in answers.columns.into_named() {
        let array = match values {
            Values::Int(all) => all.into_pyarray(py).into_any(),
            Values::Float(all) => all.into_pyarray(py).into_any(),
            Values::Bool(all) => all.into_pyarray(py).into_any(),
            Values::Code(all) => all.into_pyarray(py).into_any(),
            Values::Text(all) => text_arrays(py, all).into_bound_py_any(py)?,
            Values::Position(all) => {
                let rules = &call.solver().rules;
                let (codes, categories) = call.work(answers.games, |work| {
                    all.into_categorical(rules, square_labels, work)
                })??;
                (codes.into_pyarray(py), text_arrays(py, categories)).into_bound_py_any(py)?
            }
        };
        columns.set_item(name, array)?;
    }
    let Tally {
        present,
        single_rolls,
        shortest,
        longest,
    } = answers.tally;
    Ok((columns, (present, single_rolls, shortest, longest)))
}

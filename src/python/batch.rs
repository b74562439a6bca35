//! One call for a whole batch.

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments;
use super::calls::watched;
use super::chunks::{Orders, each_chunk};
use super::solver::Solver;
use crate::batch::{Answers, Batch, Job, Lines, Reviews, Scores, Values, Words};
use crate::error::Error;
use crate::input::{Chunk, Reader};
use crate::rules::Rules;
use crate::solving::{self, Die, Player};

/// The package's `Request`.
#[derive(FromPyObject)]
pub struct Request<'py> {
    is_strict: bool,
    threads: Option<usize>,
    wants_lines: bool,
    player: Bound<'py, PyAny>,
    orders: Option<Bound<'py, Orders>>,
    turns: Option<usize>,
    weights: Option<Vec<f64>>,
    by_move: bool,
    is_spelled: bool,
    explains: bool,
}

impl Request<'_> {
    fn job<'a>(&'a self, solver: &'a solving::Solver) -> PyResult<Box<dyn Job + 'a>> {
        let (player, turns) = (arguments::player(&self.player)?, self.turns);
        let die = Die::new(solver.rules.faces(), self.weights.clone())?;
        let words = self
            .by_move
            .then(|| Words::new(&solver.rules, self.is_spelled));
        Ok(match self.orders.as_ref().map(|orders| &orders.get().0) {
            Some(orders) => Box::new(Reviews {
                solver,
                orders,
                blind: (player == Player::Blind).then_some(die),
                turns,
                words,
            }),
            None if self.wants_lines => Box::new(Lines {
                solver,
                player,
                die,
                turns,
                words,
            }),
            None => Box::new(Scores(solver)),
        })
    }
}

/// The package's `Source`.
#[derive(FromPyObject)]
pub struct Source<'py> {
    chunks: Bound<'py, PyAny>,
    rows: Option<usize>,
    columns: Vec<String>,
    /// Gives the words for a row's place.
    place: Bound<'py, PyAny>,
}

/// Returns the result's columns by name, and how many games were one bare roll.
/// The error of a bad row has that row's number as `_row`.
#[pyfunction]
pub fn run_batch<'py>(
    solver: &Bound<'py, Solver>,
    games: Source,
    request: Request,
    progress: Py<PyAny>,
) -> PyResult<(Bound<'py, PyDict>, usize)> {
    let (py, solver) = (solver.py(), &solver.get().0);
    let Request {
        is_strict,
        threads,
        explains,
        ..
    } = request;
    let (job, faces, explains) = (
        request.job(solver)?,
        solver.rules.faces(),
        explains.then_some(&games.columns[..]),
    );
    let mut batch = Batch {
        job: &*job,
        faces,
        is_strict,
        explains,
        expected_rows: games.rows.unwrap_or(0),
        rows: 0,
    };
    let (mut result, mut reader) = (Answers::default(), Reader::new(faces));
    let mut add = |chunk: &Chunk| {
        let earlier = batch.rows;
        let report = |py: Python, done: usize| progress.call1(py, (earlier + done,)).map(drop);
        match watched(py, &solver.budget, threads, report, |work| {
            Ok(batch.add(chunk, &mut result, work))
        })? {
            Err(Error::Row(row, fault)) => {
                let error = PyErr::from(
                    fault.in_row(games.place.call1((row,))?.extract()?, &games.columns),
                );
                error.value(py).setattr("_row", row)?;
                Err(error)
            }
            Err(error) => Err(error.into()),
            Ok(()) => report(py, chunk.rows),
        }
    };
    each_chunk(&games.chunks, &mut reader, is_strict, &mut add)?;
    add(&Chunk {
        rows: 0,
        columns: Vec::new(),
    })?;

    let columns = PyDict::new(py);
    for (name, values) in result.columns {
        let arrays = match values {
            Values::Whole(all) => all.into_pyarray(py).into_any(),
            Values::Real(all) => all.into_pyarray(py).into_any(),
            Values::Flag(all) => all.into_pyarray(py).into_any(),
            Values::Code(all) => all.into_pyarray(py).into_any(),
            Values::Text(offsets, bytes) => {
                (offsets.into_pyarray(py), bytes.into_pyarray(py)).into_bound_py_any(py)?
            }
        };
        columns.set_item(name, arrays)?;
    }
    Ok((columns, result.lone_rolls + reader.lone_rolls))
}

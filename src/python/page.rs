//! Scoring a page of a file, where the games before a fatal one still get their scores.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::batch::PyCall;
use super::chunks::read_all;
use super::jobs::arrays;
use crate::batch::Batch;
use crate::batch::jobs::BestScores;
use crate::error::Error;
use crate::input::Reader;

#[derive(IntoPyObject)]
pub struct ScoredPage<'py> {
    /// Those of `best_scores`, for the games before the one that stops the run.
    columns: Bound<'py, PyDict>,
    /// By row, what is wrong with each game that was coerced.
    faults: HashMap<usize, String>,
    /// What is wrong with the game that stops the run.
    stop: Option<String>,
}

#[pyfunction]
pub fn score_page(call: PyCall) -> PyResult<ScoredPage> {
    let reading = call.reading();
    let solver = call.solver();
    let job = BestScores { solver };
    let games = read_all(&call.chunks, || Reader::new(reading.faces), || Ok(()))?;

    let mut rows = games.rows();
    let mut stop = None;
    // After a fatal row, the games before it are scored again without it.
    let answers = loop {
        let mut batch = Batch::new(&job, &reading, Some(rows))?;
        let chunk = games.chunk(rows);
        match call.work(0, |work| batch.add(&chunk, work))? {
            Ok(()) => break batch.finish()?,
            Err(Error::Row(row, fault)) => {
                stop = Some(call.worded(row, &fault)?);
                rows = row;
            }
            Err(other) => return Err(other.into()),
        }
    };

    let mut faults = HashMap::new();
    for (row, fault) in games.bad_rows().filter(|(row, _)| *row < rows) {
        faults.insert(*row, call.worded(*row, fault)?);
    }
    Ok(ScoredPage {
        columns: arrays(&call, answers, &[])?.0,
        faults,
        stop,
    })
}

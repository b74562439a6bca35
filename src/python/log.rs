//! A log's columns from NumPy, and its games back.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::calls::watched;
use super::solver::PySolver;
use crate::batch::Texts;
use crate::log::{self, CommonestFault, Log, LogCell, LogColumn, Movers, Turns};
use crate::work::Budget;

/// What a value that is not missing means.
#[derive(FromPyObject)]
enum PyMeaning {
    Number(i64),
    Bad(PyBackedStr),
}

/// A `CodedColumn` of `_log/cells.py`.
#[derive(FromPyObject)]
pub struct PyCodedColumn<'py> {
    codes: PyReadonlyArray1<'py, u32>,
    cells: Vec<Option<PyMeaning>>,
}

impl PyCodedColumn<'_> {
    fn borrowed(&self) -> PyResult<LogColumn<'_>> {
        let cells = self.cells.iter().map(|cell| match cell {
            None => LogCell::Missing,
            Some(PyMeaning::Number(number)) => LogCell::Number(*number),
            Some(PyMeaning::Bad(message)) => LogCell::Bad(message),
        });
        Ok(LogColumn {
            codes: self.codes.as_slice()?,
            cells: cells.collect(),
        })
    }
}

/// A `NumberedTurns` or a `TimedTurns` of `_log/turns.py`.
#[derive(FromPyObject)]
pub enum PyTurns<'py> {
    Numbered {
        column: PyCodedColumn<'py>,
        first: i64,
    },
    Timed {
        times: PyReadonlyArray1<'py, i64>,
    },
}

/// A `LogColumns` of `_log/games.py`.
#[derive(FromPyObject)]
pub struct PyLogColumns<'py> {
    game_count: usize,
    games: PyReadonlyArray1<'py, u32>,
    turns: Option<PyTurns<'py>>,
    rolls: PyCodedColumn<'py>,
    pieces: Option<PyCodedColumn<'py>>,
    sources: Option<PyCodedColumn<'py>>,
}

/// Offsets and UTF-8.
type TextArrays<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<u8>>);

#[derive(IntoPyObject)]
pub struct PyLoggedGames<'py> {
    dice: TextArrays<'py>,
    order: TextArrays<'py>,
    error: TextArrays<'py>,
    commonest_fault: Option<PyCommonestFault>,
}

#[derive(IntoPyObject)]
struct PyCommonestFault {
    first_game: usize,
    is_repeated_turn: bool,
}

impl From<CommonestFault> for PyCommonestFault {
    fn from(fault: CommonestFault) -> Self {
        Self {
            first_game: fault.first_game,
            is_repeated_turn: fault.is_repeated_turn,
        }
    }
}

/// `solver` has the rules by which sources are followed.
#[pyfunction]
pub fn read_log<'py>(
    columns: PyLogColumns<'py>,
    solver: &Bound<'py, PySolver>,
) -> PyResult<PyLoggedGames<'py>> {
    let py = solver.py();
    let turns = match &columns.turns {
        Some(PyTurns::Numbered { column, first }) => Turns::Numbers {
            column: column.borrowed()?,
            first: *first,
        },
        Some(PyTurns::Timed { times }) => Turns::Times(times.as_slice()?),
        None => Turns::Rows,
    };
    let movers = if let Some(pieces) = &columns.pieces {
        Movers::Pieces(pieces.borrowed()?)
    } else if let Some(sources) = &columns.sources {
        Movers::Sources(sources.borrowed()?, &solver.get().0.rules)
    } else {
        Movers::Unknown
    };
    let log = Log {
        game_count: columns.game_count,
        games: columns.games.as_slice()?,
        turns,
        rolls: columns.rolls.borrowed()?,
        movers,
    };
    // The memory grows with the log alone, so no solver's limit applies.
    let budget = Budget::new(usize::MAX);
    let show_no_progress = |_: Python, _| Ok(());
    let games = watched(py, &budget, None, show_no_progress, |work| {
        log::read(&log, work)
    })?;
    let arrays = |texts: Texts| (texts.offsets.into_pyarray(py), texts.bytes.into_pyarray(py));
    Ok(PyLoggedGames {
        dice: arrays(games.dice),
        order: arrays(games.orders),
        error: arrays(games.errors),
        commonest_fault: games.commonest_fault.map(PyCommonestFault::from),
    })
}

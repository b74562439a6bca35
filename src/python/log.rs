//! Passes a log's columns from NumPy to `crate::log`, and its games back.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::calls::run_interruptible;
use super::jobs::{TextArrays, text_arrays};
use super::solver::PySolver;
use crate::log::{self, CommonestFault, Log, LogCell, LogColumn, LoggedMove, Moves, Turns};
use crate::work::{Budget, collect};

/// A parsed value that is not missing: a number, or the error message of an invalid value.
#[derive(FromPyObject)]
enum PyLogCell {
    Number(i64),
    Bad(PyBackedStr),
}

fn log_cell(cell: &Option<PyLogCell>) -> LogCell<'_> {
    match cell {
        None => LogCell::Missing,
        Some(PyLogCell::Number(number)) => LogCell::Number(*number),
        Some(PyLogCell::Bad(message)) => LogCell::Bad(message),
    }
}

/// A `CodedColumn` of `_log/cells.py`.
#[derive(FromPyObject)]
pub struct PyCodedColumn<'py> {
    codes: PyReadonlyArray1<'py, u32>,
    cells: Vec<Option<PyLogCell>>,
}

impl PyCodedColumn<'_> {
    fn borrowed(&self) -> PyResult<LogColumn<'_>> {
        Ok(LogColumn {
            codes: self.codes.as_slice()?,
            cells: collect(self.cells.iter().map(log_cell))?,
        })
    }
}

/// A `Turns` of `_log/turns.py`.
#[derive(FromPyObject)]
pub enum PyTurns<'py> {
    Times(PyReadonlyArray1<'py, i64>),
    Numbered {
        first: i64,
        column: PyCodedColumn<'py>,
    },
    CodedTimes {
        are_times_of_day: bool,
        column: PyCodedColumn<'py>,
    },
}

impl PyTurns<'_> {
    fn borrowed(&self) -> PyResult<Turns<'_>> {
        Ok(match self {
            Self::Times(times) => Turns::Times(times.as_slice()?),
            Self::Numbered { first, column } => Turns::Numbers {
                column: column.borrowed()?,
                first: *first,
            },
            Self::CodedTimes {
                are_times_of_day,
                column,
            } => Turns::CodedTimes {
                column: column.borrowed()?,
                are_times_of_day: *are_times_of_day,
            },
        })
    }
}

/// A `Moves` of `_log/moves.py`.
#[derive(FromPyObject)]
pub struct PyMoves<'py> {
    codes: PyReadonlyArray1<'py, u32>,
    cells: Vec<[Option<PyLogCell>; 4]>,
    noun: PyBackedStr,
    replayer: Option<Bound<'py, PySolver>>,
}

impl PyMoves<'_> {
    fn borrowed(&self) -> PyResult<Moves<'_>> {
        let cells = self.cells.iter().map(|fields| {
            let [piece, source, target, points] = fields.each_ref().map(log_cell);
            LoggedMove {
                piece,
                source,
                target,
                points,
            }
        });
        let column = LogColumn {
            codes: self.codes.as_slice()?,
            cells: collect(cells)?,
        };
        Ok(Moves {
            column,
            noun: &self.noun,
            rules: self.replayer.as_ref().map(|solver| &solver.get().0.rules),
        })
    }
}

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

/// Reads a log into columns of dice, orders and errors, with one row per game.
///
/// `games` holds the index of each row's game. If `turns` is None, the rows are already in order.
#[pyfunction]
pub fn read_log<'py>(
    game_count: usize,
    games: PyReadonlyArray1<'py, u32>,
    turns: Option<PyTurns<'py>>,
    rolls: PyCodedColumn<'py>,
    moves: Option<PyMoves<'py>>,
) -> PyResult<PyLoggedGames<'py>> {
    let py = games.py();
    let log = Log {
        game_count,
        games: games.as_slice()?,
        turns: turns.as_ref().map_or(Ok(Turns::Rows), PyTurns::borrowed)?,
        rolls: rolls.borrowed()?,
        moves: moves.as_ref().map(PyMoves::borrowed).transpose()?,
    };
    // Memory use depends only on the log's size, so no solver's limit applies.
    let budget = Budget::new(usize::MAX);
    let show_no_progress = |_: Python, _| Ok(());
    let games = run_interruptible(py, &budget, None, show_no_progress, |work| {
        log::read(&log, work)
    })?;
    Ok(PyLoggedGames {
        dice: text_arrays(py, games.dice),
        order: text_arrays(py, games.orders),
        error: text_arrays(py, games.errors),
        commonest_fault: games.commonest_fault.map(PyCommonestFault::from),
    })
}

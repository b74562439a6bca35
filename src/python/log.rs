//! A log's columns from NumPy, and its games back.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::calls::watched;
use super::solver::PySolver;
use crate::batch::Texts;
use crate::log::{self, Cell, Log, Moves, Turns};
use crate::work::Budget;

#[derive(FromPyObject)]
enum Meaning {
    Number(i64),
    Bad(PyBackedStr),
}

/// A `Column` of `_log/cells.py`.
#[derive(FromPyObject)]
pub struct Column<'py> {
    codes: PyReadonlyArray1<'py, u32>,
    cells: Vec<Option<Meaning>>,
}

impl Column<'_> {
    fn borrowed(&self) -> PyResult<log::Column<'_>> {
        let cells = self.cells.iter().map(|cell| match cell {
            None => Cell::Missing,
            Some(Meaning::Number(number)) => Cell::Number(*number),
            Some(Meaning::Bad(message)) => Cell::Bad(message),
        });
        Ok(log::Column {
            codes: self.codes.as_slice()?,
            cells: cells.collect(),
        })
    }
}

/// A `Numbered` or a `Timed` of `_log/turns.py`.
#[derive(FromPyObject)]
pub enum TurnColumn<'py> {
    Numbered { column: Column<'py>, first: i64 },
    Timed { times: PyReadonlyArray1<'py, i64> },
}

/// The columns that `from_log` has read.
#[derive(FromPyObject)]
pub struct Columns<'py> {
    game_count: usize,
    games: PyReadonlyArray1<'py, u32>,
    turns: Option<TurnColumn<'py>>,
    rolls: Column<'py>,
    pieces: Option<Column<'py>>,
    sources: Option<Column<'py>>,
}

/// Offsets and UTF-8.
type TextArrays<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<u8>>);

#[derive(IntoPyObject)]
pub struct Games<'py> {
    dice: TextArrays<'py>,
    order: TextArrays<'py>,
    error: TextArrays<'py>,
    example: Option<usize>,
}

/// `solver` has the rules by which sources are followed.
#[pyfunction]
pub fn read_log<'py>(columns: Columns<'py>, solver: &Bound<'py, PySolver>) -> PyResult<Games<'py>> {
    let py = solver.py();
    let turns = match &columns.turns {
        Some(TurnColumn::Numbered { column, first }) => Turns::Numbers {
            column: column.borrowed()?,
            first: *first,
        },
        Some(TurnColumn::Timed { times }) => Turns::Times(times.as_slice()?),
        None => Turns::Rows,
    };
    let moves = match (&columns.pieces, &columns.sources) {
        (Some(pieces), _) => Moves::Pieces(pieces.borrowed()?),
        (_, Some(sources)) => Moves::Sources(sources.borrowed()?, &solver.get().0.rules),
        _ => Moves::Unknown,
    };
    let log = Log {
        game_count: columns.game_count,
        games: columns.games.as_slice()?,
        turns,
        rolls: columns.rolls.borrowed()?,
        moves,
    };
    // The memory grows with the log alone, so no solver's limit applies.
    let budget = Budget::new(usize::MAX);
    let games = watched(
        py,
        &budget,
        None,
        |_, _| Ok(()),
        |work| log::read(&log, work),
    )?;
    let arrays = |texts: Texts| (texts.offsets.into_pyarray(py), texts.bytes.into_pyarray(py));
    Ok(Games {
        dice: arrays(games.dice),
        order: arrays(games.orders),
        error: arrays(games.errors),
        example: games.example,
    })
}

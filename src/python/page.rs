//! Scores a page of a file's rows, for `diceyut score`. The games before a fatal row still get
//! their scores.

use std::borrow::Cow;
use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::calls::run_interruptible;
use super::solver::PySolver;
use crate::batch::jobs::{BestScores, GameLines, Playing, Style};
use crate::batch::{Answers, Batch, Job, Reading, Values};
use crate::error::{Error, Fault, FaultKind, OnBadRow, Result, counted};
use crate::input::{Cell, Packed, Reader};
use crate::rules::Rules;
use crate::work::{Progress, Work};

/// A `RowFormat` of `_cli/layout.py`: where the dice are in a row.
#[derive(FromPyObject)]
pub struct RowFormat {
    delimiter: String,
    /// The indices of the dice columns, in playing order. If it is empty, every cell holds dice.
    picks: Vec<usize>,
    /// The name of each of those columns, for error messages.
    names: Vec<String>,
    /// The number of cells in the header, if rows may not have more.
    most_cells: Option<usize>,
    /// Whether the first cell holds a whole game even if empty cells follow it.
    is_one_column: bool,
}

/// A `Scoring` of `_cli/score.py`: the options that apply to every game.
#[derive(FromPyObject)]
pub struct Scoring<'py> {
    solver: Bound<'py, PySolver>,
    #[pyo3(from_py_with = super::arguments::errors)]
    errors: OnBadRow,
    turns: Option<usize>,
    wants_orders: bool,
    wants_dice: bool,
}

/// The results for a page's rows, up to the first fatal one.
#[derive(Default, IntoPyObject)]
pub struct ScoredPage {
    /// None for a missing or bad game.
    scores: Vec<Option<i64>>,
    /// `orders` and `dice` are empty unless `Scoring` requests them.
    orders: Vec<String>,
    dice: Vec<Vec<u8>>,
    /// The error message of each coerced game, by row.
    faults: BTreeMap<usize, String>,
    /// The error message of the fatal row, if there is one.
    stop: Option<String>,
}

/// Scores `rows`, each a list of strings, and returns the fields of a `ScoredPage` as a dict.
///
/// `line_numbers` holds each row's line in the file. `progress` is called with the number of games
/// done, and the name of what is being built, if anything.
#[pyfunction]
pub fn score_page(
    rows: &Bound<PyList>,
    line_numbers: &Bound<PyAny>,
    format: RowFormat,
    scoring: Scoring,
    progress: Py<PyAny>,
) -> PyResult<ScoredPage> {
    let solver = &scoring.solver.get().0;
    let reading = Reading {
        faces: solver.rules.faces(),
        on_bad_row: scoring.errors,
        turns: None,
        column_names: Vec::new(),
    };
    let games = read_games(rows, &format, reading.faces, scoring.turns)?;

    let report = |py: Python, now: Progress| {
        progress.call1(py, (now.games_done, now.building))?;
        Ok(())
    };
    let wants_orders = scoring.wants_orders;
    let (answers, stop) = run_interruptible(rows.py(), &solver.budget, None, report, |work| {
        if wants_orders {
            let style = Style::Best;
            let playing = Playing { solver, style };
            run_until_fatal_row(&GameLines { playing }, &reading, &games, work)
        } else {
            run_until_fatal_row(&BestScores { solver }, &reading, &games, work)
        }
    })?;

    let describe = |row: usize, fault: &Fault| -> PyResult<String> {
        let place = format!("line {}", line_numbers.get_item(row)?);
        Ok(fault.describe_in_row(&place, format.roll_names()))
    };
    let answered = answers.games;
    let mut page = to_page(answers, &games, scoring.wants_dice);
    for (row, fault) in games.bad_rows().filter(|(row, _)| *row < answered) {
        page.faults.insert(*row, describe(*row, fault)?);
    }
    if let Some(fault) = stop {
        page.stop = Some(describe(answered, &fault)?);
    }
    Ok(page)
}

/// Reads one game per row. An invalid game is stored as its fault, and the batch applies `errors`
/// to it later.
fn read_games(
    rows: &Bound<PyList>,
    format: &RowFormat,
    faces: usize,
    turns: Option<usize>,
) -> PyResult<Packed> {
    let mut reader = Reader::new(faces);
    let mut games = Packed::default();
    let mut objects = Vec::new();
    for row in rows {
        objects.clear();
        let row = row.cast_into_exact::<PyList>()?;
        // The list's own iterator would read its length again for every cell.
        for index in 0..row.len() {
            objects.push(row.get_item(index)?.cast_into_exact::<PyString>()?);
        }
        let cells: Vec<_> = objects.iter().map(|cell| cell.to_string_lossy()).collect();
        let game = format.game(&cells, &mut reader);
        games.push(game.and_then(|dice| check_length(dice, turns)))?;
    }
    Ok(games)
}

impl RowFormat {
    fn game<'r>(&self, cells: &[Cow<str>], reader: &'r mut Reader) -> Result<&'r [u8], Fault> {
        let Some(last_filled) = cells.iter().rposition(|cell| !cell.trim().is_empty()) else {
            return Err(Fault::missing());
        };
        let filled = &cells[..=last_filled];
        self.check_width(cells.len(), filled.len())?;

        let cell_at = |position: usize| Cell::Text(cells.get(position).map_or("", |cell| cell));
        let is_alone = cells.len() == 1 || (self.is_one_column && filled.len() == 1);
        // Rejoin a printed list, such as [5, 1, 2], and a line that may start with a list's number.
        let is_one_text = cells[0].starts_with(['[', '(']) || cells[0].ends_with('.');
        match self.picks[..] {
            [] if is_alone => reader.read_cell(cell_at(0)),
            [] if self.delimiter == " " => reader.read_cell(Cell::Text(&filled.join(" "))),
            [] if is_one_text => reader.read_cell(Cell::Text(&filled.join(","))),
            [] => reader.read_list((0..filled.len()).map(cell_at)),
            [position] => reader.read_cell(cell_at(position)),
            _ => reader.read_list(self.picks.iter().copied().map(cell_at)),
        }
    }

    /// Rejects a row that is wider than the header, or that ends before every dice column. `filled`
    /// is the number of cells without the trailing empty ones.
    fn check_width(&self, cells: usize, filled: usize) -> Result<(), Fault> {
        let message = if let Some(most) = self.most_cells.filter(|&most| filled > most) {
            format!(
                "the row has {filled} cells under a header of {most}; name every column in the \
                 header and quote cells that hold the delimiter, or put '# ' before the header \
                 if it is only a title"
            )
        } else if !self.picks.is_empty() && self.picks.iter().all(|&pick| pick >= cells) {
            let name = &self.names[0];
            format!("the row ends before column {name}; check its delimiters, or remove it")
        } else {
            return Ok(());
        };
        Err(Fault::new(FaultKind::Value, message))
    }

    /// The column name of each roll, for error messages. It is empty if one column holds whole
    /// games.
    fn roll_names(&self) -> &[String] {
        if self.names.len() > 1 {
            &self.names
        } else {
            &[]
        }
    }
}

fn check_length(dice: &[u8], turns: Option<usize>) -> Result<&[u8], Fault> {
    match turns {
        Some(turns) if dice.len() != turns => {
            let rolls = counted(dice.len(), "roll");
            let message = format!(
                "the game has {rolls}, but --turns is {turns}; correct the game or --turns"
            );
            Err(Fault::new(FaultKind::Value, message))
        }
        _ => Ok(dice),
    }
}

/// Runs `job` on the rows before the first fatal one. Returns their answers, and that row's fault.
fn run_until_fatal_row(
    job: &impl Job,
    reading: &Reading,
    games: &Packed,
    work: &Work,
) -> Result<(Answers, Option<Fault>)> {
    let mut rows = games.rows();
    let mut stop = None;
    loop {
        let mut batch = Batch::new(job, reading, Some(rows))?;
        match batch.add(&games.chunk(rows), work) {
            Ok(()) => return Ok((batch.finish()?, stop)),
            Err(Error::Row(row, fault)) => {
                stop = Some(*fault);
                rows = row;
            }
            Err(other) => return Err(other),
        }
    }
}

fn to_page(answers: Answers, games: &Packed, wants_dice: bool) -> ScoredPage {
    let mut page = ScoredPage::default();
    if wants_dice {
        let dice_of = |row| games.get(row).unwrap_or_default().to_vec();
        page.dice = (0..answers.games).map(dice_of).collect();
    }
    for column in answers.columns.into_named() {
        match column {
            ("score", Values::Int(scores)) => {
                let if_present = |(row, score)| games.get(row).is_ok().then_some(score);
                page.scores = scores.into_iter().enumerate().map(if_present).collect();
            }
            ("order", Values::Text(orders)) => {
                for ends in orders.offsets.windows(2) {
                    let letters = &orders.bytes[ends[0] as usize..ends[1] as usize];
                    page.orders.push(String::from_utf8_lossy(letters).into());
                }
            }
            _ => {}
        }
    }
    page
}

//! Batches: packing Python objects into buffers, and solving buffers.

use numpy::{IntoPyArray, PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::calls::watched;
use super::columns::BorrowedLayout;
use super::dice;
use super::solver::Solver;
use crate::input::{FaultKind, Reader};
use crate::rules::Game;
use crate::solving::batch::{Findings, Wanted};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// What was wrong with the rows. Each fault is (row, position, kind, message).
#[derive(IntoPyObject)]
pub struct Trouble {
    faults: Vec<(usize, Option<usize>, &'static str, String)>,
    lone_rolls: usize,
}

impl Trouble {
    fn of(findings: &mut Findings) -> Self {
        let name = |kind| match kind {
            FaultKind::Type => "type",
            FaultKind::Limit => "limit",
            FaultKind::Missing | FaultKind::Value => "value",
        };
        let faults =
            findings.faults.drain(..).map(|(row, fault)| (row, fault.position, name(fault.kind), fault.message.into()));
        Self { faults: faults.collect(), lone_rolls: findings.lone_rolls }
    }
}

/// Rolls, offsets, which rows are absent, and why.
type Packed<'py> = (Array<'py, u8>, Array<'py, i64>, Array<'py, bool>, Trouble);

/// Reads up to `most` games. It stops after a fatal fault.
#[pyfunction]
pub fn pack<'py>(
    games: Bound<'py, PyIterator>,
    most: usize,
    faces: usize,
    strict: bool,
    faults: bool,
) -> PyResult<Packed<'py>> {
    let (py, wanted) = (games.py(), Wanted { strict, faults, lines: false });
    let (mut reader, mut findings) = (Reader::new(faces), Findings::default());
    let (mut rolls, mut offsets, mut absent) = (Vec::new(), vec![0], Vec::new());
    for (row, game) in games.take(most).enumerate() {
        py.check_signals()?;
        let outcome = dice::read(&game?, &mut reader)?.and_then(|()| reader.end()).map(|dice| rolls.extend(dice));
        offsets.push(rolls.len() as i64);
        absent.push(outcome.is_err());
        if outcome.is_err_and(|fault| !findings.reject(row, fault, wanted)) {
            break;
        }
    }
    findings.lone_rolls = reader.lone_rolls;
    Ok((rolls.into_pyarray(py), offsets.into_pyarray(py), absent.into_pyarray(py), Trouble::of(&mut findings)))
}

/// The package's `Request`.
#[derive(FromPyObject)]
pub struct Request {
    strict: bool,
    faults: bool,
    lines: bool,
    squares: bool,
    threads: Option<usize>,
}

/// The number of moves in each row's best line, then one item for each of those moves.
#[derive(IntoPyObject)]
pub struct Lines<'py> {
    lengths: Array<'py, u16>,
    pieces: Array<'py, u8>,
    rolls: Array<'py, u8>,
    /// Empty unless the squares were asked for.
    sources: Array<'py, u8>,
    targets: Array<'py, u8>,
}

/// Fills `scores` and `absent` for the rows of `layout`, and returns (trouble, lines).
#[pyfunction]
pub fn solve_all<'py>(
    solver: &Bound<'py, Solver>,
    layout: BorrowedLayout,
    mut scores: PyReadwriteArray1<i64>,
    mut absent: PyReadwriteArray1<bool>,
    request: Request,
    progress: Py<PyAny>,
) -> PyResult<(Trouble, Lines<'py>)> {
    let (py, solver) = (solver.py(), &solver.get().0);
    let Request { strict, faults, lines, squares, threads } = request;
    let (games, scores, absent) = (layout.games()?, scores.as_slice_mut()?, absent.as_slice_mut()?);
    let (mut sources, mut targets) = (Vec::new(), Vec::new());
    let mut findings = watched(py, &solver.budget, threads, Some(&progress), |work| {
        let findings = solver.solve_all(&*games, scores, absent, Wanted { strict, faults, lines }, work)?;
        let is_whole = findings.lengths.len() == scores.len();
        for (row, (dice, line)) in findings.lines().enumerate().filter(|_| squares && is_whole) {
            work.check_at(row)?;
            for played in Game::new(&solver.rules, dice).play(line.iter().copied())?.moves() {
                sources.push(played.source);
                targets.push(played.target);
            }
        }
        Ok(findings)
    })?;
    let trouble = Trouble::of(&mut findings);
    let [pieces, rolls, sources, targets] =
        [findings.pieces, findings.rolls, sources, targets].map(|bytes| bytes.into_pyarray(py));
    Ok((trouble, Lines { lengths: findings.lengths.into_pyarray(py), pieces, rolls, sources, targets }))
}

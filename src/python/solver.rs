//! The native base class of `Solver`. The Python subclass adds the methods that use pandas.

use std::sync::{Arc, OnceLock};

use numpy::{IntoPyArray, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::board::{PyBoard, board_or_classic};
use super::calls::run_interruptible;
use super::game::{Order, PyGame, extract_order};
use super::player::PyPlayer;
use super::{arguments, dice, values};
use crate::error::{Error, Result};
use crate::input::Reader;
use crate::rules::{self, Rulebook, Rules, letter};
use crate::solving::{self, Die, MoveChance, Player, Verdict, shortage_for_all};
use crate::work::{Progress, Work, allocation_error, collect};

/// The native base class of `diceyut.Solver`.
#[pyclass(name = "Solver", module = "diceyut._native", frozen, subclass)]
pub struct PySolver(pub solving::Solver);

/// The attributes that are also the arguments of the constructor.
const FIELDS: [&str; 4] = ["board", "pieces", "faces", "memory_limit"];

/// For the explorer: a legal move's piece, the projected score after it, its loss, and the better
/// piece.
type JudgedMove<T> = (char, T, T, Option<char>);

/// Runs `job` without the GIL. If it takes long, `Solver._waiting` shows a running clock.
pub(super) fn run_job<T: Send>(
    slf: &Bound<PySolver>,
    job: impl FnOnce(&solving::Solver, &Work) -> Result<T> + Send,
) -> PyResult<T> {
    run_with_progress(slf, None, job)
}

/// Like `run_job`. If `games` is given, the job reports how many of them are done, and a progress
/// bar replaces the clock.
pub(super) fn run_with_progress<T: Send>(
    slf: &Bound<PySolver>,
    games: Option<usize>,
    job: impl FnOnce(&solving::Solver, &Work) -> Result<T> + Send,
) -> PyResult<T> {
    let solver = &slf.get().0;
    let owner = slf.as_unbound();
    let clock = OnceLock::<Py<PyAny>>::new();
    let report = |py: Python, progress: Progress| {
        if let Some(clock) = clock.get() {
            clock.call1(py, (progress.games_done,))?;
        } else {
            let started = owner.call_method1(py, "_waiting", (games,))?;
            clock.get_or_init(|| started);
        }
        Ok(())
    };
    let answer = run_interruptible(slf.py(), &solver.budget, None, report, |work| {
        job(solver, work)
    });
    if let Some(clock) = clock.get() {
        clock.call_method0(slf.py(), "close")?;
    }
    answer
}

/// Like `run_with_progress`, for a job that takes a `player` argument. `games` applies only to the
/// best player, since the others are not evaluated game by game.
pub(super) fn run_for_player<T: Send>(
    slf: &Bound<PySolver>,
    player: &Bound<PyAny>,
    games: Option<usize>,
    job: impl FnOnce(&solving::Solver, Player, &Work) -> Result<T> + Send,
) -> PyResult<T> {
    let player = PyPlayer::new(player, &slf.get().0.rules)?;
    let games = games.filter(|_| matches!(player.core(), Player::Best));
    let answer = run_with_progress(slf, games, |solver, work| {
        player.gil().run(|| job(solver, player.core(), work))
    });
    player.raised_or(answer)
}

impl PySolver {
    /// Returns the game after checking that it is a `Game` with the same rules as this solver.
    fn checked_game<'a>(&self, game: &'a Bound<PyAny>) -> PyResult<&'a rules::Game> {
        let not_a_game = || {
            Error::Type(format!(
                "{} is not a Game; make one with play(dice, order)",
                arguments::shown(game)
            ))
        };
        let game = &game.cast::<PyGame>().map_err(|_| not_a_game())?.get().0;
        let ours = &self.0.rules;
        let theirs = &game.rules;
        if ours == theirs {
            return Ok(game);
        }
        let difference = if ours.pieces != theirs.pieces {
            format!("pieces={}, not {}", theirs.pieces, ours.pieces)
        } else if ours.faces() != theirs.faces() {
            format!("faces={}, not {}", theirs.faces(), ours.faces())
        } else {
            "another board".into()
        };
        let hint = "use Solver(game.board, pieces=game.pieces, faces=game.faces)";
        let message =
            format!("the game is under other rules than this solver: it has {difference}; {hint}");
        Err(Error::Value(message).into())
    }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (board = None, *, pieces = 4, faces = 5, memory_limit = 2000000000))]
    fn new(
        board: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::pieces)] pieces: usize,
        #[pyo3(from_py_with = arguments::faces)] faces: usize,
        #[pyo3(from_py_with = arguments::memory_limit)] memory_limit: usize,
    ) -> PyResult<Self> {
        let rules = Rulebook::new(board_or_classic(board)?, pieces, faces)?;
        Ok(Self(solving::Solver::new(Arc::new(rules), memory_limit)))
    }

    /// The board on which games are solved.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.rules.board.clone())
    }

    /// The number of pieces.
    #[getter]
    fn pieces(&self) -> usize {
        self.0.rules.pieces
    }

    /// The number of faces on the die.
    #[getter]
    fn faces(&self) -> usize {
        self.0.rules.faces()
    }

    /// The maximum number of bytes that the solver's searches and tables may use together.
    #[getter]
    fn memory_limit(&self) -> usize {
        self.0.budget.limit()
    }

    /// The highest score that can be reached with the rolls in `dice`.
    ///
    /// `dice` is a list, tuple, range, iterator, 1-D array or Series of whole numbers, or text such
    /// as "1 2 3", "1,2,3" or "123".
    ///
    /// Raises DiceError for an invalid roll or a missing game, TypeError for a value of the wrong
    /// type, and LimitError if the game has more than 1,000 rolls or needs more memory than the
    /// limit.
    ///
    /// >>> best_score("1 2 3 4 1 2 3 4 1 2")
    /// 190
    fn best_score(slf: &Bound<Self>, dice: &Bound<PyAny>) -> PyResult<i32> {
        let mut reader = Reader::new(slf.get().faces());
        let rolls = dice::rolls(dice, &mut reader)?;
        if let Some(score) = slf.get().0.cached_score(rolls) {
            return Ok(score);
        }
        run_job(slf, |solver, work| solver.best_score(rolls, work))
    }

    /// The line with the highest score for the rolls in `dice`, as a finished Game.
    ///
    /// If several lines tie, it returns the one whose order comes first alphabetically. It takes
    /// the same `dice`, and raises the same errors, as `best_score`.
    ///
    /// >>> solve([1, 2, 3, 4, 1, 2, 3, 4, 1, 2]).order
    /// 'ABBBABAABA'
    fn solve(slf: &Bound<Self>, dice: &Bound<PyAny>) -> PyResult<PyGame> {
        let mut reader = Reader::new(slf.get().faces());
        let rolls = dice::rolls(dice, &mut reader)?;
        run_job(slf, |solver, work| solver.solve(rolls, work)).map(PyGame)
    }

    /// The Game that results from playing `order` with the rolls in `dice`.
    ///
    /// `dice` is as for `best_score`. `order` names the piece of each move, as "ABB", "a b b" or a
    /// list of letters, and may stop before the game ends. Raises IllegalMoveError if a move is
    /// illegal.
    ///
    /// >>> play("5 1 2", "AA").positions["A"]
    /// 'i13'
    #[pyo3(signature = (dice, order = None), text_signature = "($self, dice, order='')")]
    fn play(
        &self,
        dice: &Bound<PyAny>,
        #[pyo3(from_py_with = extract_order)] order: Order,
    ) -> PyResult<PyGame> {
        PyGame::from_arguments(&self.0.rules, dice, order)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &FIELDS)
    }

    /// Every game's best score, as a flat array. Its memory is reserved before NumPy allocates it.
    fn _all_scores<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = slf.py();
        let _reservation = run_job(slf, |solver, work| solver.reserve_scores(turns, work))?;
        let games = slf.get().faces().pow(turns as u32);
        let array = match py.import("numpy")?.call_method1("empty", (games, "int32")) {
            Err(error) if error.is_instance_of::<PyMemoryError>(py) => {
                return Err(allocation_error(()).during(shortage_for_all(turns)).into());
            }
            outcome => outcome?,
        };
        let mut writable: PyReadwriteArray1<i32> = array.extract()?;
        let scores = writable.as_slice_mut()?;
        run_job(slf, |solver, work| solver.all_scores(turns, scores, work))?;
        Ok(array)
    }

    /// The verdict on each legal move, for a player with foresight.
    fn _judge_with_foresight(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
    ) -> PyResult<Vec<JudgedMove<i32>>> {
        let game = slf.get().checked_game(game)?;
        let options = run_job(slf, |solver, work| solver.options(game, work))?;
        let verdicts = Verdict::on_each(game, &options);
        let mut judged = Vec::new();
        for ((legal, best), verdict) in options.into_iter().zip(verdicts) {
            let better = verdict.better.map(letter);
            judged.push((letter(legal.piece), best, verdict.loss as i32, better));
        }
        Ok(judged)
    }

    /// The loss of each move played, and the better piece, if there is one.
    fn _review(slf: &Bound<Self>, game: &Bound<PyAny>) -> PyResult<Vec<(i32, Option<char>)>> {
        let game = slf.get().checked_game(game)?;
        let mut verdicts = Vec::new();
        run_job(slf, |solver, work| solver.review(game, &mut verdicts, work))?;
        let loss_and_better = |verdict: Verdict| (verdict.loss as i32, verdict.better.map(letter));
        Ok(verdicts.into_iter().map(loss_and_better).collect())
    }

    /// Each final score, with its probability.
    fn _distribution(
        slf: &Bound<Self>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
        player: &Bound<PyAny>,
    ) -> PyResult<Vec<(i32, f64)>> {
        let die = Die::new(slf.get().faces(), weights)?;
        run_for_player(slf, player, None, |solver, player, work| {
            solver.distribution(turns, &die, player, work)
        })
    }

    fn _expected_score(
        slf: &Bound<Self>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
        player: &Bound<PyAny>,
    ) -> PyResult<f64> {
        let die = Die::new(slf.get().faces(), weights)?;
        run_for_player(slf, player, None, |solver, player, work| {
            solver.expected_score(turns, &die, player, work)
        })
    }

    /// The columns of `move_odds`, with each square as its index.
    fn _move_odds<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
        player: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = slf.py();
        let die = Die::new(slf.get().faces(), weights)?;
        let games = die.faces().saturating_pow(turns as u32);
        let moves = run_for_player(slf, player, Some(games), |solver, player, work| {
            solver.move_odds(turns, &die, player, work)
        })?;
        let whole = |field: fn(&MoveChance) -> i64| {
            let values = collect(moves.iter().map(field))?;
            PyResult::Ok(values.into_pyarray(py))
        };
        let chances = collect(moves.iter().map(|one| one.chance))?;
        let columns = PyDict::new(py);
        columns.set_item("turn", whole(|one| one.turn as i64)?)?;
        columns.set_item("roll", whole(|one| one.roll.into())?)?;
        columns.set_item("source", whole(|one| one.source.into())?)?;
        columns.set_item("target", whole(|one| one.target.into())?)?;
        columns.set_item("points", whole(|one| one.points.into())?)?;
        columns.set_item("probability", chances.into_pyarray(py))?;
        Ok(columns)
    }

    /// The verdict on each legal move, for a blind player.
    fn _judge_blind(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
    ) -> PyResult<Vec<JudgedMove<f64>>> {
        let game = slf.get().checked_game(game)?;
        let die = Die::new(slf.get().faces(), weights)?;
        let advice = run_job(slf, |solver, work| solver.advise(game, turns, &die, work))?;
        let verdicts = Verdict::on_each(game, &advice);
        let mut judged = Vec::new();
        for ((legal, expected), verdict) in advice.into_iter().zip(verdicts) {
            let better = verdict.better.map(letter);
            judged.push((letter(legal.piece), expected, verdict.loss, better));
        }
        Ok(judged)
    }

    /// The number of bytes that the solver keeps between calls.
    fn __sizeof__(&self) -> usize {
        self.0.budget.limit() - self.0.budget.free()
    }
}

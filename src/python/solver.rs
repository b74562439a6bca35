//! The native half of `Solver`. The package's subclass adds what knows pandas.

use std::sync::Arc;

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::board::{Board, board_or_classic};
use super::calls::detached;
use super::game::{Game, Move};
use super::{arguments, dice, values};
use crate::error::Error;
use crate::input::Reader;
use crate::rules::{self, Rulebook, Rules, letter};
use crate::solving::{self, Die, table_shortage};
use crate::work::refused;

/// The native half of `diceyut.Solver`.
#[pyclass(module = "diceyut._native", frozen, subclass)]
pub struct Solver(pub solving::Solver);

const FIELDS: [&str; 4] = ["board", "pieces", "faces", "memory_limit"];

impl Solver {
    /// A game that is played under this solver's rules.
    fn own<'a>(&self, game: &'a Bound<PyAny>) -> PyResult<&'a rules::Game> {
        let refusal =
            || Error::Type(format!("{} is not a Game; make one with play(dice, order)", arguments::shown(game)));
        let game = &game.cast::<Game>().map_err(|_| refusal())?.get().0;
        let (ours, theirs) = (&self.0.rules, &game.rules);
        if ours == theirs {
            return Ok(game);
        }
        let difference = if ours.pieces != theirs.pieces {
            format!("{} pieces, not {}", theirs.pieces, ours.pieces)
        } else if ours.faces() != theirs.faces() {
            format!("{} faces, not {}", theirs.faces(), ours.faces())
        } else {
            "another board".into()
        };
        let mend = "use Solver(game.board, pieces=game.pieces, faces=game.faces)";
        Err(Error::Value(format!("the game is under other rules than this solver: it has {difference}; {mend}")).into())
    }

    fn named<T>(&self, valued: Vec<(rules::Move, T)>) -> Vec<(Move, T)> {
        valued.into_iter().map(|(legal, value)| (Move::named(legal, &self.0.rules.board), value)).collect()
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (board = None, *, pieces = 4, faces = 5, memory_limit = 2000000000))]
    fn new(
        board: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::pieces)] pieces: usize,
        #[pyo3(from_py_with = arguments::faces)] faces: usize,
        #[pyo3(from_py_with = arguments::memory_limit)] memory_limit: usize,
    ) -> PyResult<Self> {
        Ok(Self(solving::Solver::new(Arc::new(Rulebook::new(board_or_classic(board)?, pieces, faces)?), memory_limit)))
    }

    /// The board on which games are solved.
    #[getter]
    fn board(&self) -> Board {
        Board(self.0.rules.board.clone())
    }

    /// How many pieces there are.
    #[getter]
    fn pieces(&self) -> usize {
        self.0.rules.pieces
    }

    /// How many faces the die has.
    #[getter]
    fn faces(&self) -> usize {
        self.0.rules.faces()
    }

    /// The most bytes that searches and tables may hold together.
    #[getter]
    fn memory_limit(&self) -> usize {
        self.0.budget.limit()
    }

    /// The highest score that the rolls allow.
    ///
    /// `dice` is a list, tuple, range, iterator, 1-D array or Series of whole numbers, or text
    /// such as "1 2 3", "1,2,3" or "123". Anything else raises DiceError or TypeError.
    ///
    /// >>> best_score("1 2 3 4 1 2 3 4 1 2")
    /// 190
    fn best_score(&self, dice: &Bound<PyAny>) -> PyResult<i32> {
        let mut reader = Reader::new(self.faces());
        let rolls = dice::rolls(dice, &mut reader)?;
        match self.0.built_table(rolls.len()) {
            Some(table) => Ok(table.score(rolls)),
            None => detached(dice.py(), &self.0.budget, |work| self.0.best_score(rolls, work)),
        }
    }

    /// The best line, as a Game. Of lines that tie, it is the one whose order comes first in the alphabet.
    ///
    /// >>> solve([1, 2, 3, 4, 1, 2, 3, 4, 1, 2]).order
    /// 'ABBBABAABA'
    fn solve(&self, dice: &Bound<PyAny>) -> PyResult<Game> {
        let mut reader = Reader::new(self.faces());
        let rolls = dice::rolls(dice, &mut reader)?;
        detached(dice.py(), &self.0.budget, |work| self.0.solve(rolls, work)).map(Game)
    }

    /// Your own line, whole or begun, as a Game. `order` has the letter of the piece for each turn.
    ///
    /// >>> play("5 1 2", "AA").positions["A"]
    /// 'i13'
    #[pyo3(signature = (dice, order = String::new()), text_signature = "($self, dice, order='')")]
    fn play(&self, dice: &Bound<PyAny>, #[pyo3(from_py_with = arguments::letters)] order: String) -> PyResult<Game> {
        Game::played(&self.0.rules, dice, &order)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &FIELDS)
    }

    /// A flat array, which is paid for before NumPy makes it.
    fn _all_scores<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let _paid = self.0.reserve_scores(turns)?;
        let array = py.import("numpy")?.call_method1("empty", (self.faces().pow(turns as u32), "int32"));
        let array = array.map_err(|error| match error.is_instance_of::<PyMemoryError>(py) {
            true => refused(()).during(table_shortage(turns)).into(),
            false => error,
        })?;
        let mut writable: PyReadwriteArray1<i32> = array.extract()?;
        let scores = writable.as_slice_mut()?;
        detached(py, &self.0.budget, |work| self.0.all_scores(turns, scores, work))?;
        Ok(array)
    }

    fn _options(&self, game: &Bound<PyAny>) -> PyResult<Vec<(Move, i32)>> {
        let (py, game) = (game.py(), self.own(game)?);
        Ok(self.named(detached(py, &self.0.budget, |work| self.0.options(game, work))?))
    }

    fn _review(&self, game: &Bound<PyAny>) -> PyResult<Vec<(i32, Option<char>)>> {
        let (py, game) = (game.py(), self.own(game)?);
        let verdicts = detached(py, &self.0.budget, |work| self.0.review(game, work))?;
        Ok(verdicts.into_iter().map(|(loss, better)| (loss, better.map(letter))).collect())
    }

    fn _distribution(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
    ) -> PyResult<Vec<(i32, f64)>> {
        let die = Die::new(self.faces(), weights)?;
        detached(py, &self.0.budget, |work| self.0.distribution(turns, &die, work))
    }

    fn _expected_score(
        &self,
        py: Python,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        foresight: bool,
        weights: Option<Vec<f64>>,
    ) -> PyResult<f64> {
        let die = Die::new(self.faces(), weights)?;
        detached(py, &self.0.budget, |work| self.0.expected_score(turns, foresight, &die, work))
    }

    fn _advise(
        &self,
        game: &Bound<PyAny>,
        #[pyo3(from_py_with = arguments::turns)] turns: usize,
        weights: Option<Vec<f64>>,
    ) -> PyResult<Vec<(Move, f64)>> {
        let (py, game, die) = (game.py(), self.own(game)?, Die::new(self.faces(), weights)?);
        Ok(self.named(detached(py, &self.0.budget, |work| self.0.advise(game, turns, &die, work))?))
    }

    /// The bytes that the solver keeps between calls.
    fn __sizeof__(&self) -> usize {
        self.0.budget.limit() - self.0.budget.free()
    }
}

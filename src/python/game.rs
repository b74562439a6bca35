//! `Game` and `Move`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::board::{PyBoard, board_or_classic};
use super::{arguments, dice, values};
use crate::error::Error;
use crate::input::{Reader, not_a_letter, piece_named};
use crate::rules::{self, Obstacle, Rulebook, Rules, letter};

/// One move of a game.
#[pyclass(name = "Move", module = "diceyut", frozen, eq, get_all)]
#[derive(PartialEq, Hash)]
pub struct PyMove {
    /// From 1.
    turn: usize,
    /// What the die showed.
    roll: u8,
    /// The letter of the piece.
    piece: char,
    /// The square that the piece left.
    source: String,
    /// The square on which it ended.
    target: String,
    /// What the move scored.
    points: i32,
    /// The score after the move.
    total: i32,
}

const MOVE_FIELDS: [&str; 7] = [
    "turn", "roll", "piece", "source", "target", "points", "total",
];

impl PyMove {
    pub fn named(played: rules::Move, board: &rules::Board) -> Self {
        Self {
            turn: played.turn,
            roll: played.roll,
            piece: letter(played.piece),
            source: board.name(played.source).into(),
            target: board.name(played.target).into(),
            points: played.points,
            total: played.total,
        }
    }
}

#[pymethods]
impl PyMove {
    #[new]
    fn new(
        turn: usize,
        roll: u8,
        piece: char,
        source: String,
        target: String,
        points: i32,
        total: i32,
    ) -> Self {
        Self {
            turn,
            roll,
            piece,
            source,
            target,
            points,
            total,
        }
    }

    fn __hash__(&self) -> u64 {
        values::hash(self)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        values::repr(slf, &MOVE_FIELDS)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &MOVE_FIELDS)
    }
}

/// The rolls of a game and the moves played so far. `solve` and `play` make one.
///
/// Print it for a table of its moves; a notebook draws it.
///
/// >>> Game("5 1 2", "A").move("A").score
/// 23
#[pyclass(name = "Game", module = "diceyut", frozen, eq)]
#[derive(PartialEq)]
pub struct PyGame(pub rules::Game);

const GAME_FIELDS: [&str; 5] = ["dice", "order", "board", "pieces", "faces"];

/// Under the classic rules, the other fields have their defaults.
const CLASSIC_GAME_FIELDS: [&str; 2] = ["dice", "order"];

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.dice(), self.0.order()).hash(state);
    }
}

/// `None` if the argument is left out. Python's None is a missing order, and an error.
pub type Order<'py> = Option<Bound<'py, PyAny>>;

/// Reads an `Order`. By itself, pyo3 would take Python's None for an argument left out.
pub fn given<'py>(order: &Bound<'py, PyAny>) -> PyResult<Order<'py>> {
    Ok(Some(order.clone()))
}

impl PyGame {
    pub fn played(rules: &Arc<Rulebook>, dice: &Bound<PyAny>, order: Order) -> PyResult<Self> {
        let mut reader = Reader::new(rules.faces());
        let game = rules::Game::new(rules, dice::rolls(dice, &mut reader)?);
        let Some(order) = order else {
            return Ok(Self(game));
        };
        let pieces = dice::order(&order, rules.pieces)?;
        Ok(Self(game.play(pieces)?))
    }

    fn named<'py>(
        &self,
        py: Python<'py>,
        moves: impl Iterator<Item = rules::Move>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let board = &self.0.rules.board;
        let named: Vec<_> = moves.map(|played| PyMove::named(played, board)).collect();
        PyTuple::new(py, named)
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (dice, order = None, *, board = None, pieces = 4, faces = 5))]
    #[pyo3(text_signature = "(dice, order='', *, board=None, pieces=4, faces=5)")]
    fn new(
        dice: &Bound<PyAny>,
        #[pyo3(from_py_with = given)] order: Order,
        board: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::pieces)] pieces: usize,
        #[pyo3(from_py_with = arguments::faces)] faces: usize,
    ) -> PyResult<Self> {
        let rules = Rulebook::new(board_or_classic(board)?, pieces, faces)?;
        Self::played(&Arc::new(rules), dice, order)
    }

    /// The board on which the game is played.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.rules.board.clone())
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

    /// All the rolls, played or not.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.dice())
    }

    /// The piece of each move so far, such as 'ABBA'.
    #[getter]
    fn order(&self) -> String {
        self.0.order()
    }

    /// The moves so far.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.named(py, self.0.moves().iter().copied())
    }

    /// The points so far.
    #[getter]
    fn score(&self) -> i32 {
        self.0.score()
    }

    /// A new dict from each piece's letter to the name of its square.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let positions = PyDict::new(py);
        for (piece, &square) in (0..).zip(self.0.squares()) {
            positions.set_item(letter(piece), self.0.rules.board.name(square))?;
        }
        Ok(positions)
    }

    /// Whether the rolls have run out or every piece has finished.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// A move for each piece that can take the next roll, every waiting one included.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.named(py, self.0.legal_moves())
    }

    /// The game after `piece`, a letter, has taken the next roll. Raises IllegalMoveError if it
    /// cannot.
    #[pyo3(name = "move")]
    fn move_piece(&self, piece: &Bound<PyAny>) -> PyResult<Self> {
        let Ok(name) = piece.cast::<PyString>() else {
            return Err(Error::from(not_a_letter(arguments::shown(piece))).into());
        };
        let name = name.to_string_lossy();
        let Some(piece) = piece_named(&name, self.pieces()) else {
            let fault = self.0.illegal_move(&Obstacle::no_such_piece(&name));
            return Err(Error::from(fault).into());
        };
        Ok(Self(self.0.clone().play([piece])?))
    }

    /// The square that keeps `piece` from moving, if one does, and the reason. None if it can move.
    fn _obstacle(&self, piece: &str) -> Option<(Option<&str>, String)> {
        let obstacle = match piece_named(piece, self.pieces()) {
            Some(known) => self.0.obstacle(known)?,
            None => Obstacle::no_such_piece(piece),
        };
        let board = &self.0.rules.board;
        let square = obstacle.square.map(|square| board.name(square));
        Some((square, obstacle.reason))
    }

    /// The game as it stood after `turn` moves; `at(0)` is its beginning.
    fn at(&self, turn: &Bound<PyAny>) -> PyResult<Self> {
        let turns = arguments::count("turn", turn, 0)?;
        let played = self.0.moves().len();
        if turns > played {
            let message = format!("turn={turn} has not been played; use 0 to {played}");
            return Err(Error::Value(message).into());
        }
        Ok(Self(self.0.at(turns)))
    }

    fn __hash__(&self) -> u64 {
        values::hash(self)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        if *slf.get().0.rules == Rulebook::classic() {
            values::repr(slf, &CLASSIC_GAME_FIELDS)
        } else {
            values::repr(slf, &GAME_FIELDS)
        }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        values::reduce(slf, &GAME_FIELDS)
    }
}

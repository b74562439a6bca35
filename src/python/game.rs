//! The Python classes `Game` and `Move`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::board::{PyBoard, board_or_classic};
use super::{arguments, dice, values};
use crate::error::Error;
use crate::input::{Reader, not_a_letter, piece_named};
use crate::rules::{self, Obstacle, Rulebook, Rules, letter};

/// One move of a game, as listed by `Game.moves` and `Game.legal_moves`. It is immutable.
#[pyclass(name = "Move", module = "diceyut", frozen, eq, get_all)]
#[derive(PartialEq, Hash)]
pub struct PyMove {
    /// The number of the turn, counted from 1.
    turn: usize,
    /// The number that was rolled.
    roll: u8,
    /// The letter of the piece that moves.
    piece: char,
    /// The name of the square that the piece leaves.
    source: String,
    /// The name of the square on which the piece lands.
    target: String,
    /// The points that the move scores.
    points: i32,
    /// The game's score after the move.
    total: i32,
}

const MOVE_FIELDS: [&str; 7] = [
    "turn", "roll", "piece", "source", "target", "points", "total",
];

impl PyMove {
    pub fn from_core(played: rules::Move, board: &rules::Board) -> Self {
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

/// An immutable game: its rules, all its rolls, and the moves played so far.
///
/// `dice` holds the rolls, in any form that `best_score` takes. `order` names the piece of each
/// move so far, such as "ABBA". `board`, `pieces` and `faces` set the rules, which are the classic
/// ones by default. Raises DiceError for invalid dice, and IllegalMoveError for an illegal move.
///
/// `solve` and `play` return a Game too. `print` shows a table of its moves, and a notebook draws
/// it.
///
/// >>> Game("5 1 2", "A").move("A").score
/// 23
#[pyclass(name = "Game", module = "diceyut", frozen, eq)]
#[derive(PartialEq)]
pub struct PyGame(pub rules::Game);

const GAME_FIELDS: [&str; 5] = ["dice", "order", "board", "pieces", "faces"];

/// The fields in the repr of a classic game, whose other fields have their defaults.
const CLASSIC_GAME_FIELDS: [&str; 2] = ["dice", "order"];

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.dice(), self.0.order()).hash(state);
    }
}

/// The `order` argument, which is `None` only if it is omitted. An explicit Python None is a
/// missing order, which is an error.
pub type Order<'py> = Option<Bound<'py, PyAny>>;

/// Extracts an `Order`. By default, pyo3 would treat Python's None as an omitted argument.
pub fn extract_order<'py>(order: &Bound<'py, PyAny>) -> PyResult<Order<'py>> {
    Ok(Some(order.clone()))
}

impl PyGame {
    pub fn from_arguments(
        rules: &Arc<Rulebook>,
        dice: &Bound<PyAny>,
        order: Order,
    ) -> PyResult<Self> {
        let mut reader = Reader::new(rules.faces());
        let game = rules::Game::new(rules, dice::rolls(dice, &mut reader)?);
        let Some(order) = order else {
            return Ok(Self(game));
        };
        let pieces = dice::order(&order, rules.pieces)?;
        Ok(Self(game.play(pieces)?))
    }

    fn move_tuple<'py>(
        &self,
        py: Python<'py>,
        moves: impl Iterator<Item = rules::Move>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let board = &self.0.rules.board;
        let convert = |played| PyMove::from_core(played, board);
        let converted: Vec<_> = moves.map(convert).collect();
        PyTuple::new(py, converted)
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (dice, order = None, *, board = None, pieces = 4, faces = 5))]
    #[pyo3(text_signature = "(dice, order='', *, board=None, pieces=4, faces=5)")]
    fn new(
        dice: &Bound<PyAny>,
        #[pyo3(from_py_with = extract_order)] order: Order,
        board: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = arguments::pieces)] pieces: usize,
        #[pyo3(from_py_with = arguments::faces)] faces: usize,
    ) -> PyResult<Self> {
        let rules = Rulebook::new(board_or_classic(board)?, pieces, faces)?;
        Self::from_arguments(&Arc::new(rules), dice, order)
    }

    /// The board on which the game is played.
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

    /// A tuple of all the rolls, played or not.
    #[getter]
    fn dice<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.dice())
    }

    /// The letter of the piece moved on each turn so far, such as 'ABBA'.
    #[getter]
    fn order(&self) -> String {
        self.0.order()
    }

    /// A tuple with a Move for each turn played so far.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.move_tuple(py, self.0.moves().iter().copied())
    }

    /// The total points scored so far.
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

    /// Whether the game has ended, because the rolls have run out or every piece has finished.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// A tuple with a Move for each piece that can take the next roll, including each piece on
    /// start. It is empty if the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.move_tuple(py, self.0.legal_moves())
    }

    /// A new Game in which `piece`, a letter such as "A", has taken the next roll.
    ///
    /// Raises IllegalMoveError if that piece cannot move or does not exist.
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

    /// None if `piece` can move. Otherwise, the name of the square that prevents it (or None), and
    /// the reason.
    fn _obstacle(&self, piece: &str) -> Option<(Option<&str>, String)> {
        let obstacle = match piece_named(piece, self.pieces()) {
            Some(known) => self.0.obstacle(known)?,
            None => Obstacle::no_such_piece(piece),
        };
        let board = &self.0.rules.board;
        let square = obstacle.square.map(|square| board.name(square));
        Some((square, obstacle.reason))
    }

    /// A new Game with only the first `turn` moves. `at(0)` is the game before any move.
    ///
    /// Raises ValueError if `turn` is negative or more than the number of moves played.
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

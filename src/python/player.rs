//! The `player` argument: the name of a built-in player, or a function.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::arguments::shown;
use super::calls::Gil;
use super::turn::{PyStep, PyTurn};
use crate::error::{Error, MAX_PIECES, Result};
use crate::rules::{Position, Rulebook, Rules, Step};
use crate::solving::{Chooser, Online, Player, Shares, Turn, Uniform};
use crate::work::Work;

pub enum PyPlayer {
    BuiltIn(Player<'static>),
    Function(Function),
}

impl PyPlayer {
    pub fn new(value: &Bound<PyAny>, rules: &Rulebook) -> PyResult<Self> {
        if value.is_callable() {
            return Function::new(value, rules).map(Self::Function);
        }
        let message = || {
            format!(
                "player={} is not allowed; use 'best', 'blind', 'greedy', 'random' or a function \
                 of a Turn",
                shown(value)
            )
        };
        let player = match value.extract::<&str>() {
            Ok("best") => Player::Best,
            Ok("blind") => Player::Online(Online::Blind),
            Ok("greedy") => Player::Online(Online::Greedy),
            Ok("random") => Player::Online(Online::Choosing(&Uniform)),
            Ok(_) => return Err(Error::Value(message()).into()),
            Err(_) => return Err(Error::Type(message()).into()),
        };
        Ok(Self::BuiltIn(player))
    }

    pub fn core(&self) -> Player<'_> {
        match self {
            Self::BuiltIn(player) => *player,
            Self::Function(function) => Player::Online(Online::Choosing(function)),
        }
    }

    /// Whether a job that uses this player should hold the GIL.
    pub fn gil(&self) -> Gil {
        match self {
            Self::BuiltIn(_) => Gil::Released,
            Self::Function(_) => Gil::Held,
        }
    }

    /// Returns the exception that the player's function raised, if any, and otherwise `outcome`.
    pub fn raised_or<T>(self, outcome: PyResult<T>) -> PyResult<T> {
        match self {
            Self::BuiltIn(_) => outcome,
            Self::Function(function) => function.raised.into_inner().map_or(outcome, Err),
        }
    }
}

/// A Python function as a `Chooser`. The objects that its `Turn`s share are created once.
pub struct Function {
    function: Py<PyAny>,
    pieces: usize,
    /// The name of each square.
    names: Vec<Py<PyString>>,
    /// The step for each roll and source.
    steps: Vec<Vec<Py<PyStep>>>,
    raised: OnceLock<PyErr>,
}

impl Function {
    fn new(function: &Bound<PyAny>, rules: &Rulebook) -> PyResult<Self> {
        let py = function.py();
        let board = &rules.board;
        let step = |(source, &target)| {
            let step = PyStep {
                source: board.name(source).into(),
                target: board.name(target).into(),
                points: rules.points(target),
            };
            Py::new(py, step)
        };
        let steps_of = |roll| (0..).zip(rules.landings(roll)).map(step).collect();
        let name = |square| PyString::new(py, board.name(square)).unbind();
        Ok(Self {
            function: function.clone().unbind(),
            pieces: rules.pieces,
            names: (0..=board.finish()).map(name).collect(),
            steps: (1..=rules.faces() as u8)
                .map(steps_of)
                .collect::<PyResult<_>>()?,
            raised: OnceLock::new(),
        })
    }

    fn call(&self, py: Python, turn: Turn, moves: &[Step<Position>]) -> PyResult<Shares> {
        // A function that is not written in Python would never check for signals itself.
        py.check_signals()?;
        let finish = self.names.len() as u8 - 1;
        let mut squares = [finish; MAX_PIECES];
        for (slot, square) in squares.iter_mut().zip(turn.position.pieces()) {
            *slot = square;
        }
        let name = |&square: &u8| &self.names[square as usize];
        let by_source = &self.steps[turn.roll as usize - 1];
        let steps = moves.iter().map(|step| &by_source[step.source as usize]);
        let turn = PyTurn {
            number: turn.index + 1,
            roll: turn.roll,
            position: PyTuple::new(py, squares[..self.pieces].iter().map(name))?.unbind(),
            moves: PyTuple::new(py, steps)?.unbind(),
        };
        let turn = Bound::new(py, turn)?;
        let answer = self.function.bind(py).call1((&turn,))?;
        read_answer(&answer, &turn)
    }
}

impl Chooser for Function {
    fn shares(&self, turn: Turn, moves: &[Step<Position>], _: &Work) -> Result<Shares> {
        Python::attach(|py| self.call(py, turn, moves)).map_err(|error| {
            self.raised.get_or_init(|| error);
            Error::Interrupted
        })
    }
}

/// Converts a player's return value to the weight of each move. A move that is listed twice is
/// twice as likely.
fn read_answer(answer: &Bound<PyAny>, turn: &Bound<PyTurn>) -> PyResult<Shares> {
    let mut shares = Shares::default();
    if answer.is_instance_of::<PyList>() || answer.is_instance_of::<PyTuple>() {
        for choice in answer.try_iter()? {
            shares[index_of(&choice?, turn)?] += 1;
        }
    } else {
        shares[index_of(answer, turn)?] = 1;
    }
    if shares == Shares::default() {
        return Err(Error::Value(bad_answer_message("no move", turn)).into());
    }
    Ok(shares)
}

/// The index of `choice` in the turn's moves. Raises an exception if it is not one of them.
fn index_of(choice: &Bound<PyAny>, turn: &Bound<PyTurn>) -> PyResult<usize> {
    let Ok(step) = choice.cast::<PyStep>() else {
        let what = format!("{} as a move", shown(choice));
        return Err(Error::Type(bad_answer_message(&what, turn)).into());
    };
    let is_chosen = |legal: Borrowed<PyAny>| {
        let legal = legal.cast::<PyStep>();
        legal.is_ok_and(|legal| legal.get() == step.get())
    };
    let moves = turn.get().moves.bind(turn.py());
    moves.iter_borrowed().position(is_chosen).ok_or_else(|| {
        let what = format!("the illegal move {step}");
        Error::Value(bad_answer_message(&what, turn)).into()
    })
}

fn bad_answer_message(returned: &str, turn: &Bound<PyTurn>) -> String {
    format!(
        "the player returned {returned} for {turn}; return one of turn.moves, or a list or tuple \
         of them"
    )
}

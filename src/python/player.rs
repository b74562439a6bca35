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
        let refusal = || {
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
            Ok(_) => return Err(Error::Value(refusal()).into()),
            Err(_) => return Err(Error::Type(refusal()).into()),
        };
        Ok(Self::BuiltIn(player))
    }

    pub fn core(&self) -> Player<'_> {
        match self {
            Self::BuiltIn(player) => *player,
            Self::Function(function) => Player::Online(Online::Choosing(function)),
        }
    }

    /// For work that asks the player.
    pub fn gil(&self) -> Gil {
        match self {
            Self::BuiltIn(_) => Gil::Released,
            Self::Function(_) => Gil::Held,
        }
    }

    /// The exception that stopped the work, if one came from the function, and otherwise `outcome`.
    pub fn raised_or<T>(self, outcome: PyResult<T>) -> PyResult<T> {
        match self {
            Self::BuiltIn(_) => outcome,
            Self::Function(function) => function.raised.into_inner().map_or(outcome, Err),
        }
    }
}

/// A Python function as a chooser. The objects that all its turns share are made once.
pub struct Function {
    function: Py<PyAny>,
    pieces: usize,
    /// By square.
    names: Vec<Py<PyString>>,
    /// By roll and source.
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

    fn ask(&self, py: Python, turn: Turn, moves: &[Step<Position>]) -> PyResult<Shares> {
        // A function that is no Python code would never look for a signal itself.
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
        Python::attach(|py| self.ask(py, turn, moves)).map_err(|error| {
            self.raised.get_or_init(|| error);
            Error::Interrupted
        })
    }
}

/// A move that the answer lists twice is twice as likely.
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
        return Err(Error::Value(refusal("no move", turn)).into());
    }
    Ok(shares)
}

/// Which of the turn's moves `choice` is.
fn index_of(choice: &Bound<PyAny>, turn: &Bound<PyTurn>) -> PyResult<usize> {
    let Ok(step) = choice.cast::<PyStep>() else {
        let what = format!("{} as a move", shown(choice));
        return Err(Error::Type(refusal(&what, turn)).into());
    };
    let is_chosen = |legal: Borrowed<PyAny>| {
        let legal = legal.cast::<PyStep>();
        legal.is_ok_and(|legal| legal.get() == step.get())
    };
    let moves = turn.get().moves.bind(turn.py());
    moves.iter_borrowed().position(is_chosen).ok_or_else(|| {
        let what = format!("the illegal move {step}");
        Error::Value(refusal(&what, turn)).into()
    })
}

fn refusal(returned: &str, turn: &Bound<PyTurn>) -> String {
    format!(
        "the player returned {returned} for {turn}; return one of turn.moves, or a list or tuple \
         of them"
    )
}

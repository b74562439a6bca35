//! The exception classes, and the conversion from `Error`.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{create_exception, intern};

use crate::error::Error;

create_exception!(
    diceyut,
    DiceError,
    PyValueError,
    "The dice are invalid: a roll is bad, a game is missing, or a column does not hold dice."
);
create_exception!(
    diceyut,
    BoardError,
    PyValueError,
    "A board's squares, or a board file, are invalid."
);
create_exception!(
    diceyut,
    IllegalMoveError,
    PyValueError,
    "The rules forbid a move, or the piece does not exist."
);
create_exception!(
    diceyut,
    LimitError,
    PyValueError,
    "A documented limit, such as the length of a game or `memory_limit`, was exceeded."
);

/// Marks an exception as caused by invalid input, and not by a bug. `_tracebacks.py` reads the mark.
pub fn mark_as_input_error(error: PyErr) -> PyErr {
    Python::try_attach(|py| {
        // If this fails, the error is merely shown with its whole traceback.
        let _ = error
            .value(py)
            .setattr(intern!(py, "_is_input_error"), true);
    });
    error
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        mark_as_input_error(match error {
            Error::Dice(message) => DiceError::new_err(message),
            Error::Board(message) => BoardError::new_err(message),
            Error::IllegalMove(message) => IllegalMoveError::new_err(message),
            Error::Limit(message) | Error::Memory(message) => LimitError::new_err(message),
            Error::Value(message) => PyValueError::new_err(message),
            Error::Type(message) => PyTypeError::new_err(message),
            Error::Row(row, fault) => {
                let message = fault.describe_in_row(&format!("row {row}"), &[]);
                fault.error(message).into()
            }
            Error::Internal(message) => {
                return PyRuntimeError::new_err(format!("{message}; this is a bug in diceyut"));
            }
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        })
    }
}

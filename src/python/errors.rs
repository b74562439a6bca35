//! The core's errors as Python exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{create_exception, intern};

use crate::error::Error;

create_exception!(
    diceyut,
    DiceError,
    PyValueError,
    "The rolls are not a game."
);
create_exception!(
    diceyut,
    BoardError,
    PyValueError,
    "The squares, or their file, are not a board."
);
create_exception!(
    diceyut,
    IllegalMoveError,
    PyValueError,
    "The rules forbid this move."
);
create_exception!(
    diceyut,
    LimitError,
    PyValueError,
    "A stated limit was passed."
);

/// Marks an exception as the answer to bad input, so that `_tracebacks.py` shortens its traceback.
pub fn refusal(error: PyErr) -> PyErr {
    Python::try_attach(|py| {
        // Without the mark, the traceback is only longer.
        let _ = error.value(py).setattr(intern!(py, "_is_refusal"), true);
    });
    error
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        refusal(match error {
            Error::Dice(message) => DiceError::new_err(message),
            Error::Board(message) => BoardError::new_err(message),
            Error::IllegalMove(message) => IllegalMoveError::new_err(message),
            Error::Limit(message) | Error::Memory(message) => LimitError::new_err(message),
            Error::Value(message) => PyValueError::new_err(message),
            Error::Type(message) => PyTypeError::new_err(message),
            Error::Row(row, fault) => {
                let message = fault.worded_in_row(&format!("row {row}"), &[]);
                fault.error(message).into()
            }
            Error::Internal(message) => {
                return PyRuntimeError::new_err(format!("{message}; this is a bug in diceyut"));
            }
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        })
    }
}

//! The core's errors as Python exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::{PyErr, create_exception};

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

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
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
                PyRuntimeError::new_err(format!("{message}; this is a bug in diceyut"))
            }
            Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        }
    }
}

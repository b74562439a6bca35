//! The boundary: convert, release the GIL, map errors. No rule of the game lives here.

mod altered;
mod arguments;
mod arrow;
mod batch;
mod board;
mod calls;
mod chunks;
mod dice;
mod errors;
mod game;
mod log;
mod solver;
mod textbook;
mod values;

/// The Rust core of diceyut. Import its names from `diceyut`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        altered::Altered,
        arguments::{count, shown, turns},
        arrow::Stream,
        batch::run_batch,
        board::{Board, Square},
        chunks::Orders,
        dice::{classify, plain_games, read_rolls},
        errors::{BoardError, DiceError, IllegalMoveError, LimitError},
        game::{Game, Move},
        log::read_log,
        solver::Solver,
        textbook::{backtrack, enumerate_orders},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

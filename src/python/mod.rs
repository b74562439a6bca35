//! The boundary: convert, release the GIL, map errors. No rule of the game lives here.

mod altered;
mod arguments;
mod batch;
mod board;
mod calls;
mod columns;
mod dice;
mod errors;
mod game;
mod solver;
mod textbook;
mod values;

/// The Rust core of diceyut. Import its names from `diceyut`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        altered::Altered,
        arguments::count,
        batch::{pack, solve_all},
        board::{Board, Square},
        dice::{classify, read_rolls},
        errors::{BoardError, DiceError, IllegalMoveError, LimitError},
        game::{Game, Move},
        solver::Solver,
        textbook::{backtrack, enumerate_orders},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

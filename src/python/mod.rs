//! The Python bindings. They convert arguments and results, release the GIL and map errors, and
//! contain no rule of the game.
//!
//! A doc comment on a Python class, method or function is its docstring.

mod altered;
mod arguments;
mod arrow;
mod batch;
mod best_lines;
mod board;
mod calls;
mod chunks;
mod columns;
mod dice;
mod errors;
mod game;
mod jobs;
mod log;
mod owned_cell;
mod page;
mod pattern;
mod player;
mod solver;
mod square;
mod textbook;
mod turn;
mod values;

/// The Rust core of diceyut. This module is private: import public names from `diceyut`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        altered::{PyAltered, PyChange, PyHabit, usable_cores},
        arguments::{count, shown, turns},
        arrow::{ArrowRows, ArrowTexts, Stream},
        best_lines::PyBestLines,
        board::PyBoard,
        chunks::Orders,
        dice::{classify, piece_named, read_rolls, set_row_sorter, whole_number},
        errors::{BoardError, DiceError, IllegalMoveError, LimitError},
        game::{PyGame, PyMove},
        jobs::{best_moves, best_scores, game_lines, game_reviews, move_reviews},
        log::read_log,
        page::score_page,
        pattern::{extreme_games, pattern_odds, pattern_scores, read_pattern},
        solver::PySolver,
        square::PySquare,
        textbook::{backtrack, enumerate_orders},
        turn::{PyStep, PyTurn},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_FACES: usize = crate::error::MAX_FACES;
    #[pymodule_export]
    const MAX_PIECES: usize = crate::error::MAX_PIECES;
    #[pymodule_export]
    const MAX_POINTS: i64 = crate::error::MAX_POINTS;
    #[pymodule_export]
    const CLASSIC_TURNS: usize = crate::rules::CLASSIC_TURNS;
}

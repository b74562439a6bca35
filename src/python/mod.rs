//! The boundary: convert, release the GIL, map errors. No rule of the game lives here.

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
mod held;
mod jobs;
mod log;
mod page;
mod pattern;
mod player;
mod solver;
mod square;
mod textbook;
mod turn;
mod values;

/// The Rust core of diceyut. Import its names from `diceyut`.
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
}

//! The work that all games of one length share, organised by meeting in the middle.
//!
//! A game is cut into an *opening* and an *ending*. Backward from the end, each position gets a
//! vector: its best gain for every ending. These `Endings` are what a solver keeps. Forward, an
//! opening reaches a few positions, each with a score so far.
//!
//! - One game's best score is the highest sum of such a score and that position's gain. A `Sweeper`
//!   computes it.
//! - The best scores of all games with one opening form a *row*. It is the element-wise maximum of
//!   those positions' vectors, each plus its score. A `Table` stores every row.
//!
//! The *index* of a sequence of rolls is the number in base `faces` whose digits are the rolls
//! minus one.

mod all_games;
mod best_moves;
mod cells;
mod costs;
mod endings;
mod first_lines;
mod foresight;
mod graph;
mod openings;
mod reach;
mod sweeper;

pub use self::all_games::Table;
pub use self::cells::{Cells, Term, cell_bytes};
pub use self::costs::{Arrival, Costs, Precomputation, Workload, sample_roll};
pub use self::endings::{Cut, Endings};
pub use self::foresight::Foresight;
pub use self::graph::{Gains, Graph, NO_SQUARE, ROOT};
pub use self::sweeper::Sweeper;

/// The longest games whose endings are shared.
pub const MAX_TABLE_TURNS: usize = 32;

/// The number of games of `turns` rolls, saturating at `usize::MAX`.
pub fn game_count(faces: usize, turns: usize) -> usize {
    faces.saturating_pow(turns as u32)
}

#[inline]
fn index_of(faces: usize, rolls: &[u8]) -> usize {
    let append = |index: usize, &roll: &u8| index * faces + (roll as usize - 1);
    rolls.iter().fold(0, append)
}

/// Fills `rolls` with the sequence whose index is `index`.
pub fn rolls_at(faces: usize, mut index: usize, rolls: &mut [u8]) {
    for roll in rolls.iter_mut().rev() {
        *roll = (index % faces) as u8 + 1;
        index /= faces;
    }
}

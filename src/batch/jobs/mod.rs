//! The jobs: one type per kind of batch result.

mod best_moves;
mod best_scores;
mod game_lines;
mod game_reviews;
mod move_reviews;
mod moves;
mod playing;
mod reviewing;
mod shared;

pub use best_moves::BestMoves;
pub use best_scores::BestScores;
pub use game_lines::GameLines;
pub use game_reviews::GameReviews;
pub use move_reviews::MoveReviews;
pub use moves::{NameForm, Names};
pub use playing::{Playing, Style};
pub use reviewing::{Knowledge, Reviewing};

//! The luck and the loss of each move that was played.

use super::moves::MoveRows;
use super::reviewing::Reviewed;
use super::{Names, Reviewing};
use crate::batch::{Blocks, Columns, Job, Positions, Values};
use crate::error::{MAX_PIECES, Result};
use crate::input::Block;
use crate::rules::START;
use crate::solving::{Method, Verdict};
use crate::work::{Work, make_room};

pub struct MoveReviews<'a> {
    pub reviewing: Reviewing<'a>,
    pub names: Names,
    /// Whether to add the position before each move, and the square of the better piece.
    pub with_positions: bool,
}

#[derive(Default)]
pub struct ReviewedMoves {
    moves: MoveRows,
    verdicts: Vec<Verdict>,
    positions: Positions,
    better_sources: Vec<Option<u8>>,
}

impl ReviewedMoves {
    fn push_game(&mut self, reviewed: &Reviewed) -> Result<()> {
        make_room(&mut self.verdicts, reviewed.verdicts.len())?;
        self.verdicts.extend(reviewed.verdicts);
        self.moves.push_game(reviewed.row, reviewed.game)
    }

    fn push_positions(&mut self, reviewed: &Reviewed) -> Result<()> {
        let rules = &reviewed.game.rules;
        let squares = &mut [START; MAX_PIECES][..rules.pieces];
        make_room(&mut self.better_sources, reviewed.verdicts.len())?;
        for (played, verdict) in reviewed.game.moves().iter().zip(reviewed.verdicts) {
            self.positions.push(rules.position(squares))?;
            let better_source = verdict.better.map(|piece| squares[piece as usize]);
            self.better_sources.push(better_source);
            squares[played.piece as usize] = played.target;
        }
        Ok(())
    }
}

impl Job for MoveReviews<'_> {
    type Output = ReviewedMoves;

    const HAS_ERROR_COLUMN: bool = false;
    const TASK_ROWS: usize = 1 << 9;

    fn reject_rows(&self, block: &mut Block) {
        self.reviewing.reject_rows(block);
    }

    fn method(&self, turns: usize) -> Method {
        self.reviewing.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.reviewing.prepare(turns, games, work)
    }

    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<ReviewedMoves> {
        let mut judged = ReviewedMoves::default();
        self.reviewing.review_each(blocks, work, |reviewed| {
            judged.push_game(&reviewed)?;
            if self.with_positions {
                judged.push_positions(&reviewed)?;
            }
            Ok(())
        })?;
        Ok(judged)
    }

    fn tabulate(&self, judged: ReviewedMoves) -> Result<Columns> {
        let names = &self.names;
        let verdicts = || judged.verdicts.iter();
        let mut columns = judged.moves.tabulate(names)?;
        columns.by_move.extend([
            (
                "luck",
                Values::float(verdicts().map(|verdict| verdict.luck))?,
            ),
            (
                "loss",
                Values::float(verdicts().map(|verdict| verdict.loss))?,
            ),
            (
                "better",
                names.of_pieces(verdicts().map(|verdict| verdict.better))?,
            ),
        ]);
        if self.with_positions {
            let better_sources = names.of_squares(judged.better_sources.iter().copied())?;
            columns.by_move.extend([
                ("position", Values::Position(judged.positions)),
                ("better_source", better_sources),
            ]);
        }
        Ok(columns)
    }
}

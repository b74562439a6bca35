//! The luck and the loss in each game that was played.

use super::Reviewing;
use super::reviewing::Reviewed;
use crate::batch::{Blocks, Columns, Job, Values};
use crate::error::Result;
use crate::input::Block;
use crate::solving::Method;
use crate::work::{Work, collect, reserve};

pub struct GameReviews<'a> {
    pub reviewing: Reviewing<'a>,
}

pub struct Summary {
    score: i32,
    best: f64,
    luck: f64,
    loss: f64,
    mistakes: u32,
    is_over: bool,
}

impl GameReviews<'_> {
    fn summarise(&self, reviewed: Reviewed) -> Summary {
        let game = reviewed.game;
        let rolls = game.dice().len();
        let has_had_every_turn = game.moves().len() == self.reviewing.planned_turns(rolls);
        let mut summary = Summary {
            score: game.score(),
            best: reviewed.best,
            luck: 0.0,
            loss: 0.0,
            mistakes: 0,
            is_over: has_had_every_turn || game.position().is_finished(),
        };
        for verdict in reviewed.verdicts {
            summary.luck += verdict.luck;
            summary.loss += verdict.loss;
            if verdict.loss > 0.0 {
                summary.mistakes += 1;
            }
        }
        summary
    }
}

impl Job for GameReviews<'_> {
    type Output = Vec<Summary>;

    const HAS_ERROR_COLUMN: bool = true;

    fn reject_rows(&self, block: &mut Block) {
        self.reviewing.reject_rows(block);
    }

    fn method(&self, turns: usize) -> Method {
        self.reviewing.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.reviewing.prepare(turns, games, work)
    }

    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Vec<Summary>> {
        let mut summaries = Vec::new();
        reserve(&mut summaries, blocks.rows_left())?;
        self.reviewing.review_each(blocks, work, |reviewed| {
            summaries.push(self.summarise(reviewed));
            Ok(())
        })?;
        Ok(summaries)
    }

    fn tabulate(&self, summaries: Vec<Summary>) -> Result<Columns> {
        let each = || summaries.iter();
        let is_over = collect(each().map(|game| game.is_over))?;
        Ok(Columns::by_game([
            ("score", Values::int(each().map(|game| game.score))?),
            ("best", Values::float(each().map(|game| game.best))?),
            ("luck", Values::float(each().map(|game| game.luck))?),
            ("loss", Values::float(each().map(|game| game.loss))?),
            ("mistakes", Values::int(each().map(|game| game.mistakes))?),
            ("is_over", Values::Bool(is_over)),
        ]))
    }
}

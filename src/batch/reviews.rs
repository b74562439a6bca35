//! The luck and the loss in games that were played.

use super::tables::{Tables, in_row};
use super::{Answers, Blocks, Job, Values, Words};
use crate::error::{Fault, Result};
use crate::input::{Block, Packed};
use crate::rules::Game;
use crate::solving::{Die, Solver, Verdict};
use crate::work::Work;

pub struct Reviews<'a> {
    pub solver: &'a Solver,
    /// By row of the batch.
    pub orders: &'a Packed,
    /// The die, for a player without foresight.
    pub blind: Option<Die>,
    /// The length that every game was meant to have.
    pub turns: Option<usize>,
    /// Present for a row a move, rather than a row a game.
    pub words: Option<Words>,
}

impl Reviews<'_> {
    /// Makes `game` that of a row. An absent row, or one past the orders, has no moves.
    fn replay(
        &self,
        block: &Block,
        row: usize,
        dice: &mut Vec<u8>,
        game: &mut Game,
    ) -> Result<(), Fault> {
        game.restart(block.games(row..row + 1, dice));
        if block.absent[row] || block.first + row >= self.orders.ends.len() {
            return Ok(());
        }
        game.advance(self.orders.get(block.first + row)?.iter().copied())
    }
}

impl Job for Reviews<'_> {
    fn screen(&self, block: &mut Block) {
        self.turns.inspect(|&turns| block.reject_longer_than(turns));
        let (mut game, mut dice) = (Game::new(&self.solver.rules, &[]), Vec::new());
        for row in 0..block.rows {
            self.replay(block, row, &mut dice, &mut game)
                .unwrap_or_else(|fault| block.reject(row, fault));
        }
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool> {
        match &self.blind {
            Some(die) => self
                .solver
                .blind(self.turns.unwrap_or(turns), die, work)
                .map(|_| true),
            None => Ok(self.solver.expect(turns, games, work)?.is_some()),
        }
    }

    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers> {
        let solver = self.solver;
        let (mut tables, mut game, mut dice) = (
            Tables::new(solver),
            Game::new(&solver.rules, &[]),
            Vec::new(),
        );
        let (mut verdicts, mut moves, mut totals) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(block) = blocks.next_block()? {
            let blind = self
                .blind
                .as_ref()
                .map(|die| solver.blind(self.turns.unwrap_or(block.longest()), die, work))
                .transpose()?;
            for row in 0..block.rows {
                self.replay(block, row, &mut dice, &mut game)?;
                let (turns, begun) = (self.turns.unwrap_or(dice.len()), verdicts.len());
                let best = if let Some(blind) = &blind {
                    blind.review(&game, turns, &mut verdicts)
                } else if let Some(table) = tables.get(dice.len()) {
                    table.review(&game, &mut verdicts)
                } else {
                    tables
                        .release()
                        .review(&game, &mut verdicts, work)
                        .map_err(in_row(block.first + row))?
                };
                let is_over =
                    game.moves().len() == turns || game.position().pieces().next().is_none();
                totals.push((game.score(), best, is_over, begun..verdicts.len()));
                if self.words.is_some() {
                    moves.extend(
                        game.moves()
                            .iter()
                            .map(|&played| (block.first + row, played)),
                    );
                }
            }
        }
        if let Some(words) = &self.words {
            let mut answers = words.moves(&moves);
            answers.columns.extend([
                (
                    "luck",
                    Values::Real(verdicts.iter().map(|verdict| verdict.luck).collect()),
                ),
                (
                    "loss",
                    Values::Real(verdicts.iter().map(|verdict| verdict.loss).collect()),
                ),
                (
                    "better",
                    words.pieces(verdicts.iter().map(|verdict| verdict.better)),
                ),
            ]);
            return Ok(answers);
        }
        let by_game = || totals.iter().map(|(.., own)| verdicts[own.clone()].iter());
        let sums = |part: fn(&Verdict) -> f64| {
            Values::Real(
                by_game()
                    .map(|own| own.fold(0.0, |sum, verdict| sum + part(verdict)))
                    .collect(),
            )
        };
        Ok(Answers::new([
            (
                "score",
                Values::whole(totals.iter().map(|&(score, ..)| score)),
            ),
            (
                "best",
                Values::Real(totals.iter().map(|&(_, best, ..)| best).collect()),
            ),
            ("luck", sums(|verdict| verdict.luck)),
            ("loss", sums(|verdict| verdict.loss)),
            (
                "mistakes",
                Values::whole(
                    by_game().map(|own| own.filter(|verdict| verdict.loss > 0.0).count() as i64),
                ),
            ),
            (
                "is_over",
                Values::Flag(totals.iter().map(|&(_, _, is_over, _)| is_over).collect()),
            ),
        ]))
    }
}

//! Judging each move of games that were played.

use super::shared::{TaskCache, blind_for, in_row};
use crate::batch::{Blocks, Job};
use crate::error::{Fault, Result};
use crate::input::{Block, Packed};
use crate::rules::Game;
use crate::solving::{Die, Method, Solver, Verdict};
use crate::work::Work;

/// What the players knew of the rolls to come.
pub enum Knowledge {
    Foresight,
    Blind(Die),
}

pub struct Reviewing<'a> {
    pub solver: &'a Solver,
    /// By row of the batch.
    pub orders: &'a Packed,
    pub knowledge: Knowledge,
    /// The planned length of every game, or `None` for each game's own length.
    pub turns: Option<usize>,
}

pub struct Reviewed<'a> {
    /// Its row in the batch.
    pub row: usize,
    pub game: &'a Game,
    /// The score that best play expects before the first roll.
    pub best: f64,
    /// One for each move.
    pub verdicts: &'a [Verdict],
}

impl Reviewing<'_> {
    pub(super) fn planned_turns(&self, rolls: usize) -> usize {
        self.turns.unwrap_or(rolls)
    }

    /// Rejects games that are too long, and those whose order is missing, unreadable or illegal.
    pub(super) fn reject_rows(&self, block: &mut Block) {
        if let Some(turns) = self.turns {
            block.reject_lengths_outside(0..=turns);
        }
        let mut game = Game::new(&self.solver.rules, &[]);
        let mut dice = Vec::new();
        for row in 0..block.rows {
            if let Err(fault) = self.replay(block, row, &mut dice, &mut game) {
                block.reject(row, fault);
            }
        }
    }

    pub(super) fn method(&self, rolls: usize) -> Method {
        match &self.knowledge {
            Knowledge::Foresight => self.solver.method(rolls),
            Knowledge::Blind(die) => self.solver.blind_method(self.planned_turns(rolls), die),
        }
    }

    pub(super) fn prepare(&self, rolls: usize, games: usize, work: &Work) -> Result<()> {
        match &self.knowledge {
            Knowledge::Foresight => self.solver.prepare_batch(rolls, games, work),
            Knowledge::Blind(die) => {
                self.solver.blind(self.planned_turns(rolls), die, work)?;
                Ok(())
            }
        }
    }

    /// Calls `take` with the review of every row, including absent ones.
    pub(super) fn review_each(
        &self,
        blocks: &mut Blocks<impl Job>,
        work: &Work,
        mut take: impl FnMut(Reviewed) -> Result<()>,
    ) -> Result<()> {
        let mut cache = TaskCache::new(self.solver);
        let mut game = Game::new(&self.solver.rules, &[]);
        let mut dice = Vec::new();
        let mut verdicts = Vec::new();
        while let Some(block) = blocks.next_block()? {
            work.check()?;
            let blind = match &self.knowledge {
                Knowledge::Foresight => None,
                Knowledge::Blind(die) => {
                    Some(blind_for(block, self.turns, die, self.solver, work)?)
                }
            };
            for row in 0..block.rows {
                self.replay(block, row, &mut dice, &mut game)?;
                verdicts.clear();
                let best = match &blind {
                    Some(blind) => {
                        blind.review(&game, self.planned_turns(dice.len()), &mut verdicts)
                    }
                    None => review_with_foresight(&game, &mut verdicts, &mut cache, work)
                        .map_err(in_row(block.first + row))?,
                };
                take(Reviewed {
                    row: block.first + row,
                    game: &game,
                    best,
                    verdicts: &verdicts,
                })?;
            }
        }
        Ok(())
    }

    /// Replays a row's dice and order into `game`. An absent row gets no moves, and so does a row
    /// past the last order. The caller reports too few orders once the games are counted.
    fn replay(
        &self,
        block: &Block,
        row: usize,
        dice: &mut Vec<u8>,
        game: &mut Game,
    ) -> Result<(), Fault> {
        game.restart(block.game(row, dice));
        if block.absent[row] || block.first + row >= self.orders.rows() {
            return Ok(());
        }
        let order = self.orders.get(block.first + row)?;
        game.advance(order.iter().copied())
    }
}

/// Appends a verdict per move to `verdicts`, and returns the best score.
fn review_with_foresight(
    game: &Game,
    verdicts: &mut Vec<Verdict>,
    cache: &mut TaskCache,
    work: &Work,
) -> Result<f64> {
    let dice = game.dice();
    if dice.is_empty() {
        return Ok(0.0);
    }
    if let Some(sweeper) = cache.sweeper(dice.len(), work) {
        return Ok(sweeper.foresight(dice).review(game, verdicts));
    }
    let solver = cache.solver_for_search(work)?;
    solver.review(game, verdicts, work)
}

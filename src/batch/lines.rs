//! The line that a player takes in each game.

use super::tables::{Tables, in_row};
use super::{Answers, Blocks, Job, Values, Words};
use crate::error::Result;
use crate::input::Block;
use crate::rules::{Game, letter};
use crate::solving::{Die, Player, Solver};
use crate::work::Work;

pub struct Lines<'a> {
    pub solver: &'a Solver,
    pub player: Player,
    pub die: Die,
    /// The length that every game was meant to have.
    pub turns: Option<usize>,
    /// Present for a row a move, rather than a row a game.
    pub words: Option<Words>,
}

impl Job for Lines<'_> {
    fn screen(&self, block: &mut Block) {
        self.turns.inspect(|&turns| block.reject_longer_than(turns));
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool> {
        match self.player {
            Player::Best => self.solver.expect_lines(turns, games, work),
            Player::Blind => self.solver.blind(self.turns.unwrap_or(turns), &self.die, work).map(|_| true),
            Player::Greedy => Ok(true),
        }
    }

    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers> {
        let Self { solver, player, ref die, turns, .. } = *self;
        let (mut tables, mut game, mut dice) = (Tables::new(solver), Game::new(&solver.rules, &[]), Vec::new());
        let (mut scores, mut pieces, mut offsets, mut moves) = (Vec::new(), Vec::new(), vec![0], Vec::new());
        while let Some(block) = blocks.next_block()? {
            let blind = (player == Player::Blind)
                .then(|| solver.blind(turns.unwrap_or(block.longest()), die, work))
                .transpose()?;
            for row in 0..block.rows {
                let (dice, begun) = (block.game(row, &mut dice), pieces.len());
                scores.push(if dice.is_empty() {
                    0
                } else if let Some(blind) = &blind {
                    blind.strategy(turns.unwrap_or(dice.len())).play(dice, &mut pieces)
                } else if player == Player::Greedy {
                    solver.greedy().play(dice, &mut pieces)
                } else if let Some(table) = tables.get(dice.len()) {
                    table.best_line(dice, &mut pieces)
                } else {
                    game.restart(dice);
                    tables.release().best_after(&game, Some(&mut pieces), work).map_err(in_row(block.first + row))?
                });
                offsets.push(pieces.len() as i64);
                if self.words.is_some() {
                    game.restart(dice);
                    game.advance(pieces[begun..].iter().copied())?;
                    moves.extend(game.moves().iter().map(|&played| (block.first + row, played)));
                }
            }
        }
        if let Some(words) = &self.words {
            return Ok(words.moves(&moves));
        }
        let rolls_used = Values::whole(offsets.windows(2).map(|span| span[1] - span[0]));
        let orders = Values::Text(offsets, pieces.into_iter().map(|piece| letter(piece) as u8).collect());
        Ok(Answers::new([("score", Values::whole(scores)), ("order", orders), ("rolls_used", rolls_used)]))
    }
}

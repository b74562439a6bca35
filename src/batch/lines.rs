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
        let (mut tables, mut game) = (Tables::new(self.solver), Game::new(&self.solver.rules, &[]));
        let (mut scores, mut pieces, mut offsets, mut moves) = (Vec::new(), Vec::new(), vec![0], Vec::new());
        let (mut dice, mut line) = (Vec::new(), Vec::new());
        while let Some(block) = blocks.next_block()? {
            let meant = |turns| self.turns.unwrap_or(turns);
            let blind = (self.player == Player::Blind)
                .then(|| self.solver.blind(meant(block.longest()), &self.die, work))
                .transpose()?;
            let mut take = |score: i32, line: &[u8]| {
                scores.push(score);
                pieces.extend(line);
                offsets.push(pieces.len() as i64);
            };
            for (turns, rows) in block.runs() {
                if self.player == Player::Best
                    && turns > 0
                    && let Some(table) = tables.get(turns)
                {
                    table.best_lines(block.games(rows, &mut dice), &mut take);
                    continue;
                }
                for row in rows {
                    let dice = block.games(row..row + 1, &mut dice);
                    let score = match &blind {
                        Some(blind) => blind.strategy(meant(turns)).play(dice, &mut line),
                        None if self.player == Player::Greedy || turns == 0 => {
                            self.solver.greedy().play(dice, &mut line)
                        }
                        None => {
                            game.restart(dice);
                            tables
                                .release()
                                .best_after(&game, Some(&mut line), work)
                                .map_err(in_row(block.first + row))?
                        }
                    };
                    take(score, &line);
                    line.clear();
                }
            }
            for (row, span) in
                offsets[offsets.len() - block.rows - 1..].windows(2).enumerate().filter(|_| self.words.is_some())
            {
                game.restart(block.games(row..row + 1, &mut dice));
                game.advance(pieces[span[0] as usize..span[1] as usize].iter().copied())?;
                moves.extend(game.moves().iter().map(|&played| (block.first + row, played)));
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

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

/// The score of each game, and the pieces of all their lines.
struct Found {
    scores: Vec<i32>,
    pieces: Vec<u8>,
    offsets: Vec<i64>,
}

impl Found {
    fn push(&mut self, score: i32, line: &[u8]) {
        self.scores.push(score);
        self.pieces.extend(line);
        self.offsets.push(self.pieces.len() as i64);
    }

    fn line(&self, game: usize) -> &[u8] {
        &self.pieces[self.offsets[game] as usize..self.offsets[game + 1] as usize]
    }
}

impl Lines<'_> {
    fn play(
        &self,
        block: &Block,
        tables: &mut Tables,
        found: &mut Found,
        work: &Work,
    ) -> Result<()> {
        let Self {
            solver,
            player,
            ref die,
            ..
        } = *self;
        let meant = |turns| self.turns.unwrap_or(turns);
        let blind = (player == Player::Blind)
            .then(|| solver.blind(meant(block.longest()), die, work))
            .transpose()?;
        let (mut dice, mut line) = (Vec::new(), Vec::new());
        for (turns, rows) in block.runs() {
            if let Some(table) = (player == Player::Best && turns > 0)
                .then(|| tables.get(turns))
                .flatten()
            {
                table.best_lines(block.games(rows, &mut dice), |score, line| {
                    found.push(score, line)
                });
                continue;
            }
            for row in rows {
                let dice = block.games(row..row + 1, &mut dice);
                let score = match &blind {
                    _ if turns == 0 => 0,
                    Some(blind) => blind.strategy(meant(turns)).play(dice, &mut line),
                    None if player == Player::Greedy => solver.greedy().play(dice, &mut line),
                    None => {
                        let searched = tables.release().best_after(
                            &Game::new(&solver.rules, dice),
                            Some(&mut line),
                            work,
                        );
                        searched.map_err(in_row(block.first + row))?
                    }
                };
                found.push(score, &line);
                line.clear();
            }
        }
        Ok(())
    }
}

impl Job for Lines<'_> {
    fn screen(&self, block: &mut Block) {
        self.turns.inspect(|&turns| block.reject_longer_than(turns));
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<bool> {
        match self.player {
            Player::Best => self.solver.expect_lines(turns, games, work),
            Player::Blind => self
                .solver
                .blind(self.turns.unwrap_or(turns), &self.die, work)
                .map(|_| true),
            Player::Greedy => Ok(true),
        }
    }

    fn answer(&self, blocks: &mut Blocks, work: &Work) -> Result<Answers> {
        let (mut tables, mut found) = (
            Tables::new(self.solver),
            Found {
                scores: vec![],
                pieces: vec![],
                offsets: vec![0],
            },
        );
        let (mut game, mut dice, mut moves) =
            (Game::new(&self.solver.rules, &[]), Vec::new(), Vec::new());
        while let Some(block) = blocks.next_block()? {
            let earlier = found.scores.len();
            self.play(block, &mut tables, &mut found, work)?;
            for row in (0..block.rows).filter(|_| self.words.is_some()) {
                game.restart(block.games(row..row + 1, &mut dice));
                game.advance(found.line(earlier + row).iter().copied())?;
                moves.extend(
                    game.moves()
                        .iter()
                        .map(|&played| (block.first + row, played)),
                );
            }
        }
        if let Some(words) = &self.words {
            return Ok(words.moves(&moves));
        }
        let Found {
            scores,
            pieces,
            offsets,
        } = found;
        let rolls_used = Values::whole(offsets.windows(2).map(|span| span[1] - span[0]));
        let orders = Values::Text(
            offsets,
            pieces
                .into_iter()
                .map(|piece| letter(piece) as u8)
                .collect(),
        );
        Ok(Answers::new([
            ("score", Values::whole(scores)),
            ("order", orders),
            ("rolls_used", rolls_used),
        ]))
    }
}

//! The line that a player takes in each game of a block.

use super::shared::{TaskCache, blind_for, in_row};
use crate::error::Result;
use crate::input::Block;
use crate::rules::Game;
use crate::solving::{Chooser, Choosing, Die, Draws, Method, Solver};
use crate::work::{Work, make_room};

/// How a player chooses.
pub enum Style<'a> {
    Best,
    Blind {
        die: Die,
        /// The planned length of every game, or `None` for each game's own length.
        turns: Option<usize>,
    },
    Greedy,
    Choosing {
        chooser: &'a dyn Chooser,
        /// Together with a game's row, this seeds the chooser's random choices.
        seed: u64,
    },
}

/// The score of each game, and the pieces that it moved.
#[derive(Default)]
pub struct Lines {
    scores: Vec<i32>,
    pieces: Vec<u8>,
    ends: Vec<usize>,
}

impl Lines {
    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    pub fn line(&self, game: usize) -> &[u8] {
        let start = if game == 0 { 0 } else { self.ends[game - 1] };
        &self.pieces[start..self.ends[game]]
    }

    fn make_room_for(&mut self, block: &Block) -> Result<()> {
        make_room(&mut self.scores, block.rows)?;
        make_room(&mut self.ends, block.rows)?;
        make_room(&mut self.pieces, block.rows * block.longest())
    }

    fn push(&mut self, score: i32, line: &[u8]) {
        self.scores.push(score);
        self.pieces.extend(line);
        self.ends.push(self.pieces.len());
    }

    /// Appends each game of the block. `play` takes a game's rolls, appends its line to the vector,
    /// and returns its score.
    fn push_each(&mut self, block: &Block, play: impl Fn(&[u8], &mut Vec<u8>) -> i32) {
        let mut dice = Vec::new();
        for row in 0..block.rows {
            let score = play(block.game(row, &mut dice), &mut self.pieces);
            self.scores.push(score);
            self.ends.push(self.pieces.len());
        }
    }
}

pub struct Playing<'a> {
    pub solver: &'a Solver,
    pub style: Style<'a>,
}

impl Playing<'_> {
    pub(super) fn reject_rows(&self, block: &mut Block) {
        if let Style::Blind {
            turns: Some(turns), ..
        } = self.style
        {
            block.reject_lengths_outside(0..=turns);
        }
    }

    pub(super) fn method(&self, length: usize) -> Method {
        match &self.style {
            Style::Best => self.solver.method_for_lines(length),
            Style::Blind { die, turns } => self.solver.blind_method(turns.unwrap_or(length), die),
            Style::Greedy | Style::Choosing { .. } => Method::LookUp,
        }
    }

    pub(super) fn prepare(&self, length: usize, games: usize, work: &Work) -> Result<()> {
        match &self.style {
            Style::Best => self.solver.prepare_lines(length, games, work),
            Style::Blind { die, turns } => {
                self.solver.blind(turns.unwrap_or(length), die, work)?;
                Ok(())
            }
            Style::Greedy | Style::Choosing { .. } => Ok(()),
        }
    }

    /// Adds a line for each row of the block. An absent game has no rolls, and so no moves.
    pub(super) fn play(
        &self,
        block: &Block,
        cache: &mut TaskCache,
        lines: &mut Lines,
        work: &Work,
    ) -> Result<()> {
        work.check()?;
        lines.make_room_for(block)?;
        match &self.style {
            Style::Best => self.play_best(block, cache, lines, work)?,
            Style::Blind { die, turns } => {
                let blind = blind_for(block, *turns, die, self.solver, work)?;
                lines.push_each(block, |dice, line| {
                    let strategy = blind.strategy(turns.unwrap_or(dice.len()));
                    strategy.play(dice, line)
                });
            }
            Style::Greedy => {
                let strategy = self.solver.greedy();
                lines.push_each(block, |dice, line| strategy.play(dice, line));
            }
            &Style::Choosing { chooser, seed } => {
                let rules = &self.solver.rules;
                play_choosing(&Choosing { rules, chooser }, seed, block, lines, work)?;
            }
        }
        Ok(())
    }

    fn play_best(
        &self,
        block: &Block,
        cache: &mut TaskCache,
        lines: &mut Lines,
        work: &Work,
    ) -> Result<()> {
        let mut dice = Vec::new();
        let mut game = Game::new(&self.solver.rules, &[]);
        let mut line = Vec::new();
        for run in block.runs() {
            if let Some(table) = cache.table(run.turns)
                && table.has_openings()
            {
                let games = block.games(run.rows, &mut dice);
                table.best_lines(games, |score, line| lines.push(score, line));
                continue;
            }
            for row in run.rows {
                game.restart(block.game(row, &mut dice));
                line.clear();
                let score = best_line(&game, &mut line, cache, work);
                lines.push(score.map_err(in_row(block.first + row))?, &line);
            }
        }
        Ok(())
    }
}

fn play_choosing(
    player: &Choosing,
    seed: u64,
    block: &Block,
    lines: &mut Lines,
    work: &Work,
) -> Result<()> {
    let mut dice = Vec::new();
    let mut line = Vec::new();
    for row in 0..block.rows {
        let draws = Draws::new(seed, block.first + row);
        line.clear();
        let score = player.play(block.game(row, &mut dice), draws, &mut line, work);
        lines.push(score.map_err(in_row(block.first + row))?, &line);
    }
    Ok(())
}

fn best_line(game: &Game, line: &mut Vec<u8>, cache: &mut TaskCache, work: &Work) -> Result<i32> {
    let dice = game.dice();
    if dice.is_empty() {
        return Ok(0);
    }
    if let Some(sweeper) = cache.sweeper(dice.len(), work) {
        return Ok(sweeper.foresight(dice).best_after(game, Some(line)));
    }
    let solver = cache.solver_for_search(work)?;
    solver.best_after(game, Some(line), work)
}

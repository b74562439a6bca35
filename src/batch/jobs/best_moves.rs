//! Every move of each game's best line.

use super::moves::MoveRows;
use super::playing::Lines;
use super::shared::TaskCache;
use super::{Names, Playing, Style};
use crate::batch::{Blocks, Columns, Job};
use crate::error::Result;
use crate::rules::Game;
use crate::solving::{Method, Solver};
use crate::work::Work;

pub struct BestMoves<'a> {
    playing: Playing<'a>,
    names: Names,
}

impl<'a> BestMoves<'a> {
    pub fn new(solver: &'a Solver, names: Names) -> Self {
        let style = Style::Best;
        let playing = Playing { solver, style };
        Self { playing, names }
    }
}

impl Job for BestMoves<'_> {
    type Output = MoveRows;

    const HAS_ERROR_COLUMN: bool = false;
    const TASK_ROWS: usize = 1 << 9;

    fn method(&self, turns: usize) -> Method {
        self.playing.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.playing.prepare(turns, games, work)
    }

    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<MoveRows> {
        let solver = self.playing.solver;
        let mut cache = TaskCache::new(solver);
        let mut game = Game::new(&solver.rules, &[]);
        let mut dice = Vec::new();
        let mut moves = MoveRows::default();
        while let Some(block) = blocks.next_block()? {
            let mut lines = Lines::default();
            self.playing.play(block, &mut cache, &mut lines, work)?;
            for row in 0..block.rows {
                game.restart(block.game(row, &mut dice));
                game.advance(lines.line(row).iter().copied())?;
                moves.push_game(block.first + row, &game)?;
            }
        }
        Ok(moves)
    }

    fn tabulate(&self, moves: MoveRows) -> Result<Columns> {
        moves.tabulate(&self.names)
    }
}

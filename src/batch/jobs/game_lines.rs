//! A player's score and order in each game.

use super::Playing;
use super::playing::Lines;
use super::shared::TaskCache;
use crate::batch::{Blocks, Columns, Job, Texts, Values};
use crate::error::Result;
use crate::input::Block;
use crate::rules::letter;
use crate::solving::Method;
use crate::work::Work;

pub struct GameLines<'a> {
    pub playing: Playing<'a>,
}

impl Job for GameLines<'_> {
    type Output = Lines;

    const HAS_ERROR_COLUMN: bool = true;

    fn reject_rows(&self, block: &mut Block) {
        self.playing.reject_rows(block);
    }

    fn method(&self, turns: usize) -> Method {
        self.playing.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.playing.prepare(turns, games, work)
    }

    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<Lines> {
        let mut cache = TaskCache::new(self.playing.solver);
        let mut lines = Lines::default();
        while let Some(block) = blocks.next_block()? {
            self.playing.play(block, &mut cache, &mut lines, work)?;
        }
        Ok(lines)
    }

    fn tabulate(&self, lines: Lines) -> Result<Columns> {
        let each_line = || (0..lines.scores().len()).map(|game| lines.line(game));
        let mut orders = Texts::collect(each_line())?;
        for piece in &mut orders.bytes {
            *piece = letter(*piece) as u8;
        }
        let rolls_used = each_line().map(|line| line.len() as i64);
        Ok(Columns::by_game([
            ("score", Values::int(lines.scores().iter().copied())?),
            ("order", Values::Text(orders)),
            ("rolls_used", Values::int(rolls_used)?),
        ]))
    }
}

//! The table: the best score of every game of one length.

use std::sync::{Arc, OnceLock};

use super::cells::Cells;
use super::foresight::{Foresight, Walk};
use super::openings::{Candidate, Openings};
use super::reach::Reach;
use super::{Cut, Endings, Graph, game_count, index_of};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Work, prefetch};

/// Listing the openings' candidates saves time from about this many games per opening.
const GAMES_PER_OPENING: usize = 4;

/// Nearly every best line begins with one of an opening's first few candidates.
const LIKELY_CANDIDATES: usize = 8;

pub struct Table {
    endings: Arc<Endings>,
    /// Copied from the endings' graph, to keep a single look-up quick.
    faces: usize,
    /// By the game's index.
    pub cells: Cells,
    openings: OnceLock<Openings>,
}

impl Table {
    /// Builds a table from new endings, with the cut at half the turns.
    pub fn build(graph: Arc<Graph>, work: &Work) -> Result<Self> {
        let scores = graph.score_range(work)?;
        let cut = Cut::for_rows(&graph, graph.turns() / 2, &scores);
        let endings = Endings::build(graph, cut, work)?;
        Self::fill(Arc::new(endings), *scores.start(), work)
    }

    /// Builds a table from `endings`, whose cut must come from `Cut::for_rows`. No score may be
    /// below `lowest`.
    pub fn fill(endings: Arc<Endings>, lowest: i32, work: &Work) -> Result<Self> {
        let Cut { middle, cell_bytes } = endings.cut;
        let faces = endings.graph.faces();
        let games = game_count(faces, endings.turns());
        let mut cells = Cells::new(games, cell_bytes, lowest, work)?;
        cells.fill_rows(endings.count(middle), work, |rows| {
            let mut reach = Reach::new(&endings.graph, middle, work)?;
            for row in rows {
                endings.fill_row(row, 0, &mut reach, work)?;
            }
            Ok(())
        })?;
        Ok(Self {
            endings,
            faces,
            cells,
            openings: OnceLock::new(),
        })
    }

    #[inline]
    pub fn turns(&self) -> usize {
        self.endings.turns()
    }

    #[inline(always)]
    pub fn score(&self, dice: &[u8]) -> i32 {
        self.cells.get(index_of(self.faces, dice))
    }

    pub fn has_openings(&self) -> bool {
        self.openings.get().is_some()
    }

    /// Lists each opening's candidate lines, if that saves time over a batch of `games` games.
    pub fn prepare_lines(&self, games: usize, work: &Work) -> Result<()> {
        let middle = self.endings.cut.middle;
        let saves_time = games >= GAMES_PER_OPENING * self.endings.opening_count();
        if saves_time && middle <= Openings::MOST_TURNS && !self.has_openings() {
            let _notice = work.announce("the lines of each opening");
            let openings = Openings::list(&self.endings.graph, middle, work)?;
            self.openings.get_or_init(|| openings);
        }
        Ok(())
    }

    /// Calls `take` with the best score and line of each game in `dice`, which holds the games end
    /// to end. Panics unless `has_openings` is true.
    ///
    /// Nearly every look-up misses the processor's cache. So each stage runs over all the games,
    /// and prefetches what the next stage reads.
    pub fn best_lines(&self, dice: &[u8], mut take: impl FnMut(i32, &[u8])) {
        let openings = self.openings.get().expect("the openings are listed");
        let middle = self.endings.cut.middle;
        let each_game = || dice.chunks(self.turns());
        for dice in each_game() {
            self.cells.prefetch(index_of(self.faces, dice));
        }
        let foresights: Vec<_> = each_game()
            .map(|dice| Foresight::of_ending(&self.endings, dice))
            .collect();
        let candidates: Vec<_> = each_game()
            .map(|dice| openings.candidates(index_of(self.faces, &dice[..middle])))
            .collect();

        for of_game in &candidates {
            // Two of them share a cache line.
            for candidate in of_game.iter().take(LIKELY_CANDIDATES).step_by(2) {
                prefetch(candidate);
            }
        }
        for (of_game, foresight) in candidates.iter().zip(&foresights) {
            for candidate in of_game.iter().take(LIKELY_CANDIDATES) {
                foresight.prefetch_gain(middle, candidate.node);
            }
        }
        let scores: Vec<_> = each_game().map(|dice| self.score(dice)).collect();
        let mut walks = Vec::with_capacity(scores.len());
        for (game, foresight) in foresights.iter().enumerate() {
            let walk = walk_to_middle(candidates[game], foresight, middle, scores[game]);
            walks.push(walk);
        }
        for turn in middle..self.turns() {
            take_turn_in_all_games(&mut walks, &foresights, turn);
        }
        for (walk, score) in walks.iter().zip(scores) {
            take(score, walk.line());
        }
    }
}

/// Starts a walk with the first candidate that can still reach `best_score`. That candidate is the
/// beginning of the first best line.
#[inline(always)]
fn walk_to_middle(
    candidates: &[Candidate],
    foresight: &Foresight,
    middle: usize,
    best_score: i32,
) -> Walk {
    let best = candidates
        .iter()
        .find(|candidate| candidate.score + foresight.gain(middle, candidate.node) == best_score)
        .expect("some line reaches the best score");
    let mut walk = Walk::new(best.node, best_score - best.score, &best.squares);
    for piece in best.pieces() {
        walk.push(piece);
    }
    walk
}

fn take_turn_in_all_games(walks: &mut [Walk], foresights: &[Foresight], turn: usize) {
    for (walk, foresight) in walks.iter().zip(foresights) {
        walk.prefetch_steps(foresight, turn);
    }
    for (walk, foresight) in walks.iter().zip(foresights) {
        walk.prefetch_gains(foresight, turn);
    }
    for (walk, foresight) in walks.iter_mut().zip(foresights) {
        walk.take_turn(foresight, turn);
    }
}

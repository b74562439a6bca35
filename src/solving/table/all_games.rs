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

/// Listing an opening's candidates pays once it has about this many games.
const GAMES_AN_OPENING: usize = 4;

/// Nearly every best line begins with one of an opening's first few candidates.
const LIKELY_CANDIDATES: usize = 8;

pub struct Table {
    endings: Arc<Endings>,
    /// Those of the endings' graph, at hand for a single look-up.
    faces: usize,
    /// By the game's index.
    pub cells: Cells,
    openings: OnceLock<Openings>,
}

impl Table {
    /// With endings of its own, cut in half.
    pub fn build(graph: Arc<Graph>, work: &Work) -> Result<Self> {
        let scores = graph.score_range(work)?;
        let cut = Cut::for_rows(&graph, graph.turns() / 2, &scores);
        let endings = Endings::build(graph, cut, work)?;
        Self::fill(Arc::new(endings), *scores.start(), work)
    }

    /// The endings' cut must be one for rows, and no score below `lowest`.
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

    /// Lists the openings, if that saves so many games more time than it takes.
    pub fn expect_lines(&self, games: usize, work: &Work) -> Result<()> {
        let middle = self.endings.cut.middle;
        let pays = games >= GAMES_AN_OPENING * self.endings.opening_count();
        if pays && middle <= Openings::MOST_TURNS && !self.has_openings() {
            let _notice = work.announce("the lines of each opening");
            let openings = Openings::list(&self.endings.graph, middle, work)?;
            self.openings.get_or_init(|| openings);
        }
        Ok(())
    }

    /// Hands on the best score and line of each game in `dice`, which has one after another.
    /// The openings must have been listed.
    ///
    /// Nearly every look-up misses the processor's cache, so the games go in step, and each stage
    /// fetches what the next will read.
    pub fn best_lines(&self, dice: &[u8], mut take: impl FnMut(i32, &[u8])) {
        let openings = self.openings.get().expect("they have been listed");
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

        for own in &candidates {
            // Two of them share a cache line.
            for candidate in own.iter().take(LIKELY_CANDIDATES).step_by(2) {
                prefetch(candidate);
            }
        }
        for (own, foresight) in candidates.iter().zip(&foresights) {
            for candidate in own.iter().take(LIKELY_CANDIDATES) {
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
            take_turn_in_step(&mut walks, &foresights, turn);
        }
        for (walk, score) in walks.iter().zip(scores) {
            take(score, walk.line());
        }
    }
}

/// The first candidate that can still make the best score begins the first best line.
#[inline(always)]
fn walk_to_middle(
    candidates: &[Candidate],
    foresight: &Foresight,
    middle: usize,
    best_score: i32,
) -> Walk {
    let best = candidates
        .iter()
        .find(|one| one.score + foresight.gain(middle, one.node) == best_score)
        .expect("some line reaches the best score");
    let mut walk = Walk::new(best.node, best_score - best.score, &best.squares);
    for piece in best.pieces() {
        walk.push(piece);
    }
    walk
}

fn take_turn_in_step(walks: &mut [Walk], foresights: &[Foresight], turn: usize) {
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

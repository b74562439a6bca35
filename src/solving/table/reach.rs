//! The nodes that one opening reaches, turn by turn.

use super::{Graph, MAX_TABLE_TURNS, ROOT};
use crate::error::Result;
use crate::work::{Store, Work, prefetch};

const UNREACHED: i32 = i32::MIN;

#[derive(Clone, Copy, Default)]
pub struct Reached {
    pub node: u32,
    /// That of the best way there.
    pub score: i32,
}

/// Room for the sweep of any opening up to some length.
pub struct Reach {
    /// Those of each turn, one turn after another.
    reached: Store<Reached>,
    /// Where each turn's begin, and then where the last turn's end.
    starts: [usize; MAX_TABLE_TURNS + 2],
    /// By node, its best score on the turn in hand. Between turns, all are `UNREACHED`.
    best_scores: Store<i32>,
}

impl Reach {
    pub fn new(graph: &Graph, turns: usize, work: &Work) -> Result<Self> {
        // `take_turn` writes one entry past the last.
        let most_reached = graph.within[..=turns].iter().sum::<usize>() + 1;
        let mut reached = Store::filled(work.budget, most_reached, Reached::default())?;
        reached[0].node = ROOT;
        let mut starts = [0; _];
        starts[1] = 1;
        Ok(Self {
            reached,
            starts,
            best_scores: Store::filled(work.budget, graph.within[turns], UNREACHED)?,
        })
    }

    pub fn sweep(&mut self, graph: &Graph, opening: &[u8]) {
        for (turn, &roll) in opening.iter().enumerate() {
            self.take_turn(graph, turn, roll, |_| {});
        }
    }

    /// What the last sweep reached with its first `turn` rolls. It is never empty.
    #[inline]
    pub fn at(&self, turn: usize) -> &[Reached] {
        &self.reached[self.starts[turn]..self.starts[turn + 1]]
    }

    /// `visit` hears of each node as soon as it is reached, and perhaps again.
    #[inline]
    pub fn take_turn(&mut self, graph: &Graph, turn: usize, roll: u8, visit: impl Fn(u32)) {
        let best_scores = &mut self.best_scores[..];
        let (earlier, next) = self.reached.split_at_mut(self.starts[turn + 1]);
        let now = &earlier[self.starts[turn]..];
        // A loop over edges ends unpredictably, so it would wait for each node's in turn.
        for from in now {
            prefetch(&graph.edges(from.node as usize, roll)[0]);
        }
        let mut count = 0;
        for from in now {
            for edge in graph.edges(from.node as usize, roll) {
                visit(edge.next);
                let best = &mut best_scores[edge.next as usize];
                // Whether a node is new is hard to predict, so it is always written down, and
                // counted only if it is.
                next[count].node = edge.next;
                count += usize::from(*best == UNREACHED);
                *best = (*best).max(from.score + edge.points);
            }
        }
        for reached in &mut next[..count] {
            let best = &mut best_scores[reached.node as usize];
            reached.score = *best;
            *best = UNREACHED;
        }
        self.starts[turn + 2] = self.starts[turn + 1] + count;
    }
}

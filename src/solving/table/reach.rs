//! The nodes that one opening reaches, turn by turn.

use super::{Graph, MAX_TABLE_TURNS, ROOT};
use crate::error::Result;
use crate::work::{Store, Work, prefetch};

const UNREACHED: i32 = i32::MIN;

#[derive(Clone, Copy, Default)]
pub struct Reached {
    pub node: u32,
    /// The highest score with which the node is reached.
    pub score: i32,
}

/// Reusable buffers for sweeping openings up to a fixed length.
pub struct Reach {
    /// The reached nodes of every turn, end to end.
    reached: Store<Reached>,
    /// The offset of each turn in `reached`, followed by the end of the last turn.
    starts: [usize; MAX_TABLE_TURNS + 2],
    /// By node, its best score on the current turn. Between turns, all are `UNREACHED`.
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

    /// The nodes that the last sweep reached with its first `turn` rolls. There is at least one.
    #[inline]
    pub fn at(&self, turn: usize) -> &[Reached] {
        &self.reached[self.starts[turn]..self.starts[turn + 1]]
    }

    /// Plays `roll` from the nodes of `turn`. Calls `visit` with each node as soon as it is
    /// reached, possibly more than once.
    #[inline]
    pub fn take_turn(&mut self, graph: &Graph, turn: usize, roll: u8, visit: impl Fn(u32)) {
        let best_scores = &mut self.best_scores[..];
        let (earlier, next) = self.reached.split_at_mut(self.starts[turn + 1]);
        let now = &earlier[self.starts[turn]..];
        // The end of a loop over edges is hard to predict, so without this the cache misses of
        // successive nodes would not overlap.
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

//! Solving one game at a time from the shared endings.

use std::sync::Arc;

use super::lines::Foresight;
use super::reach::Reach;
use super::{Endings, index_of};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Store, Work};

/// The endings, and room to sweep an opening.
pub struct Sweeper {
    endings: Arc<Endings>,
    reach: Reach,
    /// By turn before the middle, the gain of each node. Only those of the game in hand are set.
    early_gains: Vec<Store<i32>>,
}

impl Sweeper {
    pub fn new(endings: Arc<Endings>, work: &Work) -> Result<Self> {
        let graph = &endings.graph;
        let middle = endings.cut.middle;
        let reach = Reach::new(graph, middle, work)?;
        let mut early_gains = Vec::with_capacity(middle);
        for &nodes in &graph.within[..middle] {
            early_gains.push(Store::filled(work.budget, nodes, 0)?);
        }
        Ok(Self {
            endings,
            reach,
            early_gains,
        })
    }

    pub fn score(&mut self, dice: &[u8]) -> i32 {
        let ending = self.sweep(dice);
        let endings = &*self.endings;
        let middle = endings.cut.middle;
        let mut best = i32::MIN;
        for reached in self.reach.at(middle) {
            best = best.max(reached.score + endings.gain(middle, reached.node, ending));
        }
        best
    }

    /// The gain of every node that the game can reach: forward to the middle, and then back.
    pub fn foresight<'a>(&'a mut self, dice: &'a [u8]) -> Foresight<'a> {
        let ending = self.sweep(dice);
        let endings = &*self.endings;
        let middle = endings.cut.middle;
        for turn in (0..middle).rev() {
            let (earlier, later) = self.early_gains.split_at_mut(turn + 1);
            let next_gain = |node: u32| match later.first() {
                Some(gains) => gains[node as usize],
                None => endings.gain(middle, node, ending),
            };
            for reached in self.reach.at(turn) {
                let mut gain = i32::MIN;
                for edge in endings.graph.edges(reached.node as usize, dice[turn]) {
                    gain = gain.max(edge.points + next_gain(edge.next));
                }
                earlier[turn][reached.node as usize] = gain;
            }
        }
        Foresight::new(endings, dice, &self.early_gains)
    }

    /// Sweeps the opening, starts to fetch the gains at its end, and gives the ending's index.
    fn sweep(&mut self, dice: &[u8]) -> usize {
        let endings = &*self.endings;
        let middle = endings.cut.middle;
        let ending = index_of(endings.graph.faces(), &dice[middle..]);
        self.reach.sweep(&endings.graph, &dice[..middle]);
        for reached in self.reach.at(middle) {
            endings.prefetch_gain(middle, reached.node, ending);
        }
        ending
    }
}

//! Solving one game at a time from the shared endings.

use std::sync::Arc;

use super::foresight::Foresight;
use super::reach::{Reach, Reached};
use super::{Endings, Graph, index_of};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::{Store, Work};

/// The shared endings, with buffers for sweeping an opening.
pub struct Sweeper {
    endings: Arc<Endings>,
    reach: Reach,
    /// By turn up to the middle, the gain of each node. Only the nodes that the current game
    /// reaches are set.
    opening_gains: Vec<Store<i32>>,
}

impl Sweeper {
    pub fn new(endings: Arc<Endings>, work: &Work) -> Result<Self> {
        let graph = &endings.graph;
        let middle = endings.cut.middle;
        let reach = Reach::new(graph, middle, work)?;
        let mut opening_gains = Vec::with_capacity(middle + 1);
        for &nodes in &graph.within[..=middle] {
            opening_gains.push(Store::filled(work.budget, nodes, 0)?);
        }
        Ok(Self {
            endings,
            reach,
            opening_gains,
        })
    }

    /// The best score of `dice`, which must have the endings' length of game.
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

    /// Computes the gain of every node that the game can reach, by a sweep to the middle and back.
    pub fn foresight<'a>(&'a mut self, dice: &'a [u8]) -> Foresight<'a> {
        let ending = self.sweep(dice);
        let endings = &*self.endings;
        let middle = endings.cut.middle;
        let middle_gains = &mut self.opening_gains[middle][..];
        for reached in self.reach.at(middle) {
            middle_gains[reached.node as usize] = endings.gain(middle, reached.node, ending);
        }
        for turn in (0..middle).rev() {
            let (earlier, later) = self.opening_gains.split_at_mut(turn + 1);
            let reached = self.reach.at(turn);
            let gains = &mut earlier[turn];
            step_back(&endings.graph, reached, dice[turn], gains, &later[0]);
        }
        Foresight::of_game(endings, dice, &self.opening_gains)
    }

    /// Sweeps the opening, and returns the ending's index. The gains at the middle are prefetched
    /// during the last turn.
    fn sweep(&mut self, dice: &[u8]) -> usize {
        let endings = &*self.endings;
        let graph = &*endings.graph;
        let middle = endings.cut.middle;
        let ending = index_of(graph.faces(), &dice[middle..]);
        if let Some((&last_roll, earlier_rolls)) = dice[..middle].split_last() {
            self.reach.sweep(graph, earlier_rolls);
            let fetch = endings.middle_prefetcher(ending);
            self.reach.take_turn(graph, middle - 1, last_roll, fetch);
        }
        ending
    }
}

/// Sets the gain of each node that was reached, from the gains a turn later.
fn step_back(graph: &Graph, reached: &[Reached], roll: u8, gains: &mut [i32], later: &[i32]) {
    for &Reached { node, .. } in reached {
        let mut gain = i32::MIN;
        for edge in graph.edges(node as usize, roll) {
            gain = gain.max(edge.points + later[edge.next as usize]);
        }
        gains[node as usize] = gain;
    }
}

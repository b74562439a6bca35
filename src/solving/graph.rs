//! Every position within some turns of a first one, numbered, with its moves tabulated.

use super::layer::Layer;
use crate::error::Result;
use crate::rules::{Rules, Step};
use crate::work::{Store, Work};

/// Stands for every ended game. Each roll leaves it there and scores nothing, so no node lacks a move.
const ENDED: u32 = 0;
const NO_SQUARE: u8 = u8::MAX;

pub const ROOT: u32 = 1;

pub struct Graph {
    faces: usize,
    /// Nodes are numbered breadth first: those below `within[turn]` include all that `turn` moves reach.
    pub within: Vec<usize>,
    /// Where the edges of each node and roll begin.
    starts: Store<usize>,
    edges: Store<Step<u32>>,
}

impl Graph {
    pub fn explore<R: Rules>(rules: &R, from: R::Position, turns: usize, work: &Work) -> Result<Self> {
        let (faces, budget) = (rules.faces(), work.budget);
        let mut graph =
            Self { faces, within: vec![2], starts: Store::filled(budget, 1, 0)?, edges: Store::new(budget) };
        let mut numbers = Layer::new(work);
        numbers.index(from, (), work)?;
        let ending = |points| Step { source: NO_SQUARE, target: NO_SQUARE, points, next: ENDED };
        for _ in 0..faces {
            graph.edges.push(ending(0))?;
            graph.starts.push(graph.edges.len())?;
        }
        let mut expanded = 0;
        for _ in 0..turns {
            for index in std::mem::replace(&mut expanded, numbers.entries.len())..expanded {
                work.check_at(index)?;
                for roll in 1..=faces as u8 {
                    let edges_before = graph.edges.len();
                    for Step { source, target, points, next } in rules.steps(numbers.entries[index].0, roll) {
                        let next = ROOT + numbers.index(next, (), work)? as u32;
                        graph.edges.push(Step { source, target, points, next })?;
                    }
                    if graph.edges.len() == edges_before {
                        graph.edges.push(ending(rules.early_end()))?;
                    }
                    graph.starts.push(graph.edges.len())?;
                }
            }
            graph.within.push(ROOT as usize + numbers.entries.len());
        }
        Ok(graph)
    }

    pub fn turns(&self) -> usize {
        self.within.len() - 1
    }

    /// Never empty.
    #[inline]
    pub fn edges(&self, node: usize, roll: u8) -> &[Step<u32>] {
        let index = node * self.faces + roll as usize;
        &self.edges[self.starts[index - 1]..self.starts[index]]
    }

    /// Each node's value after `turn` moves, for a player who sees one roll at a time.
    /// `chance` turns the best gain for each roll into one value.
    pub fn values(&self, turn: usize, chance: impl Fn(&[f64]) -> f64, work: &Work) -> Result<Store<f64>> {
        let mut later = Store::filled(work.budget, self.within[self.turns()], 0.0)?;
        let mut by_roll = vec![0.0; self.faces];
        for &nodes in self.within[turn..self.turns()].iter().rev() {
            let mut now = Store::filled(work.budget, nodes, 0.0)?;
            for (node, value) in now.iter_mut().enumerate() {
                work.check_at(node)?;
                for (roll, best) in (1..).zip(&mut by_roll) {
                    let gains =
                        self.edges(node, roll).iter().map(|edge| f64::from(edge.points) + later[edge.next as usize]);
                    *best = gains.fold(f64::MIN, f64::max);
                }
                *value = chance(&by_roll);
            }
            work.check()?;
            later = now;
        }
        Ok(later)
    }
}

impl Rules for Graph {
    type Position = u32;

    fn faces(&self) -> usize {
        self.faces
    }

    fn steps(&self, node: u32, roll: u8) -> impl Iterator<Item = Step<u32>> {
        self.edges(node as usize, roll).iter().copied()
    }

    #[inline]
    fn step(&self, node: u32, source: u8, roll: u8) -> Option<Step<u32>> {
        self.steps(node, roll).find(|step| step.source == source)
    }
}

//! The graph of positions: every position within a number of turns of the root, numbered, with a
//! table of its moves.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::rules::{Move, Position, Rules, Step};
use crate::solving::layer::Layer;
use crate::work::{Store, Work};

/// The node for every ended game. Each roll leads back to it and scores nothing, so every node has
/// an edge for every roll.
const ENDED: u32 = 0;
/// The source and the target of an edge on which no piece moves.
pub const NO_SQUARE: u8 = u8::MAX;

/// The first position.
pub const ROOT: u32 = 1;

/// Bounds on the best gain, over all the rolls that might come.
#[derive(Clone, Copy, Default)]
pub struct Gains {
    /// A lower bound: the most that a blind player can guarantee, whatever the dice. Foresight
    /// never lowers the gain, so no game's best gain is lower.
    pub lower_bound: i32,
    /// An upper bound: the best gain with the best dice.
    pub upper_bound: i32,
}

pub struct Graph {
    faces: usize,
    /// Nodes are numbered breadth first: those below `within[turn]` include all that `turn` moves
    /// reach.
    pub within: Vec<usize>,
    /// The fewest and the most points of a turn. Both include the zero of an ended game.
    pub least_points: i32,
    pub most_points: i32,
    /// By node and roll, the offset of the first edge, followed by the total count.
    starts: Store<usize>,
    edges: Store<Step<u32>>,
}

impl Graph {
    pub fn explore<R: Rules>(
        rules: &R,
        from: R::Position,
        turns: usize,
        work: &Work,
    ) -> Result<Self> {
        let mut graph = Self {
            faces: rules.faces(),
            within: vec![ROOT as usize + 1],
            least_points: 0,
            most_points: 0,
            starts: Store::filled(work.budget, 1, 0)?,
            edges: Store::new(work.budget),
        };
        // The edges of `ENDED` come first.
        for _ in 0..graph.faces {
            graph.close_edges(0)?;
        }
        let mut numbers = Layer::new(work);
        numbers.index(from, (), work)?;
        let mut expanded = 0;
        for turn in 1..=turns {
            let known = numbers.entries.len();
            for index in expanded..known {
                work.check_at(index)?;
                let (position, ()) = numbers.entries[index];
                // A node that is new on the last turn cannot be reached sooner, so its moves end
                // the game.
                if turn == turns {
                    graph.push_node(rules, position, |_| Ok(ENDED))?;
                } else {
                    let number = |next| Ok(ROOT + numbers.index(next, (), work)? as u32);
                    graph.push_node(rules, position, number)?;
                }
            }
            expanded = known;
            graph.within.push(ROOT as usize + numbers.entries.len());
        }
        Ok(graph)
    }

    /// Adds the edges of the next node. `number` gives the node of the position after a move.
    #[inline(always)]
    fn push_node<R: Rules>(
        &mut self,
        rules: &R,
        position: R::Position,
        mut number: impl FnMut(R::Position) -> Result<u32>,
    ) -> Result<()> {
        for roll in 1..=self.faces as u8 {
            for step in rules.steps(position, roll) {
                self.push_edge(Step {
                    source: step.source,
                    target: step.target,
                    points: step.points,
                    next: number(step.next)?,
                })?;
            }
            self.close_edges(rules.early_end())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn push_edge(&mut self, edge: Step<u32>) -> Result<()> {
        self.least_points = self.least_points.min(edge.points);
        self.most_points = self.most_points.max(edge.points);
        self.edges.push(edge)
    }

    /// Ends the edge list of one node and roll. If it is empty, adds an edge that ends the game and
    /// scores `points`.
    #[inline(always)]
    fn close_edges(&mut self, points: i32) -> Result<()> {
        if self.starts.last() == Some(&self.edges.len()) {
            self.push_edge(Step {
                source: NO_SQUARE,
                target: NO_SQUARE,
                points,
                next: ENDED,
            })?;
        }
        self.starts.push(self.edges.len())
    }

    /// An upper bound on the peak memory of `explore` under the real rules. `movers` is the number
    /// of pieces that might move, summed over all `positions`.
    pub fn most_bytes(positions: f64, movers: f64, faces: usize) -> f64 {
        // A store doubles, and holds its old block until it has the new one.
        let stored = |items: f64, size: usize| {
            let capacity = items.max(128.0).log2().ceil().exp2();
            1.5 * capacity * size as f64
        };
        // `ENDED` and the position without pieces each have an edge for every roll too.
        let nodes = positions + 2.0;
        let edges = (movers + 2.0) * faces as f64;
        stored(edges, size_of::<Step<u32>>())
            + stored(nodes * faces as f64, size_of::<usize>())
            + stored(nodes, size_of::<Position>())
            + stored(2.0 * nodes, size_of::<u32>())
    }

    /// A lower bound on the memory of a graph with `positions` nodes: one edge per node and roll.
    pub fn least_bytes(positions: f64, faces: usize) -> f64 {
        positions * (faces * (size_of::<Step<u32>>() + size_of::<usize>())) as f64
    }

    pub fn turns(&self) -> usize {
        self.within.len() - 1
    }

    /// The moves from `node` with `roll`. There is always at least one edge.
    #[inline]
    pub fn edges(&self, node: usize, roll: u8) -> &[Step<u32>] {
        let index = node * self.faces + (roll as usize - 1);
        &self.edges[self.starts[index]..self.starts[index + 1]]
    }

    /// The node that a legal line from the root reaches.
    pub fn node_after(&self, moves: &[Move]) -> u32 {
        let mut node = ROOT;
        for played in moves {
            let step = self.step(node, played.source, played.roll);
            node = step.map_or(ENDED, |step| step.next);
        }
        node
    }

    /// Computes a value per node by backward induction, and returns the values for turns 0 to
    /// `depth`.
    ///
    /// `value` takes a node and all the values of the next turn. After the last turn, every value
    /// is `V::default()`.
    pub fn values<V: Copy + Default>(
        &self,
        depth: usize,
        value: impl Fn(usize, &[V]) -> V,
        work: &Work,
    ) -> Result<Vec<Store<V>>> {
        self.values_by_turn(depth, |_, node, later| value(node, later), work)
    }

    /// Like `values`, but `value` also takes the turn, as its first argument.
    pub fn values_by_turn<V: Copy + Default>(
        &self,
        depth: usize,
        value: impl Fn(usize, usize, &[V]) -> V,
        work: &Work,
    ) -> Result<Vec<Store<V>>> {
        let at_the_end = Store::filled(work.budget, self.within[self.turns()], V::default())?;
        // The values from the current turn on. Turns past `depth` are dropped once used.
        let mut by_turn = vec![at_the_end];
        for turn in (0..self.turns()).rev() {
            let mut now = Store::filled(work.budget, self.within[turn], V::default())?;
            for (node, slot) in now.iter_mut().enumerate() {
                work.check_at(node)?;
                *slot = value(turn, node, &by_turn[0]);
            }
            by_turn.insert(0, now);
            let later_turns_wanted = depth.saturating_sub(turn);
            by_turn.truncate(1 + later_turns_wanted);
        }
        Ok(by_turn)
    }

    /// The bounds on a node's gain if `roll` comes next. `later` holds the bounds of the next turn.
    #[inline]
    pub fn gains_with(&self, node: usize, roll: u8, later: &[Gains]) -> Gains {
        let mut lower_bound = i32::MIN;
        let mut upper_bound = i32::MIN;
        for edge in self.edges(node, roll) {
            let next = later[edge.next as usize];
            lower_bound = lower_bound.max(edge.points + next.lower_bound);
            upper_bound = upper_bound.max(edge.points + next.upper_bound);
        }
        Gains {
            lower_bound,
            upper_bound,
        }
    }

    /// The bounds on a node's gain if any of `rolls` may come next.
    #[inline]
    pub fn gains(&self, node: usize, rolls: RangeInclusive<u8>, later: &[Gains]) -> Gains {
        let mut lower_bound = i32::MAX;
        let mut upper_bound = i32::MIN;
        for roll in rolls {
            let gains = self.gains_with(node, roll, later);
            lower_bound = lower_bound.min(gains.lower_bound);
            upper_bound = upper_bound.max(gains.upper_bound);
        }
        Gains {
            lower_bound,
            upper_bound,
        }
    }

    /// A range that holds the best gain of every game.
    pub fn score_range(&self, work: &Work) -> Result<RangeInclusive<i32>> {
        let value = |node, later: &[Gains]| self.gains(node, 1..=self.faces as u8, later);
        let by_turn = self.values(0, value, work)?;
        let gains = by_turn[0][ROOT as usize];
        Ok(gains.lower_bound..=gains.upper_bound)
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

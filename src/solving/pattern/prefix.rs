//! The state of a game after its first rolls, and bounds on its final score.

use super::lookahead::Lookahead;
use super::{Pattern, allowed_rolls};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph, ROOT};
use crate::work::{Store, Work};

/// A node that a prefix reaches, and the best score with which it does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FrontierNode {
    pub node: u32,
    /// The score minus the prefix's lower bound, so that prefixes whose scores differ only by a
    /// constant have equal frontiers.
    pub margin: i32,
}

/// The first rolls of a game, reduced to what can still affect its best score.
///
/// Whatever is rolled next, the best score either is `lower_bound`, or is that of a line through a
/// node of `frontier`.
pub struct Prefix {
    /// The number of rolls so far.
    pub turn: usize,
    pub lower_bound: i32,
    /// Sorted by node. Nodes that can never beat `lower_bound` are left out, so the frontier is
    /// empty once the score is settled, however many lines tie.
    pub frontier: Store<FrontierNode>,
}

/// Scratch space for `Stepper::extend`: each node's best margin so far. All are `None` between
/// calls.
pub struct Scratch(Store<Option<i32>>);

/// Extends prefixes by one roll.
pub struct Stepper<'a> {
    pub graph: &'a Graph,
    /// Bounds on the gain from the rest of the pattern, indexed by turn and then by node.
    gains: Vec<Store<Gains>>,
}

impl<'a> Stepper<'a> {
    /// Computes the bounds in one backward pass. `graph` may have fewer turns than `pattern` only
    /// if every line ends within them.
    pub fn new(graph: &'a Graph, pattern: &Pattern, work: &Work) -> Result<Self> {
        let value = |turn: usize, node, later: &[Gains]| {
            graph.gains(node, allowed_rolls(pattern[turn], graph.faces()), later)
        };
        Ok(Self {
            graph,
            gains: graph.values_by_turn(graph.turns(), value, work)?,
        })
    }

    pub fn scratch(&self, work: &Work) -> Result<Scratch> {
        let nodes = self.graph.within[self.graph.turns()];
        Store::filled(work.budget, nodes, None).map(Scratch)
    }

    /// Each node's bounds on its gain from `turn` on. Empty if `turn` is past the end of the graph.
    pub fn gains(&self, turn: usize) -> &[Gains] {
        self.gains.get(turn).map_or(&[], |gains| gains)
    }

    /// The largest difference between a node's upper and lower bound at `turn`.
    pub fn widest_span(&self, turn: usize) -> i32 {
        let span = |gains: &Gains| gains.upper_bound - gains.lower_bound;
        self.gains(turn).iter().map(span).fold(0, i32::max)
    }

    /// Tightens the lower bounds. Existing prefixes stay valid, though their frontiers may be
    /// larger than necessary.
    pub fn raise_lower_bounds(&mut self, lookahead: &Lookahead, work: &Work) -> Result<()> {
        lookahead.raise_lower_bounds(&mut self.gains, work)
    }

    /// Bounds on the best score of any game of the pattern.
    pub fn root_bounds(&self) -> Gains {
        self.gains[0][ROOT as usize]
    }

    /// The empty prefix.
    pub fn root(&self, work: &Work) -> Result<Prefix> {
        let lower_bound = self.root_bounds().lower_bound;
        let start = FrontierNode {
            node: ROOT,
            margin: -lower_bound,
        };
        Ok(Prefix {
            turn: 0,
            lower_bound,
            frontier: Store::filled(work.budget, 1, start)?,
        })
    }

    /// Bounds on the best score of the games that continue `prefix` with `roll`.
    pub fn bounds_after(&self, prefix: &Prefix, roll: u8) -> Gains {
        // Both start at 0, as no best score is below the prefix's lower bound.
        let mut lower_margin = 0;
        let mut upper_margin = 0;
        for reached in prefix.frontier.iter() {
            // Past the end of the graph the frontier is empty, so this index is in range.
            let later = &self.gains[prefix.turn + 1];
            let gains = self.graph.gains_with(reached.node as usize, roll, later);
            lower_margin = lower_margin.max(reached.margin + gains.lower_bound);
            upper_margin = upper_margin.max(reached.margin + gains.upper_bound);
        }
        Gains {
            lower_bound: prefix.lower_bound + lower_margin,
            upper_bound: prefix.lower_bound + upper_margin,
        }
    }

    /// `prefix` followed by `roll`.
    pub fn after(
        &self,
        prefix: &Prefix,
        roll: u8,
        scratch: &mut Scratch,
        work: &Work,
    ) -> Result<Prefix> {
        let lower_bound = self.bounds_after(prefix, roll).lower_bound;
        self.extend(prefix, roll, lower_bound, scratch, work)
    }

    /// `prefix` followed by `roll`, with any score below `lower_bound` counted as `lower_bound`.
    /// That must be at least the lower bound from `bounds_after`.
    pub fn extend(
        &self,
        prefix: &Prefix,
        roll: u8,
        lower_bound: i32,
        Scratch(best_margins): &mut Scratch,
        work: &Work,
    ) -> Result<Prefix> {
        let mut frontier = Store::new(work.budget);
        for reached in prefix.frontier.iter() {
            let later = &self.gains[prefix.turn + 1];
            let score = prefix.lower_bound + reached.margin;
            for edge in self.graph.edges(reached.node as usize, roll) {
                let node = edge.next;
                let margin = score + edge.points - lower_bound;
                if margin + later[node as usize].upper_bound <= 0 {
                    continue;
                }
                match &mut best_margins[node as usize] {
                    Some(best) => *best = margin.max(*best),
                    unseen => {
                        frontier.push(FrontierNode { node, margin })?;
                        *unseen = Some(margin);
                    }
                }
            }
        }
        frontier.sort_unstable_by_key(|reached| reached.node);
        for reached in frontier.iter_mut() {
            // `take` also clears the scratch space for the next call.
            let best = best_margins[reached.node as usize].take();
            reached.margin = best.expect("each frontier node has a margin");
        }
        Ok(Prefix {
            turn: prefix.turn + 1,
            lower_bound,
            frontier,
        })
    }
}

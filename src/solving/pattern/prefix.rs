//! What the first rolls of a game leave possible.

use super::lookahead::Lookahead;
use super::{Pattern, allowed};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph, ROOT};
use crate::work::{Store, Work};

/// A node, and the best score with which the rolls so far reach it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PrefixReach {
    pub node: u32,
    /// The score, less the prefix's floor. So prefixes that differ only by a constant are equal.
    pub lead: i32,
}

/// Whatever is rolled next, the best score is `floor` or comes by way of one of `reaches`.
pub struct Prefix {
    pub turn: usize,
    pub floor: i32,
    /// In the order of their nodes. Those that can never beat the floor are left out, so once the
    /// score is settled there are none, however many lines tie.
    pub reaches: Store<PrefixReach>,
}

/// Room to extend prefixes in: by node, its best lead so far. Between prefixes, all are `None`.
pub struct Leads(Store<Option<i32>>);

/// Extends prefixes by one roll.
pub struct Stepper<'a> {
    pub graph: &'a Graph,
    /// By turn and node, what the rest of the pattern can gain.
    gains: Vec<Store<Gains>>,
}

impl<'a> Stepper<'a> {
    /// One backward pass. The graph is shorter than the pattern only if every line ends within it.
    pub fn new(graph: &'a Graph, pattern: &Pattern, work: &Work) -> Result<Self> {
        let value = |turn: usize, node, later: &[Gains]| {
            graph.gains(node, allowed(pattern[turn], graph.faces()), later)
        };
        Ok(Self {
            graph,
            gains: graph.values_by_turn(graph.turns(), value, work)?,
        })
    }

    pub fn leads(&self, work: &Work) -> Result<Leads> {
        let nodes = self.graph.within[self.graph.turns()];
        Store::filled(work.budget, nodes, None).map(Leads)
    }

    /// By node, what the rest of the pattern can gain from this turn. Past the graph, there are no
    /// nodes.
    pub fn gains(&self, turn: usize) -> &[Gains] {
        self.gains.get(turn).map_or(&[], |gains| gains)
    }

    /// The most by which a node's ceiling at this turn exceeds its floor.
    pub fn widest_span(&self, turn: usize) -> i32 {
        let span = |gains: &Gains| gains.ceiling - gains.floor;
        self.gains(turn).iter().map(span).fold(0, i32::max)
    }

    /// Prefixes made before this stay true, though they may keep more reaches than they need.
    pub fn raise_floors(&mut self, lookahead: &Lookahead, work: &Work) -> Result<()> {
        lookahead.raise_floors(&mut self.gains, work)
    }

    /// The bounds on the best score of every game.
    pub fn whole_range(&self) -> Gains {
        self.gains[0][ROOT as usize]
    }

    /// The prefix of no rolls.
    pub fn root(&self, work: &Work) -> Result<Prefix> {
        let floor = self.whole_range().floor;
        let start = PrefixReach {
            node: ROOT,
            lead: -floor,
        };
        Ok(Prefix {
            turn: 0,
            floor,
            reaches: Store::filled(work.budget, 1, start)?,
        })
    }

    /// The bounds on the best score of the games that go on with `roll`.
    pub fn range(&self, prefix: &Prefix, roll: u8) -> Gains {
        // Both are leads, and no score is below the prefix's floor.
        let mut floor = 0;
        let mut ceiling = 0;
        for reach in prefix.reaches.iter() {
            // A prefix that outlasts the graph has no reaches, so this turn is one of the graph's.
            let later = &self.gains[prefix.turn + 1];
            let gains = self.graph.gains_with(reach.node as usize, roll, later);
            floor = floor.max(reach.lead + gains.floor);
            ceiling = ceiling.max(reach.lead + gains.ceiling);
        }
        Gains {
            floor: prefix.floor + floor,
            ceiling: prefix.floor + ceiling,
        }
    }

    /// The prefix one roll longer.
    pub fn after(
        &self,
        prefix: &Prefix,
        roll: u8,
        leads: &mut Leads,
        work: &Work,
    ) -> Result<Prefix> {
        let floor = self.range(prefix, roll).floor;
        self.extend(prefix, roll, floor, leads, work)
    }

    /// The prefix one roll longer, in which any score below `floor` counts as `floor`. That must be
    /// at least the floor from `range`.
    pub fn extend(
        &self,
        prefix: &Prefix,
        roll: u8,
        floor: i32,
        Leads(leads): &mut Leads,
        work: &Work,
    ) -> Result<Prefix> {
        let mut reaches = Store::new(work.budget);
        for reach in prefix.reaches.iter() {
            let later = &self.gains[prefix.turn + 1];
            for edge in self.graph.edges(reach.node as usize, roll) {
                let node = edge.next;
                let lead = prefix.floor + reach.lead + edge.points - floor;
                if lead + later[node as usize].ceiling <= 0 {
                    continue;
                }
                match &mut leads[node as usize] {
                    Some(best) => *best = lead.max(*best),
                    unseen => {
                        reaches.push(PrefixReach { node, lead })?;
                        *unseen = Some(lead);
                    }
                }
            }
        }
        reaches.sort_unstable_by_key(|reach| reach.node);
        for reach in reaches.iter_mut() {
            // This also leaves `leads` empty for the next prefix.
            let best = leads[reach.node as usize].take();
            reach.lead = best.expect("each reach has a lead");
        }
        Ok(Prefix {
            turn: prefix.turn + 1,
            floor,
            reaches,
        })
    }
}

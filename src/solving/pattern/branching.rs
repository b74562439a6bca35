//! Branch and bound over the rolls, to find the games with the highest or the lowest best scores.
//!
//! Both goals minimize a game's *cost*: its best score, negated when the highest are wanted.
//!
//! The search runs in rounds, like iterative deepening. A round visits, depth first and lowest
//! rolls first, every prefix that might lead to a game whose cost is within a limit. If it finds
//! too few games, the next round has a higher limit. Ties go to the lower rolls, so once the
//! ranking is full only a strictly better game counts, and ties are never enumerated.
//!
//! For the highest games, a prefix is pruned by its upper bound. Some game reaches that bound, so
//! the search meets no dead end. For the lowest games it is pruned by its lower bound, which may be
//! far too low. So `Lookahead` and `ProvenBounds` raise the lower bounds as the search goes on.

use std::ops::RangeInclusive;

use super::lookahead::Lookahead;
use super::prefix::{Prefix, Scratch, Stepper};
use super::proven_bounds::ProvenBounds;
use super::ranking::{Goal, Query, Ranking};
use super::{Pattern, allowed_rolls};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph};
use crate::work::{Store, Work};

/// The cost of branching from a prefix, per node of its frontier, in units of `Lookahead::effort`.
const EFFORT_PER_FRONTIER_NODE: usize = 40;

pub struct ExtremeSearch<'a> {
    pattern: &'a Pattern,
    goal: Goal,
    ranking: Ranking,
    stepper: Stepper<'a>,
    scratch: Scratch,
    proven_bounds: ProvenBounds,
    /// The next look-ahead to run.
    lookahead: Lookahead<'a>,
    /// The `effort` after which to run it, or `None` if no further one is useful or fits.
    lookahead_due: Option<usize>,
    /// The rolls of the current prefix, followed by stale ones.
    dice: Vec<u8>,
    /// Games that cost more than this are pruned.
    limit: i32,
    /// The work done so far, in units of `Lookahead::effort`.
    effort: usize,
    work: &'a Work<'a>,
}

/// A prefix whose next rolls are being tried.
struct Branch {
    prefix: Prefix,
    untried: RangeInclusive<u8>,
    /// A lower bound on the cost of the games that continue with the rolls tried so far.
    min_cost: i32,
}

/// The result of trying one more roll after a prefix.
enum Outcome {
    /// The games that continue with the roll are all ranked or pruned. None costs less than this.
    Done { min_cost: i32 },
    /// The search must go on from this longer prefix.
    Descend(Prefix),
}

impl<'a> ExtremeSearch<'a> {
    pub fn new(graph: &'a Graph, query: Query<'a>, work: &'a Work) -> Result<Self> {
        let pattern = query.pattern;
        let lookahead = Lookahead {
            graph,
            pattern,
            depth: 1,
        };
        let stepper = Stepper::new(graph, pattern, work)?;
        Ok(Self {
            pattern,
            goal: query.goal,
            ranking: Ranking::new(query, work)?,
            scratch: stepper.scratch(work)?,
            stepper,
            proven_bounds: ProvenBounds::new(work),
            lookahead_due: Some(lookahead.effort()),
            lookahead,
            dice: vec![0; pattern.len()],
            limit: 0,
            effort: 0,
            work,
        })
    }

    /// The rolls of the requested games, concatenated, most extreme first.
    pub fn run(mut self) -> Result<Store<u8>> {
        let bounds = self.stepper.root_bounds();
        let max_cost = self.goal.max_cost(bounds);
        self.limit = self.goal.min_cost(bounds);
        let mut growth = LimitGrowth::new();
        loop {
            let effort_before = self.effort;
            let min_cost = self.run_round()?;
            if self.ranking.is_full() || self.limit >= max_cost {
                return self.ranking.into_rolls(self.work);
            }
            let step = growth.next_step(self.effort - effort_before);
            self.limit = min_cost.max(self.limit + step);
            self.ranking.clear();
        }
    }

    /// Ranks the games within the limit. Returns a lower bound on the cost of every game.
    ///
    /// It does not recurse, as 1,000 nested calls would overflow a small stack.
    fn run_round(&mut self) -> Result<i32> {
        let root = self.stepper.root(self.work)?;
        let mut branch = self.start_branch(root)?;
        let mut ancestors = Vec::new();
        loop {
            let min_cost = match branch.untried.next() {
                Some(roll) => match self.try_roll(&branch.prefix, roll)? {
                    Outcome::Done { min_cost } => min_cost,
                    Outcome::Descend(longer) => {
                        ancestors.push(branch);
                        branch = self.start_branch(longer)?;
                        continue;
                    }
                },
                None => {
                    let min_cost = self.finish_branch(&branch)?;
                    let Some(parent) = ancestors.pop() else {
                        return Ok(min_cost);
                    };
                    branch = parent;
                    min_cost
                }
            };
            branch.min_cost = branch.min_cost.min(min_cost);
        }
    }

    fn start_branch(&mut self, prefix: Prefix) -> Result<Branch> {
        self.effort += EFFORT_PER_FRONTIER_NODE * (prefix.frontier.len() + 1);
        self.work.check()?;
        let faces = self.stepper.graph.faces();
        Ok(Branch {
            untried: allowed_rolls(self.pattern[prefix.turn], faces),
            min_cost: i32::MAX,
            prefix,
        })
    }

    /// Returns a lower bound on the cost of the games of `branch`, whose rolls have all been tried.
    /// In a search for the lowest games, this is also where the lower bounds are raised.
    fn finish_branch(&mut self, branch: &Branch) -> Result<i32> {
        if self.goal == Goal::Highest {
            return Ok(branch.min_cost);
        }
        if self.lookahead_due.is_some_and(|due| self.effort > due) {
            self.run_lookahead()?;
        }
        let proven = self.proven_bounds.get(&branch.prefix);
        if branch.min_cost <= proven {
            return Ok(proven);
        }
        self.proven_bounds
            .record(&branch.prefix, branch.min_cost, self.work)?;
        Ok(branch.min_cost)
    }

    /// Prunes, ranks or descends into the games that continue `prefix` with `roll`.
    fn try_roll(&mut self, prefix: &Prefix, roll: u8) -> Result<Outcome> {
        let bounds = self.stepper.bounds_after(prefix, roll);
        let min_cost = self.goal.min_cost(bounds);
        if min_cost > self.limit {
            return Ok(Outcome::Done { min_cost });
        }
        self.dice[prefix.turn] = roll;
        if prefix.turn + 1 == self.pattern.len() {
            // After the last roll, both bounds equal the score.
            self.rank_current_game(min_cost);
            return Ok(Outcome::Done { min_cost });
        }
        let longer = self.extend(prefix, roll, bounds)?;
        if self.goal == Goal::Lowest {
            let proven = self.proven_bounds.get(&longer);
            if proven > self.limit {
                return Ok(Outcome::Done { min_cost: proven });
            }
        }
        Ok(Outcome::Descend(longer))
    }

    /// Ranks the game in `dice`. Once the ranking is full, only better games are within the limit.
    fn rank_current_game(&mut self, cost: i32) {
        self.ranking.add(&self.dice, cost);
        if let Some(cost_to_beat) = self.ranking.cost_to_beat() {
            self.limit = cost_to_beat - 1;
        }
    }

    /// `prefix` followed by `roll`, whose games have best scores within `bounds`.
    fn extend(&mut self, prefix: &Prefix, roll: u8, bounds: Gains) -> Result<Prefix> {
        let mut lower_bound = bounds.lower_bound;
        if self.goal == Goal::Highest {
            // The limit only tightens within a round, so the scores that it prunes need not be
            // told apart. Counting them all as the highest of them makes the frontier smaller.
            let highest_pruned_score = -self.limit - 1;
            lower_bound = lower_bound.max(highest_pruned_score);
        }
        self.stepper
            .extend(prefix, roll, lower_bound, &mut self.scratch, self.work)
    }

    /// Runs the look-ahead if it is useful and fits, and schedules one that is a roll deeper.
    ///
    /// That one is due when the search has done as much further work as it will cost. So neither
    /// the search nor the look-aheads waste more time than the other takes.
    fn run_lookahead(&mut self) -> Result<()> {
        let sees_every_roll = self.lookahead.depth >= self.lookahead.graph.turns();
        // Leave half of the free memory for the search itself.
        let fits = self.lookahead.peak_bytes() < self.work.budget.free() / 2;
        if sees_every_roll || !fits {
            self.lookahead_due = None;
            return Ok(());
        }
        self.stepper
            .raise_lower_bounds(&self.lookahead, self.work)?;
        self.lookahead.depth += 1;
        self.lookahead_due = Some(self.effort.saturating_add(self.lookahead.effort()));
        Ok(())
    }
}

/// Chooses how far to raise the limit between rounds, so that each round takes about twice the
/// work of the one before. Then little work is repeated, and the last round overshoots little.
struct LimitGrowth {
    step: i32,
    previous_effort: usize,
}

impl LimitGrowth {
    fn new() -> Self {
        Self {
            step: 1,
            previous_effort: 0,
        }
    }

    /// The amount to add to the limit after a round that took `effort`.
    fn next_step(&mut self, effort: usize) -> i32 {
        if effort < 2 * self.previous_effort {
            self.step *= 2;
        } else {
            self.step = (self.step / 2).max(1);
        }
        self.previous_effort = effort;
        self.step
    }
}

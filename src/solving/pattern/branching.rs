//! The games with the highest or the lowest best scores, by branch and bound over the rolls.
//!
//! A game's *cost* is its best score, negated if the highest are wanted, so less is always better.
//!
//! A round visits, from the lowest rolls up, every prefix that might hold a game within a limit of
//! cost. Ties go to the lower rolls, so once the ranking is full only a strictly better game
//! counts, and ties are never listed. A round that leaves the ranking short is run again with a
//! wider limit.
//!
//! For the highest games a prefix is bounded by its ceiling, which some game reaches, so the search
//! meets no dead end. For the lowest it is bounded by its floor, which may be far too low; so
//! `Lookahead` and `Floors` raise the floors as the search goes on.

use std::ops::RangeInclusive;

use super::floors::Floors;
use super::lookahead::Lookahead;
use super::prefix::{Leads, Prefix, Stepper};
use super::ranking::{Goal, Ranking};
use super::{Pattern, allowed};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Gains, Graph};
use crate::work::{Store, Work};

/// Branching from a prefix costs about this many steps of a look-ahead for each of its reaches.
const EFFORT_PER_REACH: usize = 40;

pub struct ExtremeSearch<'a> {
    pattern: &'a Pattern,
    faces: usize,
    goal: Goal,
    ranking: Ranking,
    stepper: Stepper<'a>,
    leads: Leads,
    floors: Floors,
    /// The next look-ahead to run, should the search prove hard.
    lookahead: Lookahead<'a>,
    /// The effort at which to run it, unless it has proved too deep or too large.
    lookahead_due: Option<usize>,
    /// Begins with the rolls of the prefix at hand.
    dice: Vec<u8>,
    /// The highest cost that is still of interest.
    limit: i32,
    /// The work so far, in the steps of a look-ahead.
    effort: usize,
    work: &'a Work<'a>,
}

/// A prefix whose next rolls are being tried.
struct Branch {
    prefix: Prefix,
    untried: RangeInclusive<u8>,
    /// No game that goes on with a roll tried so far costs less.
    least_cost: i32,
}

/// What trying a roll shows of the games that go on with it.
enum Outcome {
    /// Those within the limit are ranked, and none costs less than this.
    Done(i32),
    /// Their next roll must be tried too.
    Open(Prefix),
}

impl<'a> ExtremeSearch<'a> {
    pub fn new(
        graph: &'a Graph,
        pattern: &'a Pattern,
        goal: Goal,
        wanted: usize,
        work: &'a Work,
    ) -> Result<Self> {
        let lookahead = Lookahead {
            graph,
            pattern,
            depth: 1,
        };
        let stepper = Stepper::new(graph, pattern, work)?;
        Ok(Self {
            pattern,
            faces: graph.faces(),
            goal,
            ranking: Ranking::new(wanted, pattern.len(), work)?,
            leads: stepper.leads(work)?,
            stepper,
            floors: Floors::new(work),
            lookahead_due: Some(lookahead.effort()),
            lookahead,
            dice: vec![0; pattern.len()],
            limit: 0,
            effort: 0,
            work,
        })
    }

    /// The rolls of the wanted games, one game after another, from the most extreme.
    pub fn run(mut self) -> Result<Store<u8>> {
        let range = self.stepper.whole_range();
        let most_cost = self
            .goal
            .cost(range.floor)
            .max(self.goal.cost(range.ceiling));
        self.limit = self.least_cost(range);
        let mut widening = 1;
        let mut last_effort = 0;
        loop {
            let effort_before = self.effort;
            let least_cost = self.round()?;
            if self.ranking.cost_to_beat().is_some() || self.limit >= most_cost {
                return self.ranking.into_rolls(self.work);
            }
            // Rounds that about double in work waste little, and overshoot little.
            let round_effort = self.effort - effort_before;
            if round_effort < 2 * last_effort {
                widening *= 2;
            } else {
                widening = (widening / 2).max(1);
            }
            last_effort = round_effort;
            self.limit = least_cost.max(self.limit + widening);
            self.ranking.clear();
        }
    }

    /// Raises the floors, if that fits. It is due whenever the search has cost as much again as the
    /// next look-ahead will, so neither wastes more than the other spends.
    fn look_further(&mut self) -> Result<()> {
        let sees_every_roll = self.lookahead.depth >= self.lookahead.graph.turns();
        // Half of the free memory stays for the search itself.
        let fits = self.lookahead.bytes() < self.work.budget.free() / 2;
        if sees_every_roll || !fits {
            self.lookahead_due = None;
            return Ok(());
        }
        self.stepper.raise_floors(&self.lookahead, self.work)?;
        self.lookahead.depth += 1;
        self.lookahead_due = Some(self.effort.saturating_add(self.lookahead.effort()));
        Ok(())
    }

    /// The least that a game with a best score in `range` can cost.
    fn least_cost(&self, range: Gains) -> i32 {
        match self.goal {
            Goal::Highest => self.goal.cost(range.ceiling),
            Goal::Lowest => self.goal.cost(range.floor),
        }
    }

    /// Ranks the games within the limit. No game costs less than the result.
    ///
    /// The path is a list, as a call for each of a thousand turns would overflow a small stack.
    fn round(&mut self) -> Result<i32> {
        let mut path = Vec::new();
        let mut branch = self.open(self.stepper.root(self.work)?)?;
        loop {
            if let Some(roll) = branch.untried.next() {
                match self.try_roll(&branch.prefix, roll)? {
                    Outcome::Done(cost) => branch.least_cost = branch.least_cost.min(cost),
                    Outcome::Open(longer) => {
                        path.push(branch);
                        branch = self.open(longer)?;
                    }
                }
            } else {
                let cost = self.close(branch)?;
                let Some(shorter) = path.pop() else {
                    return Ok(cost);
                };
                branch = shorter;
                branch.least_cost = branch.least_cost.min(cost);
            }
        }
    }

    fn open(&mut self, prefix: Prefix) -> Result<Branch> {
        self.effort += EFFORT_PER_REACH * (prefix.reaches.len() + 1);
        self.work.check()?;
        Ok(Branch {
            untried: allowed(self.pattern[prefix.turn], self.faces),
            least_cost: i32::MAX,
            prefix,
        })
    }

    /// What the games of a branch cost at least, now that its rolls are all tried.
    fn close(&mut self, branch: Branch) -> Result<i32> {
        // Only floors can be improved on, and the highest games are bounded by ceilings.
        if self.goal == Goal::Highest {
            return Ok(branch.least_cost);
        }
        if self.lookahead_due.is_some_and(|due| self.effort > due) {
            self.look_further()?;
        }
        let known = self.floors.get(&branch.prefix);
        if branch.least_cost > known {
            self.floors
                .record(&branch.prefix, branch.least_cost, self.work)?;
        }
        Ok(branch.least_cost.max(known))
    }

    fn extend(&mut self, prefix: &Prefix, roll: u8, floor: i32) -> Result<Prefix> {
        let leads = &mut self.leads;
        self.stepper.extend(prefix, roll, floor, leads, self.work)
    }

    fn try_roll(&mut self, prefix: &Prefix, roll: u8) -> Result<Outcome> {
        let range = self.stepper.range(prefix, roll);
        let cost = self.least_cost(range);
        if cost > self.limit {
            return Ok(Outcome::Done(cost));
        }
        self.dice[prefix.turn] = roll;
        if prefix.turn + 1 == self.pattern.len() {
            // With no roll left, the floor and the ceiling are the score.
            self.ranking.add(&self.dice, cost);
            if let Some(cost_to_beat) = self.ranking.cost_to_beat() {
                self.limit = cost_to_beat - 1;
            }
            return Ok(Outcome::Done(cost));
        }
        match self.goal {
            Goal::Highest => {
                // Scores that miss the limit need not be told apart, as it only tightens within a
                // round. Counting them all as the highest of them leaves fewer reaches to follow.
                let highest_that_misses = -self.limit - 1;
                let floor = range.floor.max(highest_that_misses);
                let longer = self.extend(prefix, roll, floor)?;
                Ok(Outcome::Open(longer))
            }
            Goal::Lowest => {
                let longer = self.extend(prefix, roll, range.floor)?;
                let known = self.floors.get(&longer);
                if known > self.limit {
                    return Ok(Outcome::Done(known));
                }
                Ok(Outcome::Open(longer))
            }
        }
    }
}

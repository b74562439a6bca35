//! The games with the highest or the lowest best scores, by branch and bound over the rolls.
//!
//! A round visits, from the lowest rolls up, every prefix that might hold a game within a limit of
//! cost. Ties go to the lower rolls, so once the ranking is full only a strictly better game
//! counts, and ties are never listed. A round that leaves the ranking short is run again with a
//! wider limit.

use super::floors::Floors;
use super::lookahead::Lookahead;
use super::prefix::{Prefix, Stepper};
use super::ranking::{Goal, Ranking};
use super::{Pattern, allowed, shortage_for_pattern};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::Solver;
use crate::solving::table::Gains;
use crate::work::{Store, Work};

/// Branching from a prefix costs about this many steps of a look-ahead for each of its reaches.
const EFFORT_A_REACH: usize = 40;

impl Solver {
    /// The rolls of the `wanted` most extreme games, one game after another, from the most extreme.
    pub fn extreme_games(
        &self,
        pattern: &Pattern,
        goal: Goal,
        wanted: usize,
        work: &Work,
    ) -> Result<Store<u8>> {
        self.check_positions_fit(pattern.len())?;
        let search = || {
            let longest = self.rules.longest(self.rules.start(), pattern.len());
            let graph = self.graph(longest, work)?;
            let lookahead = Lookahead {
                graph: &graph,
                pattern,
                depth: 1,
            };
            let search = Search {
                pattern,
                faces: self.rules.faces(),
                goal,
                ranking: Ranking::new(wanted, pattern.len(), work)?,
                stepper: Stepper::new(&graph, pattern, work)?,
                floors: Floors::new(work),
                lookahead_due: lookahead.effort(),
                lookahead,
                dice: Vec::new(),
                limit: 0,
                effort: 0,
                work,
            };
            search.run()
        };
        search().map_err(shortage_for_pattern)
    }
}

struct Search<'a> {
    pattern: &'a Pattern,
    faces: usize,
    goal: Goal,
    ranking: Ranking,
    stepper: Stepper<'a>,
    floors: Floors,
    /// The next one to try, should the search prove hard.
    lookahead: Lookahead<'a>,
    /// The effort at which to try it.
    lookahead_due: usize,
    /// The rolls of the prefix at hand.
    dice: Vec<u8>,
    /// The highest cost that is still of interest.
    limit: i32,
    /// The work so far, in the steps of a look-ahead.
    effort: usize,
    work: &'a Work<'a>,
}

impl Search<'_> {
    fn run(mut self) -> Result<Store<u8>> {
        let root = self.stepper.root(self.work)?;
        let range = self.stepper.whole_range();
        let most_cost = self
            .goal
            .cost(range.floor)
            .max(self.goal.cost(range.ceiling));
        self.limit = self.least_cost(range);
        let mut widening = 1;
        let mut last_round = 0;
        loop {
            let effort_before = self.effort;
            let least_cost = self.branch(&root)?;
            if self.ranking.cost_to_beat().is_some() || self.limit >= most_cost {
                return self.ranking.into_rolls(self.work);
            }
            // Rounds that about double in work waste little, and overshoot little.
            let this_round = self.effort - effort_before;
            if this_round < 2 * last_round {
                widening *= 2;
            } else {
                widening = (widening / 2).max(1);
            }
            last_round = this_round;
            self.limit = least_cost.max(self.limit + widening);
            self.ranking.clear();
        }
    }

    /// Raises the floors, if that fits. It is due whenever the search has cost as much again as the
    /// next look-ahead will, so neither wastes more than the other spends.
    fn look_further(&mut self) -> Result<()> {
        let is_possible = self.lookahead.depth < self.lookahead.graph.turns()
            && self.lookahead.bytes() < self.work.budget.free() / 2;
        if !is_possible {
            self.lookahead_due = usize::MAX;
            return Ok(());
        }
        self.stepper.raise_floors(&self.lookahead, self.work)?;
        self.lookahead.depth += 1;
        self.lookahead_due = self.effort.saturating_add(self.lookahead.effort());
        Ok(())
    }

    fn least_cost(&self, range: Gains) -> i32 {
        match self.goal {
            Goal::Highest => self.goal.cost(range.ceiling),
            Goal::Lowest => self.goal.cost(range.floor),
        }
    }

    /// Ranks the games that begin so and are within the limit. No game that begins so costs less
    /// than the result.
    fn visit(&mut self, prefix: &Prefix) -> Result<i32> {
        // The ceiling is reached by some game, so only a floor can be improved on.
        if self.goal == Goal::Highest {
            return self.branch(prefix);
        }
        if self.effort > self.lookahead_due {
            self.look_further()?;
        }
        let known = self.floors.get(prefix);
        if known > self.limit {
            return Ok(known);
        }
        let proven = self.branch(prefix)?;
        if proven > known {
            self.floors.record(prefix, proven, self.work)?;
        }
        Ok(proven.max(known))
    }

    /// As `visit`, by trying each roll.
    fn branch(&mut self, prefix: &Prefix) -> Result<i32> {
        self.effort += EFFORT_A_REACH * (prefix.reaches.len() + 1);
        self.work.check()?;
        let mut least = i32::MAX;
        for roll in allowed(self.pattern[prefix.turn], self.faces) {
            self.dice.push(roll);
            least = least.min(self.try_roll(prefix, roll)?);
            self.dice.pop();
        }
        Ok(least)
    }

    fn try_roll(&mut self, prefix: &Prefix, roll: u8) -> Result<i32> {
        let range = self.stepper.range(prefix, roll);
        let cost = self.least_cost(range);
        if cost > self.limit {
            return Ok(cost);
        }
        if self.dice.len() == self.pattern.len() {
            // With no roll left, the floor and the ceiling are the score.
            self.ranking.add(&self.dice, cost);
            if let Some(cost_to_beat) = self.ranking.cost_to_beat() {
                self.limit = cost_to_beat - 1;
            }
            return Ok(cost);
        }
        let floor = match self.goal {
            // Every score that misses the limit may as well be the highest that does.
            Goal::Highest => range.floor.max(-self.limit - 1),
            Goal::Lowest => range.floor,
        };
        let longer = self.stepper.extend(prefix, roll, floor, self.work)?;
        self.visit(&longer)
    }
}

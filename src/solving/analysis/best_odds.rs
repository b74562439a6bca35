//! The score distribution of the player with foresight, summed row by row without storing a table.

use std::ops::RangeInclusive;

use super::Die;
use crate::error::Result;
use crate::solving::Solver;
use crate::solving::demand::first_that_fits;
use crate::solving::exhaustive::Storage;
use crate::solving::table::Endings;
use crate::work::{Parts, Store, Work};

/// Tasks do not depend on the number of threads, so the floating-point sums do not either.
const GAMES_PER_TASK: usize = 1 << 20;

/// The width of a strip of endings. All openings are summed over one strip before the next, and a
/// strip this narrow of all the vectors fits in the processor's cache.
const ENDINGS_PER_STRIP: usize = 1 << 12;

impl Solver {
    /// Each possible best score, with its unnormalized weight.
    pub(super) fn best_odds(
        &self,
        turns: usize,
        die: &Die,
        work: &Work,
    ) -> Result<Store<(i32, f64)>> {
        let odds = self.plan_rows(turns, work).and_then(|plan| {
            first_that_fits(plan.cuts, |cut| {
                let endings = self.endings(&plan.graph, cut, work)?;
                sum_rows(&endings, &plan.scores, die, work)
            })
        });
        odds.map_err(|error| self.with_hint(error, turns, Storage::Nothing, work))
    }
}

/// Sums the weights of all games by best score. `scores` must contain every best score.
fn sum_rows(
    endings: &Endings,
    scores: &RangeInclusive<i32>,
    die: &Die,
    work: &Work,
) -> Result<Store<(i32, f64)>> {
    let lowest = *scores.start();
    let weights_by_score = || Store::filled(work.budget, scores.clone().count(), 0.0);
    let ending_weights = die.sequences(endings.turns() - endings.cut.middle);
    let strips = Parts {
        items: ending_weights.len(),
        size: ENDINGS_PER_STRIP.min(ending_weights.len()),
    };
    let row_groups = Parts {
        items: endings.opening_count(),
        size: GAMES_PER_TASK.div_ceil(strips.size),
    };

    // A task is one group of rows within one strip.
    let tasks = strips.count() * row_groups.count();
    let sum_task = |task: usize| {
        let strip = strips.get(task / row_groups.count());
        let rows = row_groups.get(task % row_groups.count());
        let ending_weights = &ending_weights[strip.clone()];
        let games = rows.len() * strip.len();
        let mut weights = weights_by_score()?;
        endings.each_row(rows, strip, lowest, work, |opening, row| {
            let weights = &mut weights[..];
            let opening_weight = die.weight_of(opening);
            for (score, ending_weight) in row.iter().zip(ending_weights) {
                weights[(score - lowest) as usize] += opening_weight * ending_weight;
            }
        })?;
        work.count_done(games);
        Ok(weights)
    };
    let mut totals = weights_by_score()?;
    work.run_in_order(tasks, sum_task, |weights| {
        for (total, weight) in totals.iter_mut().zip(weights.iter()) {
            *total += weight;
        }
        Ok(())
    })?;

    let mut odds = Store::new(work.budget);
    for (score, &weight) in scores.clone().zip(totals.iter()) {
        if weight > 0.0 {
            odds.push((score, weight))?;
        }
    }
    Ok(odds)
}

//! The odds of the player who knows every roll. They need one row of games at a time, and no table.

use std::ops::RangeInclusive;

use super::Die;
use crate::error::Result;
use crate::solving::Solver;
use crate::solving::demand::first_that_fits;
use crate::solving::exhaustive::Storage;
use crate::solving::table::Endings;
use crate::work::{Store, Work};

/// It is the same for any number of threads, and so are the sums, to the last bit.
const GAMES_A_TASK: usize = 1 << 20;

impl Solver {
    /// Each best score that can occur, with its weight.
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
        odds.map_err(|refusal| self.advised(refusal, turns, Storage::Nothing, work))
    }
}

fn sum_rows(
    endings: &Endings,
    scores: &RangeInclusive<i32>,
    die: &Die,
    work: &Work,
) -> Result<Store<(i32, f64)>> {
    let lowest = *scores.start();
    let weights_by_score = || Store::filled(work.budget, scores.clone().count(), 0.0);
    let ending_weights = die.sequences(endings.turns() - endings.cut.middle);
    let openings = endings.opening_count();
    let rows_a_task = GAMES_A_TASK.div_ceil(ending_weights.len());

    let sum_task = |task: usize| {
        let first = task * rows_a_task;
        let rows = first..openings.min(first + rows_a_task);
        let mut weights = weights_by_score()?;
        endings.each_row(rows, lowest, work, |opening, row| {
            let weights = &mut weights[..];
            let opening_weight = die.weight_of(opening);
            for (score, ending_weight) in row.iter().zip(&ending_weights) {
                weights[(score - lowest) as usize] += opening_weight * ending_weight;
            }
        })?;
        Ok(weights)
    };
    let mut totals = weights_by_score()?;
    work.run_in_order(openings.div_ceil(rows_a_task), sum_task, |weights| {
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

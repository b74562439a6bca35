//! The methods against one another, on seeded random games.

use std::sync::Arc;

use super::chance::Random;
use super::{Die, Solver, textbook};
use crate::error::Error;
use crate::rules::{Board, Rulebook, Rules};
use crate::work::Work;

#[test]
fn the_table_and_the_search_find_the_same_line() {
    let (mut random, work) = (Random(6), Work::unwatched());
    for turns in (0..=8).cycle().take(150) {
        let solver = Solver::new(random.rules(), 1 << 30);
        let dice = random.dice(solver.rules.faces(), turns);
        let searched = solver.solve(&dice, &work).unwrap();
        solver.table(turns, &work).unwrap();
        assert!(searched.is_over());
        assert_eq!(solver.solve(&dice, &work).unwrap(), searched);
    }
}

#[test]
fn the_textbook_methods_agree_with_the_solver() {
    let (mut random, work) = (Random(4), Work::unwatched());
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    for turns in (0..=8).cycle().take(90) {
        let dice = random.dice(5, turns);
        let best = solver.best_score(&dice, &work);
        assert_eq!(
            (
                textbook::backtrack(&dice, &work),
                textbook::enumerate_orders(&dice, &work)
            ),
            (best.clone(), best)
        );
    }
}

#[test]
fn one_roll_is_worth_six_points_on_average() {
    let (solver, work) = (
        Solver::new(Arc::new(Rulebook::classic()), 1 << 30),
        Work::unwatched(),
    );
    for foresight in [false, true] {
        assert_eq!(
            solver.expected_score(1, foresight, &Die::new(5, None).unwrap(), &work),
            Ok(6.0)
        );
    }
}

#[test]
fn a_search_that_runs_out_of_memory_gives_it_all_back() {
    let solver = Solver::new(
        Arc::new(Rulebook::new(Board::classic().clone(), 12, 5).unwrap()),
        100_000,
    );
    let outcome = solver.best_score(
        &Random(5).dice(5, 60),
        &Work::new(&solver.budget, None, &|_| true),
    );
    assert!(matches!(outcome, Err(Error::Memory(message)) if message.contains("bound so far")));
    assert_eq!(solver.budget.free(), 100_000);
}

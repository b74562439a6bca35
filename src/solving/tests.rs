//! Tests of the methods against one another, on seeded random games.

use std::fmt::Debug;
use std::sync::Arc;

use super::random::Random;
use super::table::{Cut, MAX_TABLE_TURNS, Table, game_count};
use super::{Die, Method, Online, Player, Solver, Uniform, textbook};
use crate::error::{Error, Result};
use crate::rules::{Board, Rulebook, Rules};
use crate::work::Work;
use crate::work::failures::fail_at_every_point;

#[test]
fn every_cut_gives_the_scores_lines_and_reviews_of_the_search() {
    let mut random = Random(6);
    let work = Work::for_tests();
    for turns in (0..=8).cycle().take(150) {
        let solver = Solver::new(random.rules(), 1 << 30);
        let dice = random.dice(solver.rules.faces(), turns);
        let searched = solver.solve(&dice, &work).unwrap();
        assert!(searched.is_over());
        let mut order = Vec::new();
        solver.greedy().play(&dice, &mut order);
        let played = searched.at(0).play(order).unwrap();
        let mut searched_verdicts = Vec::new();
        solver
            .review(&played, &mut searched_verdicts, &work)
            .unwrap();

        let graph = solver.graph(turns, &work).unwrap();
        for middle in 0..=turns {
            solver
                .endings(&graph, Cut::new(&graph, middle), &work)
                .unwrap();
            let mut sweeper = solver.sweeper(turns, &work).unwrap();
            // What another game has left in the sweeper must not matter.
            sweeper.foresight(&random.dice(solver.rules.faces(), turns));
            assert_eq!(sweeper.score(&dice), searched.score());
            assert_eq!(solver.solve(&dice, &work).unwrap(), searched);
            let mut verdicts = Vec::new();
            sweeper.foresight(&dice).review(&played, &mut verdicts);
            assert_eq!(verdicts, searched_verdicts);
        }
    }
}

#[test]
fn every_cut_fills_the_same_table() {
    let mut random = Random(8);
    let work = Work::for_tests();
    for turns in (1..=6).cycle().take(60) {
        let solver = Solver::new(random.rules(), 1 << 30);
        let dice = random.dice(solver.rules.faces(), turns);
        let searched = solver.solve(&dice, &work).unwrap();
        let order: Vec<_> = searched.moves().iter().map(|played| played.piece).collect();
        let plan = solver.plan_rows(turns, &work).unwrap();
        for cut in plan.cuts {
            let endings = solver.endings(&plan.graph, cut, &work).unwrap();
            let table = Table::fill(endings, *plan.scores.start(), &work).unwrap();
            table.prepare_lines(1 << 30, &work).unwrap();
            let mut found = Vec::new();
            table.best_lines(&dice, |score, line| found.push((score, line.to_vec())));
            assert_eq!(found, [(searched.score(), order.clone())]);
        }
    }
}

#[test]
fn more_games_build_the_endings_and_then_the_table() {
    let work = Work::for_tests();
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    for (games, method) in [
        (10, Method::Search),
        (1000, Method::Sweep),
        (100_000, Method::LookUp),
    ] {
        solver.prepare_batch(9, games, &work).unwrap();
        assert_eq!(solver.method(9), method, "after {games} games");
    }
}

#[test]
fn searching_a_batch_triggers_no_new_decision() {
    let work = Work::for_tests();
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    solver.prepare_batch(9, 500, &work).unwrap();
    for _ in 0..500 {
        solver.prepare_single(9, &work).unwrap();
    }
    assert_eq!(solver.method(9), Method::Search);
}

#[test]
fn many_small_batches_eventually_build_the_table() {
    let work = Work::for_tests();
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    for _ in 0..200 {
        solver.prepare_batch(9, 1000, &work).unwrap();
    }
    assert_eq!(solver.method(9), Method::LookUp);
}

#[test]
fn what_was_evicted_is_rebuilt_as_on_a_new_solver() {
    let work = Work::for_tests();
    for (turns, method) in [(8, Method::LookUp), (12, Method::Sweep)] {
        let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
        solver.prepare_batch(turns, 100_000, &work).unwrap();
        while solver.cache.evict() {}
        solver.prepare_batch(turns, 50_000, &work).unwrap();
        assert_eq!(solver.method(turns), method);
    }
}

#[test]
fn a_smaller_batch_builds_the_table_after_an_interrupted_one() {
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    let stopped = Work::stopped();
    let outcome = solver.prepare_batch(8, 10_000_000, &stopped);
    assert_eq!(outcome, Err(Error::Interrupted));
    solver
        .prepare_batch(8, 100_000, &Work::for_tests())
        .unwrap();
    assert_eq!(solver.method(8), Method::LookUp);
}

#[test]
fn the_cache_holds_a_table_for_every_length() {
    let rules = Rulebook::new(Board::classic().clone(), 1, 1).unwrap();
    let solver = Solver::new(Arc::new(rules), 1 << 30);
    let work = Work::for_tests();
    for turns in (1..=MAX_TABLE_TURNS).rev() {
        solver.table(turns, &work).unwrap();
    }
    for turns in 1..=MAX_TABLE_TURNS {
        assert_eq!(solver.method(turns), Method::LookUp, "for {turns} turns");
    }
}

/// Fails each allocation and interrupt check of `ask` in turn, with one thread and with three.
fn fail_everywhere<T: PartialEq + Debug>(ask: impl Fn(&Solver, &Work) -> Result<T>) {
    let new_solver = || {
        let rules = Rulebook::new(Board::classic().clone(), 1, 5).unwrap();
        Solver::new(Arc::new(rules), 1 << 30)
    };
    for threads in [1, 3] {
        fail_at_every_point(new_solver, |solver| {
            ask(solver, &Work::new(&solver.budget, Some(threads), &|_| true))
        });
    }
}

#[test]
fn a_search_is_exact_or_an_error() {
    let dice = Random(3).dice(5, 14);
    fail_at_every_point(
        || Solver::new(Arc::new(Rulebook::classic()), 1 << 30),
        |solver| solver.solve(&dice, &Work::new(&solver.budget, None, &|_| true)),
    );
}

#[test]
fn the_table_is_exact_or_an_error() {
    // Eight turns make enough games for several tasks.
    let turns = 8;
    fail_everywhere(|solver, work| {
        let mut scores = vec![0; game_count(5, turns)];
        solver.all_scores(turns, &mut scores, work)?;
        Ok(scores)
    });
}

#[test]
fn the_odds_of_each_player_are_exact_or_an_error() {
    let die = Die::new(5, None).unwrap();
    // Nine turns make two tasks of the best player's rows.
    fail_everywhere(|solver, work| solver.distribution(9, &die, Player::Best, work));
    fail_everywhere(|solver, work| Ok(solver.move_odds(4, &die, Player::Best, work)?.to_vec()));
    for online in [Online::Blind, Online::Greedy, Online::Choosing(&Uniform)] {
        let player = Player::Online(online);
        fail_everywhere(|solver, work| solver.distribution(3, &die, player, work));
        fail_everywhere(|solver, work| Ok(solver.move_odds(3, &die, player, work)?.to_vec()));
    }
}

#[test]
fn the_textbook_methods_agree_with_the_solver() {
    let mut random = Random(4);
    let work = Work::for_tests();
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    for turns in (0..=8).cycle().take(90) {
        let dice = random.dice(5, turns);
        let best = solver.best_score(&dice, &work);
        assert_eq!(textbook::backtrack(&dice, &work), best);
        assert_eq!(textbook::enumerate_orders(&dice, &work), best);
    }
}

#[test]
fn one_roll_is_worth_six_points_on_average() {
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    let work = Work::for_tests();
    for player in [
        Player::Best,
        Player::Online(Online::Blind),
        Player::Online(Online::Greedy),
    ] {
        assert_eq!(
            solver.expected_score(1, &Die::new(5, None).unwrap(), player, &work),
            Ok(6.0)
        );
    }
}

#[test]
fn a_search_that_runs_out_of_memory_frees_all_of_it() {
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

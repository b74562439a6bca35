//! Compares the pattern methods with the search, on seeded random boards.

use std::fmt::Debug;
use std::sync::Arc;

use super::games::{game_count, write_game};
use super::halves::{Halves, Plan};
use super::prefix::Stepper;
use super::ranking::Query;
use super::{Goal, Pattern};
use crate::error::Result;
use crate::rules::{Board, Rulebook, Rules};
use crate::solving::random::Random;
use crate::solving::{Die, Player, Solver};
use crate::work::Work;
use crate::work::failures::fail_at_every_point;

/// A pattern of up to ten rolls, up to four of them open. Its games often end early.
fn random_pattern(random: &mut Random, faces: usize) -> Vec<Option<u8>> {
    let turns = 1 + random.below(10);
    let mut pattern: Vec<_> = random.dice(faces, turns).into_iter().map(Some).collect();
    for _ in 0..4 {
        pattern[random.below(turns)] = None;
    }
    pattern
}

/// Each game's rolls and best score, found by searching it.
fn searched(solver: &Solver, pattern: &Pattern, work: &Work) -> Vec<(Vec<u8>, i32)> {
    let faces = solver.rules.faces();
    let search = |game| {
        let mut dice = vec![0; pattern.len()];
        write_game(pattern, faces, game, &mut dice);
        let score = solver.best_score(&dice, work).unwrap();
        (dice, score)
    };
    (0..game_count(pattern, faces)).map(search).collect()
}

#[test]
fn every_cut_gives_the_scores_of_the_search() {
    let mut random = Random(29);
    let work = &Work::for_tests();
    for _ in 0..200 {
        let solver = Solver::new(random.rules(), 1 << 30);
        let faces = solver.rules.faces();
        let pattern = &random_pattern(&mut random, faces);
        let games = searched(&solver, pattern, work);
        let expected: Vec<_> = games.iter().map(|&(_, score)| score).collect();

        let graph = solver.pattern_graph(pattern, work).unwrap();
        let stepper = Stepper::new(&graph, pattern, work).unwrap();
        let plan = Plan { stepper, pattern };
        for cut in plan.cuts(work).unwrap() {
            let halves = Halves::build(&plan, cut, work).unwrap();
            let openings = 0..game_count(&pattern[..cut.middle], faces);
            let mut scores = Vec::new();
            let keep = |_, row: &[i32]| {
                scores.extend_from_slice(row);
                Ok(())
            };
            halves.each_row(openings, work, keep).unwrap();
            assert_eq!(scores, expected, "{pattern:?} cut at {}", cut.middle);
        }
    }
}

#[test]
fn branching_and_listing_find_the_extremes_of_the_search() {
    let mut random = Random(30);
    let work = &Work::for_tests();
    for _ in 0..200 {
        let solver = Solver::new(random.rules(), 1 << 30);
        let pattern = &random_pattern(&mut random, solver.rules.faces());
        let mut games = searched(&solver, pattern, work);
        for goal in [Goal::Highest, Goal::Lowest] {
            games.sort_by_key(|(dice, score)| (goal.cost(*score), dice.clone()));
            for count in [1, 1 + random.below(games.len()), games.len()] {
                let first = games[..count].iter();
                let expected: Vec<_> = first.flat_map(|(dice, _)| dice.clone()).collect();
                let query = Query {
                    pattern,
                    goal,
                    count,
                };
                let branched = solver.extremes_by_branching(query, work).unwrap();
                let listed = solver.extremes_by_listing(query, work).unwrap();
                assert_eq!(*branched, expected);
                assert_eq!(*listed, expected);
            }
        }
    }
}

/// Injects every possible failure into `ask` on a small pattern, with one thread and with several.
fn fail_everywhere<T: PartialEq + Debug>(ask: impl Fn(&Solver, &Pattern, &Work) -> Result<T>) {
    let pattern = &[None, Some(2), None, None];
    let new_solver = || {
        let rules = Rulebook::new(Board::classic().clone(), 2, 2).unwrap();
        Solver::new(Arc::new(rules), 1 << 30)
    };
    for threads in [1, 3] {
        fail_at_every_point(new_solver, |solver| {
            let work = Work::new(&solver.budget, Some(threads), &|_| true);
            ask(solver, pattern, &work)
        });
    }
}

#[test]
fn each_answer_is_exact_or_an_error() {
    let die = Die::new(2, None).unwrap();
    fail_everywhere(Solver::pattern_scores);
    fail_everywhere(|solver, pattern, work| solver.pattern_odds(pattern, &die, Player::Best, work));
    fail_everywhere(|solver, pattern, work| {
        let mut games = Vec::new();
        solver.extreme_games(pattern, Goal::Lowest, 3, work, |dice, score, line| {
            games.push((dice.to_vec(), score, line.to_vec()));
            Ok(())
        })?;
        Ok(games)
    });
}

//! The pruned search against the plain one, on seeded random games.

use super::ROUNDS;
use super::moves::Moves;
use super::prices::{Prices, whole_points};
use super::puzzle::{Bracket, Puzzle};
use super::sweep::sweep;
use super::tuning::tune;
use crate::rules::{Game, Rules, START};
use crate::solving::chance::Random;
use crate::work::Work;

const WILD: [f32; 7] = [0.0, 0.3, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

#[test]
fn every_round_finds_the_line_of_the_unpruned_search() {
    let (mut random, work) = (Random(1), Work::unwatched());
    for case in 0..400 {
        let rules = random.rules();
        let turns = random.below(25);
        let dice = random.dice(rules.faces(), turns);
        let puzzle = Puzzle { rules: &*rules, from: rules.start(), dice: &dice };
        let (waiting, mut expected) = (vec![START; rules.pieces], Vec::new());
        let best = puzzle.exhaust(Some((&mut waiting.clone(), &mut expected)), &work);
        // The last round is slow, and differs from the others only in its numbers.
        for round in 0..ROUNDS.len() - usize::from(case % 20 > 0) {
            let prove = [Puzzle::prove::<u64>, Puzzle::prove::<u128>][(case / 20 + round) % 2];
            let (mut known, mut line) = (Bracket::OPEN, Vec::new());
            assert_eq!(prove(&puzzle, round, &mut known, Some((&mut waiting.clone(), &mut line)), &work), best);
            assert_eq!(line, expected);
        }
    }
}

#[test]
fn the_bound_is_never_below_the_true_gain() {
    let (mut random, work) = (Random(2), Work::unwatched());
    for case in 0..900 {
        let rules = random.rules();
        let turns = random.below(18);
        let dice = random.dice(rules.faces(), turns);
        let mut prices = Prices::flat(&rules, rules.start(), &dice, 0.0, &work).unwrap();
        let scale = rules.board.scale().0 as f32;
        let all_prices = prices.tolls.iter_mut().chain(prices.rents.as_flattened_mut());
        match case % 4 {
            0 => {}
            1 => tune(&mut prices, ROUNDS[3].cooling(&rules), &work).unwrap(),
            2 => all_prices.for_each(|price| *price = scale * (random.below(2001) as f32 / 1000.0 - 1.0).powi(3)),
            _ => all_prices.for_each(|price| *price = WILD[random.below(WILD.len())]),
        }
        let bound = prices.bound(&work).unwrap();
        let mut game = Game::new(&rules, &dice);
        loop {
            let truth =
                Puzzle { rules: &*rules, from: game.position(), dice: game.unplayed() }.exhaust(None, &work).unwrap();
            assert!(whole_points(bound.hope(game.moves().len(), game.position())) >= truth, "{game:?}");
            let legal: Vec<_> = game.legal_moves().collect();
            if legal.is_empty() {
                break;
            }
            game = game.play([legal[random.below(legal.len())].piece]).unwrap();
        }
    }
}

#[test]
fn a_narrow_sweep_brackets_the_best_score() {
    let (mut random, work, mut left_open) = (Random(3), Work::unwatched(), 0);
    for _ in 0..300 {
        let rules = random.rules();
        let dice = random.dice(rules.faces(), 14);
        let prices = Prices::flat(&rules, rules.start(), &dice, 0.0, &work).unwrap();
        let bound = prices.bound(&work).unwrap();
        let moves = Moves::<u64>::new(&prices, &bound, &work).unwrap();
        let puzzle = Puzzle { rules: &*rules, from: rules.start(), dice: prices.dice };
        let (known, best) =
            (sweep(&puzzle, &moves, Bracket::OPEN, 2, None, &work).unwrap(), puzzle.exhaust(None, &work).unwrap());
        assert!((known.found..=known.bound).contains(&best), "{known:?} misses {best}");
        left_open += usize::from(!known.is_closed());
    }
    assert!(left_open > 50);
}

#[test]
fn tuning_keeps_prices_finite_and_closes_most_of_the_gap() {
    let (mut random, work) = (Random(4), Work::unwatched());
    let (mut gap_before, mut gap_after) = (0.0, 0.0);
    for _ in 0..200 {
        let rules = random.rules();
        let turns = random.below(60);
        let dice = random.dice(rules.faces(), turns);
        let best = Puzzle { rules: &*rules, from: rules.start(), dice: &dice }.exhaust(None, &work).unwrap();
        let gap = |prices: &Prices| {
            let bound = whole_points(prices.bound(&work).unwrap().hope(0, rules.start()));
            f64::from(bound - best) / rules.board.scale().0
        };
        let mut prices = Prices::flat(&rules, rules.start(), &dice, 0.0, &work).unwrap();
        gap_before += gap(&prices);
        tune(&mut prices, ROUNDS[4].cooling(&rules), &work).unwrap();
        gap_after += gap(&prices);
        assert!(prices.tolls.iter().chain(prices.rents.as_flattened()).all(|price| price.is_finite()));
    }
    assert!(gap_after < gap_before / 8.0, "{gap_before} fell only to {gap_after}");
}

//! Tests of the pruned search against the exhaustive one, on seeded random games.

use std::sync::Arc;

use super::line::{LineOut, SearchSpace, Trail};
use super::moves::Moves;
use super::prices::{Prices, floor_to_points};
use super::rounds::ROUNDS;
use super::subgame::{Bracket, Subgame};
use super::sweep::sweep;
use super::tuning::tune;
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Board, Game, Rulebook, Rules, START};
use crate::solving::random::{Random, chain};
use crate::work::Work;

const WILD_PRICES: [f32; 7] = [
    0.0,
    0.3,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

#[derive(Debug, PartialEq)]
struct GainAndOrder {
    gain: i32,
    order: Vec<u8>,
}

/// Runs `search` for pieces on `squares`, and returns its gain and its line.
fn with_line(squares: &[u8], search: impl FnOnce(Option<LineOut>) -> Result<i32>) -> GainAndOrder {
    let mut order = Vec::new();
    let line = LineOut {
        squares: &mut squares.to_vec(),
        order: &mut order,
    };
    let gain = search(Some(line)).unwrap();
    GainAndOrder { gain, order }
}

fn whole_game<'a>(rules: &'a Rulebook, dice: &'a [u8]) -> Subgame<'a, Rulebook> {
    Subgame {
        rules,
        from: rules.start(),
        dice,
    }
}

fn zero_prices<'a>(rules: &'a Rulebook, dice: &'a [u8], work: &Work) -> Prices<'a> {
    Prices::flat(rules, rules.start(), dice, 0.0, work).unwrap()
}

fn bound_at_start(prices: &Prices, work: &Work) -> i32 {
    floor_to_points(prices.bound(work).unwrap().max_gain(0, prices.from))
}

fn all_prices<'a>(prices: &'a mut Prices) -> impl Iterator<Item = &'a mut f32> {
    let rents = prices.rents.as_flattened_mut();
    prices.tolls.iter_mut().chain(rents)
}

#[test]
fn every_round_finds_the_line_of_the_unpruned_search() {
    let mut random = Random(1);
    let work = Work::for_tests();
    for case in 0..400 {
        let rules = random.rules();
        let turns = random.below(25);
        let dice = random.dice(rules.faces(), turns);
        let subgame = whole_game(&rules, &dice);
        let waiting = vec![START; rules.pieces];
        let expected = with_line(&waiting, |line| subgame.exhaust(line, &work));
        for round in 0..ROUNDS.len() {
            // The last round is slow, and differs from the others only in its numbers.
            if round + 1 == ROUNDS.len() && case % 20 != 0 {
                continue;
            }
            let mut known = Bracket::OPEN;
            let found = with_line(&waiting, |line| match (case / 20 + round) % 2 {
                0 => subgame.prove::<u64>(round, &mut known, line, &work),
                _ => subgame.prove::<u128>(round, &mut known, line, &work),
            });
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn pieces_may_stand_anywhere_on_boards_that_just_fit_a_word() {
    const FINISHES: [usize; 5] = [59, 60, 61, 64, 119];
    let mut random = Random(5);
    let work = Work::for_tests();
    for case in 0..240 {
        let finish = FINISHES[case % FINISHES.len()];
        let pieces = 1 + case % MAX_PIECES;
        let mut board = chain(finish);
        for square in &mut board[1..finish] {
            square.points = random.below(20_001) as i64 - 10_000;
        }
        let rules = Rulebook::new(Arc::new(Board::new(board).unwrap()), pieces, 6).unwrap();

        // Most pieces crowd the last squares, whose bits lie next to the count of those that wait.
        let mut squares = vec![START; pieces];
        let waiting = random.below(pieces.min(3));
        for piece in 0..pieces - waiting {
            let square = (finish - 1 - random.below(20)) as u8;
            squares[piece] = if squares.contains(&square) {
                piece as u8 + 1
            } else {
                square
            };
        }
        let dice = random.dice(6, 5);
        let subgame = Subgame {
            rules: &rules,
            from: rules.position(&squares),
            dice: &dice,
        };
        let expected = with_line(&squares, |line| subgame.exhaust(line, &work));
        let found = with_line(&squares, |line| subgame.search(0, line, &work));
        assert_eq!(found, expected);
    }
}

/// Checks the numbers in docs/search.md.
#[test]
fn the_worked_example_has_the_documented_bounds_and_line() {
    let rules = Rulebook::new(Board::classic().clone(), 2, 5).unwrap();
    let work = Work::for_tests();
    let mut prices = zero_prices(&rules, &[1, 5, 5], &work);
    assert_eq!(bound_at_start(&prices, &work), 80);

    prices.tolls = vec![2.0, 20.0, 20.0];
    let moves = Moves::<u64>::new(&prices, prices.bound(&work).unwrap(), &work).unwrap();
    let mut trail = Trail::new();
    sweep(&moves, Bracket::OPEN, 2, Some(&mut trail), &work).unwrap();
    let entries = trail.iter().flat_map(|layer| layer.entries.iter());
    let upper_bounds: Vec<_> = entries
        .map(|&(_, upper_bound)| floor_to_points(upper_bound))
        .collect();
    assert_eq!(upper_bounds, [42, 42, 42, 36]);

    let known = sweep(&moves, Bracket::OPEN, 1, None, &work).unwrap();
    assert_eq!(known.found, 42);
    assert_eq!(known.bound, 42);
    let mut order = Vec::new();
    let line = LineOut {
        squares: &mut [START; 2],
        order: &mut order,
    };
    moves.first_line(trail, 42, line, &work).unwrap();
    assert_eq!(order, [0, 1, 1]);
}

#[test]
fn the_bound_is_never_below_the_true_gain() {
    let mut random = Random(2);
    let work = Work::for_tests();
    for case in 0..900 {
        let rules = random.rules();
        let turns = random.below(18);
        let dice = random.dice(rules.faces(), turns);
        let mut prices = zero_prices(&rules, &dice, &work);
        let highest = rules.board.scale().highest;
        match case % 4 {
            0 => {}
            1 => tune(&mut prices, ROUNDS[3].temperatures(&rules), &work).unwrap(),
            2 => {
                for price in all_prices(&mut prices) {
                    let share = random.below(2001) as f32 / 1000.0 - 1.0;
                    *price = highest as f32 * share.powi(3);
                }
            }
            _ => {
                for price in all_prices(&mut prices) {
                    *price = WILD_PRICES[random.below(WILD_PRICES.len())];
                }
            }
        }
        let bound = prices.bound(&work).unwrap();
        let mut game = Game::new(&rules, &dice);
        loop {
            let rest = Subgame {
                rules: &*rules,
                from: game.position(),
                dice: game.unplayed(),
            };
            let truth = rest.exhaust(None, &work).unwrap();
            let upper_bound = bound.max_gain(game.moves().len(), game.position());
            assert!(floor_to_points(upper_bound) >= truth, "{game:?}");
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
    let mut random = Random(3);
    let work = Work::for_tests();
    let mut left_open = 0;
    for _ in 0..300 {
        let rules = random.rules();
        let dice = random.dice(rules.faces(), 14);
        let prices = zero_prices(&rules, &dice, &work);
        let moves = Moves::<u64>::new(&prices, prices.bound(&work).unwrap(), &work).unwrap();
        let known = sweep(&moves, Bracket::OPEN, 2, None, &work).unwrap();
        let best = whole_game(&rules, &dice).exhaust(None, &work).unwrap();
        let is_bracketed = (known.found..=known.bound).contains(&best);
        assert!(is_bracketed, "{known:?} misses {best}");
        if !known.is_closed() {
            left_open += 1;
        }
    }
    assert!(left_open > 50);
}

#[test]
fn tuning_keeps_prices_finite_and_closes_most_of_the_gap() {
    let mut random = Random(4);
    let work = Work::for_tests();
    let mut gap_before = 0.0;
    let mut gap_after = 0.0;
    for _ in 0..200 {
        let rules = random.rules();
        let turns = random.below(60);
        let dice = random.dice(rules.faces(), turns);
        let best = whole_game(&rules, &dice).exhaust(None, &work).unwrap();
        let highest = rules.board.scale().highest;
        let gap = |prices: &Prices| f64::from(bound_at_start(prices, &work) - best) / highest;

        let mut prices = zero_prices(&rules, &dice, &work);
        gap_before += gap(&prices);
        tune(&mut prices, ROUNDS[4].temperatures(&rules), &work).unwrap();
        gap_after += gap(&prices);
        assert!(all_prices(&mut prices).all(|price| price.is_finite()));
    }
    assert!(
        gap_after < gap_before / 8.0,
        "{gap_before} fell only to {gap_after}"
    );
}

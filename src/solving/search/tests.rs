//! The pruned search against the plain one, on seeded random games.

use std::sync::Arc;

use super::ROUNDS;
use super::line::{Course, Trail};
use super::moves::Moves;
use super::prices::{Prices, whole_points};
use super::puzzle::{Bracket, Puzzle};
use super::sweep::sweep;
use super::tuning::tune;
use crate::rules::{Board, Game, Rulebook, Rules, START, Square};
use crate::solving::chance::Random;
use crate::work::Work;

const WILD: [f32; 7] = [
    0.0,
    0.3,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

#[test]
fn every_round_finds_the_line_of_the_unpruned_search() {
    let (mut random, work) = (Random(1), Work::unwatched());
    for case in 0..400 {
        let rules = random.rules();
        let turns = random.below(25);
        let dice = random.dice(rules.faces(), turns);
        let puzzle = Puzzle {
            rules: &*rules,
            from: rules.start(),
            dice: &dice,
        };
        let (waiting, mut expected) = (vec![START; rules.pieces], Vec::new());
        let best = puzzle.exhaust(Some((&mut waiting.clone(), &mut expected)), &work);
        // The last round is slow, and differs from the others only in its numbers.
        for round in 0..ROUNDS.len() - usize::from(case % 20 > 0) {
            let prove = [Puzzle::prove::<u64>, Puzzle::prove::<u128>][(case / 20 + round) % 2];
            let (mut known, mut line) = (Bracket::OPEN, Vec::new());
            assert_eq!(
                prove(
                    &puzzle,
                    round,
                    &mut known,
                    Some((&mut waiting.clone(), &mut line)),
                    &work
                ),
                best
            );
            assert_eq!(line, expected);
        }
    }
}

#[test]
fn pieces_may_stand_anywhere_on_boards_that_just_fit_a_word() {
    let (mut random, work) = (Random(5), Work::unwatched());
    for (finish, pieces) in [59, 60, 61, 64, 119]
        .into_iter()
        .cycle()
        .zip((1..=12).cycle())
        .take(240)
    {
        let name = |index| match index {
            0 => "start".into(),
            _ if index == finish => "finish".into(),
            _ => format!("s{index}"),
        };
        let square = |index| Square {
            name: name(index),
            points: if index % finish == 0 {
                0
            } else {
                random.below(20_001) as i64 - 10_000
            },
            next: (index < finish).then(|| name(index + 1)),
            ..Square::default()
        };
        let board = Board::new((0..=finish).map(square).collect()).unwrap();
        let rules = Rulebook::new(Arc::new(board), pieces, 6).unwrap();
        // Most pieces crowd the last squares, whose bits lie next to the count of those that wait.
        let mut squares = vec![START; pieces];
        for piece in 0..pieces - random.below(pieces.min(3)) {
            let square = (finish - 1 - random.below(20)) as u8;
            squares[piece] = if squares.contains(&square) {
                piece as u8 + 1
            } else {
                square
            };
        }
        let dice = random.dice(6, 5);
        let puzzle = Puzzle {
            rules: &rules,
            from: rules.position(&squares),
            dice: &dice,
        };
        let (mut line, mut expected) = (Vec::new(), Vec::new());
        let best = puzzle.exhaust(Some((&mut squares.clone(), &mut expected)), &work);
        assert_eq!(
            (
                puzzle.search(0, Some((&mut squares, &mut line)), &work),
                line
            ),
            (best, expected)
        );
    }
}

/// The numbers of docs/search.md.
#[test]
fn the_worked_example() {
    let (rules, work) = (
        Rulebook::new(Board::classic().clone(), 2, 5).unwrap(),
        Work::unwatched(),
    );
    let mut prices = Prices::flat(&rules, rules.start(), &[1, 5, 5], 0.0, &work).unwrap();
    assert_eq!(
        whole_points(prices.bound(&work).unwrap().hope(0, rules.start())),
        80
    );

    prices.tolls = vec![2.0, 20.0, 20.0];
    let moves = Moves::<u64>::new(&prices, prices.bound(&work).unwrap(), &work).unwrap();
    let mut trail = Trail::new();
    sweep(&moves, Bracket::OPEN, 2, Some(&mut trail), &work).unwrap();
    let hopes = trail
        .iter()
        .flat_map(|layer| layer.entries.iter().map(|way| whole_points(way.1)));
    assert_eq!(hopes.collect::<Vec<_>>(), [42, 42, 42, 36]);

    let known = sweep(&moves, Bracket::OPEN, 1, None, &work).unwrap();
    assert_eq!((known.found, known.bound), (42, 42));
    let mut line = Vec::new();
    moves
        .first_line(moves.start, trail, 42, (&mut [START; 2], &mut line), &work)
        .unwrap();
    assert_eq!(line, [0, 1, 1]);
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
        let all_prices = prices
            .tolls
            .iter_mut()
            .chain(prices.rents.as_flattened_mut());
        match case % 4 {
            0 => {}
            1 => tune(&mut prices, ROUNDS[3].temperatures(&rules), &work).unwrap(),
            2 => all_prices.for_each(|price| {
                *price = scale * (random.below(2001) as f32 / 1000.0 - 1.0).powi(3)
            }),
            _ => all_prices.for_each(|price| *price = WILD[random.below(WILD.len())]),
        }
        let bound = prices.bound(&work).unwrap();
        let mut game = Game::new(&rules, &dice);
        loop {
            let truth = Puzzle {
                rules: &*rules,
                from: game.position(),
                dice: game.unplayed(),
            }
            .exhaust(None, &work)
            .unwrap();
            assert!(
                whole_points(bound.hope(game.moves().len(), game.position())) >= truth,
                "{game:?}"
            );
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
        let moves = Moves::<u64>::new(&prices, bound, &work).unwrap();
        let puzzle = Puzzle {
            rules: &*rules,
            from: rules.start(),
            dice: prices.dice,
        };
        let (known, best) = (
            sweep(&moves, Bracket::OPEN, 2, None, &work).unwrap(),
            puzzle.exhaust(None, &work).unwrap(),
        );
        assert!(
            (known.found..=known.bound).contains(&best),
            "{known:?} misses {best}"
        );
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
        let best = Puzzle {
            rules: &*rules,
            from: rules.start(),
            dice: &dice,
        }
        .exhaust(None, &work)
        .unwrap();
        let gap = |prices: &Prices| {
            let bound = whole_points(prices.bound(&work).unwrap().hope(0, rules.start()));
            f64::from(bound - best) / rules.board.scale().0
        };
        let mut prices = Prices::flat(&rules, rules.start(), &dice, 0.0, &work).unwrap();
        gap_before += gap(&prices);
        tune(&mut prices, ROUNDS[4].temperatures(&rules), &work).unwrap();
        gap_after += gap(&prices);
        assert!(
            prices
                .tolls
                .iter()
                .chain(prices.rents.as_flattened())
                .all(|price| price.is_finite())
        );
    }
    assert!(
        gap_after < gap_before / 8.0,
        "{gap_before} fell only to {gap_after}"
    );
}

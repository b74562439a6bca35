//! The pruned search against the plain one, on seeded random games.

use super::ROUNDS;
use super::prices::Prices;
use super::sweep::{Bound, Bracket, Puzzle, UNIT, whole_points};
use super::tuning::tune;
use crate::rules::{Game, Rules, START};
use crate::solving::chance::Random;
use crate::work::Work;

#[test]
fn every_round_finds_the_line_of_the_unpruned_search() {
    let (mut random, work) = (Random(1), Work::unwatched());
    for _ in 0..400 {
        let rules = random.rules();
        let turns = random.below(25);
        let dice = random.dice(rules.faces(), turns);
        let puzzle = Puzzle { rules: &*rules, from: rules.start(), dice: &dice };
        let (waiting, mut expected) = (vec![START; rules.pieces], Vec::new());
        let best = puzzle.exhaust(Some((&mut waiting.clone(), &mut expected)), &work);
        for round in 0..ROUNDS.len() {
            let (mut known, mut line) = (Bracket::OPEN, Vec::new());
            assert_eq!(puzzle.prove(round, &mut known, Some((&mut waiting.clone(), &mut line)), &work), best);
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
        let mut prices = Prices::flat(&rules, rules.start(), &dice, 0, &work).unwrap();
        let scale = rules.board.scale().0;
        match case % 3 {
            0 => {}
            1 => [0.2, 0.05, 0.01].into_iter().for_each(|share| tune(&mut prices, share * scale, 20, &work).unwrap()),
            _ => {
                let mut price = || random.below(scale as usize * UNIT as usize) as i64;
                prices.tolls.iter_mut().for_each(|toll| *toll = price() - price());
                let inner = |(site, _): &(usize, _)| (1..prices.squares - 1).contains(&(site % prices.squares));
                prices.rents.iter_mut().enumerate().filter(inner).for_each(|(_, rent)| *rent = price() / 16);
                prices.settle();
            }
        }
        let mut game = Game::new(&rules, &dice);
        loop {
            let truth =
                Puzzle { rules: &*rules, from: game.position(), dice: game.unplayed() }.exhaust(None, &work).unwrap();
            assert!(whole_points(prices.hope(game.moves().len(), game.position())) >= truth, "{game:?}");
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
        let prices = Prices::flat(&rules, rules.start(), &dice, 0, &work).unwrap();
        let puzzle = Puzzle { rules: &*rules, from: rules.start(), dice: prices.dice };
        let (known, best) =
            (puzzle.sweep(&prices, Bracket::OPEN, 2, None, &work).unwrap(), puzzle.exhaust(None, &work).unwrap());
        assert!((known.found..=known.bound).contains(&best), "{known:?} misses {best}");
        left_open += usize::from(!known.is_closed());
    }
    assert!(left_open > 50);
}

//! The methods against one another, on seeded random games.

use std::sync::Arc;

use super::prices::Prices;
use super::sweep::{Bound, Bracket, Puzzle, UNIT, whole_points};
use super::tuning::tune;
use super::{Die, Effort, Solver, textbook};
use crate::error::Error;
use crate::rules::{Board, Game, Rulebook, Rules, Square};
use crate::work::Work;

/// Xorshift.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 20) as usize % end
    }

    fn dice(&mut self, faces: usize, turns: usize) -> Vec<u8> {
        (0..turns).map(|_| self.below(faces) as u8 + 1).collect()
    }

    /// A chain with shortcuts, whose points may be all penalties, all rewards, tiny or huge.
    fn rules(&mut self) -> Arc<Rulebook> {
        let (last, spread) = (2 + self.below(14), [2, 30, 10_000][self.below(3)]);
        let lowest = -((self.below(3) * spread / 2) as i64);
        let name = |index| {
            if index == 0 {
                "start".into()
            } else if index == last {
                "finish".into()
            } else {
                format!("s{index}")
            }
        };
        let square = |index| Square {
            name: name(index),
            points: if index % last == 0 { 0 } else { lowest + self.below(spread + 1) as i64 },
            next: (index < last).then(|| name(index + 1)),
            shortcut: (index < last && self.below(4) == 0).then(|| name(index + 1 + self.below(last - index))),
            xy: None,
        };
        let board = Arc::new(Board::new((0..=last).map(square).collect()).unwrap());
        Arc::new(Rulebook::new(board, 1 + self.below(5), 1 + self.below(4)).unwrap())
    }
}

fn solver(rules: &Arc<Rulebook>, effort: Option<Effort>) -> Solver {
    let solver = Solver::new(rules.clone(), 1 << 30);
    solver.forced_effort.get_or_init(|| effort.unwrap_or(Effort::Unpruned));
    solver
}

#[test]
fn every_method_finds_the_same_line() {
    let (mut random, work) = (Random(1), Work::unwatched());
    for _ in 0..300 {
        let rules = random.rules();
        let turns = random.below(18);
        let dice = random.dice(rules.faces(), turns);
        let plain = solver(&rules, None);
        let expected = plain.solve(&dice, &work).unwrap();
        assert!(expected.is_over());
        for round in 0..5 {
            assert_eq!(solver(&rules, Some(Effort::FromRound(round))).solve(&dice, &work).unwrap(), expected);
        }
        if turns <= 8 {
            plain.table(turns, &work).unwrap();
            assert_eq!(plain.solve(&dice, &work).unwrap(), expected);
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

#[test]
fn the_textbook_methods_agree_with_the_solver() {
    let (mut random, work) = (Random(4), Work::unwatched());
    let solver = Solver::new(Arc::new(Rulebook::classic()), 1 << 30);
    for turns in (0..=8).cycle().take(90) {
        let dice = random.dice(5, turns);
        let best = solver.best_score(&dice, &work);
        assert_eq!((textbook::backtrack(&dice, &work), textbook::enumerate_orders(&dice, &work)), (best.clone(), best));
    }
}

#[test]
fn one_roll_is_worth_six_points_on_average() {
    let (solver, work) = (Solver::new(Arc::new(Rulebook::classic()), 1 << 30), Work::unwatched());
    for foresight in [false, true] {
        assert_eq!(solver.expected_score(1, foresight, &Die::new(5, None).unwrap(), &work), Ok(6.0));
    }
}

#[test]
fn a_search_that_runs_out_of_memory_gives_it_all_back() {
    let solver = Solver::new(Arc::new(Rulebook::new(Board::classic().clone(), 12, 5).unwrap()), 300_000);
    let outcome = solver.best_score(&Random(5).dice(5, 60), &Work::new(&solver.budget, None, &|_| true));
    assert!(matches!(outcome, Err(Error::Memory(message)) if message.contains("bound so far")));
    assert_eq!(solver.budget.free(), 300_000);
}

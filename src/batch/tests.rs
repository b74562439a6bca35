//! Tests that fail each allocation and each interrupt check of every job in turn.

use std::sync::Arc;

use super::jobs::*;
use super::*;
use crate::error::{Fault, FaultKind, OnBadRow};
use crate::input::Packed;
use crate::rules::{Rulebook, Rules};
use crate::solving::random::Random;
use crate::solving::{Die, Solver};
use crate::work::failures::fail_at_every_point;

/// The job under test, in tasks so short that a small batch has several of them.
struct ShortTasks<J>(J);

impl<J: Job> Job for ShortTasks<J> {
    type Output = J::Output;

    const HAS_ERROR_COLUMN: bool = J::HAS_ERROR_COLUMN;
    const TASK_ROWS: usize = 50;

    fn reject_rows(&self, block: &mut Block) {
        self.0.reject_rows(block);
    }

    fn method(&self, turns: usize) -> Method {
        self.0.method(turns)
    }

    fn prepare(&self, turns: usize, games: usize, work: &Work) -> Result<()> {
        self.0.prepare(turns, games, work)
    }

    fn answer(&self, blocks: &mut Blocks<impl Job>, work: &Work) -> Result<J::Output> {
        self.0.answer(blocks, work)
    }

    fn tabulate(&self, output: J::Output) -> Result<Columns> {
        self.0.tabulate(output)
    }
}

/// Games with the orders of a poor player. One is missing, and one is bad.
struct PlayedGames {
    games: Packed,
    orders: Packed,
}

fn new_solver() -> Solver {
    let board = crate::rules::Board::classic().clone();
    Solver::new(Arc::new(Rulebook::new(board, 3, 3).unwrap()), 1 << 30)
}

fn play(rows: usize, turns: usize) -> PlayedGames {
    let solver = new_solver();
    let mut random = Random(7);
    let mut games = Packed::default();
    let mut orders = Packed::default();
    for row in 0..rows {
        let dice = random.dice(solver.rules.faces(), turns);
        let mut order = Vec::new();
        solver.greedy().play(&dice, &mut order);
        let game = match row {
            1 => Err(Fault::missing()),
            3 => Err(Fault::new(FaultKind::Value, "it is bad")),
            _ => Ok(&dice[..]),
        };
        games.push(game).unwrap();
        orders.push(Ok(&order)).unwrap();
    }
    PlayedGames { games, orders }
}

fn run(job: impl Job, solver: &Solver, games: &Packed, threads: usize) -> Result<Answers> {
    let work = Work::new(&solver.budget, Some(threads), &|_| true);
    let reading = Reading {
        faces: solver.rules.faces(),
        on_bad_row: OnBadRow::Coerce,
        turns: None,
        column_names: Vec::new(),
    };
    let job = ShortTasks(job);
    // With no rows expected, the result grows several times.
    let mut batch = Batch::new(&job, &reading, None)?;
    batch.add(&games.chunk(games.rows()), &work)?;
    batch.finish()
}

/// A batch that a new solver answers by `method`.
fn batch_for(method: Method) -> PlayedGames {
    match method {
        Method::Search => play(5, 4),
        Method::Sweep => play(130, 8),
        Method::LookUp => play(130, 3),
    }
}

const METHODS: [Method; 3] = [Method::Search, Method::Sweep, Method::LookUp];

#[test]
fn the_test_batches_cover_every_method() {
    for method in METHODS {
        let solver = &new_solver();
        let games = batch_for(method).games;
        let job = BestMoves::new(solver, Names::new(&solver.rules, NameForm::Code));
        run(job, solver, &games, 1).unwrap();
        let turns = games.get(0).unwrap().len();
        assert_eq!(solver.method_for_lines(turns), method);
    }
}

fn fail_everywhere(ask: impl Fn(&Solver, &PlayedGames, usize) -> Result<Answers>) {
    for played in METHODS.map(batch_for) {
        let alone = ask(&new_solver(), &played, 1).unwrap();
        for threads in [1, 3] {
            assert_eq!(ask(&new_solver(), &played, threads).as_ref(), Ok(&alone));
            fail_at_every_point(new_solver, |solver| ask(solver, &played, threads));
        }
    }
}

fn fair_die() -> Die {
    Die::new(3, None).unwrap()
}

fn reviewing<'a>(
    solver: &'a Solver,
    played: &'a PlayedGames,
    knowledge: Knowledge,
) -> Reviewing<'a> {
    Reviewing {
        solver,
        orders: &played.orders,
        knowledge,
        turns: None,
    }
}

const KNOWLEDGE: [fn() -> Knowledge; 2] =
    [|| Knowledge::Foresight, || Knowledge::Blind(fair_die())];

#[test]
fn best_scores_are_exact_or_an_error() {
    fail_everywhere(|solver, played, threads| {
        run(BestScores { solver }, solver, &played.games, threads)
    });
}

#[test]
fn the_lines_of_each_player_are_exact_or_an_error() {
    let blind = || Style::Blind {
        die: fair_die(),
        turns: None,
    };
    for style in [|| Style::Best, || Style::Greedy, blind] {
        fail_everywhere(|solver, played, threads| {
            let style = style();
            let playing = Playing { solver, style };
            run(GameLines { playing }, solver, &played.games, threads)
        });
    }
}

#[test]
fn best_moves_are_exact_or_an_error() {
    fail_everywhere(|solver, played, threads| {
        let job = BestMoves::new(solver, Names::new(&solver.rules, NameForm::Text));
        run(job, solver, &played.games, threads)
    });
}

#[test]
fn reviews_of_games_are_exact_or_an_error() {
    for knowledge in KNOWLEDGE {
        fail_everywhere(|solver, played, threads| {
            let reviewing = reviewing(solver, played, knowledge());
            run(GameReviews { reviewing }, solver, &played.games, threads)
        });
    }
}

#[test]
fn reviews_of_moves_are_exact_or_an_error() {
    for knowledge in KNOWLEDGE {
        fail_everywhere(|solver, played, threads| {
            let job = MoveReviews {
                reviewing: reviewing(solver, played, knowledge()),
                names: Names::new(&solver.rules, NameForm::Code),
                with_positions: true,
            };
            run(job, solver, &played.games, threads)
        });
    }
}

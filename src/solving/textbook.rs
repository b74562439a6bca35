//! The two textbook methods on the classic game. Each describes the board in its own way, as a
//! student would.
//!
//! Four pieces need at least twelve rolls to finish, so within the limit no game ends early.

use crate::error::{Error, Result};
use crate::work::Work;

const PIECES: usize = 4;
const MAX_ROLLS: usize = 12;

/// Backtracking checks for an interrupt when this many rolls are left, so at least once per 4^9
/// lines.
const ROLLS_LEFT_AT_CHECK: usize = 9;

fn check_length(dice: &[u8]) -> Result<()> {
    if dice.len() > MAX_ROLLS {
        return Err(Error::Limit(format!(
            "the game has {} rolls, and the textbook methods stop at {MAX_ROLLS}; use \
             diceyut.best_score",
            dice.len()
        )));
    }
    Ok(())
}

/// The points along the outer ring and along the routes that turn at 10, 20 and 30. Inner squares
/// are negative, so that equal numbers mean the same square.
const ROUTES: [&[i32]; 4] = [
    &[
        0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
    ],
    &[0, 2, 4, 6, 8, 10, -13, -16, -19, -25, -30, -35, 40],
    &[
        0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, -22, -24, -25, -30, -35, 40,
    ],
    &[
        0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, -28, -27, -26, -25, -30, -35, 40,
    ],
];

/// The route that never turns.
const RING: usize = 0;

/// A piece, as a route and the steps taken along it.
#[derive(Clone, Copy)]
struct Walker {
    route: usize,
    steps: usize,
}

impl Walker {
    /// The piece's square as written in `ROUTES`, or `None` if it has finished.
    fn square(self) -> Option<&'static i32> {
        ROUTES[self.route].get(self.steps)
    }

    /// The piece after a move. A move that begins on a corner of the ring takes that corner's
    /// route.
    fn after(self, roll: u8) -> Self {
        let route = match (self.route, self.steps) {
            (RING, 5) => 1,
            (RING, 10) => 2,
            (RING, 15) => 3,
            _ => self.route,
        };
        Self {
            route,
            steps: self.steps + roll as usize,
        }
    }
}

/// Backtracking over routes.
pub fn backtrack(dice: &[u8], work: &Work) -> Result<i32> {
    check_length(dice)?;
    let waiting = Walker {
        route: RING,
        steps: 0,
    };
    best_gain(&mut [waiting; PIECES], dice, work)
}

fn best_gain(pieces: &mut [Walker; PIECES], dice: &[u8], work: &Work) -> Result<i32> {
    let Some((&roll, later)) = dice.split_first() else {
        return Ok(0);
    };
    if dice.len() == ROLLS_LEFT_AT_CHECK {
        work.check()?;
    }
    let mut best = 0;
    for piece in 0..PIECES {
        let before = pieces[piece];
        if before.square().is_none() {
            continue;
        }
        let after = before.after(roll);
        let target = after.square();
        if target.is_some() && pieces.iter().any(|other| other.square() == target) {
            continue;
        }
        let points = target.map_or(0, |square| square.abs());
        pieces[piece] = after;
        best = best.max(points + best_gain(pieces, later, work)?);
        pieces[piece] = before;
    }
    Ok(best)
}

const FINISH: usize = 32;

/// Node 0 is start, 1 to 20 the ring, then the three shortcuts and the way out from the centre.
#[rustfmt::skip]
const POINTS: [i32; 33] = [
    0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
    13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0,
];

/// By node, where its red arrow leads.
#[rustfmt::skip]
const RED: [usize; 33] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, FINISH,
    22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH,
];

/// Where a move's first step leads: along the blue arrow, if the node has one.
fn first_step(node: usize) -> usize {
    match node {
        5 => 21,
        10 => 24,
        15 => 26,
        _ => RED[node],
    }
}

/// Enumeration of orders: each base-4 digit of a counter chooses the piece for one roll.
pub fn enumerate_orders(dice: &[u8], work: &Work) -> Result<i32> {
    check_length(dice)?;
    let mut best = 0;
    for order in 0..PIECES.pow(dice.len() as u32) {
        work.check_at(order)?;
        if let Some(score) = play_out(order, dice) {
            best = best.max(score);
        }
    }
    Ok(best)
}

/// The score of one order, or `None` if it is illegal.
fn play_out(mut order: usize, dice: &[u8]) -> Option<i32> {
    let mut pieces = [0; PIECES];
    let mut score = 0;
    for &roll in dice {
        let piece = order % PIECES;
        order /= PIECES;
        if pieces[piece] == FINISH {
            return None;
        }
        let mut target = first_step(pieces[piece]);
        for _ in 1..roll {
            target = RED[target];
        }
        if target != FINISH && pieces.contains(&target) {
            return None;
        }
        pieces[piece] = target;
        score += POINTS[target];
    }
    Some(score)
}

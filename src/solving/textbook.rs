//! The two textbook methods on the classic game. Each describes the board in its own way, as a
//! student would.
//!
//! Four pieces need at least twelve rolls to finish, so within the limit no game ends early.

use crate::error::{Error, Result};
use crate::work::Work;

const MAX_ROLLS: usize = 12;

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

/// Backtracking over routes: each piece is a route and the steps taken along it.
pub fn backtrack(dice: &[u8], work: &Work) -> Result<i32> {
    check_length(dice)?;
    best_gain(&mut [(0, 0); 4], dice, work)
}

fn best_gain(pieces: &mut [(usize, usize); 4], dice: &[u8], work: &Work) -> Result<i32> {
    let Some((&roll, later)) = dice.split_first() else {
        return Ok(0);
    };
    if later.len() == 8 {
        work.check()?;
    }
    let square = |(route, steps): (usize, usize)| ROUTES[route].get(steps);
    let mut best = 0;
    for piece in 0..4 {
        let (route, steps) = pieces[piece];
        let turned = if route == 0 && [5, 10, 15].contains(&steps) {
            steps / 5
        } else {
            route
        };
        let moved = (turned, steps + roll as usize);
        let is_blocked =
            square(moved).is_some() && pieces.iter().any(|&other| square(other) == square(moved));
        if square((route, steps)).is_some() && !is_blocked {
            pieces[piece] = moved;
            best = best.max(
                square(moved).map_or(0, |points| points.abs()) + best_gain(pieces, later, work)?,
            );
            pieces[piece] = (route, steps);
        }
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
#[rustfmt::skip]
const RED: [usize; 33] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, FINISH,
    22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, FINISH,
];

/// Enumeration of orders: two bits of a counter choose the piece for each roll.
pub fn enumerate_orders(dice: &[u8], work: &Work) -> Result<i32> {
    check_length(dice)?;
    (0..1 << (2 * dice.len())).try_fold(0, |best, order| {
        work.check_at(order)?;
        Ok(play_out(order, dice).map_or(best, |score| best.max(score)))
    })
}

/// The score of one order, unless it is illegal.
fn play_out(order: usize, dice: &[u8]) -> Option<i32> {
    let (mut pieces, mut score) = ([0; 4], 0);
    for (turn, &roll) in dice.iter().enumerate() {
        let piece = order >> (2 * turn) & 3;
        let first_step = match pieces[piece] {
            FINISH => return None,
            5 => 21,
            10 => 24,
            15 => 26,
            node => RED[node],
        };
        let target = (1..roll).fold(first_step, |node, _| RED[node]);
        if target != FINISH && pieces.contains(&target) {
            return None;
        }
        pieces[piece] = target;
        score += POINTS[target];
    }
    Some(score)
}

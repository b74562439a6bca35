//! The layered search: roll by roll, keep the best score that reaches each position.

use std::cmp::Reverse;

use crate::error::{MAX_PIECES, Result};
use crate::rules::Rules;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Positions expanded at a time.
const PARENTS: usize = 16;

/// Bounds count in 1/1024 of a point.
pub const UNIT: i64 = 1 << 10;

/// Below every score, with room to add to it.
pub const NO_SCORE: i32 = i32::MIN / 2;

/// Rounding a bound down is safe, as scores are whole.
pub fn whole_points(hope: i64) -> i32 {
    hope.div_euclid(UNIT).clamp(NO_SCORE.into(), (-NO_SCORE).into()) as i32
}

/// An upper bound on what is left to gain, as a sum over the pieces.
pub trait Bound<P> {
    /// No line from `position` gains more with the rolls from `turn` on.
    fn hope(&self, turn: usize, position: P) -> i64;

    /// How `hope` changes if a piece stands on `target` instead of `source`.
    fn shift(&self, turn: usize, source: u8, target: u8) -> i64;

    /// Every score is a multiple of this, so a better one is better by at least as much.
    fn grain(&self) -> i32 {
        1
    }
}

/// Prunes nothing.
pub struct Unbounded;

impl<P> Bound<P> for Unbounded {
    fn hope(&self, _: usize, _: P) -> i64 {
        -i64::from(NO_SCORE) * UNIT
    }

    fn shift(&self, _: usize, _: u8, _: u8) -> i64 {
        0
    }
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub score: i32,
    /// The score plus the bound on the rest.
    pub hope: i64,
}

/// By turn, the positions that a sweep reached.
pub type Trail<P> = Vec<Layer<P, Reached>>;

/// What is known of a game's best score.
#[derive(Clone, Copy, Debug)]
pub struct Bracket {
    /// The score of a complete line. With penalties, a partial one could exceed the best.
    pub found: i32,
    pub bound: i32,
}

impl Bracket {
    pub const OPEN: Self = Self { found: NO_SCORE, bound: -NO_SCORE };

    pub fn is_closed(self) -> bool {
        self.found >= self.bound
    }
}

/// What is left of a game.
pub struct Puzzle<'a, R: Rules> {
    pub rules: &'a R,
    pub from: R::Position,
    pub dice: &'a [u8],
}

impl<R: Rules> Puzzle<'_, R> {
    /// Looks for a line that beats `known.found`, keeping the `width` most hopeful positions of each layer.
    /// The result is closed unless a position dropped for lack of room might have done better.
    pub fn sweep(
        &self,
        bound: &impl Bound<R::Position>,
        known: Bracket,
        width: usize,
        mut trail: Option<&mut Trail<R::Position>>,
        work: &Work,
    ) -> Result<Bracket> {
        let (mut found, mut dropped) = (if self.dice.is_empty() { 0 } else { known.found }, NO_SCORE);
        let (mut layer, mut next) = (Layer::new(work), Layer::new(work));
        layer.index(self.from, Reached { score: 0, hope: 0 }, work)?;
        let (mut children, mut expanded) = ([layer.entries[0]; PARENTS * MAX_PIECES], 0);
        for (turn, &roll) in self.dice.iter().enumerate() {
            let is_last = turn + 1 == self.dice.len();
            next.clear(if is_last { 0 } else { layer.entries.len() })?;
            for parents in layer.entries.chunks(PARENTS) {
                work.check_at(expanded)?;
                expanded += 1;
                // Every child is written, but only a hopeful one is counted: that spares an unpredictable branch.
                let mut count = 0;
                for &(position, Reached { score, .. }) in parents {
                    let standing = bound.hope(turn + 1, position);
                    let mut has_moved = false;
                    for step in self.rules.steps(position, roll) {
                        has_moved = true;
                        let score = score + step.points;
                        let hope = i64::from(score) * UNIT + standing + bound.shift(turn + 1, step.source, step.target);
                        children[count] = (step.next, Reached { score, hope });
                        count += usize::from(hope >= i64::from(found + bound.grain()) * UNIT);
                    }
                    if !has_moved {
                        found = found.max(score + self.rules.early_end());
                    }
                }
                for &(position, reached) in &children[..count] {
                    if is_last {
                        found = found.max(reached.score);
                    } else {
                        let index = next.index(position, reached, work)?;
                        let best = &mut next.entries[index].1;
                        *best = Reached { score: best.score.max(reached.score), hope: best.hope.max(reached.hope) };
                    }
                }
            }
            if next.entries.len() > width {
                let (_, first_out, _) = next.entries.select_nth_unstable_by_key(width, |entry| Reverse(entry.1.hope));
                dropped = dropped.max(whole_points(first_out.1.hope));
                next.entries.truncate(width);
                if trail.is_some() {
                    next.repair(work)?;
                }
            }
            std::mem::swap(&mut layer, &mut next);
            if let Some(trail) = &mut trail {
                trail.push(std::mem::replace(&mut next, Layer::new(work)));
            }
        }
        let ceiling = known.bound.min(found.max(dropped));
        Ok(Bracket { found, bound: ceiling - ceiling.rem_euclid(bound.grain()) })
    }
}

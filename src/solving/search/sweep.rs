//! The layered search: roll by roll, keep the best way to each position that might beat the score to beat.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::moves::{CHILDREN, Key, Moves, PARENTS, key};
use super::prices::{UNIT, whole_points};
use super::puzzle::{Bracket, NO_SCORE, Puzzle};
use crate::error::Result;
use crate::rules::Rulebook;
use crate::solving::layer::Layer;
use crate::work::Work;

/// By turn, the positions that a sweep reached, each with its *hope*: its score plus the bound on the rest.
pub type Trail<K> = Vec<Layer<K, i64>>;

/// Looks for a line that beats `known.found`, keeping the `width` most hopeful positions of each layer.
/// The result is closed unless a position dropped for lack of room might have done better.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn sweep<K: Key>(
    puzzle: &Puzzle<Rulebook>,
    moves: &Moves<K>,
    known: Bracket,
    width: usize,
    mut trail: Option<&mut Trail<K>>,
    work: &Work,
) -> Result<Bracket> {
    // Every score is a multiple of the grain, so a better one is better by at least as much.
    let (turns, grain, ended) = (puzzle.dice.len(), puzzle.rules.grain, K::from(0));
    let (mut found, mut dropped) = (if turns == 0 { 0 } else { known.found }, NO_SCORE);
    let (mut layer, mut next) = (Layer::new(work), Layer::new(work));
    layer.keep_best(key(puzzle.from), moves.bound.hope(0, puzzle.from), work)?;
    let (mut children, mut expanded) = ([(ended, 0); CHILDREN], 0);
    for turn in 0..turns {
        let is_last = turn + 1 == turns;
        next.clear(if is_last { 0 } else { layer.entries.len() })?;
        for parents in layer.entries.chunks(PARENTS) {
            work.check_at(expanded)?;
            expanded += 1;
            let count = moves.expand(turn, parents, i64::from(found + grain) * UNIT, &mut children);
            for &(child, hope) in &children[..count] {
                if is_last {
                    // With no roll left, a hope is a score.
                    found = found.max(whole_points(hope));
                } else {
                    next.keep_best(child, hope, work)?;
                }
            }
        }
        // The foremost piece is never blocked, so a game ends early only when all have finished.
        if let Some(hope) = next.get(ended) {
            found = found.max(whole_points(hope - moves.bound.refund[turn + 1]));
        }
        if next.entries.len() > width {
            let (_, first_out, _) = next.entries.select_nth_unstable_by_key(width, |entry| Reverse(entry.1));
            dropped = dropped.max(whole_points(first_out.1));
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
    Ok(Bracket { found, bound: ceiling - ceiling.rem_euclid(grain) })
}

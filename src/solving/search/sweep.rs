//! The layered search: roll by roll, keep the best way to each position that might beat the score
//! to beat.

use std::cmp::Reverse;

use super::key::Key;
use super::line::{Course, Trail};
use super::moves::{CHILDREN, Moves, PARENTS};
use super::prices::whole_points;
use super::puzzle::{Bracket, NO_SCORE};
use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Looks for a line that beats `known.found`, keeping the `width` most hopeful positions of each
/// layer. The result is closed unless a position dropped for lack of room might have done better.
pub fn sweep<K: Key>(
    moves: &Moves<K>,
    known: Bracket,
    width: usize,
    mut trail: Option<&mut Trail<K>>,
    work: &Work,
) -> Result<Bracket> {
    // Every score is a multiple of the grain, so a better one is better by at least as much.
    let (turns, grain) = (moves.prices.dice.len(), moves.prices.rules.grain);
    let (mut found, mut dropped) = (
        moves.outcome(0, moves.start).unwrap_or(known.found),
        NO_SCORE,
    );
    let (mut layer, mut next) = (Layer::new(work), Layer::new(work));
    layer.keep_best(moves.start.0, moves.start.1, work)?;
    let (mut children, mut expanded) = ([moves.start; CHILDREN], 0);
    for turn in 0..turns {
        let is_last = turn + 1 == turns;
        next.clear(if is_last { 0 } else { layer.entries.len() })?;
        for parents in layer.entries.chunks(PARENTS) {
            work.check_at(expanded)?;
            expanded += 1;
            let count = moves.expand(turn, parents, found + grain, &mut children);
            for &(child, hope) in &children[..count] {
                if is_last {
                    // With no roll left, a hope is a score.
                    found = found.max(whole_points(hope));
                } else {
                    next.keep_best(child, hope, work)?;
                }
            }
        }
        if let Some(gain) = next
            .get(K::EMPTY)
            .and_then(|hope| moves.outcome(turn + 1, (K::EMPTY, hope)))
        {
            found = found.max(gain);
        }
        if next.entries.len() > width {
            let (_, first_out, _) = next
                .entries
                .select_nth_unstable_by_key(width, |entry| Reverse(entry.1));
            dropped = dropped.max(whole_points(first_out.1));
            next.entries.truncate(width);
            // A sweep that lacks room seldom proves the score, so the rest of its trail is not
            // worth the memory.
            trail = None;
        }
        std::mem::swap(&mut layer, &mut next);
        if let Some(trail) = &mut trail {
            trail.push(std::mem::replace(&mut next, Layer::new(work)));
        }
    }
    let ceiling = known.bound.min(found.max(dropped));
    Ok(Bracket {
        found,
        bound: ceiling - ceiling.rem_euclid(grain),
    })
}

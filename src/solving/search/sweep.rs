//! A beam search: roll by roll, keep the best partial line to each position, if it might beat the
//! best complete line so far.
//!
//! A line that is not completed was stopped for one of three reasons:
//!
//! - a partial line at least as good reached one of its positions, and continued in its place;
//! - its upper bound showed that it cannot beat a complete line;
//! - it fell out of the beam.
//!
//! Only the last can lose the best line. So the best gain is at most the greater of the best gain
//! found and the highest upper bound that fell out of the beam.

use std::cmp::Reverse;
use std::mem::{replace, swap};

use super::key::Key;
use super::line::{PartialLine, SearchSpace, Trail};
use super::moves::{MAX_CHILDREN, MAX_PARENTS, Moves};
use super::prices::floor_to_points;
use super::subgame::{Bracket, INFINITY};
use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Looks for a line that beats `known.found`, and returns the new bracket. Each turn keeps the
/// `beam_width` positions with the highest upper bounds. The bracket is closed unless a position
/// that fell out of the beam might do better.
///
/// Each turn's layer is appended to `trail`, if given, until the beam first overflows.
pub fn sweep<K: Key>(
    moves: &Moves<K>,
    known: Bracket,
    beam_width: usize,
    mut trail: Option<&mut Trail<K>>,
    work: &Work,
) -> Result<Bracket> {
    let start = moves.start();
    let mut expander = Expander {
        moves,
        found: moves.final_gain(0, start).unwrap_or(known.found),
        children: &mut [start; MAX_CHILDREN],
        expansions: 0,
        work,
    };
    let mut best_dropped = -INFINITY;
    let mut beam = Layer::new(work);
    let mut next = Layer::new(work);
    beam.keep_best(start.position, start.value, work)?;
    let turns = moves.prices.dice.len();
    for turn in 0..turns {
        if turn + 1 == turns {
            expander.play_last_turn(turn, &beam)?;
        } else {
            expander.play_turn(turn, &beam, &mut next)?;
            if next.entries.len() > beam_width {
                best_dropped = best_dropped.max(narrow(&mut next, beam_width));
                // The trail ends here, as a narrowed layer cannot be looked up. Such a sweep seldom
                // proves the score anyway.
                trail = None;
            }
        }
        if let Some(trail) = &mut trail {
            trail.push(replace(&mut beam, Layer::new(work)));
        }
        swap(&mut beam, &mut next);
    }

    let found = expander.found;
    let bound = found.max(best_dropped).min(known.bound);
    Ok(Bracket {
        found,
        // Every score is a multiple of the score step.
        bound: bound - bound.rem_euclid(moves.prices.rules.score_step),
    })
}

/// Keeps the `beam_width` positions with the highest upper bounds, and returns the highest bound
/// among the others, in points. Afterwards the layer can only be listed or cleared.
fn narrow<K: Key>(layer: &mut Layer<K, i64>, beam_width: usize) -> i32 {
    let entries = &mut layer.entries;
    entries.select_nth_unstable_by_key(beam_width, |&(_, upper_bound)| Reverse(upper_bound));
    let (_, best_dropped) = entries[beam_width];
    entries.truncate(beam_width);
    floor_to_points(best_dropped)
}

/// Expands a beam by one turn, and records the gain of each line that ends.
struct Expander<'a, K> {
    moves: &'a Moves<'a, K>,
    /// The best gain of a complete line so far.
    found: i32,
    /// Scratch space. It is borrowed, as moving it in here would slow a short game by a quarter.
    children: &'a mut [PartialLine<K>; MAX_CHILDREN],
    /// Counts calls of `expand`, to check for an interrupt now and then.
    expansions: usize,
    work: &'a Work<'a>,
}

impl<K: Key> Expander<'_, K> {
    /// Fills `next` with the positions after this turn.
    fn play_turn(
        &mut self,
        turn: usize,
        beam: &Layer<K, i64>,
        next: &mut Layer<K, i64>,
    ) -> Result<()> {
        let work = self.work;
        next.clear(beam.entries.len())?;
        for parents in beam.entries.chunks(MAX_PARENTS) {
            for child in self.expand(turn, parents)? {
                next.keep_best(child.position, child.value, work)?;
            }
        }
        // A line whose pieces have all finished ends here, with rolls left over.
        if let Some(value) = next.get(K::EMPTY) {
            let all_finished = PartialLine {
                position: K::EMPTY,
                value,
            };
            if let Some(gain) = self.moves.final_gain(turn + 1, all_finished) {
                self.found = self.found.max(gain);
            }
        }
        Ok(())
    }

    /// Updates `found` from the last turn. After it an upper bound equals the score, so no position
    /// is stored.
    fn play_last_turn(&mut self, turn: usize, beam: &Layer<K, i64>) -> Result<()> {
        for parents in beam.entries.chunks(MAX_PARENTS) {
            let children = self.expand(turn, parents)?;
            if let Some(upper_bound) = children.iter().map(|child| child.value).max() {
                self.found = self.found.max(floor_to_points(upper_bound));
            }
        }
        Ok(())
    }

    /// Returns the one-move extensions of `parents` that might beat the best line so far.
    #[inline(always)]
    fn expand(&mut self, turn: usize, parents: &[(K, i64)]) -> Result<&[PartialLine<K>]> {
        self.work.check_at(self.expansions)?;
        self.expansions += 1;
        // Every score is a multiple of the score step, so a better one is at least a step higher.
        let needed = self.found + self.moves.prices.rules.score_step;
        Ok(self.moves.expand(turn, parents, needed, self.children))
    }
}

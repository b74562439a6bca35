//! A beam search: roll by roll, keep the best way to each position that might beat the best line
//! so far.
//!
//! Take any line. If it is not completed, then one of three things stopped it: a way at least as
//! good reached one of its positions, and goes on in its place; or its hope showed that it cannot
//! beat a complete line; or it fell out of the beam. Only the last can lose the best line, so the
//! best gain is at most the greater of the best found and the best hope that fell out.

use std::cmp::Reverse;
use std::mem::{replace, swap};

use super::key::Key;
use super::line::{Course, Trail, Way};
use super::moves::{MAX_CHILDREN, MAX_PARENTS, Moves};
use super::prices::whole_points;
use super::puzzle::{Bracket, INFINITY};
use crate::error::Result;
use crate::solving::layer::Layer;
use crate::work::Work;

/// Looks for a line that beats `known.found`, keeping the `beam_width` most hopeful positions of
/// each turn. The result is closed unless a position that fell out of the beam might do better.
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
        // Every score is a multiple of the grain.
        bound: bound - bound.rem_euclid(moves.prices.rules.grain),
    })
}

/// Keeps the most hopeful positions, and returns the most that any of the others might gain.
/// Afterwards the layer can only be listed or cleared.
fn narrow<K: Key>(layer: &mut Layer<K, i64>, beam_width: usize) -> i32 {
    let entries = &mut layer.entries;
    entries.select_nth_unstable_by_key(beam_width, |&(_, hope)| Reverse(hope));
    let (_, best_dropped) = entries[beam_width];
    entries.truncate(beam_width);
    whole_points(best_dropped)
}

/// Makes the moves of a beam, and notes each line that ends.
struct Expander<'a, K> {
    moves: &'a Moves<'a, K>,
    /// The best gain of a complete line so far.
    found: i32,
    /// Scratch space. It is borrowed, as moving it in here would slow a short game by a quarter.
    children: &'a mut [Way<K>; MAX_CHILDREN],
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
        // A line whose pieces have all finished ends here, with rolls to spare.
        if let Some(value) = next.get(K::EMPTY) {
            let all_finished = Way {
                position: K::EMPTY,
                value,
            };
            if let Some(gain) = self.moves.final_gain(turn + 1, all_finished) {
                self.found = self.found.max(gain);
            }
        }
        Ok(())
    }

    /// With no roll left a hope is a score, so no position needs to be kept.
    fn play_last_turn(&mut self, turn: usize, beam: &Layer<K, i64>) -> Result<()> {
        for parents in beam.entries.chunks(MAX_PARENTS) {
            let children = self.expand(turn, parents)?;
            if let Some(hope) = children.iter().map(|child| child.value).max() {
                self.found = self.found.max(whole_points(hope));
            }
        }
        Ok(())
    }

    /// The ways on from `parents` that might beat the best line so far.
    #[inline(always)]
    fn expand(&mut self, turn: usize, parents: &[(K, i64)]) -> Result<&[Way<K>]> {
        self.work.check_at(self.expansions)?;
        self.expansions += 1;
        // Every score is a multiple of the grain, so a better one is better by at least as much.
        let needed = self.found + self.moves.prices.rules.grain;
        Ok(self.moves.expand(turn, parents, needed, self.children))
    }
}

//! The best scores of a pattern's games by meeting in the middle, as `table` does for all games.
//!
//! A backward pass gives each node a vector, with one cell per outcome of the open rolls after the
//! middle. Going forward, each opening is a `Prefix`, and its row of scores is the element-wise
//! maximum of the vectors of its frontier.
//!
//! A vector holds gains minus its node's lower bound, and a row holds scores minus its prefix's. So
//! cells stay narrow however long the game is, and a move that can never beat a lower bound is
//! skipped.

use std::ops::Range;

use super::games::{Pattern, allowed_rolls, game_count, write_game};
use super::prefix::{Prefix, Scratch, Stepper};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Cells, Cut, Term, cell_bytes, sample_roll};
use crate::work::{Store, Work};

/// A longer row would not fit in the processor's cache, and would leave too few tasks to share.
const MAX_GAMES_PER_ROW: usize = 1 << 16;

/// The number of openings that are sampled to estimate the size of a frontier.
const SAMPLES: usize = 4;

// These times are in nanoseconds on one core, fitted to the classic board. They affect only speed.

/// The cost of extending a prefix: fixed, and per node of its frontier.
const PREFIX_NS: f64 = 150.0;
const FRONTIER_NODE_NS: f64 = 40.0;

/// The cost of taking one vector into a row's maximum: fixed, and per byte.
const TERM_NS: f64 = 20.0;
const MAXIMUM_NS: f64 = 0.06;

/// The cost of building one roll's stretch of a vector: fixed, and per byte.
const STRETCH_NS: f64 = 40.0;
const BUILD_NS: f64 = 0.5;

/// A pattern and its bounds, from which a cut is chosen and its vectors are built.
pub struct Plan<'a> {
    pub stepper: Stepper<'a>,
    pub pattern: &'a Pattern,
}

impl Plan<'_> {
    /// The usable cuts, fastest first. There is at least one.
    pub fn cuts(&self, work: &Work) -> Result<Vec<Cut>> {
        let frontier_sizes = self.mean_frontier_sizes(work)?;
        let mut cuts = Vec::new();
        let mut widest_span = 0;
        for middle in (0..=self.open_end()).rev() {
            if self.games(middle..self.pattern.len()) > MAX_GAMES_PER_ROW {
                break;
            }
            widest_span = widest_span.max(self.stepper.widest_span(middle));
            let cell_bytes = cell_bytes(&(0..=widest_span));
            cuts.push(Cut { middle, cell_bytes });
        }
        cuts.sort_by_cached_key(|&cut| self.total_ns(cut, &frontier_sizes) as u64);
        Ok(cuts)
    }

    /// The turn after the last open roll.
    fn open_end(&self) -> usize {
        let last_open = self.pattern.iter().rposition(Option::is_none);
        last_open.map_or(0, |turn| turn + 1)
    }

    /// The turns whose vectors must be computed for `cut`. After them no roll matters, so every
    /// gain equals its lower bound and every cell is zero.
    fn vector_turns(&self, cut: Cut) -> Range<usize> {
        let end = self.open_end().min(self.stepper.graph.turns());
        cut.middle..end.max(cut.middle)
    }

    /// The number of outcomes of the rolls of `turns`.
    fn games(&self, turns: Range<usize>) -> usize {
        game_count(&self.pattern[turns], self.stepper.graph.faces())
    }

    /// The number of cells per vector at `turn`.
    fn width(&self, turn: usize) -> usize {
        self.games(turn..self.pattern.len())
    }

    fn cell_count(&self, turn: usize) -> usize {
        self.stepper.gains(turn).len() * self.width(turn)
    }

    /// An estimate of the size of a prefix's frontier at each turn.
    fn mean_frontier_sizes(&self, work: &Work) -> Result<Vec<f64>> {
        let faces = self.stepper.graph.faces();
        let mut scratch = self.stepper.scratch(work)?;
        let mut means = vec![0.0; self.open_end() + 1];
        means[0] = 1.0;
        for sample in 0..SAMPLES {
            let mut prefix = self.stepper.root(work)?;
            for (turn, fixed) in self.pattern[..self.open_end()].iter().enumerate() {
                work.check()?;
                let roll = fixed.unwrap_or_else(|| sample_roll(sample, turn, faces));
                prefix = self.stepper.after(&prefix, roll, &mut scratch, work)?;
                means[turn + 1] += prefix.frontier.len() as f64 / SAMPLES as f64;
            }
        }
        Ok(means)
    }

    /// An estimate of the time needed to score every game with `cut`.
    fn total_ns(&self, cut: Cut, frontier_sizes: &[f64]) -> f64 {
        let mut total = 0.0;
        let mut prefixes = 1.0;
        for (turn, frontier_size) in frontier_sizes[..cut.middle].iter().enumerate() {
            prefixes *= self.games(turn..turn + 1) as f64;
            total += prefixes * (PREFIX_NS + frontier_size * FRONTIER_NODE_NS);
        }
        let row_bytes = (self.width(cut.middle) * cut.cell_bytes) as f64;
        total += prefixes * frontier_sizes[cut.middle] * (TERM_NS + row_bytes * MAXIMUM_NS);
        let mut width = self.width(cut.middle);
        for turn in self.vector_turns(cut) {
            let nodes = self.stepper.gains(turn).len();
            let rolls = self.games(turn..turn + 1);
            total += (nodes * rolls) as f64 * STRETCH_NS;
            total += (nodes * width * cut.cell_bytes) as f64 * BUILD_NS;
            width /= rolls;
        }
        total
    }

    /// The vectors of `turn`, computed from those of the next turn. A vector consists of one
    /// *stretch* of cells per roll of `turn`.
    fn step_back(&self, turn: usize, later: &Cells, cut: Cut, work: &Work) -> Result<Cells> {
        let graph = self.stepper.graph;
        let rolls = allowed_rolls(self.pattern[turn], graph.faces());
        let gains = self.stepper.gains(turn);
        let later_gains = self.stepper.gains(turn + 1);
        let later_width = self.width(turn + 1);
        let mut vectors = Cells::new(self.cell_count(turn), cut.cell_bytes, 0, work)?;
        vectors.fill_rows(later_width, work, |stretches| {
            for stretch in stretches {
                let node = stretch.number / rolls.len();
                let roll = rolls.start() + (stretch.number % rolls.len()) as u8;
                let terms = graph.edges(node, roll).iter().filter_map(|edge| {
                    let margin = edge.points - gains[node].lower_bound;
                    let next = later_gains[edge.next as usize];
                    (margin + next.upper_bound > 0).then_some(Term {
                        first_cell: edge.next as usize * later_width,
                        points: margin + next.lower_bound,
                    })
                });
                stretch.set_to_best(later, terms);
            }
            Ok(())
        })?;
        Ok(vectors)
    }
}

/// The vectors at the cut. Unlike `Endings`, it keeps no later ones, as no lines are needed.
pub struct Halves<'a> {
    plan: &'a Plan<'a>,
    cut: Cut,
    vectors: Cells,
}

impl<'a> Halves<'a> {
    pub fn build(plan: &'a Plan, cut: Cut, work: &Work) -> Result<Self> {
        let turns = plan.vector_turns(cut);
        // Fail early if any step would exceed the budget, before any vectors are built.
        let step_cells = |turn| plan.cell_count(turn) + plan.cell_count(turn + 1);
        let max_cells = turns.clone().map(step_cells).max().unwrap_or(0);
        work.budget.reserve(max_cells * cut.cell_bytes)?;

        let mut vectors = Cells::new(plan.cell_count(turns.end), cut.cell_bytes, 0, work)?;
        for turn in turns.rev() {
            vectors = plan.step_back(turn, &vectors, cut, work)?;
        }
        Ok(Self { plan, cut, vectors })
    }

    pub fn middle(&self) -> usize {
        self.cut.middle
    }

    /// Calls `take` with the number of each of `openings` and the best scores of its games.
    pub fn each_row(
        &self,
        openings: Range<usize>,
        work: &Work,
        mut take: impl FnMut(usize, &[i32]) -> Result<()>,
    ) -> Result<()> {
        let Plan { stepper, pattern } = self.plan;
        let Cut { middle, cell_bytes } = self.cut;
        let width = self.plan.width(middle);
        let gains = stepper.gains(middle);
        let mut cells = Cells::new(width, cell_bytes, 0, work)?;
        let mut scores = Store::filled(work.budget, width, 0)?;
        let mut path = Path::new(stepper, work)?;
        let mut rolls = vec![0; middle];
        for opening in openings {
            write_game(
                &pattern[..middle],
                stepper.graph.faces(),
                opening,
                &mut rolls,
            );
            let prefix = path.go_to(&rolls, work)?;
            let terms = prefix.frontier.iter().map(|reached| Term {
                first_cell: reached.node as usize * width,
                points: reached.margin + gains[reached.node as usize].lower_bound,
            });
            cells.as_row(opening).set_to_best(&self.vectors, terms);
            cells.read(0, &mut scores);
            for score in scores.iter_mut() {
                *score += prefix.lower_bound;
            }
            take(opening, &scores)?;
        }
        Ok(())
    }
}

/// The prefixes of the current opening, kept because the next opening shares most of them.
struct Path<'a> {
    stepper: &'a Stepper<'a>,
    scratch: Scratch,
    rolls: Vec<u8>,
    /// Indexed by the number of rolls, from 0.
    prefixes: Vec<Prefix>,
}

impl<'a> Path<'a> {
    fn new(stepper: &'a Stepper, work: &Work) -> Result<Self> {
        Ok(Self {
            stepper,
            scratch: stepper.scratch(work)?,
            rolls: Vec::new(),
            prefixes: vec![stepper.root(work)?],
        })
    }

    /// The prefix of `opening`. Only the rolls that differ from the previous opening are replayed.
    fn go_to(&mut self, opening: &[u8], work: &Work) -> Result<&Prefix> {
        work.check()?;
        let pairs = self.rolls.iter().zip(opening);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        self.rolls.truncate(shared);
        self.prefixes.truncate(shared + 1);
        for (turn, &roll) in opening.iter().enumerate().skip(shared) {
            let shorter = &self.prefixes[turn];
            let longer = self.stepper.after(shorter, roll, &mut self.scratch, work)?;
            self.prefixes.push(longer);
            self.rolls.push(roll);
        }
        Ok(&self.prefixes[opening.len()])
    }
}

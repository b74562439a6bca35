//! The best scores of a pattern's games by meeting in the middle, as `table` does for all games.
//!
//! Backward from the end, each node gets a vector, with a cell for each way that the open rolls
//! after the middle can fall. Forward, each opening is a `Prefix`, and its row is the element-wise
//! maximum of its reaches' vectors.
//!
//! A cell holds a gain less its node's floor, and a row's a score less its prefix's floor. So cells
//! are narrow however long the game is, and a move that can never beat a floor is left out.

use std::ops::Range;

use super::games::{Pattern, allowed, game_count, write_game};
use super::prefix::{Leads, Prefix, Stepper};
use crate::error::Result;
use crate::rules::Rules;
use crate::solving::table::{Cells, Cut, Term, cell_bytes, scattered_roll};
use crate::work::{Store, Work};

/// A longer row would not stay in the processor's cache, and would leave threads without a task.
const MOST_ROW_GAMES: usize = 1 << 16;

/// The openings that are swept to measure how many reaches a prefix has.
const SAMPLES: usize = 4;

// These times are in nanoseconds on one core, fitted to the classic board. They affect only speed.

/// Making a prefix, and then following each reach of the shorter one.
const PREFIX_NS: f64 = 150.0;
const REACH_NS: f64 = 40.0;
/// Starting on a vector in a row's maximum, and then taking in each of its bytes.
const TERM_NS: f64 = 20.0;
const MAXIMUM_NS: f64 = 0.06;
/// Starting on the stretch of a vector for one roll, and then building each of its bytes.
const STRETCH_NS: f64 = 40.0;
const BUILD_NS: f64 = 0.5;

/// What all the cuts of one pattern share.
pub struct Plan<'a> {
    pub stepper: Stepper<'a>,
    pub pattern: &'a Pattern,
}

impl Plan<'_> {
    /// The cuts that can serve, the quickest first. There is at least one.
    pub fn cuts(&self, work: &Work) -> Result<Vec<Cut>> {
        let reaches = self.mean_reaches(work)?;
        let mut cuts = Vec::new();
        let mut widest_span = 0;
        for middle in (0..=self.open_end()).rev() {
            if self.games(middle..self.pattern.len()) > MOST_ROW_GAMES {
                break;
            }
            widest_span = widest_span.max(self.stepper.widest_span(middle));
            let cell_bytes = cell_bytes(&(0..=widest_span));
            cuts.push(Cut { middle, cell_bytes });
        }
        cuts.sort_by_cached_key(|&cut| self.total_ns(cut, &reaches) as u64);
        Ok(cuts)
    }

    /// The turn after the last open roll.
    fn open_end(&self) -> usize {
        let last_open = self.pattern.iter().rposition(Option::is_none);
        last_open.map_or(0, |turn| turn + 1)
    }

    /// The turns whose vectors a cut needs worked out. After them no roll can matter, so every
    /// gain is its floor, and every cell zero.
    fn vector_turns(&self, cut: Cut) -> Range<usize> {
        let end = self.open_end().min(self.stepper.graph.turns());
        cut.middle..end.max(cut.middle)
    }

    /// How many ways the rolls of these turns can fall.
    fn games(&self, turns: Range<usize>) -> usize {
        game_count(&self.pattern[turns], self.stepper.graph.faces())
    }

    /// The cells of each vector at this turn.
    fn width(&self, turn: usize) -> usize {
        self.games(turn..self.pattern.len())
    }

    fn cell_count(&self, turn: usize) -> usize {
        self.stepper.gains(turn).len() * self.width(turn)
    }

    /// By turn, about how many reaches a prefix has.
    fn mean_reaches(&self, work: &Work) -> Result<Vec<f64>> {
        let faces = self.stepper.graph.faces();
        let mut leads = self.stepper.leads(work)?;
        let mut means = vec![0.0; self.open_end() + 1];
        means[0] = 1.0;
        for sample in 0..SAMPLES {
            let mut prefix = self.stepper.root(work)?;
            for (turn, fixed) in self.pattern[..self.open_end()].iter().enumerate() {
                work.check()?;
                let roll = fixed.unwrap_or_else(|| scattered_roll(sample, turn, faces));
                prefix = self.stepper.after(&prefix, roll, &mut leads, work)?;
                means[turn + 1] += prefix.reaches.len() as f64 / SAMPLES as f64;
            }
        }
        Ok(means)
    }

    fn total_ns(&self, cut: Cut, reaches: &[f64]) -> f64 {
        let mut total = 0.0;
        let mut prefixes = 1.0;
        for (turn, reaches) in reaches[..cut.middle].iter().enumerate() {
            prefixes *= self.games(turn..turn + 1) as f64;
            total += prefixes * (PREFIX_NS + reaches * REACH_NS);
        }
        let row_bytes = (self.width(cut.middle) * cut.cell_bytes) as f64;
        total += prefixes * reaches[cut.middle] * (TERM_NS + row_bytes * MAXIMUM_NS);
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

    /// The vectors of this turn, from those of the next. A vector has a stretch for each roll.
    fn step_back(&self, turn: usize, later: &Cells, cut: Cut, work: &Work) -> Result<Cells> {
        let graph = self.stepper.graph;
        let rolls = allowed(self.pattern[turn], graph.faces());
        let gains = self.stepper.gains(turn);
        let later_gains = self.stepper.gains(turn + 1);
        let later_width = self.width(turn + 1);
        let mut vectors = Cells::new(self.cell_count(turn), cut.cell_bytes, 0, work)?;
        vectors.fill_rows(later_width, work, |stretches| {
            for stretch in stretches {
                let node = stretch.number / rolls.len();
                let roll = rolls.start() + (stretch.number % rolls.len()) as u8;
                let terms = graph.edges(node, roll).iter().filter_map(|edge| {
                    let lead = edge.points - gains[node].floor;
                    let next = later_gains[edge.next as usize];
                    (lead + next.ceiling > 0).then_some(Term {
                        first_cell: edge.next as usize * later_width,
                        points: lead + next.floor,
                    })
                });
                stretch.set_to_best(later, terms);
            }
            Ok(())
        })?;
        Ok(vectors)
    }
}

/// The vectors at the middle. Unlike `Endings`, it keeps no later ones, as no line is wanted.
pub struct Halves<'a> {
    plan: &'a Plan<'a>,
    cut: Cut,
    vectors: Cells,
}

impl<'a> Halves<'a> {
    pub fn build(plan: &'a Plan, cut: Cut, work: &Work) -> Result<Self> {
        let turns = plan.vector_turns(cut);
        // This fails at once if any step will, so that no vectors are built in vain.
        let step_cells = |turn| plan.cell_count(turn) + plan.cell_count(turn + 1);
        let most_cells = turns.clone().map(step_cells).max().unwrap_or(0);
        work.budget.lease(most_cells * cut.cell_bytes)?;

        let mut vectors = Cells::new(plan.cell_count(turns.end), cut.cell_bytes, 0, work)?;
        for turn in turns.rev() {
            vectors = plan.step_back(turn, &vectors, cut, work)?;
        }
        Ok(Self { plan, cut, vectors })
    }

    pub fn middle(&self) -> usize {
        self.cut.middle
    }

    /// Hands on the number of each of these openings, and the best scores of its games.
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
            let terms = prefix.reaches.iter().map(|reach| Term {
                first_cell: reach.node as usize * width,
                points: reach.lead + gains[reach.node as usize].floor,
            });
            cells.as_row(opening).set_to_best(&self.vectors, terms);
            cells.read(0, &mut scores);
            for score in scores.iter_mut() {
                *score += prefix.floor;
            }
            take(opening, &scores)?;
        }
        Ok(())
    }
}

/// The prefixes of one opening. The next opening shares most of them.
struct Path<'a> {
    stepper: &'a Stepper<'a>,
    leads: Leads,
    rolls: Vec<u8>,
    /// After no roll, one roll and so on.
    prefixes: Vec<Prefix>,
}

impl<'a> Path<'a> {
    fn new(stepper: &'a Stepper, work: &Work) -> Result<Self> {
        Ok(Self {
            stepper,
            leads: stepper.leads(work)?,
            rolls: Vec::new(),
            prefixes: vec![stepper.root(work)?],
        })
    }

    fn go_to(&mut self, opening: &[u8], work: &Work) -> Result<&Prefix> {
        work.check()?;
        let pairs = self.rolls.iter().zip(opening);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        self.rolls.truncate(shared);
        self.prefixes.truncate(shared + 1);
        for (turn, &roll) in opening.iter().enumerate().skip(shared) {
            let shorter = &self.prefixes[turn];
            let longer = self.stepper.after(shorter, roll, &mut self.leads, work)?;
            self.prefixes.push(longer);
            self.rolls.push(roll);
        }
        Ok(&self.prefixes[opening.len()])
    }
}

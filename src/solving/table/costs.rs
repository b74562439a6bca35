//! Estimates the time of each precomputation on one board, so that a solver can choose the
//! cheapest.
//!
//! The sizes of sweeps are measured on the board itself. The times are in nanoseconds on one core,
//! fitted to the classic board and some variants. They affect only speed.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use super::reach::Reach;
use super::{Cut, Graph, game_count};
use crate::error::Result;
use crate::rules::Rules;
use crate::work::Work;

/// Following one edge in a sweep.
const STEP_NS: f64 = 5.0;
/// Reading one gain from memory, while others are being fetched too.
const FETCH_NS: f64 = 5.0;
/// Building one byte of the endings, with the fault of its page.
const BUILD_NS: f64 = 0.6;
/// Taking one byte of a vector into a row's maximum.
const MAXIMUM_NS: f64 = 0.05;

/// Making a sweeper for just one game, in a call of its own.
const SINGLE_CALL_NS: f64 = 2000.0;

/// The number of sample games that are swept to measure the sweeps.
const SAMPLES: usize = 16;

/// For rows, an opening is at most this many turns longer than half the game. Longer ones are too
/// slow.
const MOST_EXTRA_TURNS_FOR_ROWS: usize = 2;

/// Something that a solver can build to answer games of one length without searching.
#[derive(Clone, Copy, PartialEq)]
pub enum Precomputation {
    Endings(Cut),
    Table {
        cut: Cut,
        /// No game scores less.
        lowest: i32,
    },
}

/// The games that are expected.
#[derive(Clone, Copy)]
pub struct Workload {
    pub games: usize,
    pub arrival: Arrival,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// A call for each game, as in a loop.
    Singly,
    InBatches,
}

/// The mean size of the sweep of an opening.
#[derive(Clone, Copy, Default)]
struct SweepSize {
    steps: f64,
    nodes_reached: f64,
}

pub struct Costs<'a> {
    graph: &'a Graph,
    /// By the length of the opening.
    sweeps: Vec<SweepSize>,
    /// The cut of the endings that are built already.
    built: Option<Cut>,
}

impl<'a> Costs<'a> {
    /// Sweeps sample games on `graph`. `built` is the cut of any endings that exist already, which
    /// cost nothing to build.
    pub fn measure(graph: &'a Graph, built: Option<Cut>, work: &Work) -> Result<Self> {
        let mut sweeps = vec![SweepSize::default(); graph.turns() + 1];
        let mut reach = Reach::new(graph, graph.turns(), work)?;
        sweeps[0].nodes_reached = 1.0;
        for sample in 0..SAMPLES {
            work.check()?;
            let mut steps = 0;
            for turn in 0..graph.turns() {
                let roll = sample_roll(sample, turn, graph.faces());
                for reached in reach.at(turn) {
                    steps += graph.edges(reached.node as usize, roll).len();
                }
                reach.take_turn(graph, turn, roll, |_| {});
                let size = &mut sweeps[turn + 1];
                size.steps += steps as f64 / SAMPLES as f64;
                size.nodes_reached += reach.at(turn + 1).len() as f64 / SAMPLES as f64;
            }
        }
        Ok(Self {
            graph,
            sweeps,
            built,
        })
    }

    /// Every cut that can serve sweeps.
    pub fn sweep_cuts(&self) -> impl Iterator<Item = Cut> {
        (0..=self.graph.turns()).map(|middle| Cut::new(self.graph, middle))
    }

    /// The cuts that can serve the rows of all games, the quickest first. `scores` must hold every
    /// game's best score.
    pub fn row_cuts(&self, scores: &RangeInclusive<i32>) -> Vec<Cut> {
        let half = self.graph.turns() / 2;
        let longest = (half + MOST_EXTRA_TURNS_FOR_ROWS).min(self.graph.turns());
        let cut_at = |middle| Cut::for_rows(self.graph, middle, scores);
        let mut cuts: Vec<_> = (half..=longest).map(cut_at).collect();
        cuts.sort_by_key(|&cut| self.all_rows_ns(cut) as u64);
        cuts
    }

    /// The time to build whatever is missing of `precomputation`, and then to answer the games of
    /// `workload`.
    pub fn total_ns(&self, precomputation: Precomputation, workload: Workload) -> f64 {
        let games = workload.games as f64;
        match precomputation {
            Precomputation::Endings(cut) => {
                let sweep = self.sweeps[cut.middle];
                let mut game_ns = sweep.steps * STEP_NS + sweep.nodes_reached * FETCH_NS;
                if workload.arrival == Arrival::Singly {
                    game_ns += SINGLE_CALL_NS;
                }
                self.endings_ns(cut) + games * game_ns
            }
            Precomputation::Table { cut, .. } => self.all_rows_ns(cut) + games * FETCH_NS,
        }
    }

    fn endings_ns(&self, cut: Cut) -> f64 {
        if self.built == Some(cut) {
            return 0.0;
        }
        cut.bytes(self.graph) as f64 * BUILD_NS
    }

    fn all_rows_ns(&self, cut: Cut) -> f64 {
        let sweep = self.sweeps[cut.middle];
        let openings = game_count(self.graph.faces(), cut.middle) as f64;
        let games = game_count(self.graph.faces(), self.graph.turns()) as f64;
        let sweeps_ns = openings * sweep.steps * STEP_NS;
        let maxima_ns = games * cut.cell_bytes as f64 * sweep.nodes_reached * MAXIMUM_NS;
        self.endings_ns(cut) + sweeps_ns + maxima_ns
    }
}

/// A pseudo-random roll that depends only on the arguments.
pub fn sample_roll(sample: usize, turn: usize, faces: usize) -> u8 {
    let hash = foldhash::quality::FixedState::default().hash_one((sample, turn));
    (hash % faces as u64) as u8 + 1
}

//! Plans a chunk: precomputes for its games, and splits it into tasks.

use std::ops::Range;

use super::{Blocks, Job, attribute_to_result};
use crate::error::{MAX_ROLLS, Result};
use crate::input::{BLOCK_ROWS, Block, Chunk, Reader};
use crate::solving::Method;
use crate::work::{Parts, Work};

/// To find out whether every game is a look-up, a few rows are sampled in several places.
const SAMPLE_PLACES: usize = 16;
const ROWS_PER_PLACE: usize = 8;
/// A small chunk has fewer places, or sampling would be much of its cost.
const LEAST_ROWS_BETWEEN_PLACES: usize = 128;

/// The rows per task in the pass that only checks and counts them.
const COUNTING_ROWS: usize = 1 << 14;

/// Slow games differ widely in cost, so the threads end together only if each has many tasks.
const TASKS_PER_THREAD: usize = 32;

/// The most slow games per task. Even the quickest of them then take a few hundred microseconds.
const SEARCHES_PER_TASK: usize = 32;
const SWEEPS_PER_TASK: usize = 1 << 10;

/// A chunk of at most this many rows is not split between threads, even if it is searched.
const FEW_ROWS: usize = 4;

/// How many of a chunk's games take more than a look-up.
#[derive(Default)]
struct SlowGames {
    searches: usize,
    sweeps: usize,
}

/// Precomputes for the chunk's games, and returns the rows of each task.
///
/// If a sample shows slow games, every row is checked and counted first. Reading is far quicker
/// than solving, so a bad last row raises its error before any time is spent on searches.
pub fn plan<'a, J: Job + 'a>(
    job: &J,
    chunk: &Chunk,
    faces: usize,
    blocks_of: impl Fn(Range<usize>) -> Blocks<'a, J> + Sync,
    work: &Work,
) -> Result<Parts> {
    let rows = chunk.rows;
    // Tasks of equal size let the threads end together, also when there are only a few.
    let task_count = rows.div_ceil(J::TASK_ROWS).max(1);
    let mut size = rows
        .div_ceil(task_count)
        .next_multiple_of(BLOCK_ROWS)
        .clamp(1, J::TASK_ROWS);
    if !is_sample_quick(job, chunk, faces) {
        let games_by_length = count_games(rows, blocks_of, work)?;
        let SlowGames { searches, sweeps } = prepare(job, &games_by_length, work)?;
        if searches > 0 && rows > FEW_ROWS {
            size = size.min(rows_per_short_task(rows, searches, SEARCHES_PER_TASK, work));
        }
        if sweeps > SWEEPS_PER_TASK {
            size = size.min(rows_per_short_task(rows, sweeps, SWEEPS_PER_TASK, work));
        }
    }
    Ok(Parts { items: rows, size })
}

/// Precomputes for each length of game, and counts the games that remain slow.
fn prepare(job: &impl Job, games_by_length: &[usize], work: &Work) -> Result<SlowGames> {
    let mut slow = SlowGames::default();
    // The longest come first, as what is built for them may serve short games too.
    for (turns, &games) in games_by_length.iter().enumerate().rev() {
        if turns == 0 || games == 0 {
            continue;
        }
        job.prepare(turns, games, work)?;
        match job.method(turns) {
            Method::Search => slow.searches += games,
            Method::Sweep => slow.sweeps += games,
            Method::LookUp => {}
        }
    }
    Ok(slow)
}

/// The rows per task that give each task a small share of the slow games: on average, at most
/// `most`.
fn rows_per_short_task(rows: usize, slow_games: usize, most: usize, work: &Work) -> usize {
    let tasks = work.threads().saturating_mul(TASKS_PER_THREAD);
    let slow_games_per_task = (slow_games / tasks).clamp(1, most);
    let rows_per_slow_game = rows / slow_games;
    slow_games_per_task * rows_per_slow_game
}

/// Whether every game in a sample of the chunk's rows is a look-up.
fn is_sample_quick(job: &impl Job, chunk: &Chunk, faces: usize) -> bool {
    let mut reader = Reader::new(faces);
    let mut block = Block::default();
    // A game of no rolls needs no solving.
    let mut quick_lengths = vec![0];
    let step = (chunk.rows / SAMPLE_PLACES).max(LEAST_ROWS_BETWEEN_PLACES);
    for first in (0..chunk.rows).step_by(step) {
        block.reset(first, ROWS_PER_PLACE.min(chunk.rows - first));
        chunk.decode(first, &mut reader, &mut block);
        for run in block.runs() {
            if quick_lengths.contains(&run.turns) {
                continue;
            }
            if job.method(run.turns) != Method::LookUp {
                return false;
            }
            quick_lengths.push(run.turns);
        }
    }
    true
}

/// Returns the number of games by length, or the error of the first row that would end the batch.
fn count_games<'a, J: Job + 'a>(
    rows: usize,
    blocks_of: impl Fn(Range<usize>) -> Blocks<'a, J> + Sync,
    work: &Work,
) -> Result<Vec<usize>> {
    let tasks = Parts {
        items: rows,
        size: COUNTING_ROWS,
    };
    let count = |task: usize| {
        let mut blocks = blocks_of(tasks.get(task));
        let mut counts = vec![0; MAX_ROLLS + 1];
        while let Some(block) = blocks.next_block()? {
            for run in block.runs() {
                counts[run.turns] += run.rows.len();
            }
        }
        Ok(counts)
    };
    let mut totals = vec![0; MAX_ROLLS + 1];
    let add = |counts: Vec<usize>| {
        for (total, count) in totals.iter_mut().zip(counts) {
            *total += count;
        }
        Ok(())
    };
    work.run_in_order(tasks.count(), count, add)
        .map_err(attribute_to_result)?;
    Ok(totals)
}

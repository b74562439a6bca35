//! Collects games from an iterator into a chunk, and decides when the chunk is complete.

use std::time::{Duration, Instant};

use super::Packed;
use crate::error::{Fault, OnBadRow, Result};

/// Limits on the size of a chunk, which bound the extra memory.
const MAX_CHUNK_GAMES: usize = 1 << 16;
const MAX_CHUNK_ROLLS: usize = 1 << 22;

/// The progress bar is updated only between chunks, so a slow generator's chunk ends after this
/// time.
const MAX_WAIT: Duration = Duration::from_millis(200);

/// The clock is read after each of the first games, and then only once per this many games.
const GAMES_PER_CLOCK_READ: usize = 16;

pub struct Packer {
    packed: Packed,
    on_bad_row: OnBadRow,
    started: Instant,
    /// Whether the last game has a fault that ends the batch.
    has_fatal_fault: bool,
}

impl Packer {
    pub fn new(on_bad_row: OnBadRow) -> Self {
        Self {
            packed: Packed::default(),
            on_bad_row,
            started: Instant::now(),
            has_fatal_fault: false,
        }
    }

    #[inline]
    pub fn push(&mut self, game: Result<&[u8], Fault>) -> Result<()> {
        if let Err(fault) = &game {
            self.has_fatal_fault = fault.is_fatal(self.on_bad_row);
        }
        self.packed.push(game)
    }

    /// Whether the chunk should be processed before another game is read.
    #[inline]
    pub fn is_ready(&self) -> bool {
        let is_full =
            self.packed.rows() >= MAX_CHUNK_GAMES || self.packed.item_count() > MAX_CHUNK_ROLLS;
        self.has_fatal_fault || is_full || self.is_overdue()
    }

    #[inline]
    fn is_overdue(&self) -> bool {
        let games = self.packed.rows();
        let reads_the_clock =
            games < GAMES_PER_CLOCK_READ || games.is_multiple_of(GAMES_PER_CLOCK_READ);
        reads_the_clock && self.started.elapsed() > MAX_WAIT
    }

    pub fn finish(self) -> Packed {
        self.packed
    }
}

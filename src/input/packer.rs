//! Games that arrive one at a time, gathered into a chunk.

use std::time::{Duration, Instant};

use super::Packed;
use crate::error::{Fault, OnBadRow, Result};

/// A chunk's games, and their rolls. This bounds the extra memory.
const MOST_GAMES: usize = 1 << 16;
const MOST_ROLLS: usize = 1 << 22;

/// The bar moves between chunks, and a slow generator must not keep it waiting for longer.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Once so many games have proved quick, the clock is read only once for as many more.
const GAMES_A_CLOCK_READING: usize = 16;

pub struct Packer {
    packed: Packed,
    on_bad_row: OnBadRow,
    began: Instant,
    /// Whether the last game has a fault that ends the batch.
    has_fatal_fault: bool,
}

impl Packer {
    pub fn new(on_bad_row: OnBadRow) -> Self {
        Self {
            packed: Packed::default(),
            on_bad_row,
            began: Instant::now(),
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

    /// Whether the chunk should be answered before another game is read.
    #[inline]
    pub fn is_ready(&self) -> bool {
        let is_full = self.packed.rows() >= MOST_GAMES || self.packed.item_count() > MOST_ROLLS;
        self.has_fatal_fault || is_full || self.is_late()
    }

    #[inline]
    fn is_late(&self) -> bool {
        let games = self.packed.rows();
        let reads_the_clock =
            games < GAMES_A_CLOCK_READING || games.is_multiple_of(GAMES_A_CLOCK_READING);
        reads_the_clock && self.began.elapsed() > LONGEST_WAIT
    }

    pub fn finish(self) -> Packed {
        self.packed
    }
}

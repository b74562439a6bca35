//! Statistics of a batch's games, from which the caller can detect input in the wrong shape.

use crate::input::{BLOCK_ROWS, Block};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    /// The number of games that are neither missing nor bad.
    pub present: usize,
    /// The number of games that were one bare roll. A high count suggests that the input was the
    /// rolls of a single game.
    pub single_rolls: usize,
    /// The fewest and the most rolls of a game that is present, if any is.
    pub shortest: usize,
    pub longest: usize,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            present: 0,
            single_rolls: 0,
            shortest: usize::MAX,
            longest: 0,
        }
    }
}

impl Tally {
    pub fn of_equal_games(games: usize, turns: usize) -> Self {
        Self {
            present: games,
            single_rolls: 0,
            shortest: turns,
            longest: turns,
        }
    }

    #[inline]
    pub fn of_block(block: &Block) -> Self {
        // Most blocks are full of games of one length. An absent game has the length 0.
        let turns = block.lengths[0];
        if turns > 0 && block.lengths == [turns; BLOCK_ROWS] {
            return Self::of_equal_games(BLOCK_ROWS, turns.into());
        }
        let mut present = 0_u16;
        let mut shortest = u16::MAX;
        // The loop has no branches, so that it is vectorised.
        for (&length, &is_absent) in block.lengths[..block.rows].iter().zip(&block.absent) {
            present += u16::from(!is_absent);
            shortest = shortest.min(if is_absent { u16::MAX } else { length });
        }
        Self {
            present: present.into(),
            single_rolls: 0,
            shortest: shortest.into(),
            longest: block.longest(),
        }
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.present += other.present;
        self.single_rolls += other.single_rolls;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
    }
}

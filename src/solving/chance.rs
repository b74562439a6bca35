//! Seeded random boards and games, for tests.

use std::sync::Arc;

use crate::rules::{Board, Rulebook, Square};

/// Xorshift.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 20) as usize % end
    }

    pub fn dice(&mut self, faces: usize, turns: usize) -> Vec<u8> {
        (0..turns).map(|_| self.below(faces) as u8 + 1).collect()
    }

    /// A chain with shortcuts, whose points may be all penalties, all rewards, tiny or huge.
    pub fn rules(&mut self) -> Arc<Rulebook> {
        let (last, spread) = (2 + self.below(14), [2, 30, 10_000][self.below(3)]);
        let lowest = -((self.below(3) * spread / 2) as i64);
        let name = |index| {
            if index == 0 {
                "start".into()
            } else if index == last {
                "finish".into()
            } else {
                format!("s{index}")
            }
        };
        let square = |index| Square {
            name: name(index),
            points: if index % last == 0 {
                0
            } else {
                lowest + self.below(spread + 1) as i64
            },
            next: (index < last).then(|| name(index + 1)),
            shortcut: (index < last && self.below(4) == 0)
                .then(|| name(index + 1 + self.below(last - index))),
            xy: None,
        };
        let board = Arc::new(Board::new((0..=last).map(square).collect()).unwrap());
        Arc::new(Rulebook::new(board, 1 + self.below(5), 1 + self.below(4)).unwrap())
    }
}

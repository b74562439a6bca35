//! Seeded random boards and games, for tests.

use std::sync::Arc;

use crate::rules::{Board, Rulebook, Square};

/// A xorshift generator. The seed must not be zero.
pub struct Random(pub u64);

impl Random {
    /// A number in `0..end`.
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
        let finish = 2 + self.below(14);
        let spread = [2, 30, 10_000][self.below(3)];
        let lowest = -([0, spread / 2, spread][self.below(3)] as i64);
        let mut squares = chain(finish);
        for index in 0..finish {
            if index > 0 {
                squares[index].points = lowest + self.below(spread + 1) as i64;
            }
            if self.below(4) == 0 {
                let target = index + 1 + self.below(finish - index);
                squares[index].shortcut = Some(squares[target].name.clone());
            }
        }
        let board = Arc::new(Board::new(squares).unwrap());
        let pieces = 1 + self.below(5);
        let faces = 1 + self.below(4);
        Arc::new(Rulebook::new(board, pieces, faces).unwrap())
    }
}

/// Squares in a row, with no points or shortcuts. Start has the number 0.
pub fn chain(finish: usize) -> Vec<Square> {
    let name = |index| match index {
        0 => "start".to_string(),
        _ if index == finish => "finish".to_string(),
        _ => format!("s{index}"),
    };
    let square = |index| Square {
        name: name(index),
        next: (index < finish).then(|| name(index + 1)),
        ..Square::default()
    };
    (0..=finish).map(square).collect()
}

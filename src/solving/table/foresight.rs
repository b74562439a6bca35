//! The best gains in one game, and the walk along its best line.

use super::{Endings, Graph, MAX_TABLE_TURNS};
use crate::error::MAX_PIECES;
use crate::rules::{Game, Rules, START, Step, first_piece, set_bits};
use crate::work::{Store, prefetch};

/// The best gain of each node at each turn of one game.
pub struct Foresight<'a> {
    endings: &'a Endings,
    dice: &'a [u8],
    /// By turn from the middle on, the index of the rolls that are left.
    ending_at: [u32; MAX_TABLE_TURNS + 1],
    /// By turn before the middle, the gain of each node.
    opening_gains: &'a [Store<i32>],
}

impl<'a> Foresight<'a> {
    /// Creates a view in which `gain` is valid only from the middle on.
    #[inline]
    pub(super) fn of_ending(endings: &'a Endings, dice: &'a [u8]) -> Self {
        let mut ending_at = [0; MAX_TABLE_TURNS + 1];
        let mut place_value = 1_u32;
        for turn in (endings.cut.middle..dice.len()).rev() {
            ending_at[turn] = u32::from(dice[turn] - 1) * place_value + ending_at[turn + 1];
            place_value *= endings.graph.faces() as u32;
        }
        Self {
            endings,
            dice,
            ending_at,
            opening_gains: &[],
        }
    }

    /// Creates a view in which `gain` is valid for every turn.
    #[inline]
    pub(super) fn of_game(
        endings: &'a Endings,
        dice: &'a [u8],
        opening_gains: &'a [Store<i32>],
    ) -> Self {
        Self {
            opening_gains,
            ..Self::of_ending(endings, dice)
        }
    }

    pub fn graph(&self) -> &'a Graph {
        &self.endings.graph
    }

    #[inline(always)]
    pub fn gain(&self, turn: usize, node: u32) -> i32 {
        if turn < self.endings.cut.middle {
            return self.opening_gains[turn][node as usize];
        }
        self.endings.gain(turn, node, self.ending_at[turn] as usize)
    }

    /// Returns the best final score that `game` can still reach, and appends the remaining moves of
    /// that line to `line`, if given.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>) -> i32 {
        let played = game.moves().len();
        let node = self.graph().node_after(game.moves());
        let gain = self.gain(played, node);
        if let Some(line) = line {
            let mut walk = Walk::new(node, gain, game.squares());
            for turn in played..self.dice.len() {
                walk.take_turn(self, turn);
            }
            line.extend(walk.line());
        }
        game.score() + gain
    }

    #[inline(always)]
    pub(super) fn prefetch_gain(&self, turn: usize, node: u32) {
        let ending = self.ending_at[turn] as usize;
        self.endings.prefetch_gain(turn, node, ending);
    }

    #[inline(always)]
    fn steps(&self, turn: usize, node: u32) -> &'a [Step<u32>] {
        self.graph().edges(node as usize, self.dice[turn])
    }
}

/// A cursor that follows one game's alphabetically first best line, turn by turn.
pub(super) struct Walk {
    node: u32,
    /// What the rest of the line must gain.
    needed: i32,
    squares: [u8; MAX_PIECES],
    line: [u8; MAX_TABLE_TURNS],
    moves: usize,
}

impl Walk {
    #[inline(always)]
    pub fn new(node: u32, needed: i32, squares: &[u8]) -> Self {
        let mut walk = Self {
            node,
            needed,
            squares: [START; _],
            line: [0; _],
            moves: 0,
        };
        walk.squares[..squares.len()].copy_from_slice(squares);
        walk
    }

    pub fn line(&self) -> &[u8] {
        &self.line[..self.moves]
    }

    #[inline(always)]
    pub fn push(&mut self, piece: u8) {
        self.line[self.moves] = piece;
        self.moves += 1;
    }

    #[inline(always)]
    pub fn prefetch_steps(&self, foresight: &Foresight, turn: usize) {
        prefetch(&foresight.steps(turn, self.node)[0]);
    }

    #[inline(always)]
    pub fn prefetch_gains(&self, foresight: &Foresight, turn: usize) {
        for step in foresight.steps(turn, self.node) {
            foresight.prefetch_gain(turn + 1, step.next);
        }
    }

    /// Makes the best move of `turn`, and returns its source square. If the game has ended, returns
    /// `None` and changes nothing.
    #[inline(always)]
    pub fn take_turn(&mut self, foresight: &Foresight, turn: usize) -> Option<u8> {
        let steps = foresight.steps(turn, self.node);
        // A branch on each step would be hard to predict, so the best steps are first collected in
        // a bit set.
        let mut best_set = 0;
        for (index, step) in steps.iter().enumerate() {
            let is_best = step.points + foresight.gain(turn + 1, step.next) == self.needed;
            best_set |= u32::from(is_best) << index;
        }
        let best_steps = set_bits(best_set.into()).map(|index| steps[index as usize]);
        let (piece, step) = first_piece(best_steps, &self.squares)?;
        self.squares[piece as usize] = step.target;
        self.node = step.next;
        self.needed -= step.points;
        self.push(piece);
        Some(step.source)
    }
}

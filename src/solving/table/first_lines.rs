//! The lines with which the best lines of one opening may begin.
//!
//! A best line reaches each of its nodes with the highest score that the rolls allow there. All the
//! lines that do so have the same continuations, so only the alphabetically first one is kept.

use super::{Graph, ROOT};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{START, Step};
use crate::work::{Store, Work};

/// A move of a line.
#[derive(Clone, Copy)]
pub struct Played {
    pub turn: usize,
    pub piece: u8,
    pub source: u8,
}

/// The alphabetically first of the lines that reach a node with the highest score.
#[derive(Clone, Copy)]
pub struct FirstLine {
    pub node: u32,
    pub score: i32,
    pub squares: [u8; MAX_PIECES],
    /// The index of this line without its last turn.
    parent: u32,
    /// The piece that moved on the last turn, unless the game was over.
    piece: Option<u8>,
}

impl FirstLine {
    const EMPTY: Self = Self {
        node: ROOT,
        score: 0,
        squares: [START; MAX_PIECES],
        parent: 0,
        piece: None,
    };

    fn after(mut self, parent: u32, step: &Step<u32>) -> Self {
        let piece = self.squares.iter().position(|&at| at == step.source);
        if let Some(piece) = piece {
            self.squares[piece] = step.target;
        }
        Self {
            node: step.next,
            score: self.score + step.points,
            squares: self.squares,
            parent,
            piece: piece.map(|piece| piece as u8),
        }
    }
}

/// The first lines of one opening at a time.
pub struct FirstLines<'a> {
    graph: &'a Graph,
    /// The rolls to which `by_turn` belongs.
    opening: Vec<u8>,
    /// By number of turns played, the lines in alphabetical order.
    by_turn: Vec<Store<FirstLine>>,
    /// By node, its best score while a turn is taken. Between turns, all are `None`.
    best_scores: Store<Option<i32>>,
}

impl<'a> FirstLines<'a> {
    /// Allocates for openings of `turns` rolls.
    pub fn new(graph: &'a Graph, turns: usize, work: &Work) -> Result<Self> {
        let mut by_turn = vec![Store::filled(work.budget, 1, FirstLine::EMPTY)?];
        by_turn.resize_with(turns + 1, || Store::new(work.budget));
        Ok(Self {
            graph,
            opening: Vec::new(),
            by_turn,
            best_scores: Store::filled(work.budget, graph.within[turns], None)?,
        })
    }

    /// Computes the lines of `opening`, reusing the turns that it shares with the previous one.
    pub fn sweep(&mut self, opening: &[u8]) -> Result<()> {
        let pairs = self.opening.iter().zip(opening);
        let shared = pairs.take_while(|(old, new)| old == new).count();
        self.opening.truncate(shared);
        for &roll in &opening[shared..] {
            self.take_turn(roll)?;
        }
        Ok(())
    }

    /// The lines of the whole opening, in alphabetical order.
    pub fn lines(&self) -> &[FirstLine] {
        &self.by_turn[self.opening.len()]
    }

    /// The moves of one of `lines`, from the last back.
    pub fn moves(&self, mut line: FirstLine) -> impl Iterator<Item = Played> {
        (0..self.opening.len()).rev().filter_map(move |turn| {
            let piece = line.piece;
            line = self.by_turn[turn][line.parent as usize];
            piece.map(|piece| Played {
                turn,
                piece,
                source: line.squares[piece as usize],
            })
        })
    }

    fn take_turn(&mut self, roll: u8) -> Result<()> {
        let turn = self.opening.len();
        let (earlier, later) = self.by_turn.split_at_mut(turn + 1);
        let lines = &mut later[0];
        lines.truncate(0);
        for (index, parent) in (0..).zip(earlier[turn].iter()) {
            let first_child = lines.len();
            for step in self.graph.edges(parent.node as usize, roll) {
                let line = parent.after(index, step);
                let best = &mut self.best_scores[line.node as usize];
                *best = Some(line.score).max(*best);
                lines.push(line)?;
            }
            lines[first_child..].sort_unstable_by_key(|line| line.piece);
        }
        let mut kept = 0;
        for index in 0..lines.len() {
            let line = lines[index];
            let best = &mut self.best_scores[line.node as usize];
            if *best == Some(line.score) {
                // This also rules out the later lines that tie with it.
                *best = None;
                lines[kept] = line;
                kept += 1;
            }
        }
        lines.truncate(kept);
        self.opening.push(roll);
        Ok(())
    }
}

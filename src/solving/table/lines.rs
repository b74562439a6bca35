//! Gains and best lines, read from a table.

use std::cmp::Reverse;

use super::{Graph, MAX_TABLE_TURNS, ROOT, Table};
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Game, Rules, START, Step, first_piece, members};
use crate::work::{Store, Work};

/// What each node can gain in one game.
pub struct Foresight<'a> {
    table: &'a Table,
    dice: &'a [u8],
    /// By turn, the index of the rolls that are left.
    endings: [u32; MAX_TABLE_TURNS + 1],
}

impl Foresight<'_> {
    /// From the middle on, this is a look-up. Before it, the few lines up to the middle are simply tried.
    #[inline(always)]
    pub fn gain(&self, turn: usize, node: u32) -> i32 {
        match turn.checked_sub(self.table.middle) {
            Some(layer) => {
                self.table.gains[layer].get(node as usize * self.table.endings[turn] + self.endings[turn] as usize)
            }
            None if turn == 0 => self.table.cells.get(self.endings[0] as usize),
            None => self.early_gain(turn, node),
        }
    }

    fn early_gain(&self, turn: usize, node: u32) -> i32 {
        let edges = self.table.graph.edges(node as usize, self.dice[turn]);
        edges.iter().fold(i32::MIN, |best, edge| best.max(edge.points + self.gain(turn + 1, edge.next)))
    }

    /// Appends the first line in the alphabet that gains `needed`, the most there is, from `turn` on.
    fn descend(&self, turn: usize, mut node: u32, squares: &mut [u8], mut needed: i32, line: &mut Vec<u8>) {
        for (turn, &roll) in (turn..).zip(&self.dice[turn..]) {
            // Which steps are best is hard to predict, so all are marked before any is taken.
            let steps = self.table.graph.edges(node as usize, roll);
            let is_best = |step: &Step<u32>| step.points + self.gain(turn + 1, step.next) == needed;
            let marks = steps.iter().rev().fold(0, |marks, step| marks << 1 | u128::from(is_best(step)));
            let best_steps = members(marks).map(|index| steps[index as usize]);
            let Some((piece, step)) = first_piece(best_steps, squares) else { return };
            (squares[piece as usize], node, needed) = (step.target, step.next, needed - step.points);
            line.push(piece);
        }
    }
}

impl Table {
    pub fn foresight<'a>(&'a self, dice: &'a [u8]) -> Foresight<'a> {
        let mut endings = [0; MAX_TABLE_TURNS + 1];
        for (turn, &roll) in dice.iter().enumerate().rev() {
            endings[turn] = endings[turn + 1] + u32::from(roll - 1) * self.endings[turn + 1] as u32;
        }
        Foresight { table: self, dice, endings }
    }

    /// The best final score that `game` still allows. The rest of that line is appended to `line`.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>) -> i32 {
        let (sight, turn, node) =
            (self.foresight(game.dice()), game.moves().len(), self.graph.node_after(game.moves()));
        let gain = sight.gain(turn, node);
        if let Some(line) = line {
            sight.descend(turn, node, &mut game.squares().to_vec(), gain, line);
        }
        game.score() + gain
    }

    /// The best score of a whole game, whose best line is appended to `line`.
    pub fn best_line(&self, dice: &[u8], line: &mut Vec<u8>) -> i32 {
        let sight = self.foresight(dice);
        let best = sight.gain(0, ROOT);
        let Some(openings) = self.openings.get() else {
            sight.descend(0, ROOT, &mut [START; MAX_PIECES], best, line);
            return best;
        };
        let opening = (sight.endings[0] / self.endings[self.middle] as u32) as usize;
        let is_best = |half: &&Half| half.score + sight.gain(self.middle, half.node) == best;
        let mut half = *openings.halves(opening).iter().find(is_best).expect("some line reaches the best score");
        line.extend((0..half.moves).rev().map(|later| (half.order >> (4 * later)) as u8 & 0xf));
        sight.descend(self.middle, half.node, &mut half.squares, best - half.score, line);
        best
    }

    /// Whether listing the openings would save so many games more time than it takes.
    pub fn repays_openings(&self, games: usize) -> bool {
        self.openings.get().is_none() && games >= 4 * self.endings[self.turns() - self.middle]
    }

    /// Makes `best_line` quicker.
    pub fn list_openings(&self, work: &Work) -> Result<()> {
        Openings::list(&self.graph, self.middle, work).map(|openings| _ = self.openings.set(openings))
    }
}

/// A line up to the middle.
#[derive(Clone, Copy)]
struct Half {
    node: u32,
    score: i32,
    /// Four bits for each of `moves` pieces, the last move lowest.
    order: u64,
    moves: u8,
    squares: [u8; MAX_PIECES],
}

/// For each opening, in the order of the alphabet, the lines that may begin a best line. Of those that reach one
/// node, that is only the first with the highest score.
pub struct Openings {
    halves: Store<Half>,
    ends: Store<usize>,
}

impl Openings {
    fn list(graph: &Graph, turns: usize, work: &Work) -> Result<Self> {
        let start = Half { node: ROOT, score: 0, order: 0, moves: 0, squares: [START; MAX_PIECES] };
        let none = Self { halves: Store::filled(work.budget, 1, start)?, ends: Store::filled(work.budget, 1, 1)? };
        (0..turns).try_fold(none, |shorter, _| shorter.extended(graph, work))
    }

    fn halves(&self, opening: usize) -> &[Half] {
        &self.halves[opening.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[opening]]
    }

    fn extended(&self, graph: &Graph, work: &Work) -> Result<Self> {
        let (mut longer, mut next) =
            (Self { halves: Store::new(work.budget), ends: Store::new(work.budget) }, Vec::new());
        for opening in 0..self.ends.len() * graph.faces() {
            work.check()?;
            for half in self.halves(opening / graph.faces()) {
                for step in graph.steps(half.node, (opening % graph.faces()) as u8 + 1) {
                    let mut half = Half { node: step.next, score: half.score + step.points, ..*half };
                    if let Some((piece, _)) = first_piece([step], &half.squares) {
                        (half.order, half.moves) = (half.order << 4 | u64::from(piece), half.moves + 1);
                        half.squares[piece as usize] = step.target;
                    }
                    next.push(half);
                }
            }
            // No line begins another, so aligning their first moves sorts them as the alphabet does.
            let alphabetical = |half: &Half| half.order.unbounded_shl(64 - 4 * u32::from(half.moves));
            next.sort_unstable_by_key(|half| (half.node, Reverse(half.score), alphabetical(half)));
            next.dedup_by_key(|half| half.node);
            next.sort_unstable_by_key(alphabetical);
            next.drain(..).try_for_each(|half| longer.halves.push(half))?;
            longer.ends.push(longer.halves.len())?;
        }
        Ok(longer)
    }
}

//! Gains and best lines, read from a table.

use super::{MAX_TABLE_TURNS, ROOT, Table};
use crate::error::MAX_PIECES;
use crate::rules::{Game, START, Step, first_piece, members};
use crate::work::prefetch;

/// What each node can gain in one game.
pub struct Foresight<'a> {
    table: &'a Table,
    dice: &'a [u8],
    /// By turn, the index of the rolls that are left.
    endings: [u32; MAX_TABLE_TURNS + 1],
}

impl<'a> Foresight<'a> {
    /// From the middle on, this is a look-up. Before it, the few lines up to the middle are simply
    /// tried.
    #[inline(always)]
    pub fn gain(&self, turn: usize, node: u32) -> i32 {
        match turn.checked_sub(self.table.middle) {
            Some(layer) => self.table.gains[layer].get(self.index(turn, node)),
            None if turn == 0 => self.table.cells.get(self.endings[0] as usize),
            None => self.early_gain(turn, node),
        }
    }

    fn early_gain(&self, turn: usize, node: u32) -> i32 {
        self.steps(turn, node).iter().fold(i32::MIN, |best, step| {
            best.max(step.points + self.gain(turn + 1, step.next))
        })
    }

    #[inline(always)]
    fn index(&self, turn: usize, node: u32) -> usize {
        node as usize * self.table.endings[turn] + self.endings[turn] as usize
    }

    #[inline(always)]
    fn steps(&self, turn: usize, node: u32) -> &'a [Step<u32>] {
        self.table.graph.edges(node as usize, self.dice[turn])
    }

    #[inline(always)]
    fn prefetch_gain(&self, turn: usize, node: u32) {
        if let Some(layer) = turn.checked_sub(self.table.middle) {
            self.table.gains[layer].prefetch(self.index(turn, node));
        }
    }
}

/// One game on its way along the first line in the alphabet that gains `needed`, the most there is.
struct Descent<'a> {
    sight: Foresight<'a>,
    node: u32,
    needed: i32,
    squares: [u8; MAX_PIECES],
    line: [u8; MAX_TABLE_TURNS],
    moves: usize,
}

impl<'a> Descent<'a> {
    fn new(sight: Foresight<'a>) -> Self {
        Self {
            sight,
            node: ROOT,
            needed: 0,
            squares: [START; _],
            line: [0; _],
            moves: 0,
        }
    }

    #[inline(always)]
    fn push(&mut self, piece: u8) {
        self.line[self.moves] = piece;
        self.moves += 1;
    }

    #[inline(always)]
    fn take_turn(&mut self, turn: usize) {
        // Which steps are best is hard to predict, so all are marked before any is taken.
        let (steps, mut marks) = (self.sight.steps(turn, self.node), 0);
        for (index, step) in steps.iter().enumerate() {
            marks |= u32::from(step.points + self.sight.gain(turn + 1, step.next) == self.needed)
                << index;
        }
        if let Some((piece, step)) = first_piece(
            members(marks.into()).map(|index| steps[index as usize]),
            &self.squares,
        ) {
            (self.squares[piece as usize], self.node, self.needed) =
                (step.target, step.next, self.needed - step.points);
            self.push(piece);
        }
    }
}

impl Table {
    pub fn foresight<'a>(&'a self, dice: &'a [u8]) -> Foresight<'a> {
        let mut endings = [0; MAX_TABLE_TURNS + 1];
        for (turn, &roll) in dice.iter().enumerate().rev() {
            endings[turn] = endings[turn + 1] + u32::from(roll - 1) * self.endings[turn + 1] as u32;
        }
        Foresight {
            table: self,
            dice,
            endings,
        }
    }

    /// The best final score that `game` still allows. The rest of that line is appended to `line`.
    pub fn best_after(&self, game: &Game, line: Option<&mut Vec<u8>>) -> i32 {
        let (sight, played, node) = (
            self.foresight(game.dice()),
            game.moves().len(),
            self.graph.node_after(game.moves()),
        );
        let gain = sight.gain(played, node);
        if let Some(line) = line {
            let mut descent = Descent {
                node,
                needed: gain,
                ..Descent::new(sight)
            };
            descent.squares[..game.squares().len()].copy_from_slice(game.squares());
            (played..self.turns()).for_each(|turn| descent.take_turn(turn));
            line.extend(&descent.line[..descent.moves]);
        }
        game.score() + gain
    }

    /// Hands on the best score and line of each game in `dice`, which has one after another.
    /// Nearly every look-up misses the cache, so the games go in step, and each stage fetches for
    /// the next.
    pub fn best_lines(&self, dice: &[u8], mut take: impl FnMut(i32, &[u8])) {
        let mut games: Vec<_> = dice
            .chunks(self.turns())
            .map(|dice| Descent::new(self.foresight(dice)))
            .collect();
        games
            .iter_mut()
            .for_each(|game| game.needed = game.sight.gain(0, ROOT));
        let scores: Vec<_> = games.iter().map(|game| game.needed).collect();
        let openings = self.openings.get();
        if let Some(openings) = openings {
            let halves = |game: &Descent| {
                openings.halves((game.sight.endings[0] / self.endings[self.middle] as u32) as usize)
            };
            games
                .iter()
                .for_each(|game| halves(game).iter().take(8).step_by(2).for_each(prefetch));
            for game in &games {
                halves(game)
                    .iter()
                    .take(8)
                    .for_each(|half| game.sight.prefetch_gain(self.middle, half.node));
            }
            for game in &mut games {
                let best = halves(game).iter().find(|half| {
                    half.score + game.sight.gain(self.middle, half.node) == game.needed
                });
                let half = best.expect("some line reaches the best score");
                (game.node, game.needed, game.squares) =
                    (half.node, game.needed - half.score, half.squares);
                half.pieces().for_each(|piece| game.push(piece));
            }
        }
        for turn in openings.map_or(0, |_| self.middle)..self.turns() {
            games
                .iter()
                .for_each(|game| prefetch(&game.sight.steps(turn, game.node)[0]));
            for game in &games {
                game.sight
                    .steps(turn, game.node)
                    .iter()
                    .for_each(|step| game.sight.prefetch_gain(turn + 1, step.next));
            }
            games.iter_mut().for_each(|game| game.take_turn(turn));
        }
        games
            .iter()
            .zip(scores)
            .for_each(|(game, score)| take(score, &game.line[..game.moves]));
    }
}

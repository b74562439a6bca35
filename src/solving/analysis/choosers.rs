//! Players that choose among the legal moves of each turn, possibly at random.

use std::sync::Mutex;

use super::flows::Policy;
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Position, Rulebook, Rules, START, Step, first_piece};
use crate::solving::layer::Layer;
use crate::work::Work;

/// Everything that a chooser's answer may depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Counted from 0.
    pub index: usize,
    pub roll: u8,
    pub position: Position,
}

/// The relative probability of each legal move, in the order of their source squares. At least one
/// is positive, and entries past the last move are zero.
pub type Shares = [u32; MAX_PIECES];

/// A player that gives a probability to each legal move.
pub trait Chooser: Sync {
    /// The relative probabilities of `moves`, which are the turn's legal moves and never empty.
    fn shares(&self, turn: Turn, moves: &[Step<Position>], work: &Work) -> Result<Shares>;
}

/// Takes each legal move with the same probability.
pub struct Uniform;

impl Chooser for Uniform {
    fn shares(&self, _: Turn, moves: &[Step<Position>], _: &Work) -> Result<Shares> {
        let mut shares = Shares::default();
        shares[..moves.len()].fill(1);
        Ok(shares)
    }
}

/// Wraps a chooser and caches its answers, so that it is called once per distinct turn.
pub struct Memoized<'a> {
    chooser: &'a dyn Chooser,
    answers: Mutex<Option<Layer<Turn, Shares>>>,
}

impl<'a> Memoized<'a> {
    pub fn new(chooser: &'a dyn Chooser) -> Self {
        Self {
            chooser,
            answers: Mutex::new(None),
        }
    }
}

impl Chooser for Memoized<'_> {
    fn shares(&self, turn: Turn, moves: &[Step<Position>], work: &Work) -> Result<Shares> {
        let mut answers = self.answers.lock().expect("choosers do not panic");
        let answers = answers.get_or_insert_with(|| Layer::new(work));
        if let Some(shares) = answers.get(turn) {
            return Ok(shares);
        }
        let shares = self.chooser.shares(turn, moves, work)?;
        let remembered = answers.index(turn, shares, work);
        remembered.map_err(|error| error.during(describe_memory_error))?;
        Ok(shares)
    }
}

fn describe_memory_error(shortage: String) -> String {
    format!(
        "remembering the player's answers {shortage}; allow more memory, or ask for fewer games \
         at a time"
    )
}

/// The `Policy` of a chooser under the real rules.
pub struct Choosing<'a> {
    pub rules: &'a Rulebook,
    pub chooser: &'a dyn Chooser,
}

impl Choosing<'_> {
    /// Plays `dice` and returns the score. Appends the pieces moved to `line`.
    pub fn play(
        &self,
        dice: &[u8],
        mut draws: Draws,
        line: &mut Vec<u8>,
        work: &Work,
    ) -> Result<i32> {
        let mut position = self.start();
        let mut squares = [START; MAX_PIECES];
        let mut score = 0;
        let mut chosen = Vec::with_capacity(MAX_PIECES);
        for (turn, &roll) in dice.iter().enumerate() {
            chosen.clear();
            self.choose(turn, position, roll, &mut chosen, work)?;
            let Some((piece, step)) = first_piece(draws.pick(&chosen), &squares) else {
                break;
            };
            position = step.next;
            squares[piece as usize] = step.target;
            score += step.points;
            line.push(piece);
        }
        Ok(score)
    }
}

impl Policy for Choosing<'_> {
    type Position = Position;

    fn start(&self) -> Position {
        self.rules.start()
    }

    fn choose(
        &self,
        index: usize,
        position: Position,
        roll: u8,
        chosen: &mut Vec<(Step<Position>, f64)>,
        work: &Work,
    ) -> Result<()> {
        let mut legal = self.rules.steps(position, roll);
        let Some(first) = legal.next() else {
            return Ok(());
        };
        let mut moves = [first; MAX_PIECES];
        let mut count = 1;
        for step in legal {
            moves[count] = step;
            count += 1;
        }
        let turn = Turn {
            index,
            roll,
            position,
        };
        let shares = self.chooser.shares(turn, &moves[..count], work)?;
        let total: f64 = shares.into_iter().map(f64::from).sum();
        for (&step, share) in moves[..count].iter().zip(shares) {
            if share > 0 {
                chosen.push((step, f64::from(share) / total));
            }
        }
        Ok(())
    }
}

/// The SplitMix64 random number generator of one game. Its output depends only on the seed and the
/// game's row, not on the thread or platform.
pub struct Draws(u64);

impl Draws {
    const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

    /// The generator for `row`, seeded with output number `row` of a generator seeded with `seed`.
    pub fn new(seed: u64, row: usize) -> Self {
        let skipped = Self::INCREMENT.wrapping_mul(row as u64);
        let mut by_row = Self(seed.wrapping_add(skipped));
        Self(by_row.next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::INCREMENT);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Draws one of `options` by their probabilities, or `None` if there are none. The last option
    /// absorbs any rounding error.
    fn pick<T: Copy>(&mut self, options: &[(T, f64)]) -> Option<T> {
        let (&(last, _), others) = options.split_last()?;
        let mut draw = self.next() as f64 / u64::MAX as f64;
        for &(option, chance) in others {
            if draw < chance {
                return Some(option);
            }
            draw -= chance;
        }
        Some(last)
    }
}

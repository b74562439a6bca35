//! The game as a mistaken program plays it. The real rules know nothing of this.
//!
//! Pieces stand on *places*. One square may be several places, as it is to a program that keeps a
//! route for each piece, and any place may block any other. Place 0 is start and the last is
//! finish.

mod descent;

use super::search::Puzzle;
use super::table::{Graph, Table};
use crate::error::Result;
use crate::rules::{Arrows, Rules, START, Step, walk};
use crate::work::Work;

pub const FACES: usize = 5;
pub const TURNS: usize = 10;
/// A sixth piece changes no classic answer.
pub const MAX_PIECES: usize = 5;
pub const MAX_PLACES: usize = 64;
/// Keeps every sum of points far from overflow.
pub const MAX_POINTS: i32 = 10_000_000;

pub type Dice = [u8; TURNS];

/// Ways to get the turn itself wrong. Each is a bit of `Altered::habits`.
#[derive(Clone, Copy)]
pub enum Habit {
    FinishedPieceMoves,
    BlockedPiecePasses,
    /// A game in which no piece can move counts for nothing.
    NeedsFullGame,
    LastRollUnscored,
    MoverBlocksItself,
    /// Only the piece that moved last, or a waiting one, may move.
    PiecesInOrder,
}

/// One rule, set anew. A first number is the place that it is about.
#[derive(Clone, Copy)]
pub enum Change {
    Red(u8, u8),
    Blue(u8, Option<u8>),
    Points(u8, i32),
    /// Whether a piece on the second place keeps others off the first.
    Blocks(u8, u8, bool),
    /// A piece here never moves again.
    Trap(u8),
    Pieces(usize),
    Habit(Habit),
}

/// The turn and the last mover's place stay 0 unless the rules depend on them, so that equal
/// positions merge.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Standing {
    /// In ascending order.
    places: [u8; MAX_PIECES],
    turn: u8,
    last_moved: u8,
}

#[derive(Clone)]
pub struct Altered {
    pub finish: u8,
    arrows: [Arrows; MAX_PLACES],
    /// By roll and source.
    landings: [[u8; MAX_PLACES]; FACES],
    points: [i32; MAX_PLACES],
    /// A bit for each place from which a piece blocks this one.
    blockers: [u64; MAX_PLACES],
    traps: u64,
    pieces: usize,
    habits: u8,
}

impl Altered {
    /// One piece, no points, no blocking, and every arrow leading to finish.
    pub fn blank(finish: u8) -> Self {
        Self {
            finish,
            arrows: [Arrows {
                red: finish,
                blue: None,
            }; MAX_PLACES],
            landings: [[finish; MAX_PLACES]; FACES],
            points: [0; MAX_PLACES],
            blockers: [0; MAX_PLACES],
            traps: 0,
            pieces: 1,
            habits: 0,
        }
    }

    pub fn changed(&self, changes: &[Change]) -> Self {
        let mut rules = self.clone();
        for &change in changes {
            match change {
                Change::Red(place, target) => rules.arrows[place as usize].red = target,
                Change::Blue(place, target) => rules.arrows[place as usize].blue = target,
                Change::Points(place, points) => rules.points[place as usize] = points,
                Change::Blocks(place, other, true) => rules.blockers[place as usize] |= 1 << other,
                Change::Blocks(place, other, false) => {
                    rules.blockers[place as usize] &= !(1 << other)
                }
                Change::Trap(place) => rules.traps |= 1 << place,
                Change::Pieces(pieces) => rules.pieces = pieces,
                Change::Habit(habit) => rules.habits |= 1 << habit as u8,
            }
        }
        for (roll, landings) in (1..).zip(&mut rules.landings) {
            for source in 0..=rules.finish {
                landings[source as usize] = walk(&rules.arrows, source, roll);
            }
        }
        rules
    }

    fn has(&self, habit: Habit) -> bool {
        self.habits >> habit as u8 & 1 == 1
    }

    /// What landing on `place` scores on `turn`, counted from 0.
    fn gain(&self, turn: usize, place: u8) -> i32 {
        if turn == TURNS - 1 && self.has(Habit::LastRollUnscored) {
            0
        } else {
            self.points[place as usize]
        }
    }

    /// The pieces that the program moves for its answer.
    pub fn line(&self, dice: &Dice, work: &Work) -> Result<Vec<u8>> {
        let (squares, mut line) = (&mut [START; MAX_PIECES][..self.pieces], Vec::new());
        Puzzle {
            rules: self,
            from: Standing::default(),
            dice,
        }
        .exhaust(Some((squares, &mut line)), work)?;
        Ok(line)
    }

    /// The program's answer to every game.
    pub fn all_answers(&self, answers: &mut [i32], work: &Work) -> Result<()> {
        Table::build(
            Graph::explore(self, Standing::default(), TURNS, work)?.into(),
            work,
        )?
        .cells
        .read(0, answers);
        answers
            .iter_mut()
            .for_each(|answer| *answer = (*answer).max(0));
        Ok(())
    }

    /// The landing place and the points of each move of a line, as far as these rules allow it.
    pub fn play(&self, dice: &Dice, line: &[u8]) -> Vec<(u8, i32)> {
        let (mut standing, mut places) = (Standing::default(), vec![START; self.pieces]);
        let play = |(&piece, &roll): (&u8, &u8)| {
            let place = places.get_mut(piece as usize)?;
            let step = self.step(standing, *place, roll)?;
            (standing, *place) = (step.next, step.target);
            Some((step.target, step.points))
        };
        line.iter().zip(dice).map_while(play).collect()
    }
}

impl Rules for Altered {
    type Position = Standing;

    fn faces(&self) -> usize {
        FACES
    }

    fn steps(&self, standing: Standing, roll: u8) -> impl Iterator<Item = Step<Standing>> {
        let places = standing.places;
        let firsts = (0..self.pieces)
            .rev()
            .filter(move |&piece| piece == 0 || places[piece] != places[piece - 1]);
        firsts.filter_map(move |piece| self.step(standing, places[piece], roll))
    }

    #[inline(always)]
    fn step(&self, mut standing: Standing, source: u8, roll: u8) -> Option<Step<Standing>> {
        let is_finished = source == self.finish && !self.has(Habit::FinishedPieceMoves);
        let is_left_behind =
            self.has(Habit::PiecesInOrder) && source != START && source != standing.last_moved;
        if is_finished || is_left_behind || self.traps >> source & 1 == 1 {
            return None;
        }
        let places = &mut standing.places[..self.pieces];
        let mover = places.iter().position(|&place| place == source)?;
        let landing = self.landings[roll as usize - 1][source as usize];
        let is_in_the_way = |piece: usize| {
            self.blockers[landing as usize] >> places[piece] & 1 == 1
                && (piece != mover || self.has(Habit::MoverBlocksItself))
        };
        let (target, points) = match (0..self.pieces).any(is_in_the_way) {
            true if self.has(Habit::BlockedPiecePasses) => (source, 0),
            true => return None,
            false => (landing, self.gain(standing.turn.into(), landing)),
        };
        places[mover] = target;
        places.sort_unstable();
        standing.turn += u8::from(self.has(Habit::LastRollUnscored));
        standing.last_moved = if self.has(Habit::PiecesInOrder) {
            target
        } else {
            START
        };
        Some(Step {
            source,
            target,
            points,
            next: standing,
        })
    }

    fn early_end(&self) -> i32 {
        // A forfeit takes away all that a line could have scored.
        let most = || self.points.iter().fold(0, |most, &points| points.max(most));
        if self.has(Habit::NeedsFullGame) {
            -most() * TURNS as i32
        } else {
            0
        }
    }
}

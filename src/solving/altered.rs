//! The game as a mistaken program plays it. The real rules know nothing of this.
//!
//! Pieces stand on *places*. One square may be several places, as it is to a program that keeps a route
//! for each piece, and any place may block any other. Place 0 is start and the last is finish.

use super::search::Puzzle;
use super::table::{Graph, Table};
use crate::error::{Error, Result};
use crate::rules::{Arrows, Rules, START, Step, walk};
use crate::work::Work;

const FACES: usize = 5;
const MAX_PIECES: usize = 4;
const MAX_PLACES: usize = 64;

/// So low that any full game beats one that was cut short.
const FORFEIT: i32 = -10_000;

/// Ways to get the turn itself wrong.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub finished_piece_moves: bool,
    pub blocked_piece_passes: bool,
    /// A game in which no piece can move counts for nothing.
    pub needs_full_game: bool,
    /// From this turn on, counted from 0, moves score nothing.
    pub unscored_from: Option<u8>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub arrows: Arrows,
    pub points: i32,
    /// A bit for each place from which a piece blocks this one.
    pub blockers: u64,
    /// A piece here never moves again.
    pub is_trap: bool,
}

/// The pieces' places in ascending order, and the turn if the rules depend on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Standing([u8; MAX_PIECES], u8);

pub struct Altered {
    places: Vec<Place>,
    landings: Vec<[u8; FACES]>,
    pieces: usize,
    habits: Habits,
}

impl Altered {
    pub fn new(places: Vec<Place>, pieces: usize, habits: Habits) -> Result<Self> {
        let arrows: Vec<_> = places.iter().map(|place| place.arrows).collect();
        let is_sound = |arrows: &Arrows| (arrows.red.max(arrows.blue.unwrap_or(0)) as usize) < places.len();
        if !(2..=MAX_PLACES).contains(&places.len()) || pieces > MAX_PIECES || !arrows.iter().all(is_sound) {
            return Err(Error::Value(
                "altered rules take up to 64 places, with arrows among them, and 4 pieces".into(),
            ));
        }
        let from = |place: usize| std::array::from_fn(|face| walk(&arrows, place as u8, face as u8 + 1));
        Ok(Self { landings: (0..places.len()).map(from).collect(), places, pieces, habits })
    }

    fn start() -> Standing {
        Standing([START; MAX_PIECES], 0)
    }

    /// The program's answer. The line behind it is appended to `line`.
    pub fn answer(&self, dice: &[u8], line: Option<&mut Vec<u8>>, work: &Work) -> Result<i32> {
        let squares = &mut [START; MAX_PIECES][..self.pieces];
        let puzzle = Puzzle { rules: self, from: Self::start(), dice };
        Ok(puzzle.exhaust(line.map(|line| (squares, line)), work)?.max(0))
    }

    /// The program's answer to every game of `turns` rolls.
    pub fn all_answers(&self, turns: usize, answers: &mut [i32], work: &Work) -> Result<()> {
        Table::build(Graph::explore(self, Self::start(), turns, work)?.into(), work)?.cells.read(0, answers);
        answers.iter_mut().for_each(|answer| *answer = (*answer).max(0));
        Ok(())
    }

    /// The place on which each move of a line ends.
    pub fn targets(&self, dice: &[u8], line: &[u8]) -> Vec<u8> {
        let (mut standing, mut places) = (Self::start(), [START; MAX_PIECES]);
        let play = |(&piece, &roll): (&u8, &u8)| {
            let step = self.step(standing, places[piece as usize], roll)?;
            (standing, places[piece as usize]) = (step.next, step.target);
            Some(step.target)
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
        let places = standing.0;
        let firsts = (0..self.pieces).filter(move |&piece| piece == 0 || places[piece] != places[piece - 1]);
        firsts.filter_map(move |piece| self.step(standing, places[piece], roll))
    }

    fn step(&self, Standing(mut places, turn): Standing, source: u8, roll: u8) -> Option<Step<Standing>> {
        let is_finished = source as usize == self.places.len() - 1;
        if self.places[source as usize].is_trap || is_finished && !self.habits.finished_piece_moves {
            return None;
        }
        let in_play = &mut places[..self.pieces];
        let mover = in_play.iter().position(|&place| place == source)?;
        let landing = self.landings[source as usize][roll as usize - 1];
        let Place { points, blockers, .. } = self.places[landing as usize];
        let is_blocked = (0..self.pieces).any(|other| other != mover && blockers >> in_play[other] & 1 == 1);
        let (target, points) = match is_blocked {
            true if self.habits.blocked_piece_passes => (source, 0),
            true => return None,
            false if self.habits.unscored_from.is_some_and(|first| turn >= first) => (landing, 0),
            false => (landing, points),
        };
        in_play[mover] = target;
        in_play.sort_unstable();
        let turn = turn.saturating_add(self.habits.unscored_from.is_some().into());
        Some(Step { source, target, points, next: Standing(places, turn) })
    }

    fn early_end(&self) -> i32 {
        if self.habits.needs_full_game { FORFEIT } else { 0 }
    }
}

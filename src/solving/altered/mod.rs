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

/// Added to the place of a piece that has passed finish unrecorded. It blocks nothing there.
const UNMARKED: u8 = MAX_PLACES as u8;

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
    ExactFinishRefused,
    /// A piece that reaches finish stays where it was, unmarked, and may move again.
    FinishNotRecorded,
    /// Narrows `FinishNotRecorded` to moves that have steps to spare.
    ExactFinishRecorded,
}

/// One rule, set anew. A first number is the place that it is about.
#[derive(Clone, Copy)]
pub enum Change {
    Red(u8, u8),
    Blue(u8, Option<u8>),
    /// One cell of a table of landings, whatever the arrows say. With no target there is no move.
    Landing {
        source: u8,
        roll: u8,
        target: Option<u8>,
    },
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
    finish: u8,
    arrows: [Arrows; MAX_PLACES],
    /// By roll and source.
    landings: [[u8; MAX_PLACES]; FACES],
    /// By roll, a bit for each source whose landing was set by hand, and does not follow the arrows.
    set_by_hand: [u64; FACES],
    /// By roll, a bit for each source that has no landing or is a trap.
    immobile: [u64; FACES],
    /// By roll, a bit for each source from which the last step is the one on to finish.
    exact_finishes: [u64; FACES],
    points: [i32; MAX_PLACES],
    /// A bit for each place from which a piece blocks this one.
    blockers: [u64; MAX_PLACES],
    pieces: usize,
    habits: u64,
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
            set_by_hand: [0; FACES],
            immobile: [0; FACES],
            exact_finishes: [0; FACES],
            points: [0; MAX_PLACES],
            blockers: [0; MAX_PLACES],
            pieces: 1,
            habits: 0,
        }
    }

    pub fn changed(&self, changes: &[Change]) -> Self {
        let mut rules = self.clone();
        for &change in changes {
            rules.apply(change);
        }
        let is_arrow = |change: &Change| matches!(change, Change::Red(..) | Change::Blue(..));
        if changes.iter().any(is_arrow) {
            rules.follow_arrows();
        }
        rules
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Red(place, target) => self.arrows[place as usize].red = target,
            Change::Blue(place, target) => self.arrows[place as usize].blue = target,
            Change::Landing {
                source,
                roll,
                target,
            } => {
                let face = roll as usize - 1;
                self.set_by_hand[face] |= 1 << source;
                match target {
                    Some(target) => self.landings[face][source as usize] = target,
                    None => self.immobile[face] |= 1 << source,
                }
            }
            Change::Points(place, points) => self.points[place as usize] = points,
            Change::Blocks(place, other, true) => self.blockers[place as usize] |= 1 << other,
            Change::Blocks(place, other, false) => self.blockers[place as usize] &= !(1 << other),
            Change::Trap(place) => {
                for sources in &mut self.immobile {
                    *sources |= 1 << place;
                }
            }
            Change::Pieces(pieces) => self.pieces = pieces,
            Change::Habit(habit) => self.habits |= 1 << habit as u8,
        }
    }

    fn follow_arrows(&mut self) {
        self.exact_finishes = [0; FACES];
        for source in 0..=self.finish {
            let mut one_short = source;
            for face in 0..FACES {
                let landing = walk(&self.arrows, source, face as u8 + 1);
                if !has_bit(self.set_by_hand[face], source) {
                    self.landings[face][source as usize] = landing;
                }
                if landing == self.finish && one_short != self.finish {
                    self.exact_finishes[face] |= 1 << source;
                }
                one_short = landing;
            }
        }
    }

    fn has(&self, habit: Habit) -> bool {
        has_bit(self.habits, habit as u8)
    }

    /// Whether the program would try this roll on a piece, before it looks at the others.
    #[inline(always)]
    fn may_move(&self, standing: Standing, source: u8, roll: u8) -> bool {
        let place = place_of(source);
        let is_finished = place == self.finish && !self.has(Habit::FinishedPieceMoves);
        let is_left_behind =
            self.has(Habit::PiecesInOrder) && source != START && source != standing.last_moved;
        let is_refused = self.has(Habit::ExactFinishRefused) && self.is_exact_finish(place, roll);
        let is_immobile = has_bit(self.immobile[roll as usize - 1], place);
        !(is_finished || is_left_behind || is_refused || is_immobile)
    }

    fn is_exact_finish(&self, place: u8, roll: u8) -> bool {
        has_bit(self.exact_finishes[roll as usize - 1], place)
    }

    /// Whether the program notes that this move to finish has taken the piece off the board.
    fn records_finish(&self, place: u8, roll: u8) -> bool {
        !self.has(Habit::FinishNotRecorded)
            || (self.has(Habit::ExactFinishRecorded) && self.is_exact_finish(place, roll))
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
        let squares = &mut [START; MAX_PIECES][..self.pieces];
        let mut line = Vec::new();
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
        let graph = Graph::explore(self, Standing::default(), TURNS, work)?;
        Table::build(graph.into(), work)?.cells.read(0, answers);
        for answer in answers {
            *answer = (*answer).max(0);
        }
        Ok(())
    }

    /// The landing place and the points of each move of a line, as far as these rules allow it.
    pub fn play(&self, dice: &Dice, line: &[u8]) -> Vec<(u8, i32)> {
        let mut standing = Standing::default();
        let mut sources = vec![START; self.pieces];
        let mut moves = Vec::new();
        for (&piece, &roll) in line.iter().zip(dice) {
            let Some(source) = sources.get_mut(piece as usize) else {
                break;
            };
            let Some(step) = self.step(standing, *source, roll) else {
                break;
            };
            standing = step.next;
            *source = step.target;
            moves.push((place_of(step.target), step.points));
        }
        moves
    }
}

fn has_bit(bits: u64, index: u8) -> bool {
    bits >> index & 1 == 1
}

/// Where a piece stands, marked or not.
fn place_of(source: u8) -> u8 {
    source % UNMARKED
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
        if !self.may_move(standing, source, roll) {
            return None;
        }
        let places = &mut standing.places[..self.pieces];
        let mover = places.iter().position(|&place| place == source)?;
        let landing = self.landings[roll as usize - 1][place_of(source) as usize];
        let is_in_the_way = |piece: usize| {
            places[piece] < UNMARKED
                && has_bit(self.blockers[landing as usize], places[piece])
                && (piece != mover || self.has(Habit::MoverBlocksItself))
        };
        let is_unrecorded = landing == self.finish && !self.records_finish(place_of(source), roll);
        let (target, points) = match (0..self.pieces).any(is_in_the_way) {
            true if self.has(Habit::BlockedPiecePasses) => (source, 0),
            true => return None,
            false if is_unrecorded => (source | UNMARKED, 0),
            false => (landing, self.gain(standing.turn.into(), landing)),
        };
        places[mover] = target;
        places.sort_unstable();
        if self.has(Habit::LastRollUnscored) {
            standing.turn += 1;
        }
        if self.has(Habit::PiecesInOrder) {
            standing.last_moved = target;
        }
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

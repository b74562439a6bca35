//! A line of play, with lettered pieces.

use std::sync::Arc;

use super::{Position, Rulebook, Rules, START};
use crate::error::{Fault, FaultKind, Place, Result, escaped, quoted};

/// The letter that names a piece: `A` for piece 0, and so on.
pub fn letter(piece: u8) -> char {
    (b'A' + piece) as char
}

/// The letters of `pieces` as alternatives for a message, such as `A or B or C`.
pub fn letter_choices(pieces: impl Iterator<Item = u8>) -> String {
    let letters: Vec<_> = pieces.map(|piece| letter(piece).to_string()).collect();
    letters.join(" or ")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// Counted from 1.
    pub turn: usize,
    pub roll: u8,
    pub piece: u8,
    pub source: u8,
    pub target: u8,
    pub points: i32,
    /// The score after the move.
    pub total: i32,
}

/// A legal move, and the position that it leads to.
struct Transition {
    played: Move,
    next: Position,
}

/// The rolls, and the legal moves played so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub rules: Arc<Rulebook>,
    dice: Vec<u8>,
    moves: Vec<Move>,
    /// The square of each piece.
    squares: Vec<u8>,
    /// `squares` without the pieces' identities.
    position: Position,
}

/// Why a piece cannot move.
pub struct Obstacle {
    /// The square that prevents the move, if any: finish, or an occupied target.
    pub square: Option<u8>,
    pub reason: String,
}

impl Obstacle {
    pub fn no_such_piece(name: &str) -> Self {
        Self {
            square: None,
            reason: format!("there is no piece {}", quoted(name)),
        }
    }
}

impl Game {
    pub fn new(rules: &Arc<Rulebook>, dice: &[u8]) -> Self {
        let squares = vec![START; rules.pieces];
        Self {
            rules: rules.clone(),
            dice: dice.into(),
            moves: Vec::new(),
            squares,
            position: rules.start(),
        }
    }

    /// Resets the game to its start with new rolls, reusing its allocations.
    pub fn restart(&mut self, dice: &[u8]) {
        dice.clone_into(&mut self.dice);
        self.moves.clear();
        self.squares.fill(START);
        self.position = self.rules.start();
    }

    pub fn dice(&self) -> &[u8] {
        &self.dice
    }

    /// The rolls that have not been played yet.
    pub fn unplayed(&self) -> &[u8] {
        &self.dice[self.moves.len()..]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The square of each piece.
    pub fn squares(&self) -> &[u8] {
        &self.squares
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn score(&self) -> i32 {
        self.moves.last().map_or(0, |last| last.total)
    }

    pub fn order(&self) -> String {
        self.moves
            .iter()
            .map(|played| letter(played.piece))
            .collect()
    }

    pub fn is_over(&self) -> bool {
        self.legal_moves().next().is_none()
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let pieces = 0..self.rules.pieces as u8;
        let transitions = pieces.filter_map(|piece| self.transition(piece));
        transitions.map(|transition| transition.played)
    }

    /// The move of `piece` with the next roll, or `None` if that is not legal.
    #[inline(always)]
    fn transition(&self, piece: u8) -> Option<Transition> {
        let roll = *self.unplayed().first()?;
        let source = self.squares[piece as usize];
        let step = self.rules.step(self.position, source, roll)?;
        let played = Move {
            turn: self.moves.len() + 1,
            roll,
            piece,
            source,
            target: step.target,
            points: step.points,
            total: self.score() + step.points,
        };
        Some(Transition {
            played,
            next: step.next,
        })
    }

    /// Moves `pieces` in order, one per turn. Fails at the first illegal move, and keeps the moves
    /// before it.
    pub fn advance(&mut self, pieces: impl IntoIterator<Item = u8>) -> Result<(), Fault> {
        for piece in pieces {
            let Some(Transition { played, next }) = self.transition(piece) else {
                return Err(self.illegal_move(&self.explain(piece)));
            };
            self.squares[piece as usize] = played.target;
            self.position = next;
            self.moves.push(played);
        }
        Ok(())
    }

    /// Like `advance`, but consumes the game and returns it.
    pub fn play(mut self, pieces: impl IntoIterator<Item = u8>) -> Result<Self> {
        self.advance(pieces)?;
        Ok(self)
    }

    /// The game as it stood after its first `turns` moves.
    pub fn at(&self, turns: usize) -> Self {
        let mut game = self.clone();
        for undone in game.moves.drain(turns..).rev() {
            game.squares[undone.piece as usize] = undone.source;
        }
        game.position = game.rules.position(&game.squares);
        game
    }

    /// Why `piece` cannot move, or `None` if it can.
    pub fn obstacle(&self, piece: u8) -> Option<Obstacle> {
        match self.transition(piece) {
            Some(_) => None,
            None => Some(self.explain(piece)),
        }
    }

    /// Why `piece` cannot move. The caller must have checked that it cannot.
    fn explain(&self, piece: u8) -> Obstacle {
        let name = letter(piece);
        let source = self.squares[piece as usize];
        let Some(&roll) = self.unplayed().first() else {
            return Obstacle {
                square: None,
                reason: format!("{name} cannot move: no roll is left"),
            };
        };
        if source == self.rules.board.finish() {
            return Obstacle {
                square: Some(source),
                reason: format!("{name} cannot move: it is on finish"),
            };
        }
        let target = self.rules.board.landing(source, roll);
        let holder = self.squares.iter().position(|&square| square == target);
        let holder = holder.expect("only another piece can be in the way");
        let reason = format!(
            "{name} cannot end on {}: {} is there",
            escaped(self.rules.board.name(target)),
            letter(holder as u8)
        );
        Obstacle {
            square: Some(target),
            reason,
        }
    }

    /// The fault to report when `obstacle` prevents the next move. It lists the pieces that can
    /// move.
    pub fn illegal_move(&self, obstacle: &Obstacle) -> Fault {
        let hint = if self.is_over() {
            "the game is over".into()
        } else {
            let free = self.legal_moves().map(|legal| legal.piece);
            format!("choose {}", letter_choices(free))
        };
        let message = format!("{}; {hint}", obstacle.reason);
        Fault::new(FaultKind::Move, message).at(Place::Turn(self.moves.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    fn game(dice: &[u8]) -> Game {
        Game::new(&Arc::new(Rulebook::classic()), dice)
    }

    #[test]
    fn the_first_sample_scores_190_and_rewinds() {
        let begun = game(&[1, 2, 3, 4, 1, 2, 3, 4, 1, 2])
            .play([0, 1, 1])
            .unwrap();
        let whole = begun.clone().play([1, 0, 1, 0, 0, 1, 0]).unwrap();
        assert_eq!(whole.score(), 190);
        assert!(whole.is_over());
        assert!(!begun.is_over());
        assert_eq!(whole.at(3), begun);
    }

    #[test]
    fn the_error_for_an_illegal_move_gives_the_reason() {
        let message = "turn 2: B cannot end on o2: A is there; choose A";
        assert_eq!(
            game(&[1, 1]).play([0, 1]),
            Err(Error::IllegalMove(message.into()))
        );
    }
}

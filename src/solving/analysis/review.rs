//! What each move is worth to a player who knows all the rolls.

use crate::error::Result;
use crate::rules::{Game, Move};
use crate::solving::Solver;
use crate::work::Work;

impl Solver {
    /// Each legal move, with the best final score after it.
    pub fn options(&self, game: &Game, work: &Work) -> Result<Vec<(Move, i32)>> {
        let mut options: Vec<(Move, i32)> = Vec::new();
        for legal in game.legal_moves() {
            let best = match options.iter().find(|(twin, _)| twin.source == legal.source) {
                Some(&(_, best)) => best,
                None => self.best_after(&game.clone().play([legal.piece])?, None, work)?,
            };
            options.push((legal, best));
        }
        Ok(options)
    }

    /// What each move played lost, and the best piece if it lost anything.
    pub fn review(&self, game: &Game, work: &Work) -> Result<Vec<(i32, Option<u8>)>> {
        let mut plan = Vec::new();
        let mut best = self.best_after(&game.at(0), Some(&mut plan), work)?;
        let mut verdicts = Vec::new();
        for played in game.moves() {
            let (best_before, planned) = (best, plan.remove(0));
            // The rest of the best line is the best line of the rest, so only a departure needs a search.
            if played.piece != planned {
                plan.clear();
                best = self.best_after(&game.at(played.turn), Some(&mut plan), work)?;
            }
            verdicts.push((best_before - best, (best < best_before).then_some(planned)));
        }
        Ok(verdicts)
    }
}

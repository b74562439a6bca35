//! What positions are worth to a player who sees each roll only on its turn.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Die;
use crate::error::{Error, Result};
use crate::rules::{Game, Move, Position, Rules, Step};
use crate::solving::solver::Product;
use crate::solving::table::{Graph, ROOT};
use crate::solving::{Pace, Solver, shortage_for_all};
use crate::work::{Store, Work};

/// A value depends only on the turns left, so the values of long games serve all shorter ones.
pub struct Blind {
    pub(super) graph: Arc<Graph>,
    from: Position,
    die: Die,
    /// By turn of the longest game, each node's mean gain.
    values: Vec<Store<f64>>,
}

impl Blind {
    /// Whether it has the values of the first `depth` of the next `turns`.
    fn serves(&self, from: Position, turns: usize, depth: usize, die: &Die) -> bool {
        let Some(skipped) = self.graph.turns().checked_sub(turns) else {
            return false;
        };
        self.from == from && self.die == *die && skipped + depth.min(turns) < self.values.len()
    }

    /// For a game of `turns`: the mean gain of a node at a turn, before that turn's roll is seen.
    pub(super) fn gain(&self, turns: usize) -> impl Fn(usize, u32) -> f64 {
        // The graph is shorter than the game only if every line ends within it.
        let values = &self.values[self.graph.turns().saturating_sub(turns)..];
        |turn, node| values.get(turn).map_or(0.0, |values| values[node as usize])
    }
}

fn best_gain(edges: &[Step<u32>], later: &[f64]) -> f64 {
    let gain = |edge: &Step<u32>| f64::from(edge.points) + later[edge.next as usize];
    edges.iter().map(gain).fold(f64::MIN, f64::max)
}

impl Solver {
    /// The values of every turn of games of up to `turns`.
    pub fn blind(&self, turns: usize, die: &Die, work: &Work) -> Result<Arc<Blind>> {
        self.blind_from(self.rules.start(), turns, turns, die, work)
    }

    /// Working out the values is a search of every position.
    pub fn blind_pace(&self, turns: usize, die: &Die) -> Pace {
        let from = self.rules.start();
        let turns = self.rules.longest(from, turns);
        let serves = |blind: &Blind| blind.serves(from, turns, turns, die);
        match self.cache.find(serves) {
            Some(_) => Pace::LookUp,
            None => Pace::Search,
        }
    }

    /// The values of the first `depth` of the next `turns`.
    fn blind_from(
        &self,
        from: Position,
        turns: usize,
        depth: usize,
        die: &Die,
        work: &Work,
    ) -> Result<Arc<Blind>> {
        let turns = self.rules.longest(from, turns);
        let serves = |blind: &Blind| blind.serves(from, turns, depth, die);
        let build = || {
            let graph = if from == self.rules.start() {
                self.graph(turns, work)?
            } else {
                Arc::new(Graph::explore(&*self.rules, from, turns, work)?)
            };
            let mean_gain =
                |node, later: &[f64]| die.mean(|roll| best_gain(graph.edges(node, roll), later));
            let values = graph.values(depth, mean_gain, work)?;
            Ok(Blind {
                graph,
                from,
                die: die.clone(),
                values,
            })
        };
        let product = Product::Blind {
            from,
            turns,
            die: die.clone(),
        };
        self.cached_or_built(product, serves, work, build)
            .map_err(|error| error.during(shortage_for_all(turns)))
    }

    /// Values for the next move of `game`, and the moves that lead to it from their first position.
    /// Those of the whole game answer every later question too, but may be too big.
    fn outlook<'g>(
        &self,
        game: &'g Game,
        turns: usize,
        die: &Die,
        work: &Work,
    ) -> Result<(Arc<Blind>, &'g [Move])> {
        if turns < self.too_long_to_keep.load(Relaxed) {
            if let Some(whole) = self.speculate(work, |work| self.blind(turns, die, work))? {
                return Ok((whole, game.moves()));
            }
            self.too_long_to_keep.fetch_min(turns, Relaxed);
        }
        let turns_left = turns - game.moves().len();
        let from_here = self.blind_from(game.position(), turns_left, 1, die, work)?;
        Ok((from_here, &[]))
    }

    pub fn blind_mean(&self, turns: usize, die: &Die, work: &Work) -> Result<f64> {
        let (blind, _) = self.outlook(&Game::new(&self.rules, &[]), turns, die, work)?;
        Ok(blind.gain(turns)(0, ROOT))
    }

    /// Each legal move, with the mean final score after it.
    pub fn advise(
        &self,
        game: &Game,
        turns: usize,
        die: &Die,
        work: &Work,
    ) -> Result<Vec<(Move, f64)>> {
        let played = game.moves().len();
        let rolls = game.dice().len();
        if game.is_over() && rolls > played {
            return Ok(Vec::new());
        }
        let &[roll] = game.unplayed() else {
            return Err(Error::Value(format!(
                "the game has {} unplayed rolls, and advice needs exactly one; give the {played} \
                 rolls played and the one just thrown",
                rolls - played
            )));
        };
        if turns < rolls {
            return Err(Error::Value(format!(
                "turns={turns} is less than the game's {rolls} rolls; give the whole game's length"
            )));
        }
        let (blind, path) = self.outlook(game, turns, die, work)?;
        let node = blind.graph.node_after(path);
        let gain = blind.gain(path.len() + turns - played);
        let mut advice = Vec::new();
        for legal in game.legal_moves() {
            if let Some(step) = blind.graph.step(node, legal.source, roll) {
                let expected = f64::from(legal.total) + gain(path.len() + 1, step.next);
                advice.push((legal, expected));
            }
        }
        Ok(advice)
    }
}

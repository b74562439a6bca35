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
    /// By turn of the longest game, each node's mean gain. It may hold only the first few turns.
    values: Vec<Store<f64>>,
}

/// Values that reach the position of a game.
struct GameValues<'g> {
    blind: Arc<Blind>,
    /// The moves that lead from the first position of `blind` to that of the game.
    path: &'g [Move],
}

impl Blind {
    /// Whether it has the values for the first `depth` moves of a game of `turns` from `from`.
    fn serves(&self, from: Position, turns: usize, depth: usize, die: &Die) -> bool {
        if self.from != from || self.die != *die || self.graph.turns() < turns {
            return false;
        }
        let last_turn_needed = self.first_turn(turns) + depth.min(turns);
        last_turn_needed < self.values.len()
    }

    /// The turn of the longest game that has `turns` left, at which a game of `turns` begins.
    fn first_turn(&self, turns: usize) -> usize {
        // The graph is shorter than the game only if every line ends within it.
        self.graph.turns().saturating_sub(turns)
    }

    /// For a game of `turns`: the mean gain of a node at a turn, before that turn's roll is seen.
    pub(super) fn gain(&self, turns: usize) -> impl Fn(usize, u32) -> f64 {
        let values = &self.values[self.first_turn(turns)..];
        |turn, node| match values.get(turn) {
            Some(gains) => gains[node as usize],
            None => 0.0,
        }
    }
}

/// A node's gain before its roll is seen. `later` has each node's gain a turn later.
#[inline]
fn mean_gain(graph: &Graph, node: usize, die: &Die, later: &[f64]) -> f64 {
    die.mean(|roll| best_gain(graph.edges(node, roll), later))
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

    /// Whether the values are in the cache. Working them out is a search of every position.
    pub fn blind_pace(&self, turns: usize, die: &Die) -> Pace {
        let from = self.rules.start();
        let turns = self.rules.longest(from, turns);
        let serves = |blind: &Blind| blind.serves(from, turns, turns, die);
        match self.cache.find(serves) {
            Some(_) => Pace::LookUp,
            None => Pace::Search,
        }
    }

    /// The values for the first `depth` moves of a game of `turns` from `from`.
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
            let gain = |node, later: &[f64]| mean_gain(&graph, node, die, later);
            let values = graph.values(depth, gain, work)?;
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
        let find_or_build = || {
            self.cached_or_built(product, serves, work, build)
                .map_err(|error| error.during(shortage_for_all(turns)))
        };
        if from != self.rules.start() || self.cache.find(serves).is_some() {
            return find_or_build();
        }
        self.if_positions_can_fit(turns, work, find_or_build)
    }

    /// Values for the next move of `game`. Those of the whole game answer every later question too,
    /// so they are tried first. If they are too big, only the position at hand is valued.
    fn values_for<'g>(
        &self,
        game: &'g Game,
        turns: usize,
        die: &Die,
        work: &Work,
    ) -> Result<GameValues<'g>> {
        if turns < self.too_long_to_keep.load(Relaxed) {
            let whole_game = self.speculate(work, |work| self.blind(turns, die, work))?;
            if let Some(blind) = whole_game {
                let path = game.moves();
                return Ok(GameValues { blind, path });
            }
            self.too_long_to_keep.fetch_min(turns, Relaxed);
        }
        let turns_left = turns - game.moves().len();
        let blind = self.blind_from(game.position(), turns_left, 1, die, work)?;
        Ok(GameValues { blind, path: &[] })
    }

    /// The mean final score of the best blind player.
    pub fn blind_mean(&self, turns: usize, die: &Die, work: &Work) -> Result<f64> {
        let new_game = Game::new(&self.rules, &[]);
        let values = self.values_for(&new_game, turns, die, work)?;
        let gain = values.blind.gain(turns);
        Ok(gain(0, ROOT))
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
                "the game has {} unplayed rolls, and advice needs exactly one, the roll just \
                 thrown; give it one more roll than its order has moves, as in play('5 1', 'A')",
                rolls - played
            )));
        };
        if turns < rolls {
            return Err(Error::Value(format!(
                "turns={turns} ends the game before the roll just thrown; turns is the length of \
                 the whole game, so use at least {rolls}"
            )));
        }
        let GameValues { blind, path } = self.values_for(game, turns, die, work)?;
        let node = blind.graph.node_after(path);
        let turns_left = turns - played;
        // `blind` counts turns from the beginning of `path`.
        let gain = blind.gain(path.len() + turns_left);
        let next_turn = path.len() + 1;
        let mut advice = Vec::new();
        for legal in game.legal_moves() {
            if let Some(step) = blind.graph.step(node, legal.source, roll) {
                let expected = f64::from(legal.total) + gain(next_turn, step.next);
                advice.push((legal, expected));
            }
        }
        Ok(advice)
    }
}

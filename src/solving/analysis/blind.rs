//! Expected gains for the best blind player, who sees each roll only on its turn.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Die;
use crate::error::{Error, Result};
use crate::rules::{Game, Move, Position, Rules, Step};
use crate::solving::solver::Product;
use crate::solving::table::{Graph, ROOT};
use crate::solving::{Method, Solver, shortage_for_all};
use crate::work::{Store, Work};

/// The expected gain of each node at each turn.
///
/// A gain depends only on the number of turns left, so the values of a long game also serve every
/// shorter one.
pub struct Blind {
    pub(super) graph: Arc<Graph>,
    from: Position,
    die: Die,
    /// Indexed by turn of the longest game and then by node. Later turns may be absent.
    values: Vec<Store<f64>>,
}

/// Blind values that cover a game's current position.
struct GameValues<'g> {
    blind: Arc<Blind>,
    /// The moves that lead from the first position of `blind` to that of the game.
    path: &'g [Move],
}

impl Blind {
    /// Whether these values cover the first `depth` moves of a game of `turns` turns from `from`.
    fn covers(&self, from: Position, turns: usize, depth: usize, die: &Die) -> bool {
        if self.from != from || self.die != *die || self.graph.turns() < turns {
            return false;
        }
        let last_turn_needed = self.first_turn(turns) + depth.min(turns);
        last_turn_needed < self.values.len()
    }

    /// The index in `values` at which a game of `turns` turns begins.
    fn first_turn(&self, turns: usize) -> usize {
        // The graph is shorter than the game only if every line ends within it.
        self.graph.turns().saturating_sub(turns)
    }

    /// A function from a turn and a node to the expected gain before that turn's roll, in a game of
    /// `turns` turns.
    pub(super) fn gain(&self, turns: usize) -> impl Fn(usize, u32) -> f64 {
        let values = &self.values[self.first_turn(turns)..];
        |turn, node| match values.get(turn) {
            Some(gains) => gains[node as usize],
            None => 0.0,
        }
    }
}

/// A node's expected gain before its roll. `later` has each node's gain one turn later.
#[inline]
fn mean_gain(graph: &Graph, node: usize, die: &Die, later: &[f64]) -> f64 {
    die.mean(|roll| best_gain(graph.edges(node, roll), later))
}

fn best_gain(edges: &[Step<u32>], later: &[f64]) -> f64 {
    let gain = |edge: &Step<u32>| f64::from(edge.points) + later[edge.next as usize];
    edges.iter().map(gain).fold(f64::MIN, f64::max)
}

impl Solver {
    /// The values of every turn, for games of up to `turns` turns.
    pub fn blind(&self, turns: usize, die: &Die, work: &Work) -> Result<Arc<Blind>> {
        self.blind_from(self.rules.start(), turns, turns, die, work)
    }

    /// How the blind player's questions would be answered now: by look-up if the values are cached,
    /// and otherwise by a search of every position.
    pub fn blind_method(&self, turns: usize, die: &Die) -> Method {
        let from = self.rules.start();
        let turns = self.rules.longest(from, turns);
        let covers = |blind: &Blind| blind.covers(from, turns, turns, die);
        match self.cache.find(covers) {
            Some(_) => Method::LookUp,
            None => Method::Search,
        }
    }

    /// The values for the first `depth` moves of a game of `turns` turns from `from`. They are
    /// built and cached if necessary.
    fn blind_from(
        &self,
        from: Position,
        turns: usize,
        depth: usize,
        die: &Die,
        work: &Work,
    ) -> Result<Arc<Blind>> {
        let turns = self.rules.longest(from, turns);
        let covers = |blind: &Blind| blind.covers(from, turns, depth, die);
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
            self.cached_or_built(product, covers, work, build)
                .map_err(|error| error.during(shortage_for_all(turns)))
        };
        if from != self.rules.start() || self.cache.find(covers).is_some() {
            return find_or_build();
        }
        self.if_positions_can_fit(turns, work, find_or_build)
    }

    /// Values that cover the next move of `game`.
    ///
    /// The values of the whole game are tried first, as they also answer later questions. If they
    /// are too large, only those from the current position are computed.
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

    /// The expected final score of the best blind player.
    pub fn blind_mean(&self, turns: usize, die: &Die, work: &Work) -> Result<f64> {
        let new_game = Game::new(&self.rules, &[]);
        let values = self.values_for(&new_game, turns, die, work)?;
        let gain = values.blind.gain(turns);
        Ok(gain(0, ROOT))
    }

    /// Each legal move, with the expected final score after it.
    ///
    /// The result is empty if the game ended before its last roll. Otherwise `game` must have
    /// exactly one unplayed roll, and at most `turns` rolls.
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

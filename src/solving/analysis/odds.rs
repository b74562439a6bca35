//! Exact odds over all games, for a fair or a weighted die.

use crate::error::{Error, Result};
use crate::rules::{Game, Move, Rules, Step};
use crate::solving::Solver;
use crate::solving::solver::table_shortage;
use crate::solving::table::{Graph, ROOT};
use crate::work::{Store, Work};

/// How often each face falls. The weights are scaled by a power of two and never divided,
/// so small whole weights give exact sums and one rounding at the end.
pub struct Die {
    weights: Vec<f64>,
    total: f64,
}

impl Die {
    pub fn new(faces: usize, weights: Option<Vec<f64>>) -> Result<Self> {
        let mut weights = weights.unwrap_or(vec![1.0; faces]);
        let refuse = |cause: String| Err(Error::Value(format!("weights: {cause}")));
        if weights.len() != faces {
            return refuse(format!("{} are given for a die of {faces} faces; give one for each face", weights.len()));
        }
        if let Some((roll, weight)) = (1..).zip(&weights).find(|(_, weight)| !(0.0..=f64::MAX).contains(*weight)) {
            return refuse(format!("roll {roll} has the weight {weight}; use a finite number that is not negative"));
        }
        let heaviest = weights.iter().copied().fold(0.0, f64::max);
        if heaviest == 0.0 {
            return refuse("all are zero; give at least one face a positive weight".into());
        }
        let scale = heaviest.log2().floor().min(1023.0).exp2();
        weights.iter_mut().for_each(|weight| *weight /= scale);
        Ok(Self { total: weights.iter().sum(), weights })
    }

    /// The mean of a node's best gain over the coming roll.
    fn mean(&self, graph: &Graph, node: usize, later: &[f64]) -> f64 {
        let gain = |edge: &Step<u32>| f64::from(edge.points) + later[edge.next as usize];
        let best = |roll| graph.edges(node, roll).iter().map(gain).fold(f64::MIN, f64::max);
        (1..).zip(&self.weights).map(|(roll, weight)| weight * best(roll)).sum::<f64>() / self.total
    }

    /// The weight of each sequence of `turns` rolls, in the order of a table.
    fn sequences(&self, turns: usize) -> Vec<f64> {
        let extend = |shorter: Vec<f64>, _| {
            shorter.iter().flat_map(|head| self.weights.iter().map(move |tail| head * tail)).collect()
        };
        (0..turns).fold(vec![1.0], extend)
    }
}

impl Solver {
    /// Each best score that can occur, with its probability.
    pub fn distribution(&self, turns: usize, die: &Die, work: &Work) -> Result<Vec<(i32, f64)>> {
        let cells = &self.table(turns, work)?.cells;
        let lowest = *cells.range.start();
        let weights = Store::filled(work.budget, (cells.range.end() - lowest) as usize + 1, 0.0);
        let mut weights = weights.map_err(|error| error.during(table_shortage(turns)))?;
        let endings = die.sequences(turns - turns / 2);
        let mut scores = vec![0; endings.len()];
        for (row, opening) in die.sequences(turns / 2).into_iter().enumerate() {
            work.check()?;
            cells.read(row * endings.len(), &mut scores);
            for (score, ending) in scores.iter().zip(&endings) {
                weights[(score - lowest) as usize] += opening * ending;
            }
        }
        let total: f64 = weights.iter().sum();
        Ok((lowest..)
            .zip(weights.iter())
            .filter(|(_, weight)| **weight > 0.0)
            .map(|(score, weight)| (score, weight / total))
            .collect())
    }

    /// The mean final score of the best player who knows all the rolls, or only sees each on its turn.
    pub fn expected_score(&self, turns: usize, foresight: bool, die: &Die, work: &Work) -> Result<f64> {
        if foresight {
            let chances = self.distribution(turns, die, work)?;
            return Ok(chances.iter().map(|&(score, chance)| f64::from(score) * chance).sum());
        }
        Ok(self.prospects(&Game::new(&self.rules, &[]), turns, 0, die, work)?.1[ROOT as usize])
    }

    /// Each legal move, with the mean final score after it for a player who knows no later roll.
    pub fn advise(&self, game: &Game, turns: usize, die: &Die, work: &Work) -> Result<Vec<(Move, f64)>> {
        let (played, rolls) = (game.moves().len(), game.dice().len());
        if game.is_over() && rolls > played {
            return Ok(Vec::new());
        }
        let &[roll] = game.unplayed() else {
            return Err(Error::Value(format!(
                "the game has {} unplayed rolls, and advice needs exactly one; give the {played} rolls played and the one just thrown",
                rolls - played
            )));
        };
        if turns < rolls {
            return Err(Error::Value(format!(
                "turns={turns} is less than the game's {rolls} rolls; give the whole game's length"
            )));
        }
        let (graph, values) = self.prospects(game, turns - played, 1, die, work)?;
        let value =
            |legal: Move| Some(f64::from(legal.total) + values[graph.step(ROOT, legal.source, roll)?.next as usize]);
        Ok(game.legal_moves().filter_map(|legal| Some((legal, value(legal)?))).collect())
    }

    /// The mean gain of each position that lies `depth` moves into the next `turns` of `game`.
    fn prospects(
        &self,
        game: &Game,
        turns: usize,
        depth: usize,
        die: &Die,
        work: &Work,
    ) -> Result<(Graph, Store<f64>)> {
        // Not even rolls of 1 make a game last longer than this.
        let (_, turns) = self.rules.lasting(game.position(), &vec![1; turns]);
        let valued = Graph::explore(&*self.rules, game.position(), turns, work).and_then(|graph| {
            let values = graph.values(depth, |node, later| die.mean(&graph, node, later), work)?;
            Ok((graph, values))
        });
        valued.map_err(|error| error.during(table_shortage(turns)))
    }
}

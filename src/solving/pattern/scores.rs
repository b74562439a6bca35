//! A pattern's best scores, and each player's odds.

use super::describe_memory_error;
use super::games::{Pattern, game_count, max_open_rolls, open_count};
use super::listing::Listing;
use crate::error::{Error, Result, counted};
use crate::rules::Rules;
use crate::solving::analysis::normalized;
use crate::solving::layer::Layer;
use crate::solving::{Die, Online, Player, Solver, table};
use crate::work::{Reservation, Store, Work, prefer_huge_pages, reserve};

impl Solver {
    /// The best score of each game, in lexicographic order of rolls.
    pub fn pattern_scores(&self, pattern: &Pattern, work: &Work) -> Result<Vec<i64>> {
        let _reservation = self.reserve_for_scores(pattern)?;
        let games = game_count(pattern, self.rules.faces());
        let list = |listing: &Listing| {
            let mut scores = Vec::new();
            reserve(&mut scores, games)?;
            prefer_huge_pages(&mut scores);
            listing.each_part(work, |part| {
                scores.extend(part.iter().copied().map(i64::from));
            })?;
            Ok(scores)
        };
        self.with_listing(pattern, work, list)
            .map_err(describe_memory_error)
    }

    /// Charges the budget for the scores and for their index, which has one byte per game and open
    /// roll.
    fn reserve_for_scores(&self, pattern: &Pattern) -> Result<Reservation> {
        let bytes = |open: usize| {
            let games = table::game_count(self.rules.faces(), open);
            games.saturating_mul(size_of::<i64>() + open)
        };
        let open = open_count(pattern);
        let max_open = max_open_rolls(pattern, |open| bytes(open) <= self.max_answer_bytes());
        if max_open < open {
            return Err(Error::Limit(format!(
                "listing the games of {} needs more than memory_limit={} bytes; allow more memory, \
                 or leave at most {} open",
                counted(open, "open roll"),
                self.budget.limit(),
                counted(max_open, "roll")
            )));
        }
        self.reserve_for_answer(bytes(open))
    }

    /// Each possible final score of `player`, in ascending order, with its probability. Open rolls
    /// are thrown with `die`.
    pub fn pattern_odds(
        &self,
        pattern: &Pattern,
        die: &Die,
        player: Player,
        work: &Work,
    ) -> Result<Vec<(i32, f64)>> {
        if matches!(player, Player::Best) && open_count(pattern) == pattern.len() {
            return self.distribution(pattern.len(), die, player, work);
        }
        if let Player::Online(Online::Blind) = player {
            self.check_positions_fit(pattern.len())?;
        }
        let weights = match player {
            Player::Best => self.best_pattern_odds(pattern, die, work)?,
            Player::Online(online) => self.online_odds(pattern, die, online, work)?,
        };
        Ok(normalized(weights).to_vec())
    }

    /// Each possible best score, with its unnormalized weight.
    fn best_pattern_odds(
        &self,
        pattern: &Pattern,
        die: &Die,
        work: &Work,
    ) -> Result<Store<(i32, f64)>> {
        // The rolls that no game reaches cannot change the odds.
        let playable = &pattern[..self.rules.longest(self.rules.start(), pattern.len())];
        self.check_countable(playable)?;
        self.with_listing(playable, work, |listing| weigh_scores(listing, die, work))
            .map_err(describe_memory_error)
    }

    /// Fails if the number of games does not fit in a `u32`, the same limit as for `distribution`.
    fn check_countable(&self, pattern: &Pattern) -> Result<()> {
        let faces = self.rules.faces();
        let open = open_count(pattern);
        let is_countable = |open| u32::try_from(table::game_count(faces, open)).is_ok();
        if is_countable(open) {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "{open} open rolls make {faces}^{open} games, too many to solve them all; leave at \
             most {} open, or choose another player",
            counted(max_open_rolls(pattern, is_countable), "roll")
        )))
    }
}

/// Sums the weights of the listed games by best score.
fn weigh_scores(listing: &Listing, die: &Die, work: &Work) -> Result<Store<(i32, f64)>> {
    let (opening, ending) = listing.split();
    let ending_weights = die.sequences(open_count(ending));
    let tasks = listing.tasks();
    let weigh_task = |task: usize| {
        let mut weights = Layer::new(work);
        let mut open_rolls = vec![0; open_count(opening)];
        listing.each_row(tasks.get(task), work, |row, scores| {
            table::rolls_at(die.faces(), row, &mut open_rolls);
            let opening_weight = die.weight_of(&open_rolls);
            for (&score, ending_weight) in scores.iter().zip(&ending_weights) {
                *weights.get_or_insert(score, 0.0, work)? += opening_weight * ending_weight;
            }
            Ok(())
        })?;
        Ok(weights.entries)
    };
    let mut totals = Ok(Layer::new(work));
    // An error from the joiner would stop the whole call. So it is saved and returned afterwards,
    // which lets the caller retry with another listing.
    work.run_in_order(tasks.count(), weigh_task, |weights| {
        if let Ok(sums) = &mut totals
            && let Err(error) = add_weights(sums, &weights, work)
        {
            totals = Err(error);
        }
        Ok(())
    })?;
    Ok(totals?.entries)
}

fn add_weights(totals: &mut Layer<i32, f64>, weights: &[(i32, f64)], work: &Work) -> Result<()> {
    for &(score, weight) in weights {
        if weight > 0.0 {
            *totals.get_or_insert(score, 0.0, work)? += weight;
        }
    }
    Ok(())
}

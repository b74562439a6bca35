//! Each game's rows side by side, by a counting sort.

use super::columns::{Log, Row};
use crate::error::Result;
use crate::work::{Store, Work};

pub struct Groups {
    rows: Store<Row>,
    /// Where each game's rows end.
    ends: Store<usize>,
}

impl Groups {
    pub fn new(log: &Log, work: &Work) -> Result<Self> {
        // Each game's count of rows, then its next free place, and so in the end its end.
        let mut places = Store::filled(work.budget, log.game_count, 0)?;
        for (index, &game) in log.games.iter().enumerate() {
            work.check_at(index)?;
            places[game as usize] += 1;
        }
        let mut start = 0;
        for place in places.iter_mut() {
            let count = *place;
            *place = start;
            start += count;
        }
        let mut rows = Store::filled(work.budget, log.games.len(), Row::default())?;
        for (index, &game) in log.games.iter().enumerate() {
            work.check_at(index)?;
            let place = &mut places[game as usize];
            rows[*place] = log.row(index);
            *place += 1;
        }
        Ok(Self { rows, ends: places })
    }

    /// A game's rows, in the order in which the log has them.
    pub fn rows(&self, game: usize) -> &[Row] {
        let start = if game == 0 { 0 } else { self.ends[game - 1] };
        &self.rows[start..self.ends[game]]
    }
}

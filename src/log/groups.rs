//! Groups a log's rows by game, with a counting sort.

use super::columns::{CodedRow, Log};
use crate::error::Result;
use crate::work::{Store, Work};

pub struct Groups {
    rows: Store<CodedRow>,
    /// Where each game's rows end.
    ends: Store<usize>,
}

impl Groups {
    pub fn new(log: &Log, work: &Work) -> Result<Self> {
        let mut next_places = starts(log, work)?;
        let mut rows = Store::filled(work.budget, log.games.len(), CodedRow::default())?;
        for (index, &game) in log.games.iter().enumerate() {
            work.check_at(index)?;
            let place = &mut next_places[game as usize];
            rows[*place] = log.coded_row(index);
            *place += 1;
        }
        // A game's next free place is now just past its last row.
        let ends = next_places;
        Ok(Self { rows, ends })
    }

    /// A game's rows, in the order in which the log has them.
    pub fn rows(&self, game: usize) -> &[CodedRow] {
        let start = if game == 0 { 0 } else { self.ends[game - 1] };
        &self.rows[start..self.ends[game]]
    }
}

/// The index at which each game's rows will start, which is the number of rows in all earlier
/// games.
fn starts(log: &Log, work: &Work) -> Result<Store<usize>> {
    let mut counts = Store::filled(work.budget, log.game_count, 0)?;
    for (index, &game) in log.games.iter().enumerate() {
        work.check_at(index)?;
        counts[game as usize] += 1;
    }
    let mut earlier_rows = 0;
    for count in counts.iter_mut() {
        let own_rows = *count;
        *count = earlier_rows;
        earlier_rows += own_rows;
    }
    Ok(counts)
}

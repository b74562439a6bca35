//! Reads all the games of a log into columns of text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use super::columns::Log;
use super::fault::Cause;
use super::groups::Groups;
use super::reader::GameReader;
use crate::batch::Texts;
use crate::error::Result;
use crate::input::write_dice;
use crate::rules::letter;
use crate::work::{Store, Work};

/// One row per game. A valid game has an empty error, and a rejected one has empty dice and order.
pub struct LoggedGames {
    pub dice: Texts,
    pub orders: Texts,
    pub errors: Texts,
    /// `None` if no game was rejected.
    pub commonest_fault: Option<CommonestFault>,
}

/// The cause that rejected the most games.
pub struct CommonestFault {
    /// The first game that was rejected for this cause.
    pub first_game: usize,
    /// Whether a turn is given twice, as happens when several games share an id.
    pub is_repeated_turn: bool,
}

/// The number of rejected games per cause.
#[derive(Default)]
struct CauseCounts<'a>(HashMap<Discriminant<Cause<'a>>, CauseCount>);

struct CauseCount {
    games: usize,
    first_game: usize,
    is_repeated_turn: bool,
}

impl<'a> CauseCounts<'a> {
    fn add(&mut self, cause: &Cause<'a>, game: usize) {
        let uncounted = CauseCount {
            games: 0,
            first_game: game,
            is_repeated_turn: matches!(cause, Cause::Repeated | Cause::Copied),
        };
        let count = self.0.entry(discriminant(cause)).or_insert(uncounted);
        count.games += 1;
    }

    /// The most frequent cause. A tie goes to the one that occurred first.
    fn commonest(&self) -> Option<CommonestFault> {
        let counts = self.0.values();
        let highest = counts.max_by_key(|count| (count.games, Reverse(count.first_game)))?;
        Some(CommonestFault {
            first_game: highest.first_game,
            is_repeated_turn: highest.is_repeated_turn,
        })
    }
}

/// Groups the log's rows by game, and reads each game. An invalid game is reported in `errors`, and
/// does not stop the others.
pub fn read(log: &Log, work: &Work) -> Result<LoggedGames> {
    let groups = Groups::new(log, work)?;
    let mut reader = GameReader::new(log);
    let mut dice = Texts::default();
    let mut orders = Texts::default();
    let mut errors = Texts::default();
    let mut causes = CauseCounts::default();
    let mut rows = Store::new(work.budget);
    let mut text = String::new();
    let mut rows_read = 0;
    for game in 0..log.game_count {
        rows.truncate(0);
        for &row in groups.rows(game) {
            work.check_at(rows_read)?;
            rows_read += 1;
            rows.push(log.decode(row))?;
        }
        match reader.read(&mut rows) {
            Ok(()) => {
                dice.push(write_dice(&reader.dice, &mut text))?;
                orders.push(write_order(&reader.order, &mut text))?;
                errors.push("")?;
            }
            Err(fault) => {
                dice.push("")?;
                orders.push("")?;
                errors.push(fault.to_string())?;
                causes.add(&fault.cause, game);
            }
        }
    }
    Ok(LoggedGames {
        dice,
        orders,
        errors,
        commonest_fault: causes.commonest(),
    })
}

fn write_order<'t>(order: &[u8], text: &'t mut String) -> &'t str {
    text.clear();
    text.extend(order.iter().map(|&piece| letter(piece)));
    text
}

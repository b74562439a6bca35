//! Every game of a log, as columns of text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::discriminant;

use super::columns::Log;
use super::groups::Groups;
use super::reader::Reader;
use crate::batch::Texts;
use crate::error::Result;
use crate::rules::letter;
use crate::work::{Store, Work};

/// A sound game's error is empty, and so are a missing game's dice and order.
pub struct Games {
    pub dice: Texts,
    pub orders: Texts,
    pub errors: Texts,
    /// The first game that is missing for the commonest cause.
    pub example: Option<usize>,
}

/// The games that are missing for one cause.
struct Tally {
    count: usize,
    first_game: usize,
}

pub fn read(log: &Log, work: &Work) -> Result<Games> {
    let groups = Groups::new(log, work)?;
    let mut reader = Reader::new(log);
    let mut dice = Texts::default();
    let mut orders = Texts::default();
    let mut errors = Texts::default();
    let mut tallies = HashMap::new();
    let mut entries = Store::new(work.budget);
    let mut text = String::new();
    let mut rows_read = 0;
    for game in 0..log.game_count {
        entries.truncate(0);
        for &row in groups.rows(game) {
            work.check_at(rows_read)?;
            rows_read += 1;
            entries.push(log.entry(row))?;
        }
        match reader.read(&mut entries) {
            Ok(()) => {
                dice.push(write_dice(&reader.dice, &mut text))?;
                orders.push(write_order(&reader.order, &mut text))?;
                errors.push("")?;
            }
            Err(flaw) => {
                dice.push("")?;
                orders.push("")?;
                errors.push(flaw.to_string())?;
                let tally = tallies.entry(discriminant(&flaw.cause)).or_insert(Tally {
                    count: 0,
                    first_game: game,
                });
                tally.count += 1;
            }
        }
    }
    let commonest = tallies
        .into_values()
        .max_by_key(|tally| (tally.count, Reverse(tally.first_game)));
    Ok(Games {
        dice,
        orders,
        errors,
        example: commonest.map(|tally| tally.first_game),
    })
}

fn write_dice<'t>(dice: &[u8], text: &'t mut String) -> &'t str {
    text.clear();
    for &roll in dice {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(itoa::Buffer::new().format(roll));
    }
    // Brackets keep a game of one roll, such as 12, from being read as two.
    if dice.len() == 1 {
        text.insert(0, '[');
        text.push(']');
    }
    text
}

fn write_order<'t>(order: &[u8], text: &'t mut String) -> &'t str {
    text.clear();
    text.extend(order.iter().map(|&piece| letter(piece)));
    text
}

//! The answers for some consecutive rows: those of one task, or of all that have been joined.

use super::{Tally, Texts, Values};
use crate::error::{Error, Result};

pub type NamedColumn = (&'static str, Values);

#[derive(Debug, Default, PartialEq)]
pub struct Columns {
    /// Columns with one value per game, including absent games.
    pub by_game: Vec<NamedColumn>,
    /// Columns with one value per move.
    pub by_move: Vec<NamedColumn>,
}

impl Columns {
    pub fn by_game(columns: impl Into<Vec<NamedColumn>>) -> Self {
        Self {
            by_game: columns.into(),
            by_move: Vec::new(),
        }
    }

    pub fn by_move(columns: impl Into<Vec<NamedColumn>>) -> Self {
        Self {
            by_game: Vec::new(),
            by_move: columns.into(),
        }
    }

    pub fn into_named(self) -> impl Iterator<Item = NamedColumn> {
        self.by_game.into_iter().chain(self.by_move)
    }

    fn values(&mut self) -> impl Iterator<Item = &mut Values> {
        let named = self.by_game.iter_mut().chain(&mut self.by_move);
        named.map(|(_, values)| values)
    }
}

#[derive(Debug, PartialEq)]
pub struct Answers {
    pub games: usize,
    pub columns: Columns,
    pub tally: Tally,
}

impl Answers {
    /// Adds the `absent` and `error` columns to `columns`. `absent` marks each game that is missing
    /// or bad, and `errors` has each game's error message.
    pub fn new(absent: Vec<bool>, errors: Option<Texts>, mut columns: Columns) -> Self {
        let games = absent.len();
        columns.by_game.push(("absent", Values::Bool(absent)));
        if let Some(errors) = errors {
            columns.by_game.push(("error", Values::Text(errors)));
        }
        Self {
            games,
            columns,
            tally: Tally::default(),
        }
    }

    /// Appends `part`. On an error nothing is appended, as every column's memory is reserved before
    /// any column grows.
    pub fn append(&mut self, mut part: Self, expected_games: Option<usize>) -> Result<()> {
        let games = self.games + part.games;
        let growth = expected_games.map_or(1.0, |expected| expected as f64 / games as f64);
        for (all, later) in self.columns.values().zip(part.columns.values()) {
            all.make_room_for(later, growth)?;
        }
        for (all, later) in self.columns.values().zip(part.columns.values()) {
            all.extend(later);
        }
        self.games = games;
        self.tally.add(part.tally);
        Ok(())
    }

    /// Returns `Error::Internal` unless each column by game has `games` rows and the columns by
    /// move are equally long. Otherwise answers would appear in the wrong rows.
    pub fn check_rows(&self, games: usize) -> Result<()> {
        let Columns { by_game, by_move } = &self.columns;
        check_lengths(by_game, games)?;
        match by_move.first() {
            Some((_, first)) => check_lengths(by_move, first.len()),
            None => Ok(()),
        }
    }
}

fn check_lengths(columns: &[NamedColumn], rows: usize) -> Result<()> {
    for (name, values) in columns {
        let found = values.len();
        if found != rows {
            let message = format!("the result's column '{name}' has {found} rows, not {rows}");
            return Err(Error::Internal(message));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::failures::fail_at_every_point;

    fn part(scores: &[i64]) -> Answers {
        let columns = Columns::by_game([("score", Values::Int(scores.to_vec()))]);
        Answers::new(vec![false; 2], None, columns)
    }

    #[test]
    fn a_column_of_another_length_is_caught() {
        assert_eq!(part(&[1, 2]).check_rows(2), Ok(()));
        assert!(matches!(
            part(&[1, 2]).check_rows(3),
            Err(Error::Internal(_))
        ));
        assert!(matches!(part(&[1]).check_rows(2), Err(Error::Internal(_))));
    }

    #[test]
    fn a_part_is_appended_whole_or_not_at_all() {
        let join = |_: &()| {
            crate::work::Work::for_tests().check()?;
            let mut all = part(&[1, 2]);
            let outcome = all.append(part(&[3, 4]), None);
            assert!(outcome.is_ok() || all == part(&[1, 2]));
            outcome.map(|()| all)
        };
        fail_at_every_point(|| (), join);
    }
}

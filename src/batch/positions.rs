//! A column of positions, as a categorical: each distinct position is stored once.

use foldhash::HashMap;

use super::Texts;
use crate::error::{MAX_PIECES, Result};
use crate::rules::{Position, Rulebook};
use crate::work::{Work, collect, make_room, request_memory};

#[derive(Debug, Default, PartialEq)]
pub struct Positions {
    /// For each row, an index into `distinct`.
    pub(super) codes: Vec<u32>,
    /// In the order of their first rows.
    distinct: Vec<Position>,
    code_of: HashMap<Position, u32>,
}

impl Positions {
    pub fn push(&mut self, position: Position) -> Result<()> {
        make_room(&mut self.codes, 1)?;
        self.make_room_for_distinct(1)?;
        let code = self.code(position);
        self.codes.push(code);
        Ok(())
    }

    pub(super) fn distinct_count(&self) -> usize {
        self.distinct.len()
    }

    pub(super) fn make_room_for_distinct(&mut self, more: usize) -> Result<()> {
        make_room(&mut self.distinct, more)?;
        let needed = self.code_of.len() + more;
        if needed > self.code_of.capacity() {
            // A hash map grows to about twice the entries that it needs.
            let bytes = 2 * needed * size_of::<(Position, u32)>();
            request_memory(bytes, || self.code_of.try_reserve(more))?;
        }
        Ok(())
    }

    pub(super) fn extend(&mut self, later: &Self) {
        let recoded: Vec<_> = later.distinct.iter().map(|&own| self.code(own)).collect();
        let codes = later.codes.iter().map(|&code| recoded[code as usize]);
        self.codes.extend(codes);
    }

    fn code(&mut self, position: Position) -> u32 {
        *self.code_of.entry(position).or_insert_with(|| {
            self.distinct.push(position);
            self.distinct.len() as u32 - 1
        })
    }

    /// The codes, and the text of each category: its squares' labels, joined by spaces.
    /// The categories are sorted by their squares, so their order does not depend on the rows'.
    pub fn into_categorical(
        self,
        rules: &Rulebook,
        square_labels: &[String],
        work: &Work,
    ) -> Result<(Vec<u32>, Texts)> {
        let with_squares = |(old_code, &position)| (sorted_squares(rules, position), old_code);
        let mut sorted = collect(self.distinct.iter().enumerate().map(with_squares))?;
        sorted.sort_unstable();

        let mut new_codes = collect(std::iter::repeat_n(0, sorted.len()))?;
        let mut categories = Texts::default();
        for (new_code, (squares, old_code)) in sorted.into_iter().enumerate() {
            work.check_at(new_code)?;
            new_codes[old_code] = new_code as u32;
            let squares = squares[..rules.pieces].iter();
            let labels: Vec<_> = squares.map(|&at| &*square_labels[at as usize]).collect();
            categories.push(labels.join(" "))?;
        }

        let mut codes = self.codes;
        for code in &mut codes {
            *code = new_codes[*code as usize];
        }
        Ok((codes, categories))
    }
}

/// The squares of all the pieces, in ascending order. A position omits its finished pieces, so the
/// array is padded with finish, which is the last square.
fn sorted_squares(rules: &Rulebook, position: Position) -> [u8; MAX_PIECES] {
    let mut squares = [rules.board.finish(); MAX_PIECES];
    for (slot, square) in squares.iter_mut().zip(position.pieces()) {
        *slot = square;
    }
    squares
}

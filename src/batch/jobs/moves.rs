//! The columns that are common to all results with one row per move.

use crate::batch::{Columns, Texts, Values};
use crate::error::Result;
use crate::rules::{Game, Move, Rulebook, letter};
use crate::work::{collect, make_room};

/// How a column names pieces and squares.
#[derive(Clone, Copy)]
pub enum NameForm {
    /// Text, for Arrow's strings. Making those from codes afterwards makes `best_moves` 50% slower.
    Text,
    /// Indices into the list of names, so that rows can share Python's strings. The code after the
    /// last name means none.
    Code,
}

pub struct Names {
    form: NameForm,
    pieces: Vec<String>,
    squares: Vec<String>,
}

impl Names {
    pub fn new(rules: &Rulebook, form: NameForm) -> Self {
        let pieces = (0..rules.pieces as u8).map(|piece| letter(piece).to_string());
        let squares = rules.board.squares().iter();
        Self {
            form,
            pieces: pieces.collect(),
            squares: squares.map(|square| square.name.clone()).collect(),
        }
    }

    pub(super) fn of_pieces<T: Into<Option<u8>>>(
        &self,
        pieces: impl ExactSizeIterator<Item = T> + Clone,
    ) -> Result<Values> {
        self.column(&self.pieces, pieces.map(Into::into))
    }

    pub(super) fn of_squares<T: Into<Option<u8>>>(
        &self,
        squares: impl ExactSizeIterator<Item = T> + Clone,
    ) -> Result<Values> {
        self.column(&self.squares, squares.map(Into::into))
    }

    /// Builds a column from indices into `names`. As text, `None` is the empty string, which is
    /// never a name.
    fn column(
        &self,
        names: &[String],
        codes: impl ExactSizeIterator<Item = Option<u8>> + Clone,
    ) -> Result<Values> {
        match self.form {
            NameForm::Text => {
                let name = |code: Option<u8>| match code {
                    Some(code) => names[code as usize].as_str(),
                    None => "",
                };
                Texts::collect(codes.map(name)).map(Values::Text)
            }
            NameForm::Code => {
                let none = names.len() as u8;
                collect(codes.map(|code| code.unwrap_or(none))).map(Values::Code)
            }
        }
    }
}

#[derive(Default)]
pub struct MoveRows {
    /// The row of each move's game in the batch.
    rows: Vec<i64>,
    moves: Vec<Move>,
}

impl MoveRows {
    pub(super) fn push_game(&mut self, row: usize, game: &Game) -> Result<()> {
        let count = game.moves().len();
        make_room(&mut self.rows, count)?;
        make_room(&mut self.moves, count)?;
        self.rows.extend(std::iter::repeat_n(row as i64, count));
        self.moves.extend(game.moves());
        Ok(())
    }

    /// The row of each move's game, and the fields of `Move`.
    pub(super) fn tabulate(self, names: &Names) -> Result<Columns> {
        let each = || self.moves.iter();
        Ok(Columns::by_move([
            ("row", Values::Int(self.rows)),
            (
                "turn",
                Values::int(each().map(|played| played.turn as i64))?,
            ),
            ("roll", Values::int(each().map(|played| played.roll))?),
            ("piece", names.of_pieces(each().map(|played| played.piece))?),
            (
                "source",
                names.of_squares(each().map(|played| played.source))?,
            ),
            (
                "target",
                names.of_squares(each().map(|played| played.target))?,
            ),
            ("points", Values::int(each().map(|played| played.points))?),
            ("total", Values::int(each().map(|played| played.total))?),
        ]))
    }
}

//! Result columns, in the form in which NumPy and Arrow take them over without a copy.

use crate::error::Result;
use crate::rules::{Move, Rulebook, letter};
use crate::work::{prefer_huge_pages, reserve};

const HEADROOM: usize = 1 << 24;

pub enum Values {
    Whole(Vec<i64>),
    Real(Vec<f64>),
    Flag(Vec<bool>),
    /// Indices of `Words`.
    Code(Vec<u8>),
    /// Offsets and bytes.
    Text(Vec<i64>, Vec<u8>),
}

impl Values {
    pub fn whole<T: Into<i64>>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self::Whole(numbers.into_iter().map(Into::into).collect())
    }

    pub fn text(texts: impl Iterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut bytes = Vec::new();
        let ends = texts.map(|text| {
            bytes.extend(text.as_ref());
            bytes.len() as i64
        });
        Self::Text([0].into_iter().chain(ends).collect(), bytes)
    }

    fn append(&mut self, later: Self, growth: f64) -> Result<()> {
        fn extend<T>(
            all: &mut Vec<T>,
            later: impl ExactSizeIterator<Item = T>,
            growth: f64,
        ) -> Result<()> {
            let len = all.len() + later.len();
            if len > all.capacity() {
                // Room that is never written costs no memory.
                reserve(all, (len as f64 * (1.05 * growth).max(1.5)) as usize)?;
                // A task's own small vectors would abort if the system refused them, so some room
                // must be left.
                reserve(std::hint::black_box(&mut Vec::<u8>::new()), HEADROOM)?;
                prefer_huge_pages(all);
            }
            all.extend(later);
            Ok(())
        }
        match (self, later) {
            (Self::Whole(all), Self::Whole(later)) => extend(all, later.into_iter(), growth),
            (Self::Real(all), Self::Real(later)) => extend(all, later.into_iter(), growth),
            (Self::Flag(all), Self::Flag(later)) => extend(all, later.into_iter(), growth),
            (Self::Code(all), Self::Code(later)) => extend(all, later.into_iter(), growth),
            (Self::Text(offsets, bytes), Self::Text(ends, later)) => {
                extend(
                    offsets,
                    ends[1..].iter().map(|end| end + bytes.len() as i64),
                    growth,
                )?;
                extend(bytes, later.into_iter(), growth)
            }
            _ => unreachable!("a job gives every block the same columns"),
        }
    }
}

#[derive(Default)]
pub struct Answers {
    pub columns: Vec<(&'static str, Values)>,
    /// How many games were one bare roll.
    pub lone_rolls: usize,
}

impl Answers {
    pub fn new(columns: impl Into<Vec<(&'static str, Values)>>) -> Self {
        Self {
            columns: columns.into(),
            lone_rolls: 0,
        }
    }

    /// The whole result is expected to be `growth` times what it is then.
    pub fn append(&mut self, part: Self, growth: f64) -> Result<()> {
        self.lone_rolls += part.lone_rolls;
        if self.columns.is_empty() {
            self.columns = part.columns;
            return Ok(());
        }
        self.columns
            .iter_mut()
            .zip(part.columns)
            .try_for_each(|(all, later)| all.1.append(later.1, growth))
    }
}

/// The names of pieces and squares. A column of them is text, or codes where Python's own strings
/// are wanted.
pub struct Words {
    /// The last is empty, for no piece.
    pieces: Vec<String>,
    squares: Vec<String>,
    are_spelled: bool,
}

impl Words {
    pub fn new(rules: &Rulebook, are_spelled: bool) -> Self {
        let pieces = (0..rules.pieces as u8)
            .map(|piece| letter(piece).to_string())
            .chain([String::new()])
            .collect();
        Self {
            pieces,
            squares: rules
                .board
                .squares()
                .iter()
                .map(|square| square.name.clone())
                .collect(),
            are_spelled,
        }
    }

    fn column(&self, names: &[String], codes: impl Iterator<Item = u8>) -> Values {
        if self.are_spelled {
            Values::text(codes.map(|code| &names[code as usize]))
        } else {
            Values::Code(codes.collect())
        }
    }

    pub fn pieces(&self, pieces: impl Iterator<Item = Option<u8>>) -> Values {
        self.column(
            &self.pieces,
            pieces.map(|piece| piece.unwrap_or(self.pieces.len() as u8 - 1)),
        )
    }

    /// The row of each move's game, and the fields of `Move`.
    pub fn moves(&self, moves: &[(usize, Move)]) -> Answers {
        let each = || moves.iter().map(|(_, played)| played);
        Answers::new([
            (
                "row",
                Values::whole(moves.iter().map(|&(row, _)| row as i64)),
            ),
            (
                "turn",
                Values::whole(each().map(|played| played.turn as i64)),
            ),
            ("roll", Values::whole(each().map(|played| played.roll))),
            (
                "piece",
                self.pieces(each().map(|played| Some(played.piece))),
            ),
            (
                "source",
                self.column(&self.squares, each().map(|played| played.source)),
            ),
            (
                "target",
                self.column(&self.squares, each().map(|played| played.target)),
            ),
            ("points", Values::whole(each().map(|played| played.points))),
            ("total", Values::whole(each().map(|played| played.total))),
        ])
    }
}

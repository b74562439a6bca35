//! The package's chunks, as the core's.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::columns::Stored;
use super::dice;
use crate::error::{Error, OnBadRow};
use crate::input::{Chunk, Packed, Reader};

/// Objects read at a time, and their rolls. This bounds the extra memory.
const MOST_GAMES: usize = 1 << 16;
const MOST_ROLLS: usize = 1 << 22;

/// A slow generator must not keep the bar waiting for longer.
const LONGEST_READ: Duration = Duration::from_millis(200);

/// A `Chunk` of `_batch/columns.py`.
#[derive(FromPyObject)]
enum Given<'py> {
    Games(Bound<'py, PyIterator>),
    Table {
        rows: usize,
        columns: Vec<Stored<'py>>,
    },
}

/// Hands on each chunk. `reader` reads those that are Python objects.
pub fn each_chunk(
    chunks: &Bound<PyAny>,
    reader: &mut Reader,
    on_bad_row: OnBadRow,
    mut take: impl FnMut(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    for given in chunks.try_iter()? {
        match given?.extract()? {
            Given::Games(games) => {
                let mut games = games.peekable();
                while games.peek().is_some() {
                    let packed = pack(&mut games, reader, on_bad_row)?;
                    take(&packed.chunk(packed.rows()))?;
                }
            }
            Given::Table { rows, columns } => take_table(rows, columns, &mut take)?,
        }
    }
    Ok(())
}

fn take_table(
    rows: usize,
    stored: Vec<Stored>,
    take: impl FnOnce(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    let holders = stored.into_iter().map(Stored::hold);
    let holders = holders.collect::<PyResult<Vec<_>>>()?;
    let mut columns = Vec::new();
    for holder in &holders {
        let found = holder.rows();
        if found != rows {
            let message = format!("a column of {rows} rows gave {found}; copy the data first");
            return Err(Error::Value(message).into());
        }
        columns.push(holder.column()?);
    }
    take(&Chunk { rows, columns })
}

/// Reads some games, and stops after one that ends the batch.
/// Each is read as it comes, so a generator may reuse its buffer.
fn pack<'py>(
    games: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
    on_bad_row: OnBadRow,
) -> PyResult<Packed> {
    let began = Instant::now();
    let mut packed = Packed::default();
    for game in games.take(MOST_GAMES) {
        let game = game?;
        game.py().check_signals()?;
        let outcome = dice::read(&game, reader)?.and_then(|()| reader.end());
        let is_fatal = outcome
            .as_ref()
            .is_err_and(|fault| fault.is_fatal(on_bad_row));
        packed.push(outcome).map_err(blame_the_input)?;
        // The clock is read seldom once the games have proved quick.
        let is_time_to_look = packed.rows() < 16 || packed.rows().is_multiple_of(16);
        let is_late = is_time_to_look && began.elapsed() > LONGEST_READ;
        if is_fatal || is_late || packed.item_count() > MOST_ROLLS {
            break;
        }
    }
    Ok(packed)
}

/// Every row of every chunk. A bad one is kept with its fault, for a batch to judge.
pub fn read_all(
    chunks: &Bound<PyAny>,
    new_reader: impl Fn() -> Reader,
    tick: impl Fn() -> PyResult<()>,
) -> PyResult<Packed> {
    let mut all = Packed::default();
    let mut reader = new_reader();
    let read_chunk = |chunk: &Chunk| {
        for row in 0..chunk.rows {
            if row.is_multiple_of(MOST_GAMES) {
                chunks.py().check_signals()?;
                tick()?;
            }
            let game = chunk.game(row, &mut reader);
            all.push(game).map_err(blame_the_input)?;
        }
        Ok(())
    };
    each_chunk(chunks, &mut new_reader(), OnBadRow::Coerce, read_chunk)?;
    Ok(all)
}

fn blame_the_input(error: Error) -> Error {
    error.during(|shortage| format!("reading the input {shortage}; ask for fewer games at a time"))
}

/// The orders of a whole batch. They are read before its games, so that the two need not be cut
/// alike.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Orders(pub Packed);

#[pymethods]
impl Orders {
    /// `tick` is called now and then, so that the bar's clock runs.
    #[new]
    fn new(chunks: &Bound<PyAny>, pieces: usize, tick: &Bound<PyAny>) -> PyResult<Self> {
        let new_reader = || Reader::of_orders(pieces);
        read_all(chunks, new_reader, || tick.call0().map(drop)).map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }
}

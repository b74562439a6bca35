//! The package's chunks, as the core's.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::columns::hold;
use super::dice;
use crate::error::{Error, OnBadRow};
use crate::input::{Chunk, Packed, Packer, Reader};

/// The orders that are read between ticks of the bar, and between chances for Ctrl-C.
const ROWS_PER_TICK: usize = 1 << 16;

/// Hands on each `Chunk` of `_tables/cells.py`. `reader` reads those that are Python objects.
pub fn each_chunk(
    chunks: &Bound<PyAny>,
    reader: &mut Reader,
    on_bad_row: OnBadRow,
    mut take: impl FnMut(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    for given in chunks.try_iter()? {
        let given = given?;
        let Ok(games) = given.cast::<PyIterator>() else {
            let (rows, columns) = given.extract()?;
            take_table(rows, &columns, &mut take)?;
            continue;
        };
        let mut games = games.clone().peekable();
        while games.peek().is_some() {
            let packed = pack(&mut games, reader, on_bad_row)?;
            take(&packed.chunk(packed.rows()))?;
        }
    }
    Ok(())
}

fn take_table(
    rows: usize,
    given: &Bound<PyList>,
    take: impl FnOnce(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    let mut holders = Vec::new();
    for column in given {
        holders.push(hold(&column)?);
    }
    let mut columns = Vec::new();
    for holder in &holders {
        let found = holder.rows();
        if found != rows {
            let message = format!(
                "a column's length is {found}, but its table's is {rows}; copy the data first"
            );
            return Err(Error::Value(message).into());
        }
        columns.push(holder.column()?);
    }
    take(&Chunk { rows, columns })
}

/// Reads one chunk's games. Each is read as it comes, so a generator may reuse its buffer.
fn pack<'py>(
    games: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reader: &mut Reader,
    on_bad_row: OnBadRow,
) -> PyResult<Packed> {
    let mut packer = Packer::new(on_bad_row);
    for game in games {
        let game = game?;
        game.py().check_signals()?;
        let rolls = match dice::read(&game, reader)? {
            Ok(()) => reader.end(),
            Err(fault) => Err(fault),
        };
        packer.push(rolls)?;
        if packer.is_ready() {
            break;
        }
    }
    Ok(packer.finish())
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
        let mut all = Packed::default();
        let mut reader = Reader::of_orders(pieces);
        // A bad order is kept with its fault, for the batch to judge.
        let read_chunk = |chunk: &Chunk| {
            for first in (0..chunk.rows).step_by(ROWS_PER_TICK) {
                chunks.py().check_signals()?;
                tick.call0()?;
                let end = chunk.rows.min(first + ROWS_PER_TICK);
                all.push_rows(chunk, first..end, &mut reader)?;
            }
            Ok(())
        };
        let mut object_reader = Reader::of_orders(pieces);
        each_chunk(chunks, &mut object_reader, OnBadRow::Coerce, read_chunk)?;
        Ok(Self(all))
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }
}

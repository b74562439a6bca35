//! Converts the chunks that `_tables/cells.py` yields into `Chunk`s.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::columns::hold;
use super::dice;
use crate::error::{Error, OnBadRow};
use crate::input::{Chunk, Packed, Packer, Reader};

/// The number of orders read between progress updates and checks for Ctrl-C.
const ROWS_PER_TICK: usize = 1 << 16;

/// Calls `visit` on each chunk in `chunks`. An item is either a table, as `(rows, columns)`, or an
/// iterator of games, which `reader` reads into one or more chunks.
pub fn for_each_chunk(
    chunks: &Bound<PyAny>,
    reader: &mut Reader,
    on_bad_row: OnBadRow,
    mut visit: impl FnMut(&Chunk) -> PyResult<()>,
) -> PyResult<()> {
    for given in chunks.try_iter()? {
        let given = given?;
        let Ok(games) = given.cast::<PyIterator>() else {
            let (rows, columns) = given.extract()?;
            visit_table(rows, &columns, &mut visit)?;
            continue;
        };
        let mut games = games.clone().peekable();
        while games.peek().is_some() {
            let packed = pack(&mut games, reader, on_bad_row)?;
            visit(&packed.chunk(packed.rows()))?;
        }
    }
    Ok(())
}

fn visit_table(
    rows: usize,
    given: &Bound<PyList>,
    visit: impl FnOnce(&Chunk) -> PyResult<()>,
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
    visit(&Chunk { rows, columns })
}

/// Reads games until a chunk is complete. Each is copied before the next is requested, so a
/// generator may reuse its buffer.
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

/// The orders of a whole batch. They are read before the games, so the two inputs need not be split
/// into the same chunks.
#[pyclass(module = "diceyut._native", frozen)]
pub struct Orders(pub Packed);

#[pymethods]
impl Orders {
    /// `tick` is called periodically, to keep the progress bar's clock running.
    #[new]
    fn new(chunks: &Bound<PyAny>, pieces: usize, tick: &Bound<PyAny>) -> PyResult<Self> {
        let mut all = Packed::default();
        let mut reader = Reader::for_orders(pieces);
        // An invalid order is stored as its fault, and the batch applies `errors` to it later.
        let read_chunk = |chunk: &Chunk| {
            for first in (0..chunk.rows).step_by(ROWS_PER_TICK) {
                chunks.py().check_signals()?;
                tick.call0()?;
                let end = chunk.rows.min(first + ROWS_PER_TICK);
                all.push_rows(chunk, first..end, &mut reader)?;
            }
            Ok(())
        };
        let mut object_reader = Reader::for_orders(pieces);
        for_each_chunk(chunks, &mut object_reader, OnBadRow::Coerce, read_chunk)?;
        Ok(Self(all))
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }
}

"""Whatever holds many games, as a run of chunks that Rust can solve."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

import numpy as np

from .. import _native
from .._native import DiceError
from .._optional import is_from
from .columns import Column, Layout, as_column, as_games, as_objects, is_ready, unwrap
from .headers import doubt_about, refuse_strays

# Cells converted at a time: this bounds the extra memory and the wait for Ctrl-C.
_CELLS_A_CHUNK = 1 << 20
_GAMES_A_CHUNK = 1 << 17
# Arrays that need no converting are cut only to bound the findings.
_READY_ROWS_A_CHUNK = 1 << 22


class Request(NamedTuple):
    """What the caller wants. `strict` stops at the first bad row."""

    strict: bool
    faults: bool = False
    lines: bool = False
    squares: bool = False
    threads: int | None = None


class Chunk(NamedTuple):
    layout: Layout
    rows: int
    # What was found while objects were packed; those rows are missing in the layout.
    trouble: "_native._Trouble | None" = None


class Source(NamedTuple):
    chunks: Iterable[Chunk]
    rows: int
    # The pandas index, if there is one.
    labels: Any = None
    # The name of each roll's column, if rolls have columns.
    columns: Sequence[object] | None = None
    # If every game is one bare roll, this may be a single game passed by mistake.
    lone_rolls: Literal["accept", "warn", "refuse"] = "accept"


def open_source(games: Any, faces: int, request: Request) -> Source:
    if is_from(games, "pandas", "DataFrame"):
        source = _table(games.columns.tolist(), [column for _, column in games.items()], len(games), faces, request)
        return source._replace(labels=games.index)
    if is_from(games, "polars", "DataFrame"):
        return _table(games.columns, games.get_columns(), len(games), faces, request)
    if is_from(games, "pyarrow", "Table", "RecordBatch"):
        return _table(games.column_names, games.columns, len(games), faces, request)
    if isinstance(games, np.ndarray) and games.ndim == 2:
        return _matrix(games if isinstance(games, np.ma.MaskedArray) else np.asarray(games), faces, request)
    if _is_column(games):
        labels = games.index if is_from(games, "pandas", "Series") else None
        return Source(_by_game(unwrap(games, "the column"), faces, request), len(games), labels, lone_rolls="refuse")
    if isinstance(games, list | tuple):
        return Source(_packed(iter(tuple(games)), faces, request), len(games), lone_rolls="refuse")
    chunks = list(_packed(_iterate(games), faces, request))
    return Source(chunks, sum(chunk.rows for chunk in chunks), lone_rolls="refuse")


def _is_column(games: Any) -> bool:
    return (
        (isinstance(games, np.ndarray) and games.ndim == 1)
        or is_from(games, "pandas", "Series")
        or is_from(games, "pandas.api.extensions", "ExtensionArray")
        or is_from(games, "polars", "Series")
        or is_from(games, "pyarrow", "Array", "ChunkedArray")
    )


def _iterate(games: Any) -> Iterator[object]:
    kind = type(games).__name__
    if isinstance(games, str | bytes):
        raise TypeError(f"{games[:40]!r} is text, not many games; use best_score for one game, or pass a list of games")
    if isinstance(games, np.ndarray):
        raise TypeError(f"the array has {games.ndim} dimensions; pass one row a game and one column a roll")
    # Iterating a table of another library would yield its columns or their names.
    if hasattr(type(games), "columns") or hasattr(type(games), "schema"):
        mend = "collect it into a pandas, Polars or PyArrow table, or with Dask use map_partitions"
        raise TypeError(f"this {kind} of {type(games).__module__} cannot be read row by row; {mend}")
    if isinstance(games, Mapping | Set) or not isinstance(games, Iterable):
        raise TypeError(f"a {kind} is not a sequence of games; pass a list, an array, a column or a table")
    return iter(games)


def _table(names: list[object], columns: list[Any], rows: int, faces: int, request: Request) -> Source:
    if rows and not names:
        raise DiceError("the table has no columns; select the columns that hold the dice")
    refuse_strays(names, "select only the dice columns, or make it the index")
    if doubt := doubt_about(names):
        warnings.warn(doubt, stacklevel=6)
    arrays = [unwrap(column, f"column {name!r}") for name, column in zip(names, columns, strict=True)]
    if len(arrays) == 1:
        return Source(_by_game(arrays[0], faces, request), rows, lone_rolls="warn")
    return Source(_by_roll(arrays, rows, faces, request), rows, columns=names)


def _matrix(matrix: Any, faces: int, request: Request) -> Source:
    rows, width = matrix.shape
    if is_ready(matrix) and matrix.flags.c_contiguous and width:
        size = _GAMES_A_CHUNK if request.lines else _READY_ROWS_A_CHUNK
        parts = (matrix[first : first + size] for first in range(0, rows, size))
        chunks = (Chunk(Layout([Column(part.ravel())], run_length=width), len(part)) for part in parts)
        return Source(chunks, rows, columns=range(width))
    columns = [unwrap(column, "the array") for column in matrix.T]
    if width == 1 and matrix.dtype.kind not in "iuf":
        return Source(_by_game(columns[0], faces, request), rows)
    return Source(_by_roll(columns, rows, faces, request), rows, columns=range(width))


def _by_roll(arrays: list[Any], rows: int, faces: int, request: Request) -> Iterator[Chunk]:
    is_free = not request.lines and all(map(is_ready, arrays))
    size = _READY_ROWS_A_CHUNK if is_free else max(1, _CELLS_A_CHUNK // max(8, len(arrays)))
    for first in range(0, rows, size):
        parts = [array[first : first + size] for array in arrays]
        columns = [column for column in map(as_column, parts) if column]
        if len(columns) == len(parts):
            yield Chunk(Layout(columns), min(size, rows - first))
        else:
            yield from _packed(zip(*map(as_objects, parts), strict=True), faces, request)


def _by_game(array: Any, faces: int, request: Request) -> Iterator[Chunk]:
    for first in range(0, len(array), _GAMES_A_CHUNK):
        part = array[first : first + _GAMES_A_CHUNK]
        if layout := as_games(part):
            yield Chunk(layout, len(part))
        else:
            yield from _packed(iter(as_objects(part)), faces, request)


def _packed(games: Iterator[object], faces: int, request: Request) -> Iterator[Chunk]:
    """Each game is read as it comes, so a generator may reuse its buffer."""
    while True:
        rolls, offsets, absent, trouble = _native.pack(games, _GAMES_A_CHUNK, faces, request.strict, request.faults)
        if len(absent):
            yield Chunk(Layout([Column(rolls)], lists=(offsets, absent)), len(absent), trouble)
        if len(absent) < _GAMES_A_CHUNK:
            return

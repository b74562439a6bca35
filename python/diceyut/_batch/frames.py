"""A batch's answers as a Series or a DataFrame.

Making millions of Python objects takes seconds, so it goes in slices, with a tick of the bar
between them. That also lets Ctrl-C through.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import Solver
from .session import Answers

if TYPE_CHECKING:
    import pandas as pd

Tick: TypeAlias = Callable[[], None]
# Offsets and UTF-8, as Arrow lays text out.
Text: TypeAlias = tuple[NDArray[np.int64], Any]

_ROWS_A_SLICE = 1 << 18


def series(scores: NDArray[np.int64], absent: NDArray[np.bool_], labels: Any) -> pd.Series[int]:
    import pandas as pd

    return pd.Series(pd.arrays.IntegerArray(scores, absent), labels, copy=False)


def by_game(answers: Answers, labels: Any, tick: Tick) -> pd.DataFrame:
    """Every column is nullable, and missing for an absent game. `error` is missing for the rest."""
    import pandas as pd

    nullable_by_kind = {
        "i": pd.arrays.IntegerArray,
        "f": pd.arrays.FloatingArray,
        "b": pd.arrays.BooleanArray,
    }
    columns = {}
    for name, values in answers.columns.items():
        if name == "error":
            columns[name] = strings(values, pd.StringDtype(), _are_empty(values), tick)
        elif name == "order":
            columns[name] = strings(values, pd.StringDtype(), answers.absent, tick)
        else:
            columns[name] = nullable_by_kind[values.dtype.kind](values, answers.absent.copy())
    return pd.DataFrame(columns, labels, copy=False)


def by_move(answers: Answers, labels: Any, solver: Solver, tick: Tick) -> pd.DataFrame:
    import pandas as pd

    pieces = [chr(ord("A") + piece) for piece in range(solver.pieces)]
    squares = [square.name for square in solver.board.squares]
    names_by_column = {
        "piece": pieces,
        "source": squares,
        "target": squares,
        "better": pieces,
        "better_source": squares,
    }
    columns = answers.columns
    for column, names in names_by_column.items():
        if column in columns:
            columns[column] = _names(columns[column], names, column.startswith("better"), tick)
            tick()
    if "position" in columns:
        codes, text = columns["position"]
        categories = pd.Index(strings(text, _name_type(), None, tick))
        columns["position"] = pd.Categorical.from_codes(codes, categories)
    if labels is None:
        labels = pd.RangeIndex(len(answers.absent), name="game")
    index = _take_labels(labels, columns.pop("row"), tick)
    return pd.DataFrame(columns, index, copy=False)


def are_names_arrow() -> bool:
    """Whether Rust should write names as text, rather than as codes for Python's own strings."""
    return _is_arrow(_name_type())


def strings(
    text: Text, dtype: Any, missing: NDArray[np.bool_] | None, tick: Tick = lambda: None
) -> Any:
    """A pandas array of `dtype`."""
    import pandas as pd

    offsets, utf8 = text
    rows = len(offsets) - 1
    if _is_arrow(dtype):
        import pyarrow as pa

        validity = None
        if missing is not None and missing.any():
            validity = pa.py_buffer(np.packbits(~missing, bitorder="little"))
        buffers = pa.py_buffer(offsets), pa.py_buffer(utf8), validity
        return pd.array(pa.LargeStringArray.from_buffers(rows, *buffers), dtype)

    present = np.arange(rows) if missing is None else np.flatnonzero(~missing)
    values = np.full(rows, None, object)
    utf8 = bytes(utf8)
    for part in _slices(len(present), tick):
        chosen = present[part]
        spans = zip(offsets[chosen].tolist(), offsets[chosen + 1].tolist(), strict=True)
        values[chosen] = [utf8[start:end].decode() for start, end in spans]
    return pd.array(values, dtype, copy=False)


def _name_type() -> Any:
    """The type that this pandas gives a column of text."""
    import pandas as pd

    return pd.Index([""]).dtype


def _is_arrow(dtype: Any) -> bool:
    return str(getattr(dtype, "storage", "")).startswith("pyarrow")


def _are_empty(text: Text) -> NDArray[np.bool_]:
    offsets, _ = text
    are_empty: NDArray[np.bool_] = offsets[1:] == offsets[:-1]
    return are_empty


def _names(values: Any, names: list[str], may_be_none: bool, tick: Tick) -> Any:
    """From text, in which none is empty, or from codes, in which it follows the last name."""
    import pandas as pd

    if are_names_arrow():
        missing = _are_empty(values) if may_be_none else None
        return strings(values, _name_type(), missing)
    return _take_objects(pd.Index([*names, None], dtype=_name_type()), values, tick)


def _slices(rows: int, tick: Tick) -> Iterator[slice]:
    for first in range(0, rows, _ROWS_A_SLICE):
        yield slice(first, first + _ROWS_A_SLICE)
        tick()


def _take_objects(index: Any, positions: NDArray[Any], tick: Tick) -> Any:
    import pandas as pd

    objects = index.to_numpy(object)
    taken = np.empty(len(positions), object)
    for part in _slices(len(positions), tick):
        taken[part] = objects[positions[part]]
    return pd.array(taken, index.dtype, copy=False)


def _take_labels(labels: Any, rows: NDArray[np.int64], tick: Tick) -> Any:
    """The label of each move's game. It may overwrite `rows`."""
    import pandas as pd

    if isinstance(labels, pd.RangeIndex):
        if (labels.start, labels.step) != (0, 1):
            rows *= labels.step
            rows += labels.start
        return pd.Index(rows, name=labels.name, copy=False)
    if len(rows) <= _ROWS_A_SLICE:
        return labels.take(rows)
    holds_objects = labels.dtype == object or getattr(labels.dtype, "storage", "") == "python"
    if holds_objects and not isinstance(labels, pd.MultiIndex):
        taken = _take_objects(labels, rows, tick)
        return pd.Index(taken, labels.dtype, name=labels.name, copy=False)
    return _take_on_another_thread(labels, rows, tick)


def _take_on_another_thread(
    labels: pd.Index[Any], rows: NDArray[np.int64], tick: Tick
) -> pd.Index[Any]:
    """`take` hears no signal, but frees the GIL for this thread to do so."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    try:
        taken = pool.submit(labels.take, rows)
    except RuntimeError as error:
        raise MemoryError("there is no room for a thread") from error
    pool.shutdown(wait=False)
    while not wait([taken], timeout=0.1).done:
        tick()
    return taken.result()

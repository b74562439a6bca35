"""Results as pandas objects, labelled by an index."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .labels import take_labels
from .results import Categories, CodedNames, KeyColumn, Nullable, ResultColumn, Texts

try:
    from pandas.api.internals import create_dataframe_from_blocks
except ImportError:
    create_dataframe_from_blocks = None

# Text is decoded in slices, which bounds the memory that the lists of offsets take.
_ROWS_PER_SLICE = 1 << 18
_NULLABLE_ARRAYS = {
    "i": pd.arrays.IntegerArray,
    "f": pd.arrays.FloatingArray,
    "b": pd.arrays.BooleanArray,
}


class PandasWriter:
    """A `Writer` that labels games by `index`, or numbers them from 0 if that is None."""

    def __init__(self, index: Any) -> None:
        self._index = index

    def needs_names_as_text(self) -> bool:
        return _is_stored_in_arrow(_default_text_type())

    def scores(self, scores: Nullable) -> Any:
        return pd.Series(pd.arrays.IntegerArray(*scores), self._index, copy=False)

    def game_frame(self, columns: dict[str, ResultColumn]) -> Any:
        text_type = pd.StringDtype()
        arrays = {name: _array(column, text_type) for name, column in columns.items()}
        return _frame(arrays, self._index)

    def move_frame(self, columns: dict[str, ResultColumn], games: NDArray[np.int64]) -> Any:
        text_type = _default_text_type()
        arrays = {}
        for name in list(columns):
            # Popping a column frees its buffers as soon as it is converted.
            arrays[name] = _array(columns.pop(name), text_type)
        if self._index is None:
            index = pd.Index(games, name="game", copy=False)
        else:
            index = take_labels(self._index, games)
        return _frame(arrays, index)

    def keyed_by(self, keys: list[KeyColumn], *, multi_index: bool) -> PandasWriter:
        if not multi_index:
            [key] = keys
            return PandasWriter(key.values.rename(key.name))
        names, levels, codes = zip(*keys, strict=True)
        return PandasWriter(pd.MultiIndex(levels, codes, names=names, verify_integrity=False))

    def with_log_errors(self, frame: Any, dice: Any, log_errors: Any) -> Any:
        texts = log_errors.astype(frame["error"].dtype).array
        frame["error"] = frame["error"].mask(dice.isna().to_numpy(), texts).array
        return frame


def _frame(arrays: dict[str, Any], index: Any) -> pd.DataFrame:
    if create_dataframe_from_blocks is None:
        return pd.DataFrame(arrays, index, copy=False)
    # This constructor, new in pandas 3, skips all checks, and is ten times as fast on a small
    # result.
    blocks = []
    for position, array in enumerate(arrays.values()):
        block = array[np.newaxis] if isinstance(array, np.ndarray) else array
        blocks.append((block, np.array([position])))
    index = pd.RangeIndex(len(array)) if index is None else index.view()
    frame: pd.DataFrame = create_dataframe_from_blocks(
        blocks, index, _column_index(tuple(arrays)).view()
    )
    return frame


@cache
def _column_index(names: tuple[str, ...]) -> Any:
    return pd.Index(names)


def _array(column: ResultColumn, text_type: Any) -> Any:
    if isinstance(column, Nullable):
        # Each column gets its own mask, so that editing one does not change the others.
        return _NULLABLE_ARRAYS[column.values.dtype.kind](column.values, column.missing.copy())
    if isinstance(column, Texts):
        return _strings(column, text_type)
    if isinstance(column, CodedNames):
        names = pd.Index([*column.names, None], dtype=text_type).to_numpy(object)
        return pd.array(names[column.codes], text_type, copy=False)
    if isinstance(column, Categories):
        categories = pd.Index(_strings(column.texts, text_type))
        return pd.Categorical.from_codes(column.codes, categories)
    return column


@cache
def _default_text_type() -> Any:
    """The dtype that the installed pandas infers for a column of text."""
    return pd.Index([""]).dtype


def _is_stored_in_arrow(dtype: Any) -> bool:
    return str(getattr(dtype, "storage", "")).startswith("pyarrow")


def _strings(texts: Texts, dtype: Any) -> Any:
    if _is_stored_in_arrow(dtype):
        return dtype.__from_arrow__(_arrow_strings(texts))
    return pd.array(_python_strings(texts), dtype, copy=False)


def _arrow_strings(texts: Texts) -> Any:
    """A PyArrow array that shares the buffers of `texts`."""
    import pyarrow as pa

    validity = None
    if texts.missing is not None:
        validity = pa.py_buffer(np.packbits(~texts.missing, bitorder="little"))
    offsets = pa.py_buffer(texts.offsets)
    utf8 = pa.py_buffer(texts.utf8)
    return pa.LargeStringArray.from_buffers(len(texts.offsets) - 1, offsets, utf8, validity)


def _python_strings(texts: Texts) -> NDArray[np.object_]:
    rows = len(texts.offsets) - 1
    present = np.arange(rows) if texts.missing is None else np.flatnonzero(~texts.missing)
    values = np.full(rows, None, object)
    utf8 = texts.utf8.tobytes()
    for first in range(0, len(present), _ROWS_PER_SLICE):
        chosen = present[first : first + _ROWS_PER_SLICE]
        starts = texts.offsets[chosen].tolist()
        ends = texts.offsets[chosen + 1].tolist()
        values[chosen] = [utf8[start:end].decode() for start, end in zip(starts, ends, strict=True)]
    return values

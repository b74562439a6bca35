"""Columns of text from Rust, as pandas arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .waiting import Tick, no_tick, slices


class PackedTexts(NamedTuple):
    """As Arrow lays text out: row i is `utf8[offsets[i] : offsets[i + 1]]`."""

    offsets: NDArray[np.int64]
    utf8: NDArray[np.uint8]

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    def are_empty(self) -> NDArray[np.bool_]:
        are_empty: NDArray[np.bool_] = self.offsets[1:] == self.offsets[:-1]
        return are_empty


def is_stored_in_arrow(dtype: Any) -> bool:
    return str(getattr(dtype, "storage", "")).startswith("pyarrow")


def strings(
    texts: PackedTexts, dtype: Any, missing: NDArray[np.bool_] | None, tick: Tick = no_tick
) -> Any:
    """A pandas array of `dtype`."""
    import pandas as pd

    if is_stored_in_arrow(dtype):
        return pd.array(_arrow_strings(texts, missing), dtype)
    return pd.array(_python_strings(texts, missing, tick), dtype, copy=False)


def _arrow_strings(texts: PackedTexts, missing: NDArray[np.bool_] | None) -> Any:
    """It takes over the buffers without a copy."""
    import pyarrow as pa

    validity = None
    if missing is not None and missing.any():
        validity = pa.py_buffer(np.packbits(~missing, bitorder="little"))
    offsets = pa.py_buffer(texts.offsets)
    utf8 = pa.py_buffer(texts.utf8)
    return pa.LargeStringArray.from_buffers(texts.rows, offsets, utf8, validity)


def _python_strings(
    texts: PackedTexts, missing: NDArray[np.bool_] | None, tick: Tick
) -> NDArray[np.object_]:
    present = np.arange(texts.rows) if missing is None else np.flatnonzero(~missing)
    values = np.full(texts.rows, None, object)
    utf8 = texts.utf8.tobytes()
    for part in slices(len(present), tick):
        rows = present[part]
        starts = texts.offsets[rows].tolist()
        ends = texts.offsets[rows + 1].tolist()
        values[rows] = [utf8[start:end].decode() for start, end in zip(starts, ends, strict=True)]
    return values

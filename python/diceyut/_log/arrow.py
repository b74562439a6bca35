"""PyArrow's arrays as pandas Series."""

from __future__ import annotations

import importlib.util
from typing import Any

import pandas as pd

# With PyArrow, text need not become Python objects, which takes longer than all the rest.
HAS_ARROW = importlib.util.find_spec("pyarrow") is not None


def arrow_of(column: Any) -> Any:
    """The chunked array inside a Series of an `ArrowDtype`."""
    return column.array.__arrow_array__()


def from_arrow(array: Any) -> pd.Series[Any]:
    """A Series of one of pandas' usual types. A time of day becomes the time since midnight."""
    import pyarrow as pa

    array = sortable(array)
    if pa.types.is_time(array.type):
        array = array.cast(pa.time64("ns")).cast(pa.int64()).cast(pa.duration("ns"))
    column: pd.Series[Any] = array.to_pandas(date_as_object=False)
    return column


def sortable(array: Any) -> Any:
    """The same values without the layouts that pandas cannot sort: dictionaries and views."""
    import pyarrow as pa

    if pa.types.is_dictionary(array.type):
        parts = [sortable(chunk.dictionary).take(chunk.indices) for chunk in array.chunks]
        # There may be no parts to tell the type.
        no_values = sortable(pa.array([], array.type.value_type))
        return pa.chunked_array(parts, no_values.type)
    if pa.types.is_string_view(array.type):
        return _cast_view(array, pa.large_string())
    if pa.types.is_binary_view(array.type):
        return _cast_view(array, pa.large_binary())
    return array


def _cast_view(array: Any, kind: Any) -> Any:
    import pyarrow as pa

    try:
        return array.cast(kind)
    except pa.ArrowNotImplementedError:
        # Before version 18, PyArrow casts no views.
        return pa.chunked_array([array.to_pylist()], kind)

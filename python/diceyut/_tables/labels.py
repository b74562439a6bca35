"""Helpers for the labels of a pandas index."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def in_native_byte_order(values: Any) -> Any:
    """An Index or Series in native byte order. pandas cannot hash or sort in any other."""
    dtype = values.dtype
    if isinstance(dtype, np.dtype) and not dtype.isnative:
        return values.astype(dtype.newbyteorder("="))
    return values


def label_at(labels: Any, row: int) -> object:
    """The label at position `row`, as a Python value: a NumPy scalar would print with its type."""
    [label] = labels[row : row + 1].tolist()
    return label


def are_same_labels(left: Any, right: Any) -> bool:
    """Whether two indexes have equal labels in the same order, even if their dtypes differ."""
    return bool(left.equals(right) or left.astype(object).equals(right.astype(object)))


def take_labels(labels: Any, rows: NDArray[np.int64]) -> Any:
    """The same as `labels.take(rows)`, but it may overwrite `rows` to save a copy."""
    import pandas as pd

    if not isinstance(labels, pd.RangeIndex):
        return labels.take(rows)
    if labels.step != 1:
        rows *= labels.step
    if labels.start != 0:
        rows += labels.start
    return pd.Index(rows, name=labels.name, copy=False)

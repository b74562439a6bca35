"""The labels of a pandas index."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .waiting import ROWS_PER_SLICE, Tick, on_another_thread, slices


def in_native_byte_order(values: Any) -> Any:
    """An Index or a Series that pandas can hash and sort, as it cannot a big-endian one."""
    dtype = values.dtype
    if isinstance(dtype, np.dtype) and not dtype.isnative:
        return values.astype(dtype.newbyteorder("="))
    return values


def label_at(labels: Any, row: int) -> object:
    """As Python's own value, which prints plainly where NumPy's prints its type."""
    [label] = labels[row : row + 1].tolist()
    return label


def are_same_labels(left: Any, right: Any) -> bool:
    """Even if they are stored in different types."""
    return bool(left.equals(right) or left.astype(object).equals(right.astype(object)))


def take_labels(labels: Any, rows: NDArray[np.int64], tick: Tick) -> Any:
    """What `labels.take(rows)` gives, but Ctrl-C is heard meanwhile. It may overwrite `rows`."""
    import pandas as pd

    if isinstance(labels, pd.RangeIndex):
        if labels.step != 1:
            rows *= labels.step
        if labels.start != 0:
            rows += labels.start
        return pd.Index(rows, name=labels.name, copy=False)
    if len(rows) <= ROWS_PER_SLICE:
        return labels.take(rows)
    if _holds_objects(labels):
        # Taking these holds the GIL, so another thread would not help.
        taken = take_objects(labels, rows, tick)
        return pd.Index(taken, labels.dtype, name=labels.name, copy=False)
    return on_another_thread(lambda: labels.take(rows), tick)


def _holds_objects(labels: Any) -> bool:
    import pandas as pd

    if isinstance(labels, pd.MultiIndex):
        # Its type is `object`, but it holds codes.
        return False
    return bool(labels.dtype == object or getattr(labels.dtype, "storage", "") == "python")


def take_objects(index: Any, positions: NDArray[Any], tick: Tick) -> Any:
    """A pandas array of the Python objects at these positions."""
    import pandas as pd

    objects = index.to_numpy(object)
    taken = np.empty(len(positions), object)
    for part in slices(len(positions), tick):
        taken[part] = objects[positions[part]]
    return pd.array(taken, index.dtype, copy=False)

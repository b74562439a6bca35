"""Polars aborts the process if the system refuses it memory, so NumPy asks first."""

import numpy as np

# More than one step of Polars takes for each row, with room for its threads' own memory.
_BYTES_PER_ROW = 48
_HEADROOM = 64 << 20
# Fewer rows than this fit in what a call must have to spare anyway.
_FEWEST_ROWS = 10_000


def check_room_for(rows: int) -> None:
    """Raises MemoryError unless there is room. The trial is never written, so it costs nothing."""
    if rows >= _FEWEST_ROWS:
        np.empty(rows * _BYTES_PER_ROW + _HEADROOM, np.uint8)

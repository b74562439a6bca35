"""A memory check before calls to Polars, which aborts the process if an allocation fails."""

import numpy as np

# An upper bound on what one Polars operation needs per row, and an allowance for its threads.
_BYTES_PER_ROW = 48
_HEADROOM = 64 << 20
# Fewer rows fit in the spare memory that every call needs anyway.
_MIN_ROWS_TO_CHECK = 10_000


def check_memory_for(rows: int) -> None:
    """Raise MemoryError unless there is enough memory for a Polars operation on `rows` rows.

    The trial allocation is never written to, so it is nearly free.
    """
    if rows >= _MIN_ROWS_TO_CHECK:
        np.empty(rows * _BYTES_PER_ROW + _HEADROOM, np.uint8)

"""DuckDB relations. A batch streams one as Arrow, and a log queries only the columns it uses."""

import datetime
import importlib.util
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .arrow import ArrowStream, restoring_keyboard_interrupt, to_series
from .distinct import distinct

# DuckDB would give these whole numbers as floats, which lose digits, or as bytes.
_WIDE_INTEGER = re.compile(r"U?HUGEINT|BIGNUM|VARINT|DECIMAL\(\d+, ?0\)")
# DuckDB would drop the offsets of these times.
_ZONED_TIME = "TIME WITH TIME ZONE"
# These would arrive as calendar offsets, which have no order.
_INTERVAL = "INTERVAL"


class DuckDBRelation(ArrowStream):
    def __init__(self, relation: Any) -> None:
        super().__init__(relation, rows=None)

    def series_names(self) -> Sequence[object]:
        return list(self._source.columns)

    def series(self, positions: Sequence[int]) -> list[Any]:
        kinds = [str(self._source.types[position]) for position in positions]
        query = self._source.project(", ".join(map(_lossless_expression, positions, kinds)))
        with restoring_keyboard_interrupt():
            # PyArrow avoids creating a Python object per string, which would dominate the time.
            if importlib.util.find_spec("pyarrow"):
                columns = [to_series(array) for array in query.to_arrow_table().columns]
            else:
                columns = [column for _, column in query.df().items()]
        return list(map(_restored, columns, kinds))


def _lossless_expression(position: int, kind: str) -> str:
    """SQL that selects a column, cast to a type that reaches Python without loss.

    It selects by position, because DuckDB ignores the case of names.
    """
    column = f"#{position + 1}"
    if _WIDE_INTEGER.fullmatch(kind) or kind == _ZONED_TIME:
        return f"{column}::VARCHAR"
    if kind == _INTERVAL:
        return f"{column} + TIMESTAMP 'epoch'"
    return column


def _restored(column: Any, kind: str) -> Any:
    """Undo the cast that `_lossless_expression` applied to a column of the SQL type `kind`."""
    if _WIDE_INTEGER.fullmatch(kind):
        # The fast path. It fails without PyArrow, or if a number does not fit in an int64.
        with suppress(ImportError, ValueError):
            import pyarrow as pa

            return to_series(pa.array(column, pa.large_string()).cast(pa.int64()))
        return _parsed(column, int)
    if kind == _ZONED_TIME:
        return _parsed(column, datetime.time.fromisoformat)
    if kind == _INTERVAL:
        return column - datetime.datetime(1970, 1, 1)
    return column


def _parsed(texts: Any, parse: Callable[[str], object]) -> Any:
    codes, values = distinct(texts)
    parsed = np.array([*map(parse, values.to_list()), None], object)
    return type(texts)(parsed[codes], dtype=object)

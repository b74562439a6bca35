"""A DuckDB relation: an Arrow stream for a batch, and for a log, a query of just some columns."""

import datetime
import importlib.util
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .arrow import ArrowStream, passing_on_ctrl_c, to_series
from .distinct import distinct

# DuckDB would give these whole numbers as floats, which lose digits, or as bytes.
_WIDE_INTEGER = re.compile(r"U?HUGEINT|BIGNUM|VARINT|DECIMAL\(\d+, ?0\)")
# It would drop their offsets.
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
        query = self._source.project(", ".join(map(_expression, positions, kinds)))
        with passing_on_ctrl_c():
            # With PyArrow, text need not become Python objects, which takes longer than the rest.
            if importlib.util.find_spec("pyarrow"):
                columns = [to_series(array) for array in query.to_arrow_table().columns]
            else:
                columns = [column for _, column in query.df().items()]
        return list(map(_restored, columns, kinds))


def _expression(position: int, kind: str) -> str:
    """Selects a column in a type that arrives whole. By name, DuckDB would ignore case."""
    column = f"#{position + 1}"
    if _WIDE_INTEGER.fullmatch(kind) or kind == _ZONED_TIME:
        return f"{column}::VARCHAR"
    if kind == _INTERVAL:
        return f"{column} + TIMESTAMP 'epoch'"
    return column


def _restored(column: Any, kind: str) -> Any:
    """The inverse of `_expression`."""
    if _WIDE_INTEGER.fullmatch(kind):
        # This is the quick way. It fails without PyArrow, and for a number that does not fit.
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

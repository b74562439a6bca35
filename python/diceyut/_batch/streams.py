"""Arrow streams: opening and reading them, and what their metadata says."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .._native import ArrowRows, Stream

# A producer that hears Ctrl-C can pass on only the text of its error. These are PyArrow's, for a
# Python generator, and DuckDB's.
_CTRL_C = re.compile(r"(^|Python exception: )KeyboardInterrupt\b|^Query interrupted$", re.MULTILINE)


def open_stream(source: object) -> Stream:
    with passing_on_ctrl_c():
        return Stream(source)


def each_part(stream: Stream) -> Iterator[ArrowRows]:
    while True:
        with passing_on_ctrl_c():
            rows = stream.read_next()
        if rows is None:
            return
        yield rows


@contextmanager
def passing_on_ctrl_c() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError) as error:
        if _CTRL_C.search(str(error)):
            raise KeyboardInterrupt from None
        raise


def data_positions(names: Sequence[str], pandas_metadata: str | bytes | None) -> list[int]:
    """The positions of a table's columns, without those that were the index of a pandas frame."""
    index_columns = _index_columns(pandas_metadata)
    positions = [position for position, name in enumerate(names) if name not in index_columns]
    if not positions:
        # The metadata outlives a selection, so a table of the index alone was chosen on purpose.
        return list(range(len(names)))
    return positions


def _index_columns(pandas_metadata: str | bytes | None) -> list[object]:
    """Any program may write under pandas' key. What is not in pandas' form names no index."""
    if pandas_metadata is None:
        return []
    try:
        return list(json.loads(pandas_metadata)["index_columns"])
    except (ValueError, KeyError, TypeError):
        return []

"""PyArrow's objects, and any other with `__arrow_c_stream__`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .._native import ArrowRows, Stream
from .._optional import is_from, require
from .cells import Chunk, no_columns_error, wrong_type
from .table import Table

# A producer that hears Ctrl-C can pass on only the text of its error. These are PyArrow's, for a
# Python generator, and DuckDB's.
_CTRL_C = re.compile(r"(^|Python exception: )KeyboardInterrupt\b|^Query interrupted$", re.MULTILINE)


class ArrowStream(Table):
    """With a count of rows it is in memory, and read whole. Otherwise it comes a part at a time."""

    def __init__(self, source: Any, rows: int | None) -> None:
        if is_from(source, "pyarrow", "Array"):
            source = sys.modules["pyarrow"].chunked_array([source])
        self._source = source
        self._stream: Stream | None = None
        self.rows = rows

    def _opened(self) -> Stream:
        if self._stream is None:
            with passing_on_ctrl_c():
                self._stream = Stream(self._source)
            self._fields = self._stream.columns
            names = [field["name"] for field in self._fields]
            self._positions = _data_positions(names, self._stream.metadata.get("pandas"))
        return self._stream

    def names(self) -> Sequence[object] | None:
        if not self._opened().is_table:
            return None
        return [self._fields[position]["name"] for position in self._positions]

    def chunks(self, positions: Sequence[int]) -> Iterable[Chunk]:
        stream = self._opened()
        stream_positions = [self._positions[position] for position in positions]
        for position, stream_position in zip(positions, stream_positions, strict=True):
            field = self._fields[stream_position]
            if not field["can_hold_dice"] and self.rows != 0:
                raise wrong_type(self.describe(position), field["kind"])
        parts = _each_part(stream) if self.rows is None else [stream.read_all()]
        return (_chunk(part, stream_positions) for part in parts if len(part) > 0)

    def series_names(self) -> Sequence[object] | None:
        """Those of a pandas index are among them."""
        require("pyarrow", "from_log of an Arrow stream")
        import pyarrow as pa

        if isinstance(self._source, pa.ChunkedArray):
            return None
        self._reader = pa.RecordBatchReader.from_stream(self._source)
        return list(self._reader.schema.names)

    def series(self, positions: Sequence[int]) -> list[Any]:
        import pyarrow as pa

        schema = pa.schema([self._reader.schema.field(position) for position in positions])
        with passing_on_ctrl_c():
            batches = [batch.select(positions) for batch in self._reader]
        return [to_series(column) for column in pa.Table.from_batches(batches, schema).columns]

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close()


def _each_part(stream: Stream) -> Iterator[ArrowRows]:
    while True:
        with passing_on_ctrl_c():
            part = stream.read_next()
        if part is None:
            return
        yield part


def _chunk(part: ArrowRows, positions: list[int]) -> Chunk:
    if not positions:
        raise no_columns_error()
    return len(part), [(part, position) for position in positions]


@contextmanager
def passing_on_ctrl_c() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError) as error:
        if _CTRL_C.search(str(error)):
            raise KeyboardInterrupt from None
        raise


def _data_positions(names: Sequence[str], pandas_metadata: str | None) -> list[int]:
    """The positions of a table's columns, without those that were the index of a pandas frame."""
    index_columns = _index_columns(pandas_metadata)
    positions = [position for position, name in enumerate(names) if name not in index_columns]
    # The metadata outlives a selection, so a table of the index alone was chosen on purpose.
    return positions or list(range(len(names)))


def _index_columns(pandas_metadata: str | None) -> list[object]:
    """Any program may write under pandas' key. What is not in pandas' form names no index."""
    if pandas_metadata is None:
        return []
    try:
        return list(json.loads(pandas_metadata)["index_columns"])
    except (ValueError, KeyError, TypeError):
        return []


def to_series(array: Any) -> Any:
    """A chunked array as a pandas Series that pandas can sort, and that has lost no digits."""
    import pandas as pd
    import pyarrow as pa

    array = _sortable(array)
    # pandas' own types would round the first to floats, and make an object of each of the second.
    has_gaps_in_integers = pa.types.is_integer(array.type) and array.null_count > 0
    if has_gaps_in_integers or pa.types.is_time(array.type):
        return pd.Series(pd.arrays.ArrowExtensionArray(array))
    return array.to_pandas(date_as_object=False)


def _sortable(array: Any) -> Any:
    """The same values without dictionaries and views."""
    import pyarrow as pa

    if pa.types.is_dictionary(array.type):
        parts = [_sortable(chunk.dictionary).take(chunk.indices) for chunk in array.chunks]
        # There may be no parts to tell the type.
        no_values = _sortable(pa.array([], array.type.value_type))
        return pa.chunked_array(parts, no_values.type)
    plain_types = {"string_view": pa.large_string(), "binary_view": pa.large_binary()}
    plain_type = plain_types.get(str(array.type))
    if plain_type is None:
        return array
    try:
        return array.cast(plain_type)
    except pa.ArrowNotImplementedError:
        # Before version 18, PyArrow casts no views.
        return pa.chunked_array([array.to_pylist()], plain_type)

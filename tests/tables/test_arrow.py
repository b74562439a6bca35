"""Arrow data of every kind, valid or malformed."""

import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from diceyut import DiceError, best_scores
from support import listed, repeat_until_ctrl_c

pa = pytest.importorskip("pyarrow")


class AsStream:
    """A table or column that exposes only the Arrow stream interface."""

    def __init__(self, data):
        self._data = data

    def __arrow_c_stream__(self, requested_schema=None):
        return self._data.__arrow_c_stream__(requested_schema)


def coerced(games):
    return listed(best_scores(games, errors="coerce"))


def test_chunks_whose_dictionaries_cannot_be_unified():
    games = ["".join(map(str, dice)) for dice in np.random.default_rng(0).integers(1, 6, (200, 10))]
    codes = pa.array(range(100), pa.int8())
    parts = [pa.DictionaryArray.from_arrays(codes, games[first:][:100]) for first in (0, 100)]
    assert coerced(pa.table({"dice": pa.chunked_array(parts)})) == coerced(games)


def test_columns_with_different_chunk_boundaries():
    rolls = np.random.default_rng(0).integers(1, 6, (300, 3))
    cuts = [[0, 1, 64, 64, 299], [100], []]
    columns = [pa.chunked_array(np.split(rolls[:, turn], cuts[turn])) for turn in range(3)]
    assert coerced(pa.table(columns, ["r1", "r2", "r3"])) == coerced(rolls)


def test_a_missing_row_of_a_stream_of_structs():
    rows = pa.StructArray.from_arrays(
        [pa.array([5, 5, 5]), pa.array([5, 5, 1])],
        ["r1", "r2"],
        mask=pa.array([False, True, False]),
    )
    assert coerced(AsStream(pa.chunked_array([rows, rows[1:]]))) == [40, None, 23, None, 23]


def test_a_table_without_columns():
    table = pa.table({"dice": ["55", "51"]}).select([])
    for games in table, table.to_reader():
        with pytest.raises(DiceError, match="the table has no columns"):
            best_scores(games)
    assert coerced(pa.table({})) == coerced(pa.table({}).to_reader()) == []


def extension_columns():
    periods = pa.array(pd.array([pd.Period(ordinal=1, freq="D")]))
    yield periods
    yield pa.ListArray.from_arrays([0, 1], periods)
    if hasattr(pa, "bool8"):
        yield pa.ExtensionArray.from_storage(pa.bool8(), pa.array([1], pa.int8()))


@pytest.mark.parametrize("column", list(extension_columns()), ids=lambda column: str(column.type))
def test_an_extension_type_holds_no_dice(column):
    table = pa.table({"first": [5], "other": column})
    for games in table, AsStream(table), table.to_pandas(types_mapper=pd.ArrowDtype):
        with pytest.raises(TypeError, match="column 'other' has the type"):
            coerced(games)


def test_a_tensor_is_read_as_lists():
    tensors = pa.FixedShapeTensorArray.from_numpy_ndarray(np.array([[5, 5, 5], [5, 1, 2]]))
    assert coerced(tensors) == [50, 42]


def test_an_extension_type_over_text_is_read_as_text():
    class Notation(pa.ExtensionType):
        def __arrow_ext_serialize__(self):
            return b""

        @classmethod
        def __arrow_ext_deserialize__(cls, storage_type, serialized):
            return cls(storage_type, "test.notation")

    kind = Notation(pa.string(), "test.notation")
    assert coerced(pa.ExtensionArray.from_storage(kind, pa.array(["555"]))) == [50]


def run_end_encoded(values):
    return pa.RunEndEncodedArray.from_arrays(range(2, 2 * len(values) + 1, 2), values)


def in_a_union(values):
    kinds = pa.array([1] * len(values), pa.int8())
    return pa.UnionArray.from_sparse(kinds, [pa.array(["x"] * len(values)), values])


@pytest.mark.parametrize("encode", [run_end_encoded, in_a_union, pa.Array.dictionary_encode])
def test_lost_digits_are_detected_in_an_encoded_float32(encode):
    games = encode(pa.array([555, 4235552454], pa.float64()).cast(pa.float32(), safe=False))
    scores = coerced(games)
    assert (scores[0], scores[-1]) == (50, None)
    with pytest.raises(DiceError, match=r"row 0: .*lost digits"):
        best_scores(games[len(games) - 1 :])


def test_list_views_in_any_order():
    games = pa.ListViewArray.from_arrays([3, 0, 1], [3, 3, 2], [5, 5, 5, 5, 1, 2])
    assert coerced(games) == [42, 50, 40]


def test_decimals():
    duckdb = pytest.importorskip("duckdb")
    assert coerced(duckdb.sql("select 5.0 r1, 1.0 r2")) == [23]
    assert coerced(duckdb.sql("select unnest([512.00, 51.20]) dice")) == [42, None]
    assert coerced(pa.array([Decimal("5" * 50)], pa.decimal256(60))) == [160]


def test_a_decimal_that_only_rounds_to_a_roll():
    almost = pa.array([Decimal("5.00000000000000000001")])
    for games in pa.table({"r1": [5], "r2": almost}), pa.ListArray.from_arrays([0, 1], almost):
        with pytest.raises(DiceError, match="too many digits is not a roll"):
            best_scores(games)
    with pytest.raises(DiceError, match=r"'5\.00000000000000000001' is not a roll"):
        best_scores(almost)


def test_a_column_of_structs_is_a_table():
    structs = pa.array([{"r10": 2, "r9": 1}, None, {"r10": 5, "r9": 5}])
    assert coerced(structs) == coerced(["12", None, "55"])


def test_a_stored_pandas_index_is_not_read_as_a_roll():
    frame = pd.DataFrame({"first": [5, 5], "second": [5, 1]}, pd.Index([2, 1], name="player"))
    table = pa.Table.from_pandas(frame, preserve_index=True)
    for games in table, table.to_batches()[0], table.to_reader():
        assert coerced(games) == [40, 23]
    by_dice = pa.Table.from_pandas(pd.DataFrame({"n": [1]}, pd.Index(["555"], name="dice")))
    assert coerced(by_dice.select(["dice"])) == [50]


@pytest.mark.parametrize("metadata", ["{}", "[]", "written by hand", '{"index_columns": null}'])
def test_pandas_metadata_that_names_no_index(metadata):
    table = pa.table({"first": [5], "second": [1]}, metadata={"pandas": metadata})
    assert coerced(table) == coerced(table.to_reader()) == [23]


def damaged(array, buffer, word, value):
    """`array`, with one 32-bit word of a buffer overwritten."""
    np.frombuffer(array.buffers()[buffer], np.int32)[word] = value
    return array


MALFORMED = {
    "text offset": lambda: damaged(pa.array(["55", "55", "55"]), 1, 1, 10**6),
    "negative offset": lambda: damaged(pa.array(["55", "55", "55"]), 1, 1, -9),
    "list offset": lambda: damaged(pa.array([[5], [5], [5]]), 1, 1, 10**6),
    "view": lambda: damaged(pa.array(["5 5 5 5 5 5 5 5"], pa.string_view()), 1, 2, 7),
    "key": lambda: damaged(pa.array(["55", "51"]).dictionary_encode(), 1, 1, 2),
    "columns": lambda: pa.RecordBatchReader.from_batches(
        pa.schema({"a": pa.int64(), "b": pa.int64()}), [pa.record_batch({"a": [5]})]
    ),
    "union variant": lambda: damaged(in_a_union(pa.array([55] * 4)), 1, 0, 9),
}


@pytest.mark.parametrize("damage", MALFORMED)
def test_malformed_data_raises_without_a_panic(damage, capfd):
    with pytest.raises(ValueError, match="Arrow stream is malformed"):
        coerced(MALFORMED[damage]())
    assert capfd.readouterr().err == ""


def test_a_slice_that_some_versions_of_polars_stream_wrongly(capfd):
    games = pl.Series([[5, 5, 5], None, [5, 1, 2]], dtype=pl.Array(pl.Int8, 3))[1:]
    try:
        outcome = coerced(games.to_frame())
    except ValueError as error:
        outcome = str(error).partition(" (")[0]
    assert outcome in ([None, 42], "the Arrow stream is malformed")
    assert capfd.readouterr().err == ""


def test_sliced_polars_arrays_as_the_chunks_of_one_column():
    part = pl.Series([[5, 5, 5], None, [5, 1, 2]], dtype=pl.Array(pl.Int8, 3))[1:]
    assert coerced(pl.concat([part, part], rechunk=False)) == [None, 42, None, 42]


def test_ctrl_c_in_a_generator_behind_a_reader():
    def batches():
        yield pa.record_batch({"dice": ["555"]})
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        best_scores(pa.RecordBatchReader.from_batches(pa.schema({"dice": pa.string()}), batches()))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_while_duckdb_works():
    duckdb = pytest.importorskip("duckdb")
    database = duckdb.connect()
    query = "select 1 + sum(hash(i) % 2) % 5 as a, 2 as b from range({}) as numbers(i)"
    # The first call imports modules, which is not where the signal should arrive.
    best_scores(database.sql(query.format(1)))
    games = database.sql(query.format(50_000_000))
    with pytest.raises(KeyboardInterrupt):
        repeat_until_ctrl_c(lambda: best_scores(games), delay=0.02)

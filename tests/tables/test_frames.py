"""Batches in pandas, Polars and PyArrow, as people store them.

CI also runs it on pandas 2.2 and without PyArrow.
"""

import importlib.util
import io

import numpy as np
import pandas as pd
import pytest

from diceyut import Board, DiceError, Solver, best_score, best_scores, solve
from support import chain, python

HAS_ARROW = importlib.util.find_spec("pyarrow") is not None
needs_arrow = pytest.mark.skipif(not HAS_ARROW, reason="needs pyarrow")

SOLVER = Solver()
FULL = np.random.default_rng(0).integers(1, 6, (70, 10)).tolist()
RAGGED = [*(dice[: 2 + row % 9] for row, dice in enumerate(FULL[:40])), None, *FULL[40:]]
NAMES = [f"r{turn}" for turn in range(1, 11)]


def assert_scores(data, games):
    before = data.copy()
    expected = pd.Series([dice and best_score(dice) for dice in games], data.index, "Int64")
    pd.testing.assert_series_equal(best_scores(data), expected)
    assert data.equals(before)


def wide(games):
    return pd.DataFrame([[*(dice or []), *[np.nan] * 10][:10] for dice in games], columns=NAMES)


def through_csv(frame):
    return pd.read_csv(io.StringIO(frame.to_csv(index=False)))


def through_excel(frame):
    frame.to_excel(file := io.BytesIO(), index=False)
    return pd.read_excel(file)


def through_parquet(frame):
    return pd.read_parquet(io.BytesIO(frame.to_parquet()))


def through_arrow_csv(frame):
    return pd.read_csv(io.StringIO(frame.to_csv(index=False)), dtype_backend="pyarrow")


ROUND_TRIPS = [
    lambda frame: frame,
    through_csv,
    through_excel,
    *(
        pytest.param(round_trip, marks=needs_arrow)
        for round_trip in (through_parquet, through_arrow_csv)
    ),
]
ARROW_TYPES = (
    ["int8[pyarrow]", "uint64[pyarrow]", "double[pyarrow]", "string[pyarrow]"] if HAS_ARROW else []
)


@pytest.mark.parametrize(
    "dtype",
    [
        "int8",
        "uint16",
        "int64",
        "uint64",
        "float32",
        "Int8",
        "Float64",
        "category",
        object,
        str,
        "string",
        "Sparse[int]",
        *ARROW_TYPES,
    ],
)
def test_one_column_per_roll(dtype):
    assert_scores(wide(FULL).astype(dtype), FULL)


@pytest.mark.parametrize(
    "dtype", ["float64", "Int64", "UInt8", "Float32", "category", object, "string", *ARROW_TYPES]
)
@pytest.mark.parametrize("round_trip", ROUND_TRIPS)
def test_short_games_are_padded(dtype, round_trip):
    assert_scores(round_trip(wide(RAGGED).astype(dtype)), RAGGED)


def test_mixed_column_types():
    assert_scores(
        wide(FULL).astype(
            {"r1": "uint8", "r2": float, "r3": "category", "r4": "string", "r5": "Int32"}
        ),
        FULL,
    )


def joined(separator):
    return lambda dice: separator.join(map(str, dice))


CELLS = {
    **{repr(separator): joined(separator) for separator in (" ", ",", ";", "\t", "\u00a0", "")},
    "list text": str,
    "tuple text": lambda dice: str(tuple(dice)),
    "wrapped array text": lambda dice: np.array2string(np.array(dice), max_line_width=9),
    "padded float text": lambda dice: str(np.array([*dice, np.nan])),
    "scalar text": lambda dice: str(list(np.array(dice))),
    "quoted text": lambda dice: str(list(map(str, dice))),
    "float text": lambda dice: joined("")(dice) + ".0",
    "number": lambda dice: int(joined("")(dice)),
    "list": list,
    "tuple": tuple,
    "array": np.array,
}


@pytest.mark.parametrize("games", [FULL, RAGGED], ids=["full", "ragged"])
@pytest.mark.parametrize("round_trip", ROUND_TRIPS)
@pytest.mark.parametrize("form", CELLS)
def test_one_cell_per_game(form, round_trip, games):
    frame = round_trip(
        pd.DataFrame({"dice": [dice and CELLS[form](dice) for dice in games], "other": 0})
    )
    assert_scores(frame["dice"], games)
    assert_scores(frame[["dice"]], games)


@pytest.mark.parametrize("dtype", ["category", "string[python]", object])
def test_other_text_columns(dtype):
    assert_scores(
        pd.Series([dice and joined(" ")(dice) for dice in RAGGED], dtype=dtype)[5:], RAGGED[5:]
    )


def test_long_digit_strings_keep_every_digit_or_are_rejected():
    digits = "123451234512345123"
    for column in (
        pd.Series([int(digits), None], dtype="Int64"),
        pd.Series([int(digits), None], dtype=object).astype("category"),
    ):
        assert_scores(column, [digits, None])
    assert_scores(pd.Series([int(digits * 2)]), [digits * 2])
    damaged = pd.read_csv(io.StringIO(f"dice,other\n{digits},0\n,0"))["dice"]
    for column in (
        damaged,
        pd.Series([1234123412], dtype="float32"),
        pd.Series([1234123412], dtype="Float32"),
        pd.Series([22222223, None], dtype="float32").astype("Sparse[float32]"),
    ):
        with pytest.raises(DiceError, match=r"row 0: .*lost digits.*dtype=str"):
            best_scores(column)


@needs_arrow
def test_pyarrow():
    import pyarrow as pa

    expected = [dice and best_score(dice) for dice in RAGGED]
    text = [dice and joined(" ")(dice) for dice in RAGGED]
    table = pa.Table.from_pandas(wide(RAGGED).astype("Int8"))
    lists = [
        pa.array(RAGGED, kind)
        for kind in (pa.list_(pa.int8()), pa.large_list(pa.float64()), pa.list_view(pa.int64()))
    ]
    texts = [
        pa.array(text),
        pa.array(text, pa.string_view()),
        pa.array(text).dictionary_encode(),
        pa.chunked_array([text[:9], text[9:]]),
    ]
    for games in table, table.to_batches()[0], *lists, *texts, pa.table({"dice": text}):
        assert best_scores(games[3:], errors="coerce").tolist() == expected[3:]
    assert_scores(pd.Series(RAGGED, dtype=pd.ArrowDtype(pa.list_(pa.int64()))), RAGGED)
    assert best_scores(pa.array(FULL, pa.list_(pa.uint8(), 10))[2:]).tolist() == list(
        map(best_score, FULL[2:])
    )


def test_polars():
    pl = pytest.importorskip("polars")
    expected = [dice and best_score(dice) for dice in RAGGED]
    table = pl.DataFrame(
        [(dice or []) + [None] * (10 - len(dice or [])) for dice in RAGGED], NAMES, orient="row"
    )
    text = pl.Series([dice and joined("")(dice) for dice in RAGGED])
    for games in (
        table,
        table.cast(pl.String),
        pl.Series(RAGGED),
        text,
        text.cast(pl.Int64),
        text.cast(pl.Categorical),
        text.cast(pl.Enum(text.drop_nulls().unique())),
        text.cast(pl.Int64).cast(pl.Decimal(12, 0)),
        text.to_frame(),
        text.to_frame("dice"),
    ):
        assert best_scores(games).to_list() == expected
    assert best_scores(table.cast(pl.Int128)).to_list() == expected
    with pytest.raises(TypeError, match="collect"):
        best_scores(table.lazy())
    with pytest.raises(DiceError, match="'id'"):
        best_scores(table.with_columns(id=1))


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(["b", "a", "b"], name="who"),
        pd.MultiIndex.from_tuples([(1, "x"), (1, "y"), (0, "x")]),
    ],
)
def test_any_index_is_kept(index):
    games = pd.Series(["55", " ", "512"], index)
    assert_scores(games, ["55", None, "512"])
    assert SOLVER.analyze(games).index.equals(index)
    assert SOLVER.best_moves(games).index.equals(index[[0, 0, 2, 2, 2]])


@pytest.mark.parametrize(
    "labelled", [pd.Index, lambda n: pd.Index(n, object), lambda n: [n % 7, n.astype(str)]]
)
def test_moves_keep_their_labels_across_chunks(labelled):
    rows = np.arange(180_000)
    games = pd.Series(["1234123412", None, "123412341"] * 60_000, labelled(rows[::-1]))
    expected = games.index.repeat([10, 0, 9] * 60_000)
    pd.testing.assert_index_equal(SOLVER.best_moves(games).index, expected, exact=True)


def test_empty_input():
    for games in (
        pd.DataFrame(),
        wide(FULL)[:0],
        pd.Series([], dtype=object),
        pd.Series([], dtype="string"),
    ):
        assert_scores(games, [])
        assert SOLVER.analyze(games).dtypes.equals(SOLVER.analyze(["12"]).dtypes)
        assert SOLVER.best_moves(games).dtypes.equals(SOLVER.best_moves(["12"]).dtypes)


def test_a_bad_row_is_named_by_label_and_column():
    frame = pd.DataFrame(
        {"r1": [1, 1, 1, 1], "r2": [2, 7, None, "x"], "r3": 3}, ["w", "x", "y", "z"]
    )
    with pytest.raises(
        DiceError, match=r"^row 'x', column 'r2': 7 is not a roll; use a whole number from 1 to 5"
    ):
        best_scores(frame)
    with pytest.raises(DiceError, match=r"^row 'x' \(position 1\), roll 2: the value is missing"):
        best_scores(pd.Series(["12", "1,,2"], ["x", "x"]))
    assert best_scores(frame, errors="coerce").tolist() == [20, pd.NA, pd.NA, pd.NA]
    errors = SOLVER.analyze(frame, errors="coerce")["error"]
    assert [str(error)[:26] for error in errors] == [
        "<NA>",
        "column 'r2': 7 is not a ro",
        "column 'r2': the value is ",
        "column 'r2': 'x' is not a ",
    ]


@pytest.mark.parametrize("name", ["id", "Unnamed: 0", "game_id", "index", "player", "round2", 7])
def test_a_stray_column_is_rejected_by_name(name):
    frame = wide(FULL)
    frame.insert(0, name, 1)
    with pytest.raises(DiceError, match=f"column {name!r}.*select only the dice"):
        best_scores(frame, errors="coerce")


def test_float_labels_count_as_numbered_names():
    with pytest.raises(DiceError, match=r"'level' is outside the pattern 1\.0, 2\.0"):
        best_scores(pd.DataFrame([[1, 5, 5, 5]], columns=["level", 1.0, 2.0, 3.0]))


def test_a_column_of_the_wrong_type_is_rejected():
    booleans = [pd.array([True], "boolean"), pd.Categorical([True]), pd.arrays.SparseArray([True])]
    for values in True, pd.Timestamp(0), *booleans:
        with pytest.raises(TypeError, match="column 'b'"):
            best_scores(pd.DataFrame({"a": [1], "b": values}), errors="coerce")


def test_ordinal_and_repeated_names_are_accepted():
    for names in (
        ["first", "second", "third"],
        ["1st", "2nd", "3rd"],
        ["1회", "2회", "3회"],
        ["roll"] * 3,
    ):
        assert_scores(pd.DataFrame([[5, 5, 5]], columns=names), ["555"])


def test_a_series_of_single_rolls_points_to_best_score():
    for dtype in "int64", "Float64", "category", "string":
        with pytest.raises(DiceError, match="use best_score"):
            best_scores(pd.Series([1, 2, 3]).astype(dtype), errors="coerce")
    with pytest.raises(DiceError, match="use best_score"):
        best_scores(pd.Series(["1", "2", "x"]), errors="coerce")


def test_analyze():
    expected = {
        "score": pd.array([190, None, 160, None, 0], "Int64"),
        "order": pd.array(["ABBBABAABA", None, "AAABBBCCCDDD", None, ""], "string"),
        "rolls_used": pd.array([10, None, 12, None, 0], "Int64"),
        "error": pd.array(
            [None, None, None, "roll 2: True is not a roll; use a whole number from 1 to 5", None],
            "string",
        ),
    }
    games = ["1234123412", None, "5" * 20, [1, True], []]
    pd.testing.assert_frame_equal(SOLVER.analyze(games, errors="coerce"), pd.DataFrame(expected))


@pytest.mark.parametrize("solver", [SOLVER, Solver(Board(chain([3, -7, 2, 9])), pieces=2)])
def test_best_moves_match_the_games_from_solve(solver):
    frames = {row: solver.solve(dice).to_frame() for row, dice in enumerate(RAGGED) if dice}
    expected = pd.concat(frames, names=["game", None]).droplevel(1)
    pd.testing.assert_frame_equal(solver.best_moves(RAGGED), expected)


def test_lines_keep_their_rows_across_blocks_and_chunks():
    games = pd.Series(["1234123412", "551", None] * 50_000)
    assert (
        SOLVER.analyze(games)["order"].tolist()
        == ["ABBBABAABA", solve("551").order, pd.NA] * 50_000
    )


def test_a_method_that_needs_pandas_says_how_to_get_it():
    code = """
import sys
sys.modules["pandas"] = None
import diceyut
print(diceyut.best_scores(["55"]))
try:
    diceyut.Solver().analyze(["55"])
except ImportError as error:
    print(error)
"""
    assert python(code).startswith("[40]\nanalyze needs pandas: pip install pandas")


def test_a_big_endian_index():
    labels = np.array([7, 8], ">i8")
    moves = SOLVER.best_moves(pd.Series(["1 2", "3 1"], labels))
    assert moves.index.tolist() == [7, 7, 8, 8]
    with pytest.raises(DiceError, match="row 8, roll 2: 9 is not a roll"):
        best_scores(pd.Series(["1 2", "3 9"], labels))


def test_pandas_without_its_private_column_accessor(monkeypatch):
    monkeypatch.delattr(pd.DataFrame, "_get_column_array")
    assert best_scores(wide(FULL)).tolist() == list(map(best_score, FULL))

"""Every layout gives the same scores and messages for the same games.

CI also runs it without PyArrow.
"""

import array
import importlib.util
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest

from diceyut import DiceError, LimitError, Solver, best_score, best_scores
from support import listed

NAMES = [f"r{turn}" for turn in range(1, 11)]
SOLVER = Solver()


def random_games(seed, rows=5000):
    """Games of ten rolls. In alternate runs of 500, some are short, missing, bad or have a gap."""
    random = np.random.default_rng(seed)
    games = random.integers(1, 6, (rows, 10)).tolist()
    for row in np.flatnonzero(
        (np.arange(rows) // 500 % 2 == seed % 2) & (random.random(rows) < 0.1)
    ):
        dice, turn = games[row], int(random.integers(2, 9))
        games[row] = [
            dice[:turn],
            None,
            [*dice[:turn], 7, *dice[turn + 1 :]],
            [*dice[:turn], None, 1],
        ][row % 4]
    return games


def padded(games):
    return [[*(dice or []), *[None] * 10][:10] for dice in games]


def floats(games, **options):
    return np.array(padded(games), float).astype(**{"dtype": float} | options)


def masked(games, order):
    """The games as a masked array, with valid rolls under the mask to show if it is ignored."""
    return np.ma.array(
        np.nan_to_num(floats(games, order=order), nan=3).astype("i2"),
        mask=np.isnan(floats(games, order=order)),
    )


def frame(games, dtype):
    return pd.DataFrame(padded(games), columns=NAMES, dtype=object).astype("Int64").astype(dtype)


def texts(games, gap=" "):
    return [dice and gap.join(map(str, dice)) for dice in games]


def digits(games):
    """Each game as a run of digits, or with commas if it has a gap, which digits cannot show."""
    return [dice and ("," if None in dice else "").join(map(str, dice)) for dice in games]


def polars_frame(games):
    return pl.DataFrame(padded(games), NAMES, orient="row")


LAYOUTS = {
    "list": list,
    "generator": iter,
    "C floats": floats,
    "F float32": lambda games: floats(games, dtype="f4", order="F"),
    "swapped bytes": lambda games: floats(games, dtype=">f8"),
    "C masked": lambda games: masked(games, "C"),
    "F masked": lambda games: masked(games, "F"),
    "records": lambda games: pd.DataFrame(floats(games), columns=NAMES).to_records(index=False),
    "named tuples": lambda games: frame(games, "Int64").itertuples(index=False),
    **{
        f"frame of {kind}": lambda games, kind=kind: frame(games, kind)
        for kind in ("Int8", "Float64", "category", "string", object)
    },
    "every other row": lambda games: frame([dice for dice in games for _ in "12"], "Int64")[
        ::2
    ].reset_index(drop=True),
    "mixed frame": lambda games: frame(
        games, {"r2": object, "r5": "string", "r9": "category", "r10": "Float32"}
    ),
    "arrays": lambda games: pd.Series(
        [dice and np.array(dice, float if None in dice else int) for dice in games]
    ),
    "digits": lambda games: pd.Series(digits(games), dtype="string"),
    **{
        f"text with {gap!r}": lambda games, gap=gap: pd.Series(texts(games, gap))
        for gap in (" ", ",", ", ")
    },
    "categories": lambda games: pd.Series(texts(games), dtype="category"),
    "Polars frame": polars_frame,
    "Polars text frame": lambda games: polars_frame(games).cast(pl.String),
    "Polars chunks": lambda games: pl.concat(
        [polars_frame(games[:777]), polars_frame(games)[777:]], rechunk=False
    ),
    "Polars lists": lambda games: pl.Series([[1], *games])[1:],
    "Polars arrays": lambda games: pl.Series(
        [[1] * 10, *padded(games)], dtype=pl.Array(pl.UInt8, 10)
    )[1:],
    "Polars digits": lambda games: pl.Series(digits(games)),
    "Polars categories": lambda games: pl.Series(texts(games), dtype=pl.Categorical),
    "Polars objects": lambda games: pl.Series(texts(games), dtype=pl.Object),
}
if importlib.util.find_spec("pyarrow"):
    import pyarrow as pa

    def table(games):
        return pa.table(dict(zip(NAMES, map(list, zip(*padded(games), strict=True)), strict=True)))

    LAYOUTS |= {
        "Arrow table": table,
        "Arrow reader": lambda games: table(games).to_reader(333),
        "Arrow frame": lambda games: frame(games, "int8[pyarrow]"),
        "Arrow lists": lambda games: pa.chunked_array(
            [games[:70], [], games[70:]], pa.list_(pa.int64())
        ),
        "Arrow fixed lists": lambda games: pa.array(
            [[1] * 10, *padded(games)], pa.list_(pa.float32(), 10)
        )[1:],
        "Arrow dictionary": lambda games: pa.table(
            pl.DataFrame({"dice": texts(games)}, {"dice": pl.Categorical})
        ),
    }
if importlib.util.find_spec("duckdb"):
    import duckdb

    def relation(games, columns):
        stored = table(games)  # noqa: F841
        return duckdb.sql(f"select {columns} from stored")

    LAYOUTS |= {
        "DuckDB columns": lambda games: relation(games, "columns(*)::hugeint"),
        "DuckDB lists": lambda games: relation(games, f"[{', '.join(NAMES)}] as dice"),
    }


def normalized(message):
    """`message` without what depends on the layout: column names, a float's .0, quoted digits."""
    return re.sub(
        r"in '\d+', |(?<=7)\.0", "", re.sub(r"column (?:'r(\d+)'|(\d+))", as_roll_number, message)
    )


def as_roll_number(column):
    return f"roll {column[1] or int(column[2]) + 1}"


@pytest.fixture(scope="module", params=[0, 1])
def case(request):
    """Games, with the score and the error message that `best_score` gives for each."""
    SOLVER.all_scores()
    games = random_games(request.param)
    scores = []
    errors = []
    for dice in games:
        try:
            scores.append(dice and best_score(dice))
            errors.append("")
        except DiceError as error:
            scores.append(None)
            errors.append(str(error))
    return games, scores, errors


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_games_in_every_layout(layout, case):
    games, scores, errors = case
    stored = LAYOUTS[layout]
    found = SOLVER.best_scores(stored(games), errors="coerce")
    assert listed(found) == scores
    reasons = SOLVER.analyze(stored(games), errors="coerce")["error"]
    assert [normalized(reason) if isinstance(reason, str) else "" for reason in reasons] == errors
    first = next(row for row, error in enumerate(errors) if error)
    with pytest.raises(DiceError) as caught:
        SOLVER.best_moves(stored(games))
    hint = 'To go on past bad rows, pass errors="coerce"'
    assert normalized(str(caught.value)) == f"row {first}, {errors[first]}. {hint}"


def test_rows_that_carry_names_are_checked_as_a_frame_is():
    games = pd.DataFrame([[5, 5, 5], [5, 1, 2]], columns=NAMES[:3], index=[1, 2])
    by_row = (row for _, row in games.reset_index().iterrows())
    for rows in (
        games.to_records(),
        list(games.to_records()),
        games.itertuples(),
        pd.Series(list(games.itertuples())),
        by_row,
    ):
        with pytest.raises(DiceError, match=r"column '[iI]ndex' names the rows"):
            best_scores(rows)
    renamed = pd.DataFrame(
        [[5, 5, 5, 1]], columns=["first", "roll 2", "roll 3", "roll 4"]
    ).itertuples(index=False)
    assert best_scores(renamed).tolist() == [best_score("5551")]
    assert best_scores(np.genfromtxt(["r1 r2 r3", "5 5 5", "5 1 2"], names=True)).tolist() == [
        50,
        42,
    ]


@pytest.mark.parametrize(
    "games",
    [
        pl.Series([4235552454, None], dtype=pl.Float32),
        pd.Index([4235552454], "float32"),
        pd.Series([4235552454], dtype="float32").astype("category"),
        pd.Series([4235552454], dtype="Sparse[float32]"),
        array.array("f", [4235552454]),
        np.array([[4235]], "float16"),
    ],
    ids=lambda games: type(games).__name__,
)
def test_lost_digits_are_detected_in_every_narrow_float(games):
    with pytest.raises(DiceError, match=r"row 0: .* lost digits"):
        best_scores(games)


def test_polars_columns_of_only_nulls_or_empty_lists():
    assert best_scores(pl.DataFrame({"r1": [5], "r2": [None]})).to_list() == [10]
    assert best_scores(pl.Series([[], []])).to_list() == [0, 0]


def test_a_matrix_of_one_column_has_one_game_per_cell():
    assert best_scores(np.array([[1234123412], [5555555555]])).tolist() == [190, 130]


def test_a_stream_is_checked_as_a_table_is():
    duckdb = pytest.importorskip("duckdb")
    with pytest.raises(DiceError, match="column 'id'"):
        best_scores(duckdb.sql("select 1 as id, 5 as r1, 5 as r2"))
    with pytest.raises(TypeError, match="column 'b' has the type Boolean"):
        best_scores(duckdb.sql("select 5 as a, true as b"))
    assert best_scores(duckdb.sql("select '555' as dice where false")).tolist() == []


def test_games_and_orders_from_one_connection():
    duckdb = pytest.importorskip("duckdb")
    played = duckdb.sql("select '512' as dice, 'ABB' as pieces")
    assert SOLVER.review_games(played.select("dice"), played.select("pieces"), foresight=True)[
        "loss"
    ].tolist() == [24]


def test_a_failing_stream_reports_its_cause():
    pa = pytest.importorskip("pyarrow")

    def batches():
        yield pa.record_batch({"dice": ["555"]})
        raise OSError("the disk is gone")

    with pytest.raises(ValueError, match="the disk is gone"):
        best_scores(pa.RecordBatchReader.from_batches(pa.schema({"dice": pa.string()}), batches()))


def test_far_too_many_columns_are_rejected_at_once():
    for games in np.ones((10, 100_000), int), pd.DataFrame(np.ones((10, 100_000), int)):
        with pytest.raises(LimitError, match="100,000 columns"):
            best_scores(games)
    assert best_scores(np.array([[5, 5, *[np.nan] * 1200]])).tolist() == [40]


def test_a_label_is_shortened_and_escaped():
    with pytest.raises(DiceError, match=r"^row '\\u202exxx+\.\.\., roll 1") as caught:
        best_scores(pd.Series(["7"], ["\u202e" + "x" * 10**6]))
    assert len(str(caught.value)) < 200

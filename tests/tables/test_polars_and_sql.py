"""Polars results for Polars input, and `best_scores` as a function in SQL.

CI also runs it on the oldest Polars, and without PyArrow.
"""

import sys
import typing

import numpy as np
import pandas as pd
import polars as pl
import pytest

from diceyut import DiceError, Solver, best_scores, from_log
from support import python

SOLVER = Solver()
GAMES = ["512", None, "59", "5555"]
ORDERS = ["ABB", "A", "A", "AAB"]
LOG = pl.DataFrame(
    {
        "player": ["bob", "ann", "ann", "bob", "ann", "ann"],
        "number": [1, 2, 1, 1, 1, 2],
        "turn": [2, 1, 1, 1, 2, 3],
        "roll": [1, 4, 5, 5, 1, 4],
        "piece": list("BAAAAA"),
    }
)


def rows_of(frame):
    return [
        {name: None if pd.isna(value) else value for name, value in row.items()}
        for row in frame.to_dict("records")
    ]


def test_scores_are_a_series_with_nulls():
    games = pl.Series("dice", GAMES)
    for given in games, games.to_frame():
        scores = best_scores(given, errors="coerce")
        assert (scores.name, scores.dtype) == ("score", pl.Int64)
        assert scores.to_list() == [42, None, None, 50]
    assert best_scores(games[:2]).to_list() == [42, None]
    assert best_scores(games[:0]).dtype == pl.Int64
    with pytest.raises(DiceError, match="row 2, roll 2"):
        best_scores(games)


@pytest.mark.parametrize("rows", [0, 4])
@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("analyze", {}),
        ("best_moves", {}),
        ("simulate", {"player": "greedy"}),
        ("review_games", {"foresight": False, "turns": 4}),
        ("review_moves", {"foresight": True, "positions": True}),
    ],
)
def test_polars_frames_have_the_same_values_as_pandas_frames(method, options, rows):
    def ask(games):
        orders = [ORDERS[:rows]] if method.startswith("review") else []
        return getattr(SOLVER, method)(games, *orders, errors="coerce", **options)

    expected = ask(GAMES[:rows])
    if method.endswith("moves"):
        expected = expected.reset_index()
    found = ask(pl.Series(GAMES[:rows], dtype=pl.String))
    assert (found.columns, found.to_dicts()) == (list(expected), rows_of(expected))
    assert pl.Null not in found.dtypes


def test_a_logs_keys_are_the_first_columns_of_its_frame_and_its_reviews():
    games = from_log(LOG, game=["player", "number"], piece="piece")
    assert games.rows() == [
        ("ann", 1, "5 1", "AA", None),
        ("ann", 2, None, None, "turn 2: it is skipped; add its row"),
        ("bob", 1, "5 1", "AB", None),
    ]
    for whole in games, games.with_columns(score=1):
        review = SOLVER.review_games(whole, foresight=True)
        assert review.columns[:3] == ["player", "number", "score"]
        assert review["loss"].to_list() == [0, None, 11]
        assert review["error"].equals(games["error"])
        moves = SOLVER.review_moves(whole, foresight=True)
        assert moves[:, :3].rows() == [("ann", 1, 1), ("ann", 1, 2), ("bob", 1, 1), ("bob", 1, 2)]
    simulated = games[:1, ["dice"]].hstack(SOLVER.simulate(games[:1, "dice"], "greedy"))
    assert SOLVER.review_moves(simulated, foresight=True)["game"].to_list() == [0, 0]
    with pytest.raises(ValueError, match="column 'score' tells the games apart"):
        SOLVER.review_games(games.rename({"number": "score"}), foresight=True)


def test_a_struct_is_a_table_also_in_a_lazy_query():
    rolls = np.random.default_rng(0).integers(1, 6, (500, 3))
    table = pl.DataFrame(rolls, ["r1", "r2", "r3"]).with_row_index("id")
    struct = pl.when(pl.col("id") > 0).then(pl.struct("r1", "r2", "r3"))
    score = struct.map_batches(best_scores, return_dtype=pl.Int64)
    expected = [None, *best_scores(rolls[1:])]
    assert table.with_columns(score=score)["score"].to_list() == expected
    assert table.lazy().with_columns(score=score).collect()["score"].to_list() == expected
    with pytest.raises(TypeError, match="column 'b' has the type struct"):
        best_scores(table.select(a="r1", b=struct))


def test_neither_pandas_nor_pyarrow_is_needed():
    code = """
import sys
sys.modules["pandas"] = sys.modules["pyarrow"] = None
import diceyut, polars as pl
solver = diceyut.Solver()
log = pl.DataFrame({"who": "a", "game": 1, "turn": [2, 1], "roll": [1, 5], "piece": "A"})
games = diceyut.from_log(log, game=["who", "game"], piece="piece")
print(
    solver.best_scores(games["dice"])[0],
    solver.analyze(games["dice"])["order"][0],
    solver.best_moves(games["dice"])["target"][1],
    solver.simulate(games["dice"], "greedy")["score"][0],
    solver.review_games(games, foresight=True)["who"][0],
    solver.review_moves(games, foresight=True, positions=True)["position"][1],
)
"""
    assert python(code) == "23 AA i13 23 a start start start o10"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_running_out_of_memory_raises_limit_error_and_does_not_abort():
    code = """
import diceyut, numpy as np, polars as pl, support
rows = np.arange(3_000_000)
log = pl.DataFrame({"game": rows // 10, "turn": rows % 10, "roll": rows % 5 + 1})
diceyut.from_log(log[:10])
support.limit_address_space(60_000_000)
try:
    diceyut.from_log(log)
except diceyut.LimitError as error:
    print(error)
"""
    assert "the system grants" in python(code)


def test_a_function_in_duckdb():
    duckdb = pytest.importorskip("duckdb")
    pytest.importorskip("pyarrow")
    database = duckdb.connect()
    signature = {"parameters": ["VARCHAR"], "return_type": "BIGINT", "type": "arrow"}
    database.create_function("best", lambda dice: best_scores(dice), **signature)
    database.create_function(
        "best_or_null",
        lambda dice: best_scores(dice, errors="coerce"),
        null_handling="special",
        **signature,
    )
    database.sql("create table games as from (values (1, '512'), (2, null), (3, '59')) t(id, dice)")
    valid = database.sql("select id, best(dice) from games where id < 3")
    assert valid.fetchall() == [(1, 42), (2, None)]
    with pytest.raises(duckdb.Error, match="9 is not a roll"):
        database.sql("select best(dice) from games").fetchall()
    coerced = database.sql("select id, best_or_null(dice) from games")
    assert coerced.fetchall() == [(1, 42), (2, None), (3, None)]


def test_the_annotations_of_best_scores_can_be_evaluated():
    assert typing.get_type_hints(best_scores)["turns"] == int | None

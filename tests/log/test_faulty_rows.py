"""A bad row in a log affects only its game, and no game is silently merged, split or reordered."""

import datetime
import io
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import polars as pl
import pytest

from diceyut import DiceError, Solver, from_log

SOLVER = Solver()
NOON = datetime.datetime(2025, 3, 1, 12)
DICE = np.random.default_rng(0).integers(1, 6, (200, 10))
MOVES = SOLVER.best_moves(DICE).reset_index()
GAMES = from_log(MOVES, piece="piece")


def in_polars(log):
    return pl.DataFrame({name: column.tolist() for name, column in log.items()})


def dice_of(turns, rolls):
    log = pd.DataFrame({"game": 1, "turn": pd.Series(turns, dtype=object), "roll": rolls})
    return from_log(log)["dice"][1]


def seconds(turn):
    return NOON + datetime.timedelta(seconds=turn)


@pytest.mark.parametrize(
    ("column", "spelling", "stray"),
    [
        ("turn", int, 0),
        ("turn", lambda turn: turn - 1, -1),
        ("turn", int, NOON),
        ("turn", str, "0_2"),
        ("turn", "r{}".format, "r1?"),
        ("turn", "r{}".format, "2"),
        ("turn", "{}_d6".format, "2_d8"),
        ("turn", seconds, "soon"),
        ("turn", seconds, 1),
        ("turn", seconds, NOON.replace(tzinfo=datetime.UTC)),
        ("turn", seconds, NOON.replace(fold=1)),
        ("turn", lambda turn: seconds(turn).time(), NOON),
        ("roll", str, "0_2"),
        ("roll", str, "2.00000000000000000001"),
        ("piece", str, 2),
        ("piece", "_ABCD".index, "B"),
        ("piece", "_ABCD".index, 0),
        ("piece", "ABCD".index, 4),
    ],
)
def test_one_stray_value_affects_only_its_game(column, spelling, stray):
    values = pd.Series([spelling(value) for value in MOVES[column].tolist()], dtype=object)
    values[71] = stray
    read = from_log(MOVES.assign(**{column: values}), piece="piece")
    assert read.drop(7).equals(GAMES.drop(7))
    assert repr(stray)[:50] in read["error"][7]
    assert f" is not a {column}" in read["error"][7]


def test_one_piece_0_among_pieces_from_1_to_4_affects_only_its_game():
    log = pd.DataFrame({"game": range(5), "turn": 1, "roll": 5, "piece": [1, 4, 0, 1, 2]})
    assert from_log(log, piece="piece")["order"].tolist() == ["A", "D", pd.NA, "A", "B"]


def test_labels_may_be_words():
    assert dice_of(["third", "first", "second"], [3, 1, 2]) == "1 2 3"


@pytest.mark.parametrize("other_zone", ["Europe/Berlin", "Europe/Paris"])
def test_a_repeated_hour_is_ordered_as_in_utc(other_zone):
    first = datetime.datetime(2025, 10, 26, 2, 50, tzinfo=ZoneInfo("Europe/Berlin"))
    second = first.replace(minute=10, fold=1)
    third = first.replace(fold=1)
    fourth = first.replace(minute=55, fold=1, tzinfo=ZoneInfo(other_zone))
    assert dice_of([fourth, second, third, first], [4, 2, 3, 1]) == "1 2 3 4"


def test_a_repeated_hour_without_a_zone_affects_only_its_game():
    early = datetime.datetime(2025, 10, 26, 2, 10)
    times = [early.replace(minute=50), early.replace(fold=1), early, early.replace(minute=20)]
    log = pd.DataFrame({"game": [1, 1, 2, 2], "turn": pd.Series(times, dtype=object), "roll": 5})
    for rows in log, log[::-1]:
        assert from_log(rows)["dice"].tolist() == [pd.NA, "5 5"]


def test_a_turn_column_of_mostly_times_as_text_is_rejected():
    with pytest.raises(DiceError, match="times as text, such as '12:01'"):
        dice_of(["lap 3", "12:01", "12:02", "1"], 5)


def test_decimals_and_objects_in_polars():
    decimals = pl.DataFrame({"game": [Decimal(10), Decimal(9)], "turn": 1, "roll": Decimal(5)})
    objects = decimals.with_columns(roll=pl.Series([5, 5], dtype=pl.Object))
    for log in decimals, objects:
        assert from_log(log).rows() == [(9, "[5]", None), (10, "[5]", None)]


@pytest.mark.parametrize("container", [pd.DataFrame, in_polars])
def test_times_of_day_that_may_pass_midnight(container):
    times = [datetime.time(23, 59), datetime.time(0, 1), datetime.time(9), datetime.time(8)]
    read = from_log(container(pd.DataFrame({"game": [1, 1, 2, 2], "turn": times, "roll": 5})))
    assert "may have passed midnight" in next(iter(read["error"]))
    assert list(read["dice"])[1] == "5 5"


@pytest.mark.parametrize("container", [pd.DataFrame, in_polars])
@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["ann", "", "ann"], "row 1: .* has no id"),
        (["ann", "ann", " "], "row 2: .* has no id"),
        (["ann", "ann ", "ann"], "both 'ann' and 'ann '"),
        (["\uac00", "\u1100\u1161", "x"], "would split a game"),
        ([2.0**53, 1.0, 1.0], "lost digits.*dtype=str"),
    ],
)
def test_ids_that_may_be_merged_or_split(container, ids, message):
    with pytest.raises(DiceError, match=message):
        from_log(container(pd.DataFrame({"game": ids, "roll": 5})), turn=None)


def test_ids_in_floats_that_have_lost_digits():
    long_ids = "game,roll\n1234567890123456781,5\n1234567890123456782,1\n,\n"
    narrow = pd.DataFrame({"game": np.float32([2**24, 2**24 + 1]), "roll": 5})
    for log in pd.read_csv(io.StringIO(long_ids)).dropna(), narrow, narrow.astype("category"):
        with pytest.raises(DiceError, match="lost digits"):
            from_log(log, turn=None)
    assert len(from_log(narrow.assign(game=[2.0**52, 1.5]), turn=None)) == 2


def test_duckdbs_names_and_types():
    duckdb = pytest.importorskip("duckdb")
    cased = duckdb.sql('select 1 game, 1 turn, 2 "ROLL", 5 roll')
    assert from_log(cased)["dice"].tolist() == ["[5]"]
    rows = "(1, '02:10:00+01'::timetz, 2), (1, '02:50:00+02'::timetz, 1)"
    zoned = duckdb.sql(f"from (values {rows}) t(game, turn, roll)")
    assert from_log(zoned)["dice"].tolist() == ["1 2"]
    timed = duckdb.sql("select interval 90 seconds game, 1 turn, 5 roll")
    assert from_log(timed).index.tolist() == [pd.Timedelta(seconds=90)]


@pytest.mark.parametrize(
    "given", ["source", "piece source", "piece target", "piece points", "source target points"]
)
def test_a_valid_log_passes_every_check(given):
    keywords = {name: name for name in given.split()}
    shuffled = MOVES.sample(frac=1, random_state=0)
    assert from_log(shuffled, **keywords).equals(GAMES)
    assert from_log(in_polars(shuffled), **keywords)["order"].to_list() == GAMES["order"].tolist()


@pytest.mark.parametrize("given", ["target", "points"])
def test_a_move_given_only_by_its_target_or_points(given):
    read = from_log(MOVES, **{given: given})
    is_read = read["error"].isna()
    assert read[is_read].equals(GAMES[is_read])
    assert read["error"].dropna().str.contains("both end .* give piece= or source=").all()
    assert is_read.mean() > 0.5
    if given == "points":
        assert not is_read.all()


def test_a_mistyped_roll_is_caught_unless_the_move_is_the_same():
    log = MOVES.copy()
    is_typo = (log["turn"] == 4) & (log["game"] < 90)
    log.loc[is_typo, "roll"] = log["roll"] % 5 + 1
    read = from_log(log, piece="piece", target="target")
    changed = log[is_typo & (log["target"] != "finish")]["game"]
    assert read["error"][changed].str.startswith("turn 4: ").all()
    assert read[90:].equals(GAMES[90:])


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ({"piece": "B", "source": "o10"}, "B stands on 'start', not on 'o10'"),
        ({"piece": "A", "target": "o12"}, "1 from 'o10' ends on 'i13' .* end on 'o12'"),
        ({"source": "o10", "points": 23}, "with a gain of 13, but .* with a gain of 23"),
        ({"target": "o4"}, "no legal move with a roll of 1 ends on 'o4'"),
        ({"piece": "A", "target": "o3"}, "'o3' is not a square"),
        ({"piece": "A", "points": 1.5}, "1.5 is not a valid number of points"),
        ({"piece": "E", "points": 2}, "'E' is not a piece"),
    ],
)
def test_the_error_messages_of_a_replay(move, error):
    first = {"roll": 5, "piece": "A", "source": "start", "target": "o10", "points": 10}
    log = pd.DataFrame([first, first, {"roll": 1} | move]).assign(game=[0, 1, 1])
    read = from_log(log, turn=None, **{name: name for name in move})
    assert read["error"].str.contains(f"^turn 2: .*{error}").tolist() == [pd.NA, True]

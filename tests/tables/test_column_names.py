"""The names of a table's columns give the right scores or an error, in every container.

CI also runs it without PyArrow.
"""

import importlib.util
import io
from collections import namedtuple
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, DiceError, Solver, best_score, best_scores, play, solve
from reference.any_board import Rules
from support import listed

SOLVER = Solver()
REFERENCE = Rules(Board().to_dict(), 4)
GAME = [5, 1, 2, 3, 4, 5, 5, 3, 2, 4]
WORDS = "zero first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
STYLES = [
    *(
        style.format
        for style in ("r{}", "Roll {}", "{}", "{}_d6", "d6_{}", "t{:02}", "{}회", "{}.0")
    ),
    lambda turn: WORDS.split()[turn],
]


def in_polars(frame):
    return pl.DataFrame({name: column.tolist() for name, column in frame.items()})


CONTAINERS = {
    "pandas": lambda frame: frame,
    "records": lambda frame: frame.to_records(index=False),
    "list of records": lambda frame: list(frame.to_records(index=False)),
    "iterrows": lambda frame: (row for _, row in frame.iterrows()),
    "Polars": in_polars,
    "Polars struct": lambda frame: in_polars(frame).to_struct(),
}
READERS = [pd.read_csv, pl.read_csv]
if importlib.util.find_spec("pyarrow"):
    import pyarrow as pa
    import pyarrow.csv

    CONTAINERS["Arrow"] = pa.table
    CONTAINERS["Arrow reader"] = lambda frame: pa.table(frame).to_reader()
    READERS.append(pyarrow.csv.read_csv)
if importlib.util.find_spec("duckdb"):
    import duckdb

    CONTAINERS["DuckDB"] = duckdb.from_df


def wide(style="r{}"):
    return pd.DataFrame([GAME], columns=[style.format(turn) for turn in range(1, 11)])


@settings(max_examples=150)
@given(st.data())
def test_any_container_names_and_order_give_the_reference_or_an_error(data):
    turns = data.draw(st.integers(2, 11))
    first = data.draw(st.sampled_from([1, 1, 2]))
    style = data.draw(st.sampled_from(STYLES))
    game = st.lists(st.integers(1, 5), min_size=turns, max_size=turns)
    games = data.draw(st.lists(game, min_size=1, max_size=2))
    names = [style(turn) for turn in range(first, first + turns)]
    frame = pd.DataFrame(games, columns=names)

    change = data.draw(st.sampled_from(["none", "sort", "shuffle", "gap", "stray"]))
    if change == "sort":
        frame = frame[sorted(names)]
    elif change == "shuffle":
        frame = frame[list(data.draw(st.permutations(names)))]
    elif change == "gap" and turns > 2:
        frame = frame.drop(columns=names[1])
    elif change == "stray":
        stray = data.draw(st.sampled_from(["game", "Player", "id", "Sample Number", "level"]))
        frame.insert(data.draw(st.integers(0, turns)), stray, 1)

    container = CONTAINERS[data.draw(st.sampled_from(sorted(CONTAINERS)))]
    try:
        scores = listed(best_scores(container(frame), errors="coerce"))
    except DiceError:
        assert change not in ("none", "sort")
    else:
        assert scores == [REFERENCE.solve(dice)[0] for dice in games]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("style", ["r{}", "{}_d6"])
def test_columns_that_were_sorted_as_text(container, style):
    frame = wide(style)
    by_digits = [style.format(digits) for digits in sorted(map(str, range(1, 11)))]
    orders = pd.DataFrame([list(solve(GAME).order)], columns=frame.columns)
    stored = CONTAINERS[container]
    for names in sorted(frame), by_digits:
        assert listed(best_scores(stored(frame[names]))) == [214]
        review = SOLVER.review_games([GAME], stored(orders[names]), foresight=True)
        assert review["score"].tolist() == [214]


def test_pivots():
    log = pd.DataFrame({"game": 1, "turn": range(1, 11), "roll": GAME})
    labelled = log.assign(turn="r" + log["turn"].astype(str))
    for table in log, labelled:
        assert best_scores(table.pivot_table(index="game", columns="turn")).tolist() == [214]
    duckdb = pytest.importorskip("duckdb")
    pivot = duckdb.sql("pivot log on turn using first(roll) as d6").select("* exclude (game)")
    assert best_scores(pivot).tolist() == [214]


def test_one_row_of_a_table_is_read_by_its_names_too():
    frame = wide().sort_index(axis=1)
    assert frame.apply(best_score, axis=1).tolist() == [214]
    for row in next(frame.itertuples(index=False)), frame.to_records(index=False)[0]:
        assert best_score(row) == 214
    assert best_scores(frame.itertuples(index=False)).tolist() == [214]
    assert play("51", namedtuple("Order", "m10 m9")("B", "A")).order == "AB"
    with pytest.raises(DiceError, match="column 'Index' names the rows"):
        best_score(next(frame.itertuples()))
    # If the Series is a column, its labels do not affect the order.
    for index in [7, 3, 4], [10, 8, 9], [1, 0, 2], ["game", "game", "game"]:
        assert best_score(pd.Series([5, 1, 2], index)) == 42


def test_each_row_is_read_by_its_own_names():
    [plain, pivoted] = wide().iloc[0], wide().sort_index(axis=1).iloc[0]
    assert best_scores([GAME, plain, pivoted]).tolist() == [214] * 3
    assert best_scores(pd.Series([np.nan, pivoted], dtype=object)).tolist() == [pd.NA, 214]
    with pytest.raises(DiceError, match="out of order"):
        best_scores([plain, plain[::-1]], errors="coerce")
    numbers = [int(name[1:]) for name in pivoted.index]
    for labels in numbers, pd.MultiIndex.from_product([["roll"], numbers]):
        assert best_score(pivoted.set_axis(labels)) == 214


def test_a_first_game_that_a_spreadsheet_gave_as_numbers():
    for names in [512], [5, "5.1"], [5, 1, 2]:
        with pytest.raises(DiceError, match="header=None"):
            best_scores(
                pd.DataFrame([[555] if len(names) == 1 else [5] * len(names)], columns=names)
            )
    assert best_scores(pd.DataFrame({12: [555]})).tolist() == [50]


def test_a_bad_roll_is_named_by_its_own_column():
    with pytest.raises(DiceError, match="column 'r10': 7 is not a roll"):
        best_scores(wide().assign(r10=7).sort_index(axis=1))


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("r1 r2 r4", r"'r2' and 'r4' have a gap.*to_numpy\(\)"),
        ("r3 r2 r1", r"out of order.*df\[\['r1', 'r2', 'r3'\]\].*to_numpy\(\)"),
        ("third first second", "out of order"),
        ("r1 r01 r2", "the same number"),
        ("p1_r2 p2_r1", "several numbers"),
        ("p1_r1 p2_r1 p1_r2", "outside the pattern"),
        ("Game First Second Third", "'Game' names the rows"),
        ("player a b", "'player' names the rows"),
        ("a b gameNumber", "'gameNumber' names the rows"),
        ("game_no a b", "'game_no' names the rows"),
        ("game_num a b", "'game_num' names the rows"),
        ("Game# a b", "'Game#' names the rows"),
        ("match turn_idx value", "'turn_idx' names the rows"),
        ("turns rolls", "the dice seem to be in column 'rolls'"),
        ("dice rolls", "the dice seem to be in column 'dice'"),
        ("turn roll", "from_log"),
        ("match move roll", "from_log"),
        ("session turn die", "from_log"),
    ],
)
def test_names_that_are_rejected(container, names, message):
    frame = pd.DataFrame(1, [0, 1], names.split())
    with pytest.raises(DiceError, match=message):
        best_scores(CONTAINERS[container](frame), errors="coerce")
    assert best_scores(frame.to_numpy())[0] == best_score([1] * frame.shape[1])


def test_columns_may_start_at_any_number_and_a_single_one_may_be_named_game():
    assert best_scores(wide()[["r3", "r4", "r5"]]).tolist() == [best_score(GAME[2:5])]
    assert best_scores(pd.DataFrame({"game": ["512"]})).tolist() == [42]


@pytest.mark.parametrize("read_csv", READERS)
@pytest.mark.parametrize(
    "line", ["1,2,3,4,1,2,3,4,1,2", "5,1,2", "5,5,5", "5,5", "5,1,,", "512", "1234123412", "5 1 2"]
)
def test_a_header_that_is_really_the_first_game(read_csv, line):
    table = read_csv(io.BytesIO(f"{line}\n{line}\n".encode()))
    with pytest.raises(DiceError, match=r"^the header .* the first game.*header=None"):
        best_scores(table, errors="coerce")


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
def test_a_series_that_is_named_by_its_first_game(series):
    games = [5555555555, 1111111111]
    with pytest.raises(DiceError, match=r"'1234123412' looks like the first game"):
        best_scores(series(games).rename("1234123412"))
    assert listed(best_scores(series(games).rename("12"))) == [130, 133]
    assert listed(best_scores(series(["", ""]).rename("12"))) == [None, None]
    assert best_scores(pd.Series(games, name=1234123412)).tolist() == [130, 133]


@pytest.mark.parametrize("container", ["pandas", "Polars", "records"])
def test_a_table_of_single_rolls(container):
    rolls = CONTAINERS[container](pd.DataFrame({"roll": [1, 2]}))
    with pytest.raises(DiceError, match="every valid item is a single roll"):
        best_scores(rolls)
    assert listed(best_scores(rolls, turns=1)) == [2, 4]
    assert listed(best_scores(rolls, turns=10, errors="coerce")) == [None, None]


def test_a_bad_row_of_one_roll_costs_only_that_row():
    assert listed(best_scores(["5", "512"], turns=3, errors="coerce")) == [None, 42]
    reviews = SOLVER.review_games(["5", "512"], ["AA", "AAA"], foresight=True, errors="coerce")
    assert listed(reviews["score"]) == [None, 42]


def test_turns_makes_a_game_of_another_length_a_bad_row():
    games = pd.Series(["1234123412", "123412341", None, "12341234123"])
    for method in SOLVER.best_scores, SOLVER.analyze, SOLVER.best_moves:
        with pytest.raises(DiceError, match=r"^row 1: the game has 9 rolls, fewer than turns=10"):
            method(games, turns=10)
    assert listed(best_scores(games, turns=10, errors="coerce")) == [190, None, None, None]
    assert SOLVER.analyze(games, turns=10, errors="coerce")["error"].count() == 2
    SOLVER.all_scores(3)
    assert SOLVER.best_scores(np.ones((200, 3), np.int64, "F"), turns=4, errors="coerce").mask.all()


@pytest.mark.parametrize(
    "almost",
    [Decimal("5.00000000000000000001"), "4.99999999999999999999", "500000000000000000001e-20"],
)
def test_a_number_that_only_rounds_to_a_roll(almost):
    with pytest.raises(DiceError, match=r"roll 2: .* is not a roll"):
        best_score([1, almost])
    assert best_score(
        [Decimal("5.000"), "5.000000000000000000e+00", "50e-1", ".5e1"]
    ) == best_score("5555")

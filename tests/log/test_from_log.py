"""Reading a log with one row per turn."""

import datetime
import importlib.util
import io

import numpy as np
import pandas as pd
import pytest

from diceyut import Board, DiceError, Solver, best_scores, from_log
from support import chain, repeat_until_ctrl_c

needs_arrow = pytest.mark.skipif(not importlib.util.find_spec("pyarrow"), reason="needs pyarrow")

SOLVER = Solver()
KEY = ["player", "number"]
NOON = pd.Timestamp("2025-03-01 12:00")


def sample_log(solver=SOLVER):
    """A shuffled log with every kind of column, and the frame that `from_log` should return."""
    generator = np.random.default_rng(1)
    rows, games = [], {}
    for player in "ann", "bob", "cy":
        for number in range(8, 14):
            dice = generator.integers(1, solver.faces + 1, generator.integers(2, 9)).tolist()
            game = solver.solve(dice)
            games[player, number] = " ".join(map(str, dice[: len(game.moves)])), game.order, None
            for move in game.moves:
                time = NOON + pd.Timedelta(seconds=7 * move.turn + number)
                rows.append((player, number, move.turn, time, move.roll, move.piece, move.source))
    log = pd.DataFrame(rows, columns=[*KEY, "turn", "time", "roll", "piece", "source"])
    index = pd.MultiIndex.from_tuples(games, names=KEY)
    expected = pd.DataFrame(games.values(), index, ["dice", "order", "error"], "string")
    return log.sample(frac=1, random_state=0), expected


LOG, GAMES = sample_log()


def assert_reads(log, expected=GAMES, **options):
    read = from_log(log, **{"game": KEY, "piece": "piece"} | options)
    if not isinstance(read, pd.DataFrame):
        read = pd.DataFrame(read.to_dict(as_series=False)).set_index(KEY).astype("string")
    assert (read.index.tolist(), read.index.names) == (expected.index.tolist(), KEY)
    pd.testing.assert_frame_equal(read.set_axis(expected.index), expected)


def error_of(*rows, columns=("turn", "roll", "piece"), **options):
    """The `error` of a game with these rows. The log also has a valid game of the first row."""
    log = pd.DataFrame([rows[0], *rows], columns=columns)
    read = from_log(log.assign(game=[0] + [1] * len(rows)), **options)
    assert read["dice"].isna().tolist() == [False, True]
    return read["error"][1]


def log_of(*rows):
    return pd.DataFrame(rows, columns=["game", "turn", "roll", "piece"])


@pytest.mark.parametrize("first_turn", [0, 1])
@pytest.mark.parametrize("dtype", ["int64", "float64", "Int8", str, "category"])
def test_games_are_recovered_from_a_shuffled_log(first_turn, dtype):
    generator = np.random.default_rng(0)
    games = pd.Series(
        {f"g{row:03}": generator.integers(1, 6, 1 + row % 11) for row in range(300)}
    ).rename_axis("who")
    log = SOLVER.best_moves(games).reset_index().sample(frac=1, random_state=0)
    log = log.assign(n=log["turn"] - 1 + first_turn).astype({"n": dtype, "roll": dtype})
    read = from_log(log, game="who", turn="n", piece="piece")
    assert (list(read), read["error"].count()) == (["dice", "order", "error"], 0)
    pd.testing.assert_frame_equal(SOLVER.analyze(read["dice"]), SOLVER.analyze(games))
    assert read["order"].equals(SOLVER.analyze(games)["order"])
    assert from_log(log.set_index("who"), game="who", turn="n").equals(read[["dice", "error"]])


@pytest.mark.parametrize(
    ("turns", "error"),
    [
        ([(1, 5, "A"), (2, 1, "A"), (2, 1, "A")], "turn 2: it is given more than once"),
        ([(1, 5, "A"), (3, 1, "A")], "turn 2: it is skipped"),
        ([(2, 5, "A")], "turn 1: it is skipped"),
        ([(1, 5, "A"), (10**30, 5, "A")], "turn 2: it is skipped"),
        *(([(1, 5, "A"), (turn, 1, "A")], "is not a turn") for turn in (-1, 1.5, "x", np.inf)),
        ([(1, 5, "A"), (None, 1, "A")], "a row's turn is missing"),
        ([(1, 5, "A"), (2, None, "A")], "turn 2: the roll is missing"),
        ([(1, 5, "A"), (2, 21, "A")], "turn 2: 21 is not a roll; use a whole number from 1 to 20"),
        *(
            ([(1, 5, "A"), (2, roll, "A")], "turn 2: .* is not a roll")
            for roll in (0, 2.5, "1 2", "x")
        ),
        ([(1, 5, "AB")], "turn 1: 'AB' is not a piece"),
        ([(1, 5, None), (2, 1, "A")], "turn 1: the piece is missing"),
    ],
)
def test_a_broken_game_is_missing_and_the_others_are_kept(turns, error):
    read = from_log(
        log_of(
            ("c", 1, 12, "\uff42"),
            *(("b", *turn) for turn in turns),
            ("a", 2, 2, None),
            ("a", 1, 5, "A"),
        ),
        piece="piece",
    )
    assert read[["dice", "order"]].to_numpy().tolist() == [
        ["5 2", "A"],
        [pd.NA, pd.NA],
        ["[12]", "B"],
    ]
    assert read["error"].str.contains(error).tolist() == [pd.NA, True, pd.NA]


def test_an_empty_log():
    read = from_log(log_of(), piece="piece")
    assert len(SOLVER.review_games(read["dice"], read["order"], foresight=False)) == 0


@pytest.mark.parametrize(
    ("log", "options", "error", "message"),
    [
        (
            log_of(),
            {"roll": "die"},
            ValueError,
            "roll='die' names no columns.*'game', 'turn', 'roll'",
        ),
        (log_of((None, 1, 5, "A")), {}, DiceError, "row 0: the game is missing"),
        (log_of((1, 3, 5, "A")), {}, DiceError, "lowest turn is 3"),
        ("log.csv", {}, TypeError, "the type str; pass a pandas DataFrame"),
        (LOG["roll"], {}, TypeError, "pandas DataFrame"),
        (LOG, {"game": LOG["player"]}, TypeError, "game= has the type Series; pass the name"),
        (LOG, {"game": ["player", LOG["number"]]}, TypeError, "pass the name"),
        (LOG, {"game": KEY, "roll": LOG["roll"].to_numpy()}, TypeError, "roll=.*pass the name"),
        (LOG, {"game": tuple(KEY)}, ValueError, "names no columns.*or a list of them"),
        (LOG, {"game": ["player", "nr"]}, ValueError, "game='nr' names no columns"),
        (LOG.rename(columns={"time": "turn"}), {"game": KEY}, ValueError, "2 columns.*all but one"),
        (LOG, {"game": []}, ValueError, "at least one"),
        (LOG, {"game": KEY * 2}, ValueError, "twice"),
        (LOG.drop(columns="turn"), {"game": KEY}, ValueError, "or None if the rows are in order"),
        (LOG, {"solver": Board()}, TypeError, "is not a Solver"),
        (log_of((1, 1, [5, 1], "A")), {}, TypeError, "'roll' holds lists"),
        (log_of(([1], 1, 5, "A")), {}, TypeError, "cannot be sorted, of type list"),
    ],
)
def test_bad_arguments(log, options, error, message):
    with pytest.raises(error, match=message):
        from_log(log, **options)


def test_a_log_given_as_games_points_to_from_log():
    with pytest.raises(DiceError, match=r"look like a log.*from_log"):
        best_scores(pd.read_csv(io.StringIO("game,turn,roll\n0,1,5\n0,2,5")))
    with pytest.raises(DiceError, match=r"'game_id'.*from_log"):
        best_scores(pd.DataFrame({"game_id": [1], "turn": 1, "roll": 5}))
    with pytest.raises(DiceError, match="the dice seem to be in column 'dice'"):
        best_scores(from_log(log_of((1, 1, 5, "A"), (1, 2, 5, "A"))))
    log = pd.DataFrame({"game": [1], "turn": 1, "roll": 5})
    for games in log, log[["turn", "roll"]], log[["roll"]]:
        with pytest.raises(DiceError, match="from_log"):
            best_scores(games, errors="coerce")


def test_a_key_of_several_columns():
    pd.testing.assert_frame_equal(from_log(LOG, game=KEY, piece="piece"), GAMES)
    assert_reads(LOG.set_index("number"))
    assert_reads(LOG.astype({"player": "category", "number": "Int8"}))
    three = from_log(LOG.assign(odd=LOG["number"] % 2), game=["odd", *KEY], piece="piece")
    assert three.index.is_monotonic_increasing
    assert three.droplevel("odd").sort_index().equals(GAMES)
    one = from_log(LOG[LOG["number"] == 8], game=["player"])
    assert one.index.tolist() == [("ann",), ("bob",), ("cy",)]
    assert from_log(LOG[:0], game=KEY, turn="time", source="source").index.names == KEY
    with pytest.raises(DiceError, match="the game is missing in column 'number'"):
        from_log(LOG.assign(number=LOG["number"].replace(9, np.nan)), game=KEY)


@pytest.mark.parametrize(
    "kind",
    [
        lambda times: times,
        lambda times: times.astype("datetime64[s]"),
        lambda times: times.dt.tz_localize("UTC").dt.tz_convert("Asia/Seoul"),
        lambda times: times - NOON - pd.Timedelta(seconds=30),
        lambda times: times.dt.to_period("s"),
        lambda times: times.dt.time,
        lambda times: times.astype(object),
        lambda times: (NOON + (times - NOON) * 86_400).dt.date,
        lambda times: pd.Categorical(times, categories=times.unique()),
        pytest.param(lambda times: times.astype("timestamp[us][pyarrow]"), marks=needs_arrow),
        pytest.param(lambda times: times.dt.time.astype("time64[us][pyarrow]"), marks=needs_arrow),
        pytest.param(
            lambda times: times.astype("timestamp[us][pyarrow]").astype("category"),
            marks=needs_arrow,
        ),
    ],
)
def test_turns_as_times(kind):
    assert_reads(LOG.assign(time=kind(LOG["time"])), turn="time")


def test_a_game_may_span_the_end_of_summer_time():
    times = ["2025-10-26 02:10+01:00", "2025-10-26 02:50+02:00"]
    log = log_of(*((1, datetime.datetime.fromisoformat(time), 1, "A") for time in times))
    assert from_log(log.assign(roll=[2, 1]))["dice"].tolist() == ["1 2"]


@pytest.mark.parametrize("time", [NOON, NOON.time()])
def test_a_game_with_equal_or_missing_times_is_missing(time):
    assert "turn 1: two rows have the same time" in error_of((time, 5, "A"), (time, 1, "A"))
    assert "time is missing" in error_of((time, 5, "A"), (None, 1, "A"))


@pytest.mark.parametrize("turn", [1, NOON])
def test_a_copied_row_points_to_drop_duplicates(turn):
    copied = error_of((turn, 5, "A"), (turn, 5, "A"), piece="piece")
    assert "drop_duplicates()" in copied
    assert "drop_duplicates" not in error_of((turn, 5, "A"), (turn, 5, "B"), piece="piece")


def test_times_that_are_all_at_midnight():
    days = NOON.normalize() + pd.to_timedelta(LOG["turn"], unit="D")
    assert_reads(LOG.assign(time=days), turn="time")
    # Two real turns on one day may be identical, so dropping one is not the first advice.
    for midnight in NOON.normalize(), datetime.time(0), pd.Timedelta(0):
        error = error_of((midnight, 5, "A"), (midnight, 5, "A"))
        assert "the same roll; if they are two turns, use finer times" in error


@pytest.mark.parametrize("dtype", [">i2", ">u8", ">f8"])
def test_big_endian_columns(dtype):
    numbered = LOG.assign(piece=LOG["piece"].map("ABCD".index))
    log = numbered.astype(dict.fromkeys(["number", "turn", "roll", "piece"], dtype))
    assert_reads(log)
    assert_reads(log.set_index("number"))
    assert_reads(log.assign(time=LOG["time"].to_numpy().astype(">M8[s]")), turn="time")


def test_a_level_whose_name_is_a_number_is_found_by_its_name():
    log = pd.DataFrame({1: [1, 1, 2, 2], 0: [1, 2, 1, 2], "roll": [5, 1, 2, 3]})
    for levels in [1, 0], [0, 1], [1]:
        assert from_log(log.set_index(levels), game=1, turn=0)["dice"].tolist() == ["5 1", "2 3"]


def test_turn_none_uses_the_order_of_the_rows():
    assert_reads(LOG.sort_values("turn").drop(columns="turn"), turn=None)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("dtype", ["int64", "float64", str, "category"])
def test_numbered_pieces(first, dtype):
    numbers = LOG["piece"].map("ABCD".index) + first
    assert_reads(LOG.assign(piece=numbers.astype(dtype)))


def test_the_solver_sets_the_number_of_pieces_and_faces():
    log = log_of((1, 1, 5, 0), (1, 2, 1, 4))
    with pytest.raises(DiceError, match="both piece 0 and piece 4"):
        from_log(log, piece="piece")
    assert from_log(log, piece="piece", solver=Solver(pieces=5))["order"].tolist() == ["AE"]
    assert "turn 2: 5 is not a piece" in error_of((1, 5, 1), (2, 1, 5), piece="piece")
    assert "turn 2: 1 is not a piece" in error_of((1, 5, "A"), (2, 1, 1), piece="piece")
    assert "from A to D" in error_of((1, 5, "A"), (2, 1, "E"), piece="piece", solver=SOLVER)
    assert "from 1 to 5" in error_of((1, 5, "A"), (2, 6, "A"), solver=SOLVER)


def test_pieces_are_inferred_from_their_sources():
    assert_reads(LOG, piece=None, source="source")
    variant = Solver(Board(chain(range(1, 20), [(3, 9)])), pieces=6, faces=7)
    assert_reads(*sample_log(variant), piece=None, source="source", solver=variant)


def test_squares_whose_names_were_read_as_numbers():
    squares = {"start": {"next": "7"}, "7": {"points": 1, "next": "finish"}, "finish": {}}
    log = pd.DataFrame({"game": 1, "roll": [1, 2, 1, 1], "from": ["start", " start", 7.0, None]})
    read = from_log(log, turn=None, source="from", solver=Solver(Board(squares)))
    assert read[["dice", "order"]].to_numpy().tolist() == [["1 2 1 1", "ABA"]]


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        ([(1, 2, "o4")], "turn 1: no piece stands on 'o4'"),
        ([(1, 2, "o3")], "turn 1: 'o3' is not a square"),
        ([(1, 2, "finish")], "turn 1: no piece stands on 'finish'"),
        ([(1, 1, "start")], "turn 1: B cannot end on o2: A is there"),
        ([(1, 6, "o2")], "turn 1: 6 is not a roll; use a whole number from 1 to 5"),
        ([(1, 2, None), (2, 2, "o2")], "turn 1: the source is missing"),
    ],
)
def test_a_source_that_cannot_be_moved_from(rows, error):
    columns = "turn", "roll", "source"
    assert error_of((0, 1, "start"), *rows, columns=columns, source="source").startswith(error)


@pytest.mark.parametrize(
    "names", [[1, 2, 10], ["r1", "r2", "r10"], ["Roll 1", "Roll 2", "Roll 10"]]
)
@pytest.mark.parametrize("blank", [None, np.nan, ""])
def test_a_melted_table(names, blank):
    rolls = [[5, 1, blank], [12, blank, blank], [4, 4, blank], [blank, 1, blank], [blank] * 3]
    wide = pd.DataFrame(rolls, columns=names).rename_axis("game").reset_index()
    log = wide.melt("game", var_name="turn", value_name="roll")
    for turn in "turn", None:
        read = from_log(log, turn=turn)
        assert read["dice"].tolist() == ["5 1", "[12]", "4 4", pd.NA, pd.NA]
        assert read["error"][3].startswith("turn 1: the roll is missing")
        assert read["error"][4].startswith("every roll is missing")


def test_a_padding_row_needs_no_time_but_must_not_repeat_a_turn():
    log = log_of((1, None, None, None), (1, NOON, 5, "A"))
    assert from_log(log, piece="piece")["dice"].tolist() == ["[5]"]
    assert "more than once" in error_of((1, 5, "A"), (1, None, None))


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        ("turn", LOG["time"].astype(str), "times as text, such as '2025-03-01.*pd.to_datetime"),
        ("turn", LOG["time"].dt.strftime("%H:%M:%S").astype("category"), "times as text"),
        ("turn", range(len(LOG)), "row numbers.*turn=None"),
        ("turn", range(500, 500 + 2 * len(LOG), 2), "row numbers.*turn=None"),
        ("turn", LOG["turn"] + 1_700_000_000, "lowest turn is 1700000001.*pd.to_datetime"),
        ("turn", LOG["turn"] + 10, "lowest turn is 11.*turn=None"),
        ("turn", LOG["turn"] + 0.5, "holds no turns"),
        ("turn", LOG["player"], "holds no turns"),
    ],
)
def test_an_unusable_turn_column_raises(column, values, message):
    with pytest.raises(DiceError, match=message):
        from_log(LOG.assign(**{column: values}), game=KEY, piece="piece")


@pytest.mark.parametrize("dtype", [object, "category"])
@pytest.mark.parametrize(("number", "text"), [(7, "7"), (7, "007"), (7.0, "7"), (1.5, "1.50")])
def test_ids_that_would_split_a_game(number, text, dtype):
    log = log_of((number, 1, 5, "A"), (number, 2, 5, "A"), (text, 3, 5, "A"))
    with pytest.raises(DiceError, match=f"both {number} and '{text}'.*dtype=str"):
        from_log(log.astype({"game": dtype}))


def test_ids_of_mixed_types():
    log = log_of(("07", 1, 5, "A"), (8, 1, 5, "A"), ("7", 1, 5, "A"))
    assert from_log(log).index.tolist() == [8, "07", "7"]
    with pytest.raises(TypeError, match=r"of type date and int.*astype\(str\)"):
        from_log(log_of((1, 1, 5, "A"), (NOON.date(), 1, 5, "A")))


@pytest.mark.parametrize("column", ["turn", "roll", "piece"])
@pytest.mark.parametrize("values", [[True, 1, 1], [1, 1, True], [1.0, np.True_, 1]])
def test_true_is_not_one(column, values):
    log = log_of(*((game, 1, 1, 1) for game in range(3)))
    log[column] = pd.Series(values, dtype=object)
    is_bool = [isinstance(value, bool | np.bool_) for value in values]
    assert from_log(log, piece="piece")["dice"].isna().tolist() == is_bool


def test_most_games_missing_is_a_warning_with_the_commonest_cause():
    turns = {"a": [1, "x"], "b": [2], "c": [1, 3], "d": [1], "e": [1, 2]}
    log = log_of(*((game, turn, 5, "A") for game in turns for turn in turns[game]))
    with pytest.warns(UserWarning, match=r"\(3 of 5\).*game 'b': turn 1: it is skipped") as caught:
        from_log(log)
    assert [warning.filename for warning in caught] == [__file__]
    assert from_log(log[log["game"] != "a"])["error"].count() == 2
    with pytest.warns(UserWarning, match="pass game= a list"):
        from_log(LOG, game="number")


@pytest.mark.parametrize("turn", ["turn", "time"])
def test_polars_logs(turn):
    pl = pytest.importorskip("polars")
    log = pl.DataFrame({name: column.tolist() for name, column in LOG.items()})
    assert_reads(log, turn=turn)
    assert_reads(log.with_columns(pl.col("time").dt.time()), turn=turn)
    coded = log.with_columns(
        pl.col("player", "source").cast(pl.Categorical),
        pl.col("time").dt.replace_time_zone("UTC"),
        pl.col("roll").cast(pl.Int128),
    )
    assert_reads(pl.concat([coded[:9], coded[9:]]), turn=turn, piece=None, source="source")
    with pytest.raises(DiceError, match="row 0: the game is missing"):
        from_log(log.with_columns(pl.col("player").shift()), game=KEY)
    with pytest.raises(TypeError, match=r"collect\(\)"):
        from_log(log.lazy())
    with pytest.raises(TypeError, match="pass the name"):
        from_log(log, game=pl.col("player"))


@needs_arrow
@pytest.mark.parametrize("turn", ["turn", "time"])
def test_arrow_logs(turn):
    import pyarrow as pa

    table = pa.Table.from_pandas(LOG)
    for log in table, table.to_batches()[0], table.to_reader(7):
        assert_reads(log, turn=turn)
    names = LOG["player"].tolist()
    parts = [pa.array(part).dictionary_encode() for part in (names[:2], names[2:])]
    for players in pa.array(names, pa.string_view()), pa.chunked_array(parts):
        assert_reads(table.set_column(0, "player", players), turn=turn)
        assert_reads(LOG.assign(player=pd.arrays.ArrowExtensionArray(players)), turn=turn)


@needs_arrow
def test_a_nan_in_arrow_is_a_missing_id():
    import pyarrow as pa

    table = pa.table({"game": [1.0, float("nan")], "turn": [1, 1], "roll": [5, 5]})
    for log in table, table.to_pandas(types_mapper=pd.ArrowDtype):
        with pytest.raises(DiceError, match="row 1: the game is missing"):
            from_log(log)


@needs_arrow
def test_ctrl_c_in_a_readers_generator():
    import pyarrow as pa

    table = pa.Table.from_pandas(LOG)

    def batches():
        yield from table.to_batches()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        from_log(pa.RecordBatchReader.from_batches(table.schema, batches()), game=KEY)


def test_duckdb_logs(tmp_path):
    duckdb = pytest.importorskip("duckdb")
    LOG.rename(columns={"time": 'a "b".c'}).to_csv(tmp_path / "log.csv", index=False)
    log = duckdb.read_csv(str(tmp_path / "log.csv"), quotechar='"', escapechar='"')
    assert_reads(log)
    assert_reads(log, turn='a "b".c')
    elapsed = log.project("*, to_seconds(turn) as elapsed")
    assert_reads(elapsed, turn="elapsed")
    wide = duckdb.sql("select 9007199254740993::hugeint game, 1 turn, 5.0 roll")
    assert from_log(wide)["dice"].to_dict() == {2**53 + 1: "[5]"}


@pytest.mark.parametrize(
    ("kind", "ids"),
    [
        ("hugeint", [9, 10]),
        ("hugeint", [-1, 2**63 + 1]),
        ("hugeint", [9, 2**127 - 2, 2**127 - 1]),
        ("uhugeint", [9, 2**128 - 1]),
        ("decimal(30, 0)", [9, 10**25 + 1]),
        ("varint", [9, 10**50 + 1]),
    ],
)
def test_duckdbs_wide_integers_are_exact(kind, ids):
    duckdb = pytest.importorskip("duckdb")
    rows = ", ".join(f"('{number}')" for number in reversed(ids))
    log = duckdb.sql(f"select id::{kind} game, 1::{kind} turn, 5 roll from (values {rows}) t(id)")
    assert from_log(log).index.tolist() == ids


def test_a_huge_roll_in_duckdb_affects_only_its_game():
    duckdb = pytest.importorskip("duckdb")
    rows = f"(1, 1, 5), (1, 2, null), (2, 1, {2**100})"
    read = from_log(duckdb.sql(f"from (values {rows}) t(game, turn, roll)"))
    assert read["dice"].tolist() == ["[5]", pd.NA]
    assert read["error"][2].startswith(f"turn 1: {2**100} is not a roll")


def test_ctrl_c_while_duckdb_works():
    duckdb = pytest.importorskip("duckdb")
    query = "select i game, 1 turn, 1 roll from range({}) t(i) where hash(i) % 1000000000 = 1"
    # The first call imports modules, which is not where the signal should arrive.
    from_log(duckdb.sql(query.format(1)))
    log = duckdb.sql(query.format(50_000_000))
    with pytest.raises(KeyboardInterrupt):
        repeat_until_ctrl_c(lambda: from_log(log), delay=0.05)


@pytest.mark.parametrize("rows", [30, 30_000])
@pytest.mark.parametrize(
    ("column", "bad"),
    [
        ("roll", "x"),
        ("piece", "red"),
        ("turn", "x"),
        ("turn", 1_700_000_000),
    ],
)
def test_one_good_game_is_kept_among_any_number_of_bad_ones(column, bad, rows):
    others = pd.DataFrame({"game": range(1, rows), "turn": 1, "roll": 1, "piece": "A"})
    log = pd.concat([log_of((0, 1, 5, "A"), (0, 2, 1, "B")), others.assign(**{column: bad})])
    with pytest.warns(UserWarning, match="most games are missing"):
        read = from_log(log, piece="piece")
    assert read[["dice", "order"]].dropna().to_numpy().tolist() == [["5 1", "AB"]]


def test_long_games_and_stray_turns_are_not_row_numbers():
    long_game = pd.DataFrame({"game": 1, "turn": range(250_000), "roll": 1})
    assert from_log(long_game)["dice"].str.len().tolist() == [499_999]
    stray = pd.DataFrame({"game": [1] * 10 + [2, 2], "turn": [*range(1, 11), 1, 99], "roll": 1})
    assert from_log(stray)["dice"].notna().tolist() == [True, False]
    twice = pd.DataFrame({"game": [1, 1, 2], "turn": [0, 1, "1"], "roll": 1})
    assert from_log(twice)["dice"].notna().tolist() == [True, False]


def test_missing_values_do_not_decide_how_a_column_is_read():
    padding = pd.DataFrame({"game": 1, "turn": pd.NaT, "roll": np.nan}, range(100_000))
    log = pd.concat([log_of((1, NOON, 5, 2)), padding])
    assert from_log(log, piece="piece")["order"].tolist() == ["B"]


def test_a_letter_among_numbered_pieces_affects_only_its_game():
    read = from_log(log_of((1, 1, 5, 1), (2, 1, 5, 2), (3, 1, 5, "b")), piece="piece")
    assert read["order"].tolist() == ["A", "B", pd.NA]
    assert read["error"][3].startswith("turn 1: 'b' is not a piece; use a number from 1 to 4")


def test_an_id_with_an_underscore_is_not_a_number():
    assert from_log(log_of((11, 1, 5, "A"), ("1_1", 1, 5, "A"))).index.tolist() == [11, "1_1"]

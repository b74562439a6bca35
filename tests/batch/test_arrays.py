"""Batches that come back as arrays."""

import sys

import numpy as np
import pytest

from diceyut import DiceError, LimitError, Solver, best_score, best_scores
from support import python

GAMES = np.random.default_rng(0).integers(1, 6, (20_011, 10))
EXPECTED = Solver().all_scores()[tuple((GAMES - 1).T)]


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdgO", ">i2", ">f8", "U1"])
def test_any_dtype_in_any_layout(dtype):
    games = GAMES.astype(dtype)
    read_only = np.asfortranarray(games)
    read_only.flags.writeable = False
    for array in (
        games,
        read_only,
        np.repeat(games, 2, axis=1)[:, ::2],
        games[::-1, ::-1].copy()[::-1, ::-1],
    ):
        scores = best_scores(array)
        assert (type(scores), scores.dtype) == (np.ndarray, np.int64)
        assert np.array_equal(scores, EXPECTED)


def test_unaligned_and_broadcast_arrays():
    records = np.zeros(len(GAMES), [("flag", "u1"), ("dice", "i8", 10)])
    records["dice"] = GAMES
    assert np.array_equal(best_scores(records["dice"]), EXPECTED)
    assert set(best_scores(np.broadcast_to(GAMES[0], (100, 10)))) == {EXPECTED[0]}


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("dtype", "value"),
    [
        ("u1", 0),
        ("u1", 6),
        ("i1", -1),
        ("i2", 257),
        ("i8", 2**32 + 1),
        ("u8", 2**63 + 1),
        ("f8", 2.5),
    ],
)
def test_the_first_bad_value_is_named_and_never_narrowed(dtype, value, order):
    games = GAMES.astype(dtype, order=order)
    games[[9000, 19_000], 3] = value
    with pytest.raises(DiceError, match=f"^row 9000, column 3: {value} is not a roll"):
        best_scores(games, threads=2)
    scores = best_scores(games, errors="coerce")
    assert np.flatnonzero(scores.mask).tolist() == [9000, 19_000]
    assert np.array_equal(scores.compressed(), np.delete(EXPECTED, [9000, 19_000]))


def test_lists_and_generators():
    games = [[5, 5, 5], "1234123412", (), range(1, 4), np.array([1]), 55, "31415" * 8]
    assert (
        best_scores(games).tolist()
        == best_scores(iter(games)).tolist()
        == [50, 190, 0, 20, 2, 40, 866]
    )

    def reusing_one_buffer():
        buffer = [0]
        for buffer[0] in 1, 2, 3:
            yield buffer

    assert best_scores(reusing_one_buffer()).tolist() == [2, 4, 6]


def test_rows_keep_their_numbers_across_chunks():
    games = ["55"] * 300_000
    games[299_999] = "5x"
    with pytest.raises(DiceError, match=r"^row 299999, roll 1: '5x'"):
        best_scores(games)
    assert np.flatnonzero(best_scores(games, errors="coerce").mask).tolist() == [299_999]


def test_empty_input():
    for games in [], iter(()), np.empty((0, 10), int), np.array([]):
        assert (best_scores(games).tolist(), best_scores(games).dtype) == ([], np.int64)
    assert best_scores(np.empty((2, 0), int)).tolist() == [0, 0]


def test_a_missing_game_is_an_error_or_masked():
    masked = np.ma.array([[5, 5], [1, 1], [5, 1]], mask=[[0, 0], [1, 1], [0, 1]])
    for games in ["55", None, "5"], np.array([[5, 5], [np.nan, np.nan], [5, np.nan]]), masked:
        with pytest.raises(DiceError, match=r"row 1: the game is missing.*coerce"):
            best_scores(games)
        assert best_scores(games, errors="coerce").tolist() == [40, None, 10]


@pytest.mark.parametrize("errors", ["raise", "coerce"])
@pytest.mark.parametrize(
    ("games", "error", "message"),
    [
        *(
            (flat, DiceError, "best_score")
            for flat in ([1, 2, 3], np.array([1.0, 2.0]), ["1", "2"], range(1, 4), [1, None])
        ),
        ("123", TypeError, "best_score"),
        *((wrong, TypeError, "not a sequence of games") for wrong in (None, 5, {"12"}, {"a": [1]})),
        (np.ones((2, 2, 2), int), TypeError, "3 dimensions"),
        (np.ones((2, 2), bool), TypeError, "bool"),
        (["12", "1" * 1001], LimitError, "row 1: .*1,000"),
        (np.ones((1, 1001), int), LimitError, "row 0: .*1,000"),
    ],
)
def test_errors_that_coerce_does_not_suppress(games, error, message, errors):
    with pytest.raises(error, match=message):
        best_scores(games, errors=errors)


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ({"errors": "ignore"}, ValueError),
        ({"threads": 0}, ValueError),
        ({"threads": "2"}, TypeError),
        ({"progress": "yes"}, TypeError),
    ],
)
def test_bad_options(option, error):
    for games in ["12"], []:
        with pytest.raises(error, match=next(iter(option))):
            best_scores(games, **option)


def test_long_games_score_the_same_on_any_number_of_threads():
    games = np.random.default_rng(1).integers(1, 6, (40, 25))
    assert (
        best_scores(games, threads=1).tolist()
        == best_scores(games, threads=5).tolist()
        == list(map(best_score, games))
    )


@pytest.mark.skipif(sys.platform != "linux", reason="measures peak memory as Linux reports it")
@pytest.mark.parametrize("order", "CF")
def test_an_integer_array_is_not_copied(order):
    code = f"""
import numpy, diceyut, support
diceyut.best_scores(numpy.ones((200_000, 10), "u1"))
games = numpy.ones((4_000_000, 10), numpy.int64, "{order}")
before = support.peak_memory()
scores = diceyut.best_scores(games, threads=2)
print((support.peak_memory() - before) / scores.nbytes)
"""
    # The peak must include the result. A copy of the input, even as bytes, would add 1.25.
    assert 0.5 < float(python(code)) < 2


@pytest.mark.parametrize("bad", [0, 6, -1, 2**32 + 1, 2**63 - 1, -(2**63)])
def test_a_bad_cell_anywhere_in_int64_columns_with_the_table_built(bad):
    solver = Solver()
    solver.all_scores()
    games = np.asfortranarray(GAMES, np.int64)
    rows = np.arange(0, len(games), 129)
    games[rows, rows % 10] = bad
    scores = solver.best_scores(games, errors="coerce")
    assert np.array_equal(np.flatnonzero(scores.mask), rows)
    assert np.array_equal(scores.compressed(), np.delete(EXPECTED, rows))

"""Reading one game's dice: the accepted forms, and the errors."""

import itertools
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import DiceError, LimitError, Solver, best_score, play

SPELLINGS = [
    *(
        "4 5 2",
        "4,5,2",
        "4;5;2",
        "4, 5, 2",
        "4\t5\t2",
        "4\u00a05\u00a02",
        "452",
        " 452\r\n",
        "452.0",
        '"452"',
        "4,5,2,,",
    ),
    *(
        "[4, 5, 2]",
        "(4, 5, 2)",
        "[4 5\n 2]",
        "[ 4.  5.  2. nan]",
        "['4', '5', '2']",
        "[4, 5, 2, None]",
        "[4, 5, 2, <NA>]",
    ),
    *(
        "[np.int64(4), np.int64(5), np.float64(2.0), np.float64(nan)]",
        "4.000e+00 5.000e+00 2.000e+00",
        "\ufeff4 5 2",
    ),
]
VALUES = [
    *(
        [4, 5, 2],
        (4, 5, 2),
        [4.0, 5.0, 2.0, None],
        ["4", " 5", "2.0"],
        [np.uint8(4), np.float32(5), Decimal(2)],
        452,
        452.0,
    ),
    *(
        np.array([4, 5, 2], np.uint8),
        np.array([4, 5, 2], ">i4"),
        np.array([4, 5, 2, np.nan]),
        np.array(["4", "5", "2"]),
    ),
    *(
        np.ma.array([4, 5, 2, 1], mask=[0, 0, 0, 1]),
        pd.Series([4, 5, 2], [9, 1, 3]),
        pd.Series([4, 5, 2, None], dtype="Int8"),
    ),
]


@pytest.mark.parametrize("dice", SPELLINGS + VALUES, ids=repr)
def test_every_form_of_one_game(dice):
    assert play(dice).dice == (4, 5, 2)


def test_ranges_iterators_and_the_empty_game():
    assert play(range(1, 4)).dice == play(iter([1, 2, 3])).dice == (1, 2, 3)
    assert best_score([]) == best_score("[]") == best_score(np.array([])) == 0


@pytest.mark.parametrize(
    ("value", "error", "shown"),
    [
        *(
            (number, DiceError, str(number))
            for number in (0, 6, 257, -1, 2.5, 2**64 + 1, float("inf"))
        ),
        ("four", DiceError, "'four'"),
        ("\ud800", DiceError, "'\ufffd"),
        (True, TypeError, "True"),
        (np.True_, TypeError, "True"),
        (b"1", TypeError, "b'1'"),
        ([1], TypeError, "[1]"),
        (1 + 0j, TypeError, "(1+0j)"),
    ],
    ids=ascii,
)
def test_the_error_for_a_bad_roll_gives_its_value_and_number(value, error, shown):
    with pytest.raises(
        error, match=r"^roll 2: .* is not a roll; use a whole number from 1 to 5"
    ) as caught:
        best_score([1, value, 3])
    assert shown in str(caught.value)


@pytest.mark.parametrize(
    ("dice", "error", "message"),
    [
        *(
            (missing, DiceError, "missing or blank")
            for missing in (None, "", " \n", "nan", np.nan, pd.NA, [None, None])
        ),
        *(
            (numbered, DiceError, "roll 1: '[12]+.' looks like the game's number in a list")
            for numbered in ("1. 5 1 2", "2. 5, 1, 2", "12.\t5", "\uff11\uff0e 5")
        ),
        *(
            (with_gap, DiceError, "roll 2: the value is missing")
            for with_gap in ([1, None, 2], "1,,2", "[1. nan 2.]")
        ),
        ("1 2 11", DiceError, "roll 3: 11 is not"),
        ("[12]", DiceError, "roll 1: 12 is not"),
        ("126", DiceError, "roll 3: in '126', 6 is not"),
        ("[1 2 ... 4]", DiceError, "roll 3: '...'"),
        ("[1, 2", DiceError, "roll 1"),
        (1111111111111111111.0, DiceError, "lost digits.*dtype=str"),
        ("11111111111111112.0", DiceError, "lost digits"),
        ("4.52245E+09", DiceError, "lost digits"),
        (np.float32(1234123412), DiceError, "lost digits"),
        *((wrong, TypeError, "is not a game") for wrong in ({1, 2}, {1: 2}, b"12", True, object())),
        ({1, 2}, TypeError, "sets and dicts have no order"),
        (b"12", TypeError, "bytes might be digits or rolls"),
        (3, TypeError, r"write \[3\]"),
        (np.array([1, 2], "m8[ns]"), TypeError, "roll 1"),
        (np.array([True]), TypeError, "roll 1"),
        (np.ones((2, 2), int), TypeError, "best_scores"),
        (pd.DataFrame([[5, 5]], columns=[1, 2]), TypeError, "best_scores"),
    ],
)
def test_values_that_are_not_games_are_rejected(dice, error, message):
    with pytest.raises(error, match=message):
        best_score(dice)


def test_a_game_has_up_to_a_thousand_rolls():
    assert best_score("5" * 1000) == best_score(int("5" * 1000)) == 160
    for dice in "5" * 1001, [1] * 1001, 10**5000 // 9, itertools.repeat(1), itertools.repeat(None):
        with pytest.raises(LimitError, match="1,000"):
            best_score(dice)


def test_the_error_for_one_roll_uses_the_singular():
    with pytest.raises(DiceError, match="the game has 1 roll, more than turns=0"):
        Solver().simulate([[5]], "blind", turns=0)


def test_with_more_than_nine_faces_digits_are_one_number():
    assert Solver(faces=9).play("12").dice == (1, 2)
    assert Solver(faces=12).play("12").dice == (12,)
    with pytest.raises(DiceError, match="123 is not a roll; use a whole number from 1 to 12"):
        Solver(faces=12).play("123")


fragments = (
    st.sampled_from([*"0125 ,;[]()'\".e-+\t\n\u00a0\0", "nan", "np.int64(", "1" * 40, "e400"])
    | st.characters()
)
leaves = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.binary()
    | st.lists(fragments).map("".join)
)


@settings(max_examples=1500)
@given(st.recursive(leaves, st.lists, max_leaves=5), st.sampled_from([1, 5, 9, 20]))
def test_random_input_gives_rolls_or_a_documented_error(junk, faces):
    try:
        dice = Solver(faces=faces).play(junk).dice
    except (DiceError, LimitError, TypeError):
        return
    assert all(1 <= roll <= faces for roll in dice)

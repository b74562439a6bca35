"""Move values and odds against the reference."""

import itertools
import re
import sys
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, LimitError, Solver, play
from reference.any_board import Rules
from support import boards, python

SOLVER = Solver()
weightings = st.lists(st.integers(0, 6), min_size=1, max_size=3).filter(any)


def position_of(game):
    return tuple(game.positions.values())


@settings(max_examples=150)
@given(
    boards() | st.just(Board().to_dict()),
    st.integers(1, 4),
    st.lists(st.integers(1, 4), max_size=9),
    st.data(),
)
def test_options_and_review_along_any_line(squares, pieces, dice, data):
    solver, rules = Solver(Board(squares), pieces=pieces, faces=4), Rules(squares, pieces)
    game, verdicts = solver.play(dice), []
    while not game.is_over:
        values = rules.values(position_of(game), tuple(dice[len(game.order) :]))
        top = max(values, key=values.get)
        expected = [
            (piece, game.score + value, values[top] - value) for piece, value in values.items()
        ]
        assert [
            (option.piece, option.best, option.loss) for option in solver.options(game)
        ] == expected
        piece, _, loss = data.draw(st.sampled_from(expected))
        verdicts.append((piece, loss, top if loss else None))
        game = game.move(piece)
    review = solver.review(game)
    assert [(verdict.piece, verdict.loss, verdict.better) for verdict in review] == verdicts
    assert sum(verdict.loss for verdict in review) == solver.best_score(dice) - game.score
    assert (solver.review(game.at(len(review) // 2)), solver.options(game)) == (
        review[: len(review) // 2],
        (),
    )


def test_rows_print_as_a_table_and_become_a_frame():
    options = SOLVER.options(play("551", "A"))
    assert repr(options).splitlines() == [
        "piece  source  target  points  best  loss",
        "A      o10     i30         30    75     0",
    ]
    assert pd.DataFrame(options).to_dict("records") == [options[0]._asdict()]
    assert list(pd.DataFrame(SOLVER.review(play("12", "AB"))))[-3:] == ["total", "loss", "better"]


def test_a_game_under_other_rules_is_rejected():
    for other in Solver(pieces=3), Solver(faces=6), Solver(Board().replace({"o2": {"points": 1}})):
        for method in SOLVER.options, SOLVER.review, SOLVER.advise:
            with pytest.raises(ValueError, match="other rules"):
                method(other.play("1"))
    with pytest.raises(TypeError, match="not a Game"):
        SOLVER.advise([1])


@settings(max_examples=100)
@given(boards(8), st.integers(1, 3), weightings, st.integers(0, 6))
def test_odds_and_expected_scores_match_the_reference(squares, pieces, weights, turns):
    solver, rules = (
        Solver(Board(squares), pieces=pieces, faces=len(weights)),
        Rules(squares, pieces),
    )
    chances = rules.distribution(turns, weights)
    # Whole weights leave one rounding, so the floats are the nearest to the fractions.
    assert list(solver.distribution(turns, weights=weights).items()) == [
        (score, float(chance)) for score, chance in chances.items()
    ]
    mean = sum(score * chance for score, chance in chances.items())
    assert solver.expected_score(turns, foresight=True, weights=weights) == pytest.approx(
        mean, abs=1e-9
    )
    blind = rules.expected(rules.start, turns, tuple(weights))
    assert solver.expected_score(turns, foresight=False, weights=weights) == pytest.approx(
        blind, abs=1e-9
    )


@settings(max_examples=60)
@given(boards(8), st.integers(1, 3), weightings, st.integers(1, 30), st.data())
def test_advice_along_any_line(squares, pieces, weights, turns, data):
    solver, rules = (
        Solver(Board(squares), pieces=pieces, faces=len(weights)),
        Rules(squares, pieces),
    )
    dice, order = [], ""
    while len(dice) < turns:
        dice.append(data.draw(st.integers(1, len(weights))))
        game = solver.play(dice, order)
        gains = rules.expected_gains(
            position_of(game), dice[-1], turns - len(order), tuple(weights)
        )
        advice = solver.advise(game, turns, weights=weights)
        assert {row.piece: row.expected - game.score for row in advice} == pytest.approx(
            gains, abs=1e-9
        )
        if not advice:
            break
        assert [row.loss for row in advice] == pytest.approx(
            [max(gains.values()) - value for value in gains.values()], abs=1e-9
        )
        order += data.draw(st.sampled_from(advice)).piece


def test_advice_and_a_review_agree_that_tied_moves_lose_nothing():
    """A and D both expect exactly 150.52, but their floating-point sums differ in the last bit."""
    dice, order = "15142115", "CDDAAAC"
    advice = SOLVER.advise(play(dice, order))
    assert [row.piece for row in advice if row.loss == 0] == ["A", "D"]
    for row in advice:
        review = SOLVER.review_moves([dice], [order + row.piece], foresight=False, turns=10)
        assert review["loss"].iloc[-1] == pytest.approx(row.loss, rel=1e-9, abs=0)


def test_the_classic_odds():
    assert SOLVER.expected_score(foresight=True) == pytest.approx(2_097_858_958 / 5**10, abs=1e-10)
    assert SOLVER.expected_score(foresight=False) == pytest.approx(203.112029184, abs=1e-9)
    chances = SOLVER.distribution()
    assert (len(chances), chances[284], chances[113]) == (168, 1 / 5**10, 1 / 5**10)
    chances[284] = 1
    assert SOLVER.distribution()[284] == 1 / 5**10
    for scale in 1e-320, 0.1, 1e307:
        scaled = SOLVER.expected_score(foresight=True, weights=[scale] * 5)
        assert scaled == pytest.approx(SOLVER.expected_score(foresight=True))


@pytest.mark.parametrize(
    ("weights", "error", "message"),
    [
        ([1, 1], ValueError, "2 numbers for a die of 5 faces"),
        ([1, -1, 1, 1, 1], ValueError, "roll 2 has the weight -1"),
        ([1, 1, float("nan"), 1, 1], ValueError, "roll 3"),
        ([1, 1, 1, float("inf"), 1], ValueError, "roll 4"),
        ([0] * 5, ValueError, "all are zero"),
        (itertools.repeat(1), ValueError, "100 or more"),
        (
            pd.Series([1, 2, 2, 4, 5, 5, 6]).value_counts().sort_index(),
            ValueError,
            "no face 6.*faces",
        ),
        (pd.Series([0, 1, 2, 3, 4]).value_counts().sort_index(), ValueError, "no face 0"),
        (pd.Series([1, None]).value_counts(dropna=False), ValueError, "no face nan"),
        (pl.Series([1, None]).value_counts(), ValueError, "no face None"),
        (pd.Series(list("모모도개걸윷")).value_counts(), ValueError, "no face '모'"),
        ({True: 1}, ValueError, "no face True"),
        ({4: 1, "4": 1}, ValueError, "face 4 is given twice"),
        ({}, ValueError, "all are zero"),
        (pl.Series([1, 2, 3, 4, 5]).value_counts()["count"], ValueError, "the whole frame"),
        (pl.Series("len", [1] * 5), ValueError, "the whole frame"),
        (pl.Series("proportion", [0.2] * 5), ValueError, "the whole frame"),
        (pl.DataFrame({"face": [1], "n": [2]}), TypeError, "one named 'count'"),
        ("46411", TypeError, "a list"),
        (np.ones((1, 5)), TypeError, "roll 1 has the weight array"),
        (pd.DataFrame([[4, 6, 4, 1, 1]]), TypeError, "a dict from face"),
        ([1, 1, 1, 1, None], TypeError, "roll 5"),
    ],
)
def test_bad_weights(weights, error, message):
    for ask in (
        SOLVER.distribution,
        lambda **die: SOLVER.expected_score(foresight=False, **die),
        lambda **die: SOLVER.advise(play("1"), **die),
    ):
        with pytest.raises(error, match=message):
            ask(weights=weights)


THROWN = [5, 2, 2, 1, 5, 2, 4]


@pytest.mark.parametrize(
    "weights",
    [
        Counter(THROWN),
        {"5": 2, 4.0: 1, np.int8(2): 3, 1: 1},
        *(pd.Series(THROWN).astype(kind).value_counts() for kind in (int, float, str, "category")),
        pd.Series(THROWN).value_counts(normalize=True),
        pd.Series(THROWN).value_counts().reset_index(),
        pd.DataFrame({"roll": THROWN}).value_counts(),
        pl.Series(THROWN).value_counts(),
        pl.Series(THROWN).value_counts(normalize=True),
        pl.DataFrame({"roll": THROWN}).group_by("roll").len(),
        pl.DataFrame({"roll": THROWN}).select(pl.col("roll").value_counts())["roll"],
        pd.Series([1, 3, 0, 1, 2]),
        pl.Series("weight", [1, 3, 0, 1, 2]),
    ],
    ids=lambda weights: type(weights).__name__,
)
def test_every_form_of_weights_is_matched_to_the_faces(weights):
    for ask in (
        lambda die: SOLVER.expected_score(4, foresight=False, weights=die),
        lambda die: SOLVER.pattern("5??").distribution(weights=die).tolist(),
        lambda die: SOLVER.review_games([[5]], ["A"], foresight=False, turns=3, weights=die).best[
            0
        ],
    ):
        assert ask(weights) == pytest.approx(ask([1, 3, 0, 1, 2]))


@pytest.mark.skipif(sys.platform != "linux", reason="measures peak memory as Linux reports it")
def test_blind_values_that_cannot_fit_fail_before_any_are_built():
    code = """
import diceyut, support
try:
    diceyut.Solver(pieces=12).expected_score(30, foresight=False)
except diceyut.LimitError as error:
    print(support.peak_memory(), error)
"""
    peak, message = python(code).split(" ", 1)
    assert int(peak) < 200_000_000
    assert re.search(r"at most \d+ turns", message)


def test_the_memory_error_for_blind_values_suggests_turns_that_fit():
    solver = Solver(memory_limit=2_000_000)
    for turns in 9, 10, 20:
        with pytest.raises(LimitError) as caught:
            solver.distribution(turns, player="blind")
        fitting = int(re.search(r"at most (\d+) turns", str(caught.value))[1])
        assert solver.expected_score(fitting, foresight=False) > 0


def test_advice_needs_exactly_one_unplayed_roll_within_the_turns():
    for game, turns, message in (
        (play("12"), 10, "2 unplayed rolls.* one more roll than its order has moves"),
        (play("1", "A"), 10, "0 unplayed rolls.* one more roll than its order has moves"),
        (play("12", "A"), 1, "turns=1 .* at least 2$"),
        (play("1"), 0, "turns=0 .* at least 1$"),
    ):
        with pytest.raises(ValueError, match=message):
            SOLVER.advise(game, turns)

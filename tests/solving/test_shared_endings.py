"""Solving games that are too long for a table from their shared endings."""

import numpy as np
import pandas as pd
import pytest

from diceyut import Board, Solver
from support import chain

RANDOM = np.random.default_rng(0)
PENALTIES = Board(chain(RANDOM.integers(-300, 300, 24).tolist(), [(3, 9), (7, 20)]))


@pytest.mark.parametrize(
    ("rules", "turns"),
    [({}, 12), ({}, 13), ({"pieces": 1}, 30), ({"board": PENALTIES, "pieces": 3, "faces": 6}, 11)],
)
def test_the_endings_agree_with_the_search(rules, turns):
    searcher = Solver(**rules)
    games = RANDOM.integers(1, searcher.faces + 1, (20_000, turns))
    few = games[:80]
    orders = searcher.simulate(few, "greedy")["order"]
    lines = searcher.analyze(few)
    review = searcher.review_moves(few, orders, foresight=True)
    assert searcher.__sizeof__() == 0

    with_endings = Solver(**rules)
    assert with_endings.best_scores(games)[:80].tolist() == lines["score"].tolist()
    assert 0 < with_endings.__sizeof__() < with_endings.faces**turns
    pd.testing.assert_frame_equal(with_endings.analyze(few), lines)
    pd.testing.assert_frame_equal(with_endings.review_moves(few, orders, foresight=True), review)
    for dice, order in zip(few[:10], orders, strict=False):
        assert with_endings.solve(dice) == searcher.solve(dice)
        begun = with_endings.play(dice, order[:3])
        assert with_endings.options(begun) == Solver(**rules).options(begun)


def test_a_small_memory_limit_gets_shorter_endings():
    games = RANDOM.integers(1, 6, (30_000, 12))
    small, ample = Solver(memory_limit=60_000_000), Solver()
    assert np.array_equal(small.best_scores(games), ample.best_scores(games))
    assert 0 < small.__sizeof__() <= 30_000_000


def test_the_odds_store_no_games():
    solver = Solver(memory_limit=100_000_000)
    odds = solver.distribution(12)
    assert (odds.index[0], odds.index[-1]) == (145, 335)
    assert (odds * 5**12).round().sum() == 5**12
    assert solver.__sizeof__() < 5**12 / 2

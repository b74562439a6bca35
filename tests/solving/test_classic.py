"""The classic game against its known answers and the two reference solvers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import diceyut
from diceyut import textbook
from reference import by_orders, by_routes
from support import SAMPLES, classic_rolls, python, rolls

KNOWN = [
    ("1234123412", 4, 190, "ABBBABAABA"),
    ("1111111111", 4, 133, "AAAAAAAAAA"),
    ("5123455324", 4, 214, "AAABCCCCCA"),
    ("5555555555", 4, 130, "AAABBBCCCD"),
    ("5555555543", 4, 142, "AAABBBCCDD"),
    ("5555511111", 4, 167, "AAABBBBCCC"),
    ("4531121111", 4, 284, "AAAAAAAAAA"),
    ("1111111115", 4, 113, "AAAAAAAAAB"),
    ("1234123412", 1, 127, "AAAAAAAA"),
    ("12345" * 3, 6, 320, "AAABAAAABBABBBC"),
    ("12345" * 4, 4, 464, "ABAAAAACBCAACCBACBCB"),
    ("5" * 20, 4, 160, "AAABBBCCCDDD"),
    ("31415" * 8, 4, 866, "ABAAACADADDAAACDACDBCDACBDDBDDBCCCCBBB"),
]


@pytest.fixture(scope="module")
def with_tables():
    solver = diceyut.Solver()
    for turns in range(11):
        solver.all_scores(turns)
    return solver


@pytest.mark.parametrize(("dice", "pieces", "score", "order"), KNOWN)
def test_known_answers(dice, pieces, score, order):
    solver = diceyut.Solver(pieces=pieces)
    game = solver.solve(dice)
    assert (solver.best_score(dice), game.score, game.order, game.is_over) == (
        score,
        score,
        order,
        True,
    )
    if len(dice) == 10:
        assert by_routes.solve(rolls(dice), pieces) == (score, order)
        solver.all_scores()
        assert solver.solve(dice) == game


@settings(max_examples=120)
@given(st.lists(classic_rolls, max_size=10) | st.lists(classic_rolls, min_size=10, max_size=11))
def test_search_and_table_match_backtracking(with_tables, dice):
    score, order = by_routes.solve(dice)
    for solver in diceyut.Solver(), with_tables:
        assert (solver.best_score(dice), solver.solve(dice).order) == (score, order)
    assert textbook.backtrack(dice) == score


@settings(max_examples=60)
@given(st.lists(classic_rolls, max_size=7))
def test_search_and_table_match_enumeration(with_tables, dice):
    score, order = by_orders.solve(dice)
    for solver in diceyut.Solver(), with_tables:
        assert (solver.best_score(dice), solver.solve(dice).order) == (score, order)
    assert textbook.enumerate_orders(dice) == score


def test_the_table_agrees_with_the_search_on_many_games(with_tables):
    # A solver without room for a table must search.
    searching = diceyut.Solver(memory_limit=5_000_000)
    games = np.random.default_rng(0).integers(1, 6, (20_000, 10))
    assert with_tables.analyze(games).equals(searching.analyze(games))
    assert searching.__sizeof__() == 0


def test_all_scores_of_ten_rolls(with_tables):
    scores = with_tables.all_scores()
    assert (scores.shape, scores.dtype) == ((5,) * 10, np.int32)
    assert (scores.sum(), len(np.unique(scores))) == (2_097_858_958, 168)
    assert (np.argwhere(scores == 284) + 1).tolist() == [rolls("4531121111")]
    assert (np.argwhere(scores == 113) + 1).tolist() == [rolls("1111111115")]
    assert with_tables.all_scores(0).shape == ()
    with pytest.raises(ValueError, match="read-only"):
        scores[0] = 0


@pytest.mark.parametrize("method", [textbook.backtrack, textbook.enumerate_orders])
def test_the_textbook_methods(method):
    assert {dice: method(dice) for dice in SAMPLES} == SAMPLES
    assert (method("5555555543"), method("5555511111"), method("5" * 12)) == (142, 167, 160)
    with pytest.raises(diceyut.LimitError, match=r"13 rolls.*best_score"):
        method("1" * 13)


def test_one_solve_builds_no_table_and_imports_no_heavy_module():
    code = """
import sys
before = set(sys.modules)
import diceyut
diceyut.solve("1234123412")
loaded = set(sys.modules) - before
heavy = {"numpy", "pandas", "tqdm", "subprocess", "typing"}
print(diceyut.solve.__self__.__sizeof__(), heavy & loaded)
"""
    assert python(code) == "0 set()"


def test_many_single_calls_build_a_table():
    solver = diceyut.Solver()
    assert {solver.best_score("1234123412") for _ in range(12_000)} == {190}
    assert solver.__sizeof__() > 5**10


def test_every_public_name_is_exported_and_documented():
    public = {name for name in {*vars(diceyut), *dir(diceyut)} if not name.startswith("_")}
    assert public == set(diceyut.__all__)
    for owner in diceyut, diceyut.Board, diceyut.Game, diceyut.Solver, diceyut.Report:
        # `Player` is a type alias, which can have no docstring.
        for name in (name for name in dir(owner) if not name.startswith(("_", "Player"))):
            assert getattr(owner, name).__doc__, f"{name} has no docstring"

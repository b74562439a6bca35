"""Any board, any pieces, any die: every method against the reference."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, Solver
from reference.any_board import Rules
from support import boards, chain


def solvers_with_and_without_table(squares, pieces, faces, turns):
    """A new solver, and a second one that has built the table if that is small."""
    solvers = [Solver(Board(squares), pieces=pieces, faces=faces) for _ in range(2)]
    if turns <= 32 and faces**turns <= 100_000:
        solvers[-1].all_scores(turns)
    return solvers


def assert_all_match(squares, pieces, faces, dice):
    score, order = Rules(squares, pieces).solve(dice)
    for solver in solvers_with_and_without_table(squares, pieces, faces, len(dice)):
        game = solver.solve(dice)
        assert (solver.best_score(dice), game.score, game.order) == (score, score, order)
        assert solver.best_scores([dice]).tolist() == [score]


@settings(max_examples=400)
@given(boards(), st.sampled_from([1, 2, 3, 4, 5, 12]), st.sampled_from([1, 2, 3, 6, 20]), st.data())
def test_every_method_matches_the_reference(squares, pieces, faces, data):
    turns = data.draw(st.integers(0, 24))
    dice = data.draw(st.lists(st.integers(1, faces), min_size=turns, max_size=turns))
    assert_all_match(squares, pieces, faces, dice)


@pytest.mark.parametrize("seed", range(6))
def test_pruning_where_the_beams_are_too_narrow(seed):
    random = np.random.default_rng(seed)
    squares = chain(random.integers(-20 * (seed % 3), 41, 22).tolist(), [(3, 9), (8, 15)])
    assert_all_match(squares, 4 + seed % 2, 4, random.integers(1, 5, 26).tolist())


def test_the_last_squares_of_the_largest_board():
    random = np.random.default_rng(7)
    squares = chain(random.integers(-10_000, 10_001, 118).tolist(), [(60, 110)])
    assert_all_match(squares, 2, 20, random.integers(1, 21, 26).tolist())
    assert_all_match(squares, 12, 20, random.integers(1, 21, 6).tolist())


@pytest.mark.parametrize(
    ("points", "pieces", "scoring_moves", "moves"),
    [(10_000, 12, 1000, 1000), (0, 12, 0, 1000), (-10_000, 8, 944, 952)],
)
def test_the_longest_games_neither_overflow_nor_stall_on_ties(points, pieces, scoring_moves, moves):
    game = Solver(Board(chain([points] * 118)), pieces=pieces, faces=1).solve([1] * 1000)
    assert (game.score, len(game.order)) == (points * scoring_moves, moves)


@pytest.mark.parametrize("scale", [1, 40, 3000])
def test_tables_of_every_cell_size(scale):
    squares = chain([scale * points for points in (1, -2, 3, 0, 2, -1, 3)], [(2, 5)])
    rules = Rules(squares, 3)
    expected = [rules.best(rules.start, dice) for dice in itertools.product((1, 2, 3), repeat=7)]
    assert Solver(Board(squares), pieces=3, faces=3).all_scores(7).ravel().tolist() == expected


def test_a_batch_of_a_small_variant_builds_a_table():
    solver, games = Solver(faces=6), np.random.default_rng(0).integers(1, 7, (5000, 8))
    scores = solver.best_scores(games)
    assert solver.__sizeof__() > 6**8
    assert scores[:50].tolist() == [Solver(faces=6).best_score(dice) for dice in games[:50]]

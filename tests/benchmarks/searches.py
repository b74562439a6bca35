"""Time games that are searched, because no table holds them."""

from functools import partial
from itertools import pairwise

import numpy as np

import diceyut
import rival
from timing import (
    assert_same,
    format_time,
    print_heading,
    print_row,
    print_versus,
    print_versus_heading,
    race,
    random_games,
    record_verdict,
    three_digits,
)

# `solve` finds the line too, and may take this many times as long as the score.
MAX_SOLVE_COST = 3


def big_board():
    """100 squares in a chain, worth 1 to 40 points, with a shortcut from every tenth."""
    random = np.random.default_rng(100)
    names = ["start", *(f"s{number}" for number in range(1, 99)), "finish"]
    squares = {name: {"next": following} for name, following in pairwise(names)} | {"finish": {}}
    for number in range(1, 99):
        squares[names[number]]["points"] = int(random.integers(1, 41))
    for number in range(10, 90, 10):
        squares[names[number]]["shortcut"] = names[number + int(random.integers(3, 10))]
    return diceyut.Board(squares)


def score_batch(dice, pieces, board=None):
    return diceyut.Solver(board, pieces=pieces).best_scores(dice, threads=1, progress=False)


def score_each(dice):
    solver = diceyut.Solver()
    return [solver.best_score(rolls) for rolls in dice]


def solve_each(dice, pieces, board=None):
    solver = diceyut.Solver(board, pieces=pieces)
    return [solver.solve(rolls).score for rolls in dice]


def our_cells(scoring, solving):
    """Three table cells: the number of games, and the time per game of scoring and of `solve`."""
    assert_same(scoring.result, solving.result)
    count = len(scoring.result)
    is_met = solving.seconds <= MAX_SOLVE_COST * scoring.seconds
    goal = f"at most {MAX_SOLVE_COST} times the score's, {record_verdict(is_met)}"
    solve_cell = f"{format_time(solving.seconds / count)} ({goal})"
    return f"{count:,}", format_time(scoring.seconds / count), solve_cell


def against_the_rival(name, score, dice, pieces, target):
    """Print a row that compares `score` with the rival, and return the rival's seconds per game."""
    scoring, solving, theirs = race(
        score,
        partial(solve_each, dice, pieces),
        lambda: [rival.best_score(rolls, pieces) for rolls in dice],
        rounds=3,
    )
    assert_same(scoring.result, theirs.result)
    rival_time = theirs.seconds / len(dice)
    speed_up = theirs.seconds / scoring.seconds
    goal = f"{target:g} ×, {record_verdict(speed_up >= target)}"
    print_row(
        name,
        *our_cells(scoring, solving),
        format_time(rival_time),
        f"{three_digits(speed_up)} ×",
        goal,
    )
    return rival_time


def batch(pieces, turns, count, target):
    dice = random_games(count, turns)
    score = partial(score_batch, dice, pieces)
    return against_the_rival(f"{pieces} × {turns}", score, dice, pieces, target)


def batch_alone(pieces, turns, count, max_seconds=None, board=None):
    """Time games that the rival cannot play, or would take too long to solve."""
    dice = random_games(count, turns)
    scoring, solving = race(
        partial(score_batch, dice, pieces, board),
        partial(solve_each, dice, pieces, board),
        rounds=3,
    )
    name = f"{pieces} × {turns}"
    if board:
        name += f", {len(board.squares)} squares"
    goal = ""
    if max_seconds:
        is_met = scoring.seconds / count < max_seconds
        goal = f"under {format_time(max_seconds)}, {record_verdict(is_met)}"
    print_row(name, *our_cells(scoring, solving), "", "", goal)


def two_threads():
    print_versus_heading("work", "two threads")
    score = partial(diceyut.Solver(pieces=8).best_scores, random_games(600, 30), progress=False)
    two, one = race(partial(score, threads=2), partial(score, threads=1), rounds=3)
    assert_same(two.result, one.result)
    print_versus("600 games of 8 × 30", two.seconds, "one thread", one.seconds, 1.7)


def long_games():
    print_heading("pieces × rolls", "games", "score", "`solve`", "rival", "speed-up", "target")
    # With more games than these, the solver would build a table or shared endings.
    lists = random_games(2000, 10).tolist()
    against_the_rival("4 × 10, in a loop", partial(score_each, lists), lists, 4, target=1.5)
    batch(4, 14, 2000, target=4)
    batch(4, 20, 500, target=8)
    batch(4, 40, 300, target=8)
    rival_time = batch(8, 30, 30, target=700)
    # The rival's time on 8 × 30 scales these limits to the machine.
    batch_alone(8, 60, 30, max_seconds=rival_time / 25)
    batch_alone(12, 60, 20, max_seconds=rival_time / 6)
    batch_alone(6, 40, 20, board=big_board())
    two_threads()

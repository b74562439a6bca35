"""Time patterns: the extremes of 30 rolls, and every score of 20 rolls with eight open."""

import os
from contextlib import contextmanager

import numpy as np

import diceyut
from timing import RANDOM, assert_same, print_versus, print_versus_heading, race

# The open rolls are last (the slowest case), at both ends, spread out, and first.
LONG_PATTERNS = [
    "123451234512????????",
    "????123451234512????",
    "?1?23?45?12?34?51?2?",
    "????????123451234512",
]
# Searching all the games of a pattern would take half a minute.
SEARCHED_GAMES = 4_000


def patterns():
    extremes()
    with one_core():
        long_patterns()


def extremes():
    print_versus_heading("on a new solver", "diceyut")
    table, highest, lowest = race(
        lambda: diceyut.Solver().all_scores(),
        lambda: diceyut.Solver().pattern(turns=30).highest(),
        lambda: diceyut.Solver().pattern(turns=30).lowest(),
        rounds=7,
    )
    assert_same(highest.result["score"], [818])
    assert_same(lowest.result["score"], [149])
    for method, ours in ("highest", highest), ("lowest", lowest):
        work = f"`pattern(turns=30).{method}()`"
        print_versus(work, ours.seconds, "`all_scores()`", table.seconds, 1 / 10)


@contextmanager
def one_core():
    """Restrict the process to one core, since a pattern uses one thread per available core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def long_patterns():
    print_versus_heading("a new solver, one thread", "per game")
    for dice in LONG_PATTERNS:
        long_pattern(dice)


def long_pattern(dice):
    is_open = np.array([roll == "?" for roll in dice])
    shape = (5,) * is_open.sum()
    numbers = RANDOM.integers(0, np.prod(shape), SEARCHED_GAMES)
    games = np.tile([int(roll) for roll in dice.replace("?", "0")], (SEARCHED_GAMES, 1))
    games[:, is_open] = np.column_stack(np.unravel_index(numbers, shape)) + 1

    searched, scores, odds = race(
        lambda: diceyut.Solver().best_scores(games, threads=1),
        lambda: diceyut.Solver().pattern(dice).scores(),
        lambda: diceyut.Solver().pattern(dice).distribution(),
        rounds=3,
    )
    count = len(scores.result)
    assert_same(scores.result.iloc[numbers], searched.result)
    assert_same((odds.result * count).round(), scores.result.value_counts().sort_index())
    for method, ours in ("scores", scores), ("distribution", odds):
        work = f'`pattern("{dice}").{method}()`'
        print_versus(
            work, ours.seconds / count, "`best_scores`", searched.seconds / SEARCHED_GAMES, 30
        )

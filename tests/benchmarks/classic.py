"""Time the best scores of classic games, against the rival and against reading the input."""

from functools import partial

import numpy as np

import diceyut
import rival
from timing import (
    MILLION,
    THREADS,
    as_frame,
    as_text,
    assert_same,
    format_time,
    in_new_processes,
    look_up,
    print_versus,
    print_versus_heading,
    race,
    random_games,
)

LOOP_GAMES = 200_000
RIVAL_GAMES = 5000
TEXTBOOK_GAMES = 30

ALL_SCORES = """
import time, numpy, diceyut
began = time.perf_counter()
scores = diceyut.Solver().all_scores()
print(time.perf_counter() - began)
assert scores.sum() == 2_097_858_958
"""


def score_each(best_score, lists):
    return [best_score(dice) for dice in lists]


def against_the_rival(solver, rolls, expected):
    lists = rolls[:LOOP_GAMES].tolist()
    theirs, loop, batch = race(
        partial(score_each, rival.best_score, lists[:RIVAL_GAMES]),
        partial(score_each, solver.best_score, lists),
        lambda: diceyut.Solver().best_scores(rolls, threads=1, progress=False),
    )
    assert_same(theirs.result, expected[:RIVAL_GAMES])
    assert_same(loop.result, expected[:LOOP_GAMES])
    assert_same(batch.result, expected)
    rival_time = theirs.seconds / RIVAL_GAMES

    table_time = in_new_processes(ALL_SCORES)
    work = f"`all_scores()` in a new process ({format_time(table_time)}), per game"
    print_versus(work, table_time / 5**10, "rival", rival_time, 5000)
    work = "`best_scores` of 10 million games, a new solver, one thread, per game"
    print_versus(work, batch.seconds / len(rolls), "rival", rival_time)
    print_versus(
        "`best_score(list)` in a long loop", loop.seconds / LOOP_GAMES, "rival", rival_time, 40
    )

    for method in diceyut.textbook.backtrack, diceyut.textbook.enumerate_orders:
        [textbook] = race(partial(score_each, method, lists[:TEXTBOOK_GAMES]), rounds=3)
        assert_same(textbook.result, expected[:TEXTBOOK_GAMES])
        work = f"`textbook.{method.__name__}`"
        print_versus(work, textbook.seconds / TEXTBOOK_GAMES, "rival", rival_time)


def against_one_pass(solver, rolls, expected):
    """Time `best_scores` on each container against the simplest call that reads all of it."""

    def compare(work, data, other_name, other, target):
        ours, theirs = race(partial(solver.best_scores, data, threads=THREADS), other)
        assert_same(ours.result, expected[: len(data)])
        print_versus(f"`best_scores`, {work}", ours.seconds, other_name, theirs.seconds, target)

    array_sum = partial(rolls.sum, axis=1)
    compare("10 million rows, uint8 array", rolls, "`array.sum(axis=1)`", array_sum, 1.5)
    frame = as_frame(rolls.astype(np.int64)).copy()
    frame_sum = partial(frame.sum, axis=1)
    compare("10 million rows, int64 DataFrame", frame, "`df.sum(axis=1)`", frame_sum, 1)
    text = as_text(rolls[:MILLION], " ")
    compare("a million games in an Arrow `str` column", text, "`tolist()`", text.tolist, 1)


def classic():
    print_versus_heading("work", "diceyut")
    solver = diceyut.Solver()
    rolls = random_games(10 * MILLION, 10)
    expected = look_up(solver.all_scores(), rolls)
    against_the_rival(solver, rolls, expected)
    against_one_pass(solver, rolls, expected)

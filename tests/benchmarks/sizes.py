"""Time frames of every size, and small batches of every kind, against `df.sum`."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import diceyut
from timing import (
    THREADS,
    as_frame,
    as_text,
    assert_same,
    look_up,
    print_versus,
    print_versus_heading,
    race,
    random_games,
)

FEW_GAMES = 300
# By row count, the time limit for a frame of ten int64 columns, as a multiple of `df.sum`'s time.
FRAME_TIME_LIMITS = {100: 3, 10_000: 3, 100_000: 2.5, 2_000_000: 0.8}
# A round repeats a small call for up to this many games, so that it times calls in a loop.
GAMES_PER_ROUND = 200_000
MAX_CALLS_PER_ROUND = 20


def against_sum(work, job, frame, limit):
    """Time `job` against `frame.sum`, print the row, and return the job's result."""
    calls = min(MAX_CALLS_PER_ROUND, max(1, GAMES_PER_ROUND // len(frame)))

    def repeated(call):
        return lambda: [call() for _ in range(calls)][-1]

    ours, theirs = race(repeated(job), repeated(partial(frame.sum, axis=1)), rounds=31)
    print_versus(work, ours.seconds / calls, "`df.sum(axis=1)`", theirs.seconds / calls, 1 / limit)
    return ours.result


def frames(solver):
    print_versus_heading("ten int64 columns", "`best_scores`")
    for rows, limit in FRAME_TIME_LIMITS.items():
        rolls = random_games(rows, 10)
        frame = pd.DataFrame(rolls.astype(np.int64), columns=as_frame(rolls[:1]).columns)
        job = partial(solver.best_scores, frame, threads=THREADS)
        assert_same(
            against_sum(f"{rows:,} rows", job, frame, limit), look_up(solver.all_scores(), rolls)
        )


def few_games(solver):
    print_versus_heading(f"{FEW_GAMES} games", "per call")
    rolls = random_games(FEW_GAMES, 10).astype(np.int64)
    expected = look_up(solver.all_scores(), rolls)
    frame = as_frame(rolls)
    texts = as_text(rolls, "")
    # Each number is the time limit for a call, as a multiple of `df.sum`'s time.
    containers = {
        "an array": (rolls, 1),
        "a record array": (frame.to_records(index=False), 4.4),
        "an `Int64` frame": (frame.astype("Int64"), 7.9),
        "a categorical frame": (frame.astype("category"), 20),
        "a Polars frame": (pl.from_pandas(frame), 5.6),
        "an Arrow table": (pa.table(frame), 6.9),
        "an Arrow text array": (pa.array(texts.tolist()), 1.25),
        "a `str` Series": (texts, 1.7),
        "an `object` Series": (texts.astype(object), 1.6),
        "a Polars text Series": (pl.Series(texts.tolist()), 1.04),
        "a list of texts": (texts.tolist(), 0.7),
        "a list of lists": (rolls.tolist(), 1.05),
    }
    for name, (data, limit) in containers.items():
        job = partial(solver.best_scores, data)
        assert_same(against_sum(f"`best_scores` of {name}", job, frame, limit), expected)

    played = solver.simulate(frame, "greedy")
    blind_review = {"orders": played["order"], "foresight": False}
    methods = {
        "analyze": ({}, expected, 15),
        "best_moves": ({}, expected, 23),
        "simulate": ({"player": "greedy"}, played["score"], 14),
        "review_games": (blind_review, played["score"], 16),
        "review_moves": (blind_review, played["score"], 28),
    }
    for method, (options, scores, limit) in methods.items():
        job = partial(getattr(solver, method), frame, **options)
        result = against_sum(f"`{method}` of an int64 frame", job, frame, limit)
        assert_same(
            result["score"] if "score" in result else result["points"].groupby(level=0).sum(),
            scores,
        )


def sizes():
    solver = diceyut.Solver()
    solver.all_scores()
    # A batch this large makes the solver list the candidate lines of each opening.
    solver.analyze(random_games(200_000, 10))
    frames(solver)
    few_games(solver)

"""Frames of every size, and small batches of every kind, against `df.sum` of as many games."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import diceyut
from timing import THREADS, as_frame, as_text, games, look_up, race, same, versus, versus_heading

FEW_GAMES = 300
# By rows, the most time that a frame of ten int64 columns may take, as a multiple of `df.sum`'s.
MOST_FOR_FRAMES = {100: 3, 10_000: 3, 100_000: 2.5, 2_000_000: 0.8}
# A round lasts for at least this many games, so that it times calls in a loop.
GAMES_PER_ROUND = 200_000
MOST_CALLS_PER_ROUND = 20


def against_sum(work, job, frame, most):
    """Prints the row, and gives the job's result."""
    calls = min(MOST_CALLS_PER_ROUND, max(1, GAMES_PER_ROUND // len(frame)))

    def repeated(call):
        return lambda: [call() for _ in range(calls)][-1]

    ours, theirs = race(repeated(job), repeated(partial(frame.sum, axis=1)), rounds=31)
    versus(work, ours.seconds / calls, "`df.sum(axis=1)`", theirs.seconds / calls, 1 / most)
    return ours.result


def frames(solver):
    versus_heading("ten int64 columns", "`best_scores`")
    for rows, most in MOST_FOR_FRAMES.items():
        rolls = games(rows, 10)
        frame = pd.DataFrame(rolls.astype(np.int64), columns=as_frame(rolls[:1]).columns)
        job = partial(solver.best_scores, frame, threads=THREADS)
        same(against_sum(f"{rows:,} rows", job, frame, most), look_up(solver.all_scores(), rolls))


def few_games(solver):
    versus_heading(f"{FEW_GAMES} games", "a call")
    rolls = games(FEW_GAMES, 10).astype(np.int64)
    expected = look_up(solver.all_scores(), rolls)
    frame = as_frame(rolls)
    texts = as_text(rolls, "")
    # Each number is the most time that a call may take, as a multiple of `df.sum`'s.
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
    for name, (data, most) in containers.items():
        job = partial(solver.best_scores, data)
        same(against_sum(f"`best_scores` of {name}", job, frame, most), expected)

    played = solver.simulate(frame, "greedy")
    blind_review = {"orders": played["order"], "foresight": False}
    methods = {
        "analyze": ({}, expected, 15),
        "best_moves": ({}, expected, 23),
        "simulate": ({"player": "greedy"}, played["score"], 14),
        "review_games": (blind_review, played["score"], 16),
        "review_moves": (blind_review, played["score"], 28),
    }
    for method, (options, scores, most) in methods.items():
        job = partial(getattr(solver, method), frame, **options)
        result = against_sum(f"`{method}` of an int64 frame", job, frame, most)
        same(
            result["score"] if "score" in result else result["points"].groupby(level=0).sum(),
            scores,
        )


def sizes():
    solver = diceyut.Solver()
    solver.all_scores()
    # So many games have the solver list its openings' lines.
    solver.analyze(games(200_000, 10))
    frames(solver)
    few_games(solver)

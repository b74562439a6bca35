"""Time every kind of input against a clean int64 frame."""

import io
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import diceyut
from timing import (
    MILLION,
    RANDOM,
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

GAMES = 2 * MILLION
MISSING_SHARE = 0.001
SHORT_SHARE = 0.01


def messy_frame(rolls, solver):
    """A float frame with some short and some missing games, and its scores (0 if missing)."""
    chance = RANDOM.random(len(rolls))
    short_lengths = RANDOM.integers(1, 10, len(rolls))
    lengths = np.where(chance < MISSING_SHARE + SHORT_SHARE, short_lengths, 10)
    lengths[chance < MISSING_SHARE] = 0

    scores = np.zeros(len(rolls), np.int64)
    for turns in range(1, 11):
        chosen = lengths == turns
        scores[chosen] = look_up(solver.all_scores(turns), rolls[chosen, :turns])
    is_rolled = np.arange(10) < lengths[:, None]
    return as_frame(np.where(is_rolled, rolls, np.nan)), scores


def as_lists(rolls):
    offsets = np.arange(0, rolls.size + 1, 10, np.int32)
    return pa.ListArray.from_arrays(offsets, rolls.ravel().astype(np.int64))


def through_parquet(lists):
    stored = pd.DataFrame({"dice": lists.to_pandas()}).to_parquet()
    return pd.read_parquet(io.BytesIO(stored))["dice"]


def inputs():
    print_versus_heading("two million games", "per game")
    solver = diceyut.Solver()
    rolls = random_games(GAMES, 10)
    expected = look_up(solver.all_scores(), rolls)
    clean = as_frame(rolls.astype(np.int64))
    best_scores = partial(solver.best_scores, threads=THREADS)

    def compare(work, data, other_name, other, target, scores=expected, rounds=9):
        ours, theirs = race(partial(best_scores, data), other, rounds=rounds)
        assert_same(pd.Series(ours.result).fillna(0), scores)
        print_versus(work, ours.seconds / GAMES, other_name, theirs.seconds / GAMES, target)

    def against_clean(work, data, target=None, scores=expected):
        compare(work, data, "the clean frame", partial(best_scores, clean), target, scores)

    floats, ragged = messy_frame(rolls, solver)
    against_clean("float64, with 1% short games and 0.1% missing", floats, 1 / 2.5, ragged)
    against_clean("the same as `Int64`", floats.astype("Int64"), 1 / 2.5, ragged)

    digits = as_text(rolls, "")
    against_clean("a `str` column of digits", digits, 1 / 3)
    against_clean("a `str` column of spaced rolls", as_text(rolls, " "), 1 / 4)
    against_clean("an int64 column of digits", digits.astype("int64"))
    against_clean("an `object` column of digits", digits.astype(object))

    lists = as_lists(rolls)
    against_clean("Arrow lists", lists, 1 / 3)
    against_clean("a Polars list column", pl.Series(lists), 1 / 3)
    arrays = through_parquet(lists)
    work = "a Series of arrays, from `read_parquet`"
    compare(work, arrays, "`np.stack`", partial(np.stack, arrays), 2, rounds=3)

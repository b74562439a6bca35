"""A user's script. CI runs mypy on it, to check the types that users see."""

from collections import Counter
from typing import assert_type

import duckdb
import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

import diceyut
from diceyut import Advice, Option, Player, Verdict


def scores(frame: pd.DataFrame, table: pl.DataFrame) -> None:
    assert_type(diceyut.best_scores(["555"], turns=3), NDArray[np.int64])
    assert_type(diceyut.best_scores(np.ones((2, 3), np.int64)), NDArray[np.int64])
    assert_type(diceyut.best_scores(duckdb.read_csv("games.csv")), NDArray[np.int64])
    assert_type(diceyut.best_scores(iter(["555"])), NDArray[np.int64])
    assert_type(diceyut.best_scores(frame, errors="coerce"), "pd.Series[int]")
    assert_type(diceyut.best_scores(frame["dice"]), "pd.Series[int]")
    assert_type(diceyut.best_scores(table), pl.Series)
    assert_type(diceyut.best_scores(table["dice"]), pl.Series)
    # mypy's strict mode fails on this comment if it finds no error here.
    diceyut.best_scores(["555"], errors="ignore")  # type: ignore[call-overload]


def frames(solver: diceyut.Solver, frame: pd.DataFrame, table: pl.DataFrame, who: Player) -> None:
    assert_type(solver.analyze(frame), pd.DataFrame)
    assert_type(solver.best_moves(table), pl.DataFrame)
    assert_type(solver.simulate(["555"], who, weights=Counter([1, 2])), pd.DataFrame)
    assert_type(solver.review_games(diceyut.from_log(table), foresight=True), pl.DataFrame)
    assert_type(solver.review_moves(diceyut.from_log(frame), foresight=True), pd.DataFrame)


def rows(solver: diceyut.Solver, game: diceyut.Game) -> None:
    assert_type(solver.options(game)[0], Option)
    assert_type(solver.advise(game)[0], Advice)
    assert_type(solver.review(game)[0], Verdict)

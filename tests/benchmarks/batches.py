"""Every kind of input against a clean frame, and the questions about play against the rival."""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

import diceyut
import rival
from timing import MILLION, RANDOM, as_text, games, heading, race, row, same, shown, verdict, versus

NAMES = [f"r{turn}" for turn in range(1, 11)]


def at_most(work, ours, other_name, theirs, most):
    ratio = ours / theirs
    goal = f"{most:g}, {verdict(ratio <= most)}" if most else ""
    row(work, shown(ours), f"{other_name}: {shown(theirs)}", f"{ratio:.2f}", goal)


def messy(rolls, solver):
    """Floats in which 1% of the games are short and 0.1% missing, and their scores, with 0 for the
    missing.
    """
    chance = RANDOM.random(len(rolls))
    lengths = np.where(chance < 0.011, RANDOM.integers(1, 10, len(rolls)), 10) * (chance >= 0.001)
    scores = np.zeros(len(rolls), np.int64)
    for turns in range(1, 11):
        scores[lengths == turns] = solver.all_scores(turns)[
            tuple(rolls[lengths == turns, :turns].T - 1)
        ]
    return pd.DataFrame(
        dict(zip(NAMES, np.where(np.arange(10) < lengths[:, None], rolls, np.nan).T, strict=True))
    ), scores


def inputs():
    heading("two million games", "a game", "against", "ratio", "at most")
    solver, rolls = diceyut.Solver(), games(2 * MILLION, 10)
    expected, count = solver.all_scores()[tuple((rolls - 1).T)], len(rolls)
    clean = pd.DataFrame(dict(zip(NAMES, rolls.T.astype(np.int64), strict=True)))
    floats, ragged = messy(rolls, solver)
    lists = pa.ListArray.from_arrays(
        np.arange(0, rolls.size + 1, 10, np.int32), rolls.ravel().astype(np.int64)
    )
    arrays = pd.read_parquet(io.BytesIO(pd.DataFrame({"dice": lists.to_pandas()}).to_parquet()))[
        "dice"
    ]
    digits = as_text(rolls, "")
    frame = "the clean frame", lambda: solver.best_scores(clean)
    for work, data, scores, (name, other), most in (
        ("an int64 frame", clean, expected, ("`df.sum(axis=1)`", lambda: clean.sum(axis=1)), 0.8),
        ("float64, with 1% short games and 0.1% missing", floats, ragged, frame, 2.5),
        ("the same as `Int64`", floats.astype("Int64"), ragged, frame, 2.5),
        ("a `str` column of digits", digits, expected, frame, 3),
        ("a `str` column of spaced rolls", as_text(rolls, " "), expected, frame, 4),
        ("an int64 column of digits", digits.astype("int64"), expected, frame, None),
        ("Arrow lists", lists, expected, frame, 3),
        ("a Polars list column", pl.Series(lists), expected, frame, 3),
        ("an `object` column of digits", digits.astype(object), expected, frame, None),
        (
            "a Series of arrays, from `read_parquet`",
            arrays,
            expected,
            ("`np.stack`", lambda: np.stack(arrays)),
            0.5,
        ),
    ):
        rounds = 3 if data is arrays else 9
        (ours, answers), (theirs, _) = race(
            lambda data=data: solver.best_scores(data), other, rounds=rounds
        )
        same(answers.fillna(0) if isinstance(answers, pd.Series) else answers, scores)
        at_most(work, ours / count, name, theirs / count, most)

    def bare_pass(path):
        with path.open(newline="") as file:
            for _ in csv.reader(file):
                pass

    with tempfile.TemporaryDirectory() as folder:
        pl.from_pandas(clean).write_csv(path := Path(folder, "games.csv"))
        command = [sys.executable, "-m", "diceyut", "score", path]
        (ours, done), (theirs, _) = race(
            lambda: subprocess.run(command, capture_output=True, check=True),
            lambda: bare_pass(path),
        )
    same(list(map(int, done.stdout.split())), expected)
    at_most(
        "`diceyut score` on a CSV file, start-up included",
        ours / count,
        "`csv.reader`",
        theirs / count,
        4,
    )


def play():
    heading("a million games", "a game", "against", "ratio", "target")
    solver, rolls = diceyut.Solver(), games(MILLION, 10)
    few, dice, best = rolls[:3000].tolist(), as_text(rolls, " "), solver.best_scores(rolls)
    greedy = solver.simulate(dice, "greedy")
    orders, scores = greedy["order"], greedy["score"]

    def is_balanced(frame):
        return (
            frame["score"].equals(scores)
            and (frame.eval("best + luck - loss - score").abs() < 1e-6).all()
        )

    def final_totals(moves):
        return moves["total"].to_numpy()[np.append(np.diff(moves.index) > 0, True)]

    for work, job, is_right, target in (
        (
            "`analyze`",
            lambda: solver.analyze(dice),
            lambda frame: (frame["score"] == best).all(),
            50,
        ),
        (
            "`best_moves`",
            lambda: solver.best_moves(dice),
            lambda moves: (final_totals(moves) == best).all(),
            20,
        ),
        (
            '`simulate`, "blind"',
            lambda: solver.simulate(dice, "blind"),
            lambda it: abs(it["score"].mean() - 203.11) < 0.1,
            30,
        ),
        (
            '`simulate`, "greedy"',
            lambda: solver.simulate(dice, "greedy"),
            lambda it: (it["score"] <= best).all(),
            30,
        ),
        (
            "`review_games` with foresight",
            lambda: solver.review_games(dice, orders, foresight=True),
            is_balanced,
            10,
        ),
        (
            "`review_games` without",
            lambda: solver.review_games(dice, orders, foresight=False),
            is_balanced,
            20,
        ),
        (
            "`review_moves` without",
            lambda: solver.review_moves(dice, orders, foresight=False),
            lambda moves: (final_totals(moves) == scores).all(),
            None,
        ),
    ):
        (ours, result), (theirs, _) = race(job, lambda: [rival.best_score(game) for game in few])
        assert is_right(result), work
        versus(work, ours / MILLION, "rival", theirs / len(few), target)

    moves = solver.review_moves(dice, orders, foresight=False).rename_axis("game").reset_index()
    log = moves[["game", "turn", "roll", "piece"]].sample(frac=1, random_state=0)
    (ours, read), (theirs, _) = race(
        lambda: diceyut.from_log(log, piece="piece"),
        lambda: log.pivot(index="game", columns="turn", values="roll"),
        rounds=3,
    )
    assert read["order"].tolist() == orders.tolist()
    versus(
        "`from_log` of their shuffled rolls and pieces",
        ours / MILLION,
        "`pivot` of the rolls",
        theirs / MILLION,
        1,
    )

    positions = [
        diceyut.play(game[:5], order[:4]) for game, order in zip(few, orders, strict=False)
    ]
    (new, _), (repeated, _) = race(
        lambda: [solver.advise(game) for game in positions],
        lambda: [solver.advise(positions[0]) for _ in positions],
        rounds=1,
    )
    versus("`advise` on a new question", new / len(few), "a repeated one", repeated / len(few))

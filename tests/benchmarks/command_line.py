"""Time the command line against minimal Python programs, start-up included."""

import csv
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import partial
from pathlib import Path

import polars as pl

import diceyut
from timing import (
    MILLION,
    as_frame,
    assert_same,
    look_up,
    print_versus,
    print_versus_heading,
    race,
    random_games,
)

GAMES = 2 * MILLION
STARTS = 41


def run(*command, given=b""):
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def read_with_csv(path):
    with path.open(newline="") as file:
        for _ in csv.reader(file):
            pass


def one_game(program):
    judge = partial(run, program, given=b"1 2 3 4 1 2 3 4 1 2\n")
    ours, theirs = race(judge, partial(run, sys.executable, "-c", "pass"), rounds=STARTS)
    assert_same(int(ours.result), 190)
    print_versus("`echo … \\| diceyut`", ours.seconds, "`python -c pass`", theirs.seconds, 1 / 2)


def large_file(program):
    rolls = random_games(GAMES, 10)
    expected = look_up(diceyut.Solver().all_scores(), rolls)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.csv")
        pl.from_pandas(as_frame(rolls)).write_csv(path)
        score = partial(run, program, "score", path)
        plain, appended, bare = race(
            score, partial(score, "--append"), partial(read_with_csv, path)
        )
    assert_same([int(line) for line in plain.result.split()], expected)
    assert_same(pl.read_csv(appended.result)["score"], expected)

    work = "`diceyut score` on a CSV file of two million games"
    print_versus(work, plain.seconds / GAMES, "`csv.reader`", bare.seconds / GAMES, 1 / 3)
    print_versus(
        "the same with `--append`", appended.seconds / GAMES, "`csv.reader`", bare.seconds / GAMES
    )


def command_line():
    print_versus_heading("the command line, start-up included", "per game")
    program = shutil.which("diceyut", path=sysconfig.get_path("scripts"))
    one_game(program)
    large_file(program)

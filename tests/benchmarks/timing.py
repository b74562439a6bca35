"""Helpers for every part of the benchmark: seeded games, timing, and Markdown tables.

Every ratio is a speed-up: the other side's time divided by ours, so more is better.
"""

import statistics
import subprocess
import sys
import time
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MILLION = 1_000_000
SEED = 17825
RANDOM = np.random.default_rng(SEED)
# A batch timed against one thread uses this many, so its ratio does not grow with the cores.
THREADS = 2
# Whether each target so far was met.
VERDICTS = []
UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


class Timing(NamedTuple):
    """A job's median time, and its result in the last round."""

    seconds: float
    result: Any


def race(*jobs, rounds=5):
    """A `Timing` per job. The jobs alternate, so that a busy machine slows them equally."""
    times = [[] for _ in jobs]
    results = [None] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            # Free the previous round's result before the timing starts.
            results[index] = None
            began = time.perf_counter()
            results[index] = job()
            times[index].append(time.perf_counter() - began)
    medians = map(statistics.median, times)
    return list(map(Timing, medians, results))


def in_new_processes(code, runs=7):
    """Run `code` in `runs` new processes, and return the median of the numbers that it prints."""
    numbers = []
    for _ in range(runs):
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
        numbers.append(float(done.stdout))
    return statistics.median(numbers)


def three_digits(number):
    rounded = float(f"{number:.3g}")
    return f"{rounded:,g}"


def format_time(seconds):
    """A duration as text, in the largest unit in which it is at least 1."""
    fitting = (unit for unit, size in UNITS.items() if seconds >= size)
    unit = next(fitting, "ns")
    return f"{three_digits(seconds / UNITS[unit])} {unit}"


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def record_verdict(is_met):
    """Record whether a target was met, and return the word for the table."""
    VERDICTS.append(is_met)
    return "met" if is_met else "**missed**"


def print_versus_heading(subject, measure):
    print_heading(subject, measure, "against", "speed-up", "target")


def print_versus(work, ours, other_name, theirs, target=None):
    """Print a row that compares two times. `target` is the minimum speed-up."""
    speed_up = theirs / ours
    goal = ""
    if target:
        goal = f"{three_digits(target)} ×, {record_verdict(speed_up >= target)}"
    print_row(
        work,
        format_time(ours),
        f"{other_name}: {format_time(theirs)}",
        f"{three_digits(speed_up)} ×",
        goal,
    )


def reseed():
    """Reset `RANDOM`, so that a part gets the same games whichever parts ran before it."""
    RANDOM.bit_generator.state = np.random.default_rng(SEED).bit_generator.state


def random_games(count, turns):
    return RANDOM.integers(1, 6, (count, turns), dtype=np.uint8)


def as_frame(rolls):
    """A DataFrame with one column per roll."""
    return pd.DataFrame({f"r{turn}": column for turn, column in enumerate(rolls.T, 1)})


def as_text(rolls, gap):
    """A `str` column of ten rolls per game, with `gap` between them."""
    width = 10 + 9 * len(gap)
    letters = np.full((len(rolls), width), ord(" "), np.uint8)
    letters[:, :: 1 + len(gap)] = rolls + ord("0")
    texts = letters.view(f"S{width}").ravel().astype(str)
    return pd.Series(texts, dtype="string[pyarrow]").astype("str")


def look_up(table, rolls):
    """The scores that a table from `all_scores` gives these games."""
    return table[tuple((rolls - 1).T)]


def assert_same(ours, theirs):
    ours = np.asarray(ours, np.int64)
    theirs = np.asarray(theirs, np.int64)
    assert np.array_equal(ours, theirs), "the answers differ"

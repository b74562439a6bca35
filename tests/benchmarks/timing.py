"""What every part of the benchmark needs: seeded games, a fair race, and the rows of a table."""

import statistics
import time

import numpy as np
import pandas as pd

MILLION = 1_000_000
RANDOM = np.random.default_rng(17825)


def race(*jobs, rounds=5):
    """Each job's median seconds and last result.

    The jobs take turns, so that a busy moment hits them alike.
    """
    times, results = [[] for _ in jobs], [None] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            results[index] = None
            began = time.perf_counter()
            results[index] = job()
            times[index].append(time.perf_counter() - began)
    return [
        (statistics.median(seconds), result) for seconds, result in zip(times, results, strict=True)
    ]


def shown(seconds):
    scale, unit = next(
        (pair for pair in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * pair[0] >= 1),
        (1e9, "ns"),
    )
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def verdict(is_met):
    return "met" if is_met else "**missed**"


def versus(work, ours, other_name, theirs, target=None):
    ratio = theirs / ours
    goal = f"{target:,g} ×, {verdict(ratio >= target)}" if target else ""
    row(work, shown(ours), f"{other_name}: {shown(theirs)}", f"{float(f'{ratio:.3g}'):,g} ×", goal)


def games(count, turns):
    return RANDOM.integers(1, 6, (count, turns), dtype=np.uint8)


def as_text(rolls, gap):
    """A `str` column, with `gap` between the rolls."""
    letters = np.full((len(rolls), 10 + 9 * len(gap)), ord(" "), np.uint8)
    letters[:, :: 1 + len(gap)] = rolls + ord("0")
    return pd.Series(
        letters.view(f"S{letters.shape[1]}").ravel().astype(str), dtype="string[pyarrow]"
    ).astype("str")


def same(ours, theirs):
    assert np.array_equal(np.asarray(ours, np.int64), np.asarray(theirs, np.int64)), (
        "the answers differ"
    )

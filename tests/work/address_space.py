"""Run one batch under many limits on the address space, and print the outcome of each.

Each run is a fork of this process, so an abort ends only that run.
"""

import json
import os
import resource
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import diceyut

# The last limit is large enough for the result with any version of the libraries.
AMPLE_MEGABYTES = 8000
EXACT, LIMIT_ERROR, WRONG, OTHER_ERROR = 0, 1, 2, 3
OUTCOMES = {EXACT: "exact", LIMIT_ERROR: "LimitError", WRONG: "wrong", OTHER_ERROR: "another error"}


def is_same(result, expected):
    return (
        result.equals(expected)
        if isinstance(result, pd.DataFrame)
        else np.array_equal(result, expected)
    )


def run_limited(run_batch, expected, spare_bytes):
    unlimited = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + spare_bytes, unlimited[1]))
    try:
        result = run_batch(threads=2)
    except diceyut.LimitError:
        return LIMIT_ERROR
    finally:
        resource.setrlimit(resource.RLIMIT_AS, unlimited)
    return EXACT if is_same(result, expected) else WRONG


def outcome(run_batch, expected, spare_bytes):
    if os.fork() == 0:
        status = OTHER_ERROR
        try:
            status = run_limited(run_batch, expected, spare_bytes)
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    return OUTCOMES.get(status, f"killed by signal {-status}")


def outcomes_by_limit(method, rows, megabytes):
    solver = diceyut.Solver()
    games = np.random.default_rng(0).integers(1, 6, (rows, 10), np.uint8)
    arguments = {"progress": False}
    if method.startswith("review"):
        arguments["orders"] = solver.simulate(games, "greedy", threads=1)["order"]
        arguments["foresight"] = False

    if method == "from_log":
        log = pd.DataFrame(games).melt(var_name="turn", value_name="roll", ignore_index=False)

    def run_batch(threads):
        if method == "from_log":
            return diceyut.from_log(log.rename_axis("game"))
        return getattr(solver, method)(games, threads=threads, **arguments)

    expected = run_batch(threads=1)
    return {spare: outcome(run_batch, expected, spare * 10**6) for spare in megabytes}


if __name__ == "__main__":
    method, rows, *megabytes = sys.argv[1:]
    limits = [*range(*map(int, megabytes)), AMPLE_MEGABYTES]
    print(json.dumps(outcomes_by_limit(method, int(rows), limits)))

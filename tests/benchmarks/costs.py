"""Measure the cost of a first call, and how time and memory grow with the size of a batch."""

import sys
from functools import partial
from math import isclose
from operator import methodcaller

import numpy as np

import diceyut
from diceyut._check.mistakes import CATALOGUE
from diceyut._check.places import BoardPlace
from diceyut._check.variants import REAL, worth
from timing import (
    MILLION,
    THREADS,
    as_text,
    format_time,
    in_new_processes,
    look_up,
    print_heading,
    print_row,
    race,
    random_games,
    record_verdict,
)

MAX_EXTRA_MEGABYTES = 100

FIRST_SOLVE = """
import sys, time
began = time.perf_counter()
import diceyut
game = diceyut.solve("1234123412")
print(time.perf_counter() - began)
assert game.score == 190 and not {"numpy", "pandas"} & set(sys.modules)
"""

# Writing 5 to clear_refs resets the peak, so that making the input does not count.
EXTRA_MEMORY = """
import pathlib, numpy as np, pandas as pd, diceyut
def bytes_of(name):
    status = pathlib.Path("/proc/self/status").read_text()
    return int(status.split(name)[1].split()[0]) * 1024
def rolls(count, dtype):
    return np.random.default_rng(0).integers(1, 6, (count, 10), dtype=dtype)
def texts(count):
    return pd.Series([" ".join(map(str, dice)) for dice in rolls(count, "uint8")])
games = {games}
pathlib.Path("/proc/self/clear_refs").write_text("5")
before = bytes_of("VmRSS:")
result = diceyut.Solver().{method}(games, progress=False)
print((bytes_of("VmHWM:") - before - {result_bytes}) / 1e6)
"""


def print_time_limit(work, seconds, limit):
    goal = f"under {format_time(limit)}, {record_verdict(seconds < limit)}"
    print_row(work, format_time(seconds), goal)


def extra_memory(games_code, method, result_bytes):
    """Two table cells: the peak memory beyond the result, and its target."""
    if sys.platform != "linux":
        return "measured only on Linux", ""
    code = EXTRA_MEMORY.format(games=games_code, method=method, result_bytes=result_bytes)
    megabytes = in_new_processes(code, runs=1)
    is_met = megabytes <= MAX_EXTRA_MEGABYTES
    return f"{megabytes:.0f} MB", f"at most {MAX_EXTRA_MEGABYTES} MB, {record_verdict(is_met)}"


def first_question(name, ask):
    """Time `ask` on a new and on a used solver, print the row, and return the answer."""
    used_solver = diceyut.Solver()
    first, again = race(lambda: ask(diceyut.Solver()), lambda: ask(used_solver))
    assert np.array_equal(first.result, again.result)
    work = f"`{name}` on a new solver (asked again: {format_time(again.seconds)})"
    print_time_limit(work, first.seconds, 0.25)
    return first.result


def first_questions():
    mean = diceyut.Solver().all_scores().mean()
    chances = first_question("distribution()", methodcaller("distribution"))
    assert isclose(np.dot(chances.index, chances), mean)

    ask = methodcaller("expected_score", foresight=True)
    assert isclose(first_question("expected_score(foresight=True)", ask), mean)
    ask = methodcaller("expected_score", foresight=False)
    blind_mean = first_question("expected_score(foresight=False)", ask)

    advice = first_question("advise(game)", methodcaller("advise", diceyut.play("3")))
    solver = diceyut.Solver()
    other_advice = [solver.advise(solver.play(roll)) for roll in "1245"]
    # A blind player's expected score is the mean, over the first roll, of the best advice.
    openings = [rows[0].expected for rows in [advice, *other_advice]]
    assert isclose(np.mean(openings), blind_mean)


def checks():
    """Time the checker. It caches the variants that it builds, so the median excludes that cost."""
    last_two = CATALOGUE[-2:]
    both = last_two[0].variant | last_two[1].variant
    [timing] = race(partial(diceyut.check, both.rules().answer))
    assert timing.result.mistakes == tuple(mistake.id for mistake in last_two)
    print_time_limit(
        "`check` of a function, through to the last pair of mistakes", timing.seconds, 2
    )

    # A board edit combined with a mistake is found only after every other hypothesis was tried.
    edit = worth({BoardPlace("o34"): 43})
    variants = {"a board edit": edit, "a board edit beside a mistake": edit | CATALOGUE[0].variant}
    for name, variant in variants.items():
        wrong, right = race(
            partial(diceyut.check, variant.rules().answer), partial(diceyut.check, REAL.answer)
        )
        assert wrong.result.edits[0][:3] == ("o34", "points", 43)
        print_time_limit(f"what `check` adds to find {name}", wrong.seconds - right.seconds, 3)

    # Leads come last of all, once every cause has been refuted.
    two_edits = edit | worth({BoardPlace("i13", "o10"): 3})
    [timing] = race(partial(diceyut.check, two_edits.rules().answer))
    assert str(timing.result).count("Lead: ") == 2
    print_time_limit("`check` of a function, through to two leads", timing.seconds, 3)


def costs():
    print_heading("work", "measured", "target")
    print_time_limit("`import diceyut` and one `solve`", in_new_processes(FIRST_SOLVE), 0.04)
    first_questions()
    checks()

    containers = {
        "uint8 array": "rolls(10**7, 'uint8')",
        "int64 DataFrame": "pd.DataFrame(rolls(10**7, 'int64'))",
    }
    for name, games_code in containers.items():
        memory = extra_memory(games_code, "best_scores", "len(result) * 8")
        print_row(f"memory beyond the result, 10 million rows, {name}", *memory)


def sum_of_scores(method, result):
    if method == "analyze":
        return result["score"].sum()
    if method == "best_moves":
        return result["points"].sum()
    return result.sum()


def growth():
    print_heading(
        "Arrow `str` column",
        "1 million rows",
        "10 million rows",
        "memory beyond the result",
        "target",
    )
    solver = diceyut.Solver()
    rolls = random_games(10 * MILLION, 10)
    text = as_text(rolls, " ")
    total = look_up(solver.all_scores(), rolls).sum(dtype=np.int64)
    games_code = "pd.concat([texts(10**5)] * 100, ignore_index=True)"
    for method in "best_scores", "analyze", "best_moves":
        call = partial(getattr(solver, method), threads=THREADS, progress=False)
        small, large = race(partial(call, text[:MILLION]), partial(call, text), rounds=3)
        assert small.result.equals(large.result.iloc[: len(small.result)])
        assert sum_of_scores(method, large.result) == total
        times = format_time(small.seconds), format_time(large.seconds)
        # The results take gigabytes.
        del small, large
        memory = extra_memory(games_code, method, "np.sum(result.memory_usage())")
        print_row(f"`{method}`", *times, *memory)

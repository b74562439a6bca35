"""Time diceyut against its rivals in one run, check every answer, and print each figure with its
target.
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.append(str(Path(__file__).parents[1]))

import diceyut
import rival
from batches import inputs, play
from endings import endings
from logs import logs
from patterns import patterns
from searches import long_games
from timing import MILLION, as_text, games, heading, race, row, same, shown, verdict, versus


def fresh(code, runs=7):
    """The median of the number that `code` prints in new processes."""
    outputs = (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
        for _ in range(runs)
    )
    return statistics.median(float(output.stdout) for output in outputs)


ALL_SCORES = """
import time, numpy, diceyut
began = time.perf_counter()
scores = diceyut.Solver().all_scores()
print(time.perf_counter() - began)
assert scores.sum() == 2_097_858_958
"""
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
def megabytes(name):
    return int(pathlib.Path("/proc/self/status").read_text().split(name)[1].split()[0]) * 1024 / 1e6
games = {games}
pathlib.Path("/proc/self/clear_refs").write_text("5")
before = megabytes("VmRSS:")
result = diceyut.Solver().{method}(games, progress=False)
print(megabytes("VmHWM:") - before - {result})
"""


def classic():
    heading("work", "diceyut", "against", "ratio", "target")
    solver, array = diceyut.Solver(), games(10 * MILLION, 10)
    table = solver.all_scores()
    expected = table[tuple((array - 1).T)]
    lists = array[:200_000].tolist()
    few = lists[:5000]
    (rival_time, rival_scores), (loop_time, loop_scores) = race(
        lambda: [rival.best_score(dice) for dice in few],
        lambda: [solver.best_score(dice) for dice in lists],
    )
    same(rival_scores, expected[: len(few)])
    same(loop_scores, expected[: len(lists)])
    rival_time /= len(few)

    build_time = fresh(ALL_SCORES)
    versus(
        f"`all_scores()` in a fresh process ({shown(build_time)}), a game",
        build_time / table.size,
        "rival",
        rival_time,
        5000,
    )
    frame = pd.DataFrame(
        {f"r{turn + 1}": array[:, turn].astype(np.int64) for turn in range(10)}
    ).copy()
    for name, data, plain, target in (
        ("uint8 array", array, "array", 1.5),
        ("int64 DataFrame", frame, "df", 1),
    ):
        (ours, scores), (theirs, _) = race(
            lambda data=data: solver.best_scores(data), lambda data=data: data.sum(axis=1)
        )
        same(scores, expected)
        versus(
            f"`best_scores`, 10 million rows, {name}",
            ours,
            f"`{plain}.sum(axis=1)`",
            theirs,
            target,
        )
    versus("`best_score(list)` in a long loop", loop_time / len(lists), "rival", rival_time, 40)

    text = as_text(array[:MILLION], " ")
    (ours, scores), (theirs, _) = race(lambda: solver.best_scores(text), text.tolist)
    same(scores, expected[:MILLION])
    versus("`best_scores`, a million games in an Arrow `str` column", ours, "`tolist()`", theirs, 1)

    for name, job, count in (
        (
            "`textbook.backtrack`",
            lambda: [diceyut.textbook.backtrack(dice) for dice in few[:30]],
            30,
        ),
        (
            "`textbook.enumerate_orders`",
            lambda: [diceyut.textbook.enumerate_orders(dice) for dice in few[:30]],
            30,
        ),
    ):
        [(seconds, scores)] = race(job, rounds=3)
        same(scores, expected[:count])
        versus(name, seconds / count, "rival", rival_time)


def costs():
    heading("work", "measured", "target")

    def within(work, seconds, most):
        row(work, shown(seconds), f"under {shown(most)}, {verdict(seconds < most)}")

    within("`import diceyut` and one `solve`", fresh(FIRST_SOLVE), 0.04)
    begun = diceyut.play("3")
    for name, ask in {
        "distribution()": lambda solver: solver.distribution(),
        "expected_score(foresight=True)": lambda solver: solver.expected_score(foresight=True),
        "expected_score(foresight=False)": lambda solver: solver.expected_score(foresight=False),
        "advise(game)": lambda solver: solver.advise(begun),
    }.items():
        warm = diceyut.Solver()
        (first, answer), (again, repeated) = race(
            lambda ask=ask: ask(diceyut.Solver()), lambda ask=ask, warm=warm: ask(warm)
        )
        assert np.array_equal(answer, repeated)
        within(f"`{name}` on a new solver (asked again: {shown(again)})", first, 0.25)

    from diceyut._check.mistakes import CATALOGUE
    from diceyut._check.places import BoardPlace
    from diceyut._check.variants import REAL, worth

    last_pair = CATALOGUE[-2].variant | CATALOGUE[-1].variant
    [(seconds, report)] = race(lambda: diceyut.check(last_pair.rules().answer))
    assert report.mistakes == (CATALOGUE[-2].id, CATALOGUE[-1].id)
    within("`check` of a function, through to the last pair of mistakes", seconds, 2)

    # A slip beside a mistake is found only after every other explanation has been tried.
    typo = worth({BoardPlace("o34"): 43})
    for name, variant in (
        ("a slip in the board", typo),
        ("a slip beside a mistake", typo | CATALOGUE[0].variant),
    ):
        answer = variant.rules().answer
        (seconds, report), (bare, _) = race(
            lambda answer=answer: diceyut.check(answer), lambda: diceyut.check(REAL.answer)
        )
        assert report.edits[0][:3] == ("o34", "points", 43)
        within(f"what `check` adds to find {name}", seconds - bare, 3)

    if sys.platform == "linux":
        rolls = "np.random.default_rng(0).integers(1, 6, (10**7, 10), dtype='{}')"
        for name, data in (
            ("uint8 array", rolls.format("uint8")),
            ("int64 DataFrame", f"pd.DataFrame({rolls.format('int64')})"),
        ):
            extra = fresh(
                EXTRA_MEMORY.format(
                    games=data, method="best_scores", result="len(result) * 8 / 1e6"
                ),
                1,
            )
            row(
                f"memory beyond the result, 10 million rows, {name}",
                f"{extra:.0f} MB",
                f"at most 100 MB, {verdict(extra <= 100)}",
            )


def growth():
    heading(
        "Arrow `str` column",
        "1 million rows",
        "10 million rows",
        "growth",
        "memory beyond the result",
    )
    text, solver = as_text(games(10 * MILLION, 10), " "), diceyut.Solver()
    some = (
        "[' '.join(map(str, dice)) for dice in np.random.default_rng(0).integers(1, 6, (10**5,"
        " 10))]"
    )
    data = f"pd.concat([pd.Series({some})] * 100, ignore_index=True)"
    for method in "best_scores", "analyze", "best_moves":
        call = getattr(solver, method)
        (small, head), (large, whole) = race(
            lambda call=call: call(text[:MILLION], progress=False),
            lambda call=call: call(text, progress=False),
            rounds=3,
        )
        assert head.equals(whole.iloc[: len(head)])
        del head, whole
        code = EXTRA_MEMORY.format(
            games=data, method=method, result="np.sum(result.memory_usage()) / 1e6"
        )
        extra = fresh(code, 1) if sys.platform == "linux" else np.nan
        memory = f"{extra:.0f} MB (at most 100, {verdict(extra <= 100)})"
        row(f"`{method}`", shown(small), shown(large), f"{large / small:.1f} ×", memory)


if __name__ == "__main__":
    rival.best_score([1] * 10)
    print(
        f"Python {sys.version.split()[0]}, NumPy {np.__version__}, pandas {pd.__version__},"
        f" {os.cpu_count()} cores"
    )
    for part in classic, inputs, play, logs, costs, growth, endings, long_games, patterns:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()

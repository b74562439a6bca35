"""The benchmark of patterns."""

import diceyut
from timing import heading, race, row, same, shown, verdict

MOST_TIMES_ALL_SCORES = 10


def patterns():
    heading("on a new solver", "diceyut", "`all_scores()`", "our time ÷ that", "target")
    (table, _), *extremes = race(
        lambda: diceyut.Solver().all_scores(),
        lambda: diceyut.Solver().pattern(turns=30).highest(),
        lambda: diceyut.Solver().pattern(turns=30).lowest(),
        rounds=7,
    )
    expected = {"highest": 818, "lowest": 149}
    for (goal, score), (seconds, frame) in zip(expected.items(), extremes, strict=True):
        same(frame["score"], [score])
        ratio = seconds / table
        row(
            f"`pattern(turns=30).{goal}()`",
            shown(seconds),
            shown(table),
            f"{ratio:.1f}",
            f"at most {MOST_TIMES_ALL_SCORES}, {verdict(ratio <= MOST_TIMES_ALL_SCORES)}",
        )

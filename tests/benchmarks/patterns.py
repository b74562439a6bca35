"""The highest and the lowest game of 30 rolls, with the table of ten as a yardstick."""

import diceyut
from timing import race, same, versus, versus_heading


def patterns():
    versus_heading("on a new solver", "diceyut")
    table, highest, lowest = race(
        lambda: diceyut.Solver().all_scores(),
        lambda: diceyut.Solver().pattern(turns=30).highest(),
        lambda: diceyut.Solver().pattern(turns=30).lowest(),
        rounds=7,
    )
    same(highest.result["score"], [818])
    same(lowest.result["score"], [149])
    for method, ours in ("highest", highest), ("lowest", lowest):
        work = f"`pattern(turns=30).{method}()`"
        versus(work, ours.seconds, "`all_scores()`", table.seconds, 1 / 10)

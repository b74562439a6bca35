"""Time games that are just too long for a table and use shared endings, and their odds."""

from functools import partial

import numpy as np

import diceyut
import rival
from timing import assert_same, format_time, print_versus, print_versus_heading, race, random_games

GAMES = 200_000
RIVAL_GAMES = 3000


def best_scores(dice):
    return diceyut.Solver().best_scores(dice, threads=1, progress=False)


def analyze(dice):
    return diceyut.Solver().analyze(dice, threads=1, progress=False)["score"]


def against_the_rival(turns, targets):
    """Time each method in `targets`, which maps it to its target speed-up."""
    dice = random_games(GAMES, turns)
    few = dice[:RIVAL_GAMES].tolist()
    jobs = [partial(method, dice) for method in targets]
    theirs, *timings = race(lambda: [rival.best_score(rolls) for rolls in few], *jobs, rounds=3)
    for method, ours in zip(targets, timings, strict=True):
        assert_same(ours.result[:RIVAL_GAMES], theirs.result)
        work = f"`{method.__name__}`, {turns} rolls"
        print_versus(
            work, ours.seconds / GAMES, "rival", theirs.seconds / RIVAL_GAMES, targets[method]
        )


def check_odds(twelve, thirteen):
    """Check the odds of 12 rolls against `all_scores`, and those of 13 against their extremes."""
    solver = diceyut.Solver()
    counts = sum(np.bincount(part.ravel(), minlength=400) for part in solver.all_scores(12))
    assert_same(twelve.index, counts.nonzero()[0])
    assert_same((twelve * 5**12).round(), counts[twelve.index])

    assert (thirteen * 5**13).round().sum() == 5**13
    pattern = solver.pattern(turns=13)
    assert_same(pattern.lowest()["score"], thirteen.index[:1])
    assert_same(pattern.highest()["score"], thirteen.index[-1:])


def odds():
    print_versus_heading("`distribution` on a new solver", "per game")
    twelve, thirteen = race(
        lambda: diceyut.Solver().distribution(12),
        lambda: diceyut.Solver().distribution(13),
        rounds=3,
    )
    check_odds(twelve.result, thirteen.result)
    work = f"13 rolls ({format_time(thirteen.seconds)})"
    other_name = f"12 rolls ({format_time(twelve.seconds)})"
    print_versus(work, thirteen.seconds / 5**13, other_name, twelve.seconds / 5**12, 1 / 2)


def endings():
    print_versus_heading("200,000 games, a new solver, one thread", "per game")
    against_the_rival(12, {best_scores: 25, analyze: 12})
    against_the_rival(13, {best_scores: 25})
    against_the_rival(14, {best_scores: 20, analyze: 12})
    odds()

"""Games just past the table, which share their endings, and the odds of such games."""

from functools import partial

import numpy as np

import diceyut
import rival
from timing import games, race, same, shown, versus, versus_heading

GAMES = 200_000
RIVAL_GAMES = 3000


def best_scores(dice):
    return diceyut.Solver().best_scores(dice, threads=1, progress=False)


def analyze(dice):
    return diceyut.Solver().analyze(dice, threads=1, progress=False)["score"]


def against_the_rival(turns, targets):
    """`targets` has a speed-up for each method to time."""
    dice = games(GAMES, turns)
    few = dice[:RIVAL_GAMES].tolist()
    jobs = [partial(method, dice) for method in targets]
    theirs, *timings = race(lambda: [rival.best_score(rolls) for rolls in few], *jobs, rounds=3)
    for method, ours in zip(targets, timings, strict=True):
        same(ours.result[:RIVAL_GAMES], theirs.result)
        work = f"`{method.__name__}`, {turns} rolls"
        versus(work, ours.seconds / GAMES, "rival", theirs.seconds / RIVAL_GAMES, targets[method])


def check_odds(twelve, thirteen):
    """Twelve rolls against the table of all games, and thirteen against a search for their ends."""
    solver = diceyut.Solver()
    counts = sum(np.bincount(part.ravel(), minlength=400) for part in solver.all_scores(12))
    same(twelve.index, counts.nonzero()[0])
    same((twelve * 5**12).round(), counts[twelve.index])

    assert (thirteen * 5**13).round().sum() == 5**13
    pattern = solver.pattern(turns=13)
    same(pattern.lowest()["score"], thirteen.index[:1])
    same(pattern.highest()["score"], thirteen.index[-1:])


def odds():
    versus_heading("`distribution` on a new solver", "a game")
    twelve, thirteen = race(
        lambda: diceyut.Solver().distribution(12),
        lambda: diceyut.Solver().distribution(13),
        rounds=3,
    )
    check_odds(twelve.result, thirteen.result)
    work = f"13 rolls ({shown(thirteen.seconds)})"
    other_name = f"12 rolls ({shown(twelve.seconds)})"
    versus(work, thirteen.seconds / 5**13, other_name, twelve.seconds / 5**12, 1 / 2)


def endings():
    versus_heading("200,000 games, a new solver, one thread", "a game")
    against_the_rival(12, {best_scores: 25, analyze: 12})
    against_the_rival(13, {best_scores: 25})
    against_the_rival(14, {best_scores: 20, analyze: 12})
    odds()

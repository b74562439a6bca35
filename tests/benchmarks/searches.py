"""The benchmark of games that no table holds."""

from itertools import pairwise

import numpy as np

import diceyut
import rival
from timing import games, heading, race, row, same, shown, verdict, versus

# The rival is timed on a batch's first games, as it would take minutes over all of the largest.
RIVAL_GAMES = 5000


def big_board():
    """100 squares in a chain, worth 1 to 40 points, with a shortcut from every tenth."""
    random = np.random.default_rng(100)
    names = ["start", *(f"s{number}" for number in range(1, 99)), "finish"]
    squares = {name: {"next": following} for name, following in pairwise(names)} | {"finish": {}}
    for number in range(1, 99):
        squares[names[number]]["points"] = int(random.integers(1, 41))
    for number in range(10, 90, 10):
        squares[names[number]]["shortcut"] = names[number + int(random.integers(3, 10))]
    return diceyut.Board(squares)


def against_rival(ours, theirs, target):
    ratio = theirs / ours
    return f"{ratio:.1f} ×", f"{target:g} ×, {verdict(ratio >= target)}"


def first_games():
    """Single classic games, too few for the solver to build their table."""
    dice = games(2000, 10).tolist()

    def on_new_solver(method):
        solver = diceyut.Solver()
        return [method(solver, rolls) for rolls in dice]

    (ours, scores), (solving, solved), (theirs, expected) = race(
        lambda: on_new_solver(diceyut.Solver.best_score),
        lambda: on_new_solver(lambda solver, rolls: solver.solve(rolls).score),
        lambda: [rival.best_score(rolls) for rolls in dice],
    )
    same(scores, expected)
    same(solved, expected)
    times = shown(ours / len(dice)), shown(theirs / len(dice))
    name = "4 × 10, `best_score(list)` before there is a table"
    row(name, f"{len(dice):,}", *times, *against_rival(ours, theirs, 1.5), f"{solving / ours:.2f}")


def batch(pieces, turns, count, target=None, board=None):
    """One thread and a new solver each time, so that whatever a batch builds for itself counts."""
    dice = games(count, turns)
    some = dice[:RIVAL_GAMES]

    def solve_each():
        solver = diceyut.Solver(board, pieces=pieces)
        return [solver.solve(rolls).score for rolls in some]

    jobs = [lambda: diceyut.Solver(board, pieces=pieces).best_scores(dice, threads=1, progress=False), solve_each]
    if target:
        jobs.append(lambda: [rival.best_score(rolls, pieces) for rolls in some])
    (ours, scores), *others = race(*jobs, rounds=3 if pieces == 4 else 1)
    for _, other_scores in others:
        same(scores[: len(some)], other_scores)
    ours, (solving, *theirs) = ours / count, (seconds / len(some) for seconds, _ in others)
    against = [shown(*theirs), *against_rival(ours, *theirs, target)] if target else [""] * 3
    name = f"{pieces} × {turns}" + (", 100 squares" if board else "")
    row(name, f"{count:,}", shown(ours), *against, f"{solving / ours:.2f}")


def long_games():
    heading("pieces × rolls", "games", "score", "rival", "ratio", "target", "`solve` ÷ score")
    first_games()
    batch(4, 14, 100_000, target=4)
    batch(4, 20, 500, target=8)
    batch(4, 40, 300, target=8)
    batch(8, 30, 30, target=700)
    batch(8, 60, 30)
    batch(12, 60, 20)
    batch(6, 40, 20, board=big_board())

    heading("work", "two threads", "against", "ratio", "target")
    solver, dice = diceyut.Solver(pieces=8), games(600, 30)
    (two, scores), (one, alone) = race(
        *(lambda n=n: solver.best_scores(dice, threads=n, progress=False) for n in (2, 1)), rounds=3
    )
    same(scores, alone)
    versus("600 games of 8 × 30", two, "one thread", one, 1.7)

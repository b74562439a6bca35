"""The benchmark of games that no table holds."""

from itertools import pairwise

import numpy as np

import diceyut
import rival
from timing import games, heading, race, row, same, shown, verdict, versus

# The rival and `solve` are timed on a batch's first games, as they would take long over all of the
# largest.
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


def report(name, count, ours, solving, theirs=None, target=None, rival_note=""):
    """A row of the table, from seconds a game. Where the score has a target, so has `solve`."""
    against, solve_cost = [""] * 3, f"{solving / ours:.2f}"
    if target:
        ratio = theirs / ours
        against = [
            shown(theirs) + rival_note,
            f"{ratio:.1f} ×",
            f"{target:g} ×, {verdict(ratio >= target)}",
        ]
        solve_cost += f", {verdict(solving <= 3 * ours)}"
    row(name, f"{count:,}", shown(ours), *against, solve_cost)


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
    count, name = len(dice), "4 × 10, `best_score(list)` before there is a table"
    report(name, count, ours / count, solving / count, theirs / count, 1.5)


def batch(pieces, turns, count, target=None, board=None, yardstick=None):
    """Times one thread and a new solver, and returns the rival's seconds a game.

    Where the rival is too slow to play, its time on 8 × 30 is the `yardstick`.
    """
    dice = games(count, turns)
    some = dice[:RIVAL_GAMES]

    def solve_each():
        solver = diceyut.Solver(board, pieces=pieces)
        return [solver.solve(rolls).score for rolls in some]

    jobs = [
        lambda: diceyut.Solver(board, pieces=pieces).best_scores(dice, threads=1, progress=False),
        solve_each,
    ]
    if target and not yardstick:
        jobs.append(lambda: [rival.best_score(rolls, pieces) for rolls in some])
    (ours, scores), *others = race(*jobs, rounds=3)
    for _, other_scores in others:
        same(scores[: len(some)], other_scores)
    solving = others[0][0] / len(some)
    theirs = others[1][0] / len(some) if len(others) > 1 else yardstick
    name = f"{pieces} × {turns}" + (", 100 squares" if board else "")
    report(name, count, ours / count, solving, theirs, target, " on 8 × 30" if yardstick else "")
    return theirs


def long_games():
    heading(
        "pieces × rolls",
        "games",
        "score",
        "rival",
        "ratio",
        "target",
        "`solve` ÷ score (target: 3 at most)",
    )
    first_games()
    # More of these would earn their shared endings.
    batch(4, 14, 2000, target=4)
    batch(4, 20, 500, target=8)
    batch(4, 40, 300, target=8)
    yardstick = batch(8, 30, 30, target=700)
    batch(8, 60, 30, target=25, yardstick=yardstick)
    batch(12, 60, 20, target=6, yardstick=yardstick)
    batch(6, 40, 20, board=big_board())

    heading("work", "two threads", "against", "ratio", "target")
    solver, dice = diceyut.Solver(pieces=8), games(600, 30)
    (two, scores), (one, alone) = race(
        *(lambda n=n: solver.best_scores(dice, threads=n, progress=False) for n in (2, 1)), rounds=3
    )
    same(scores, alone)
    versus("600 games of 8 × 30", two, "one thread", one, 1.7)

"""Lines and reviews. The rival finds only scores, so here its time is just a yardstick."""

from functools import partial

import numpy as np

import diceyut
import rival
from timing import MILLION, as_text, games, race, same, versus, versus_heading

FEW_GAMES = 3000
BLIND_MEAN = 203.11


def against_the_rival(few, work, job, target=None):
    """Prints the row, and gives the job's result."""
    ours, theirs = race(job, lambda: [rival.best_score(dice) for dice in few])
    versus(work, ours.seconds / MILLION, "rival", theirs.seconds / len(few), target)
    return ours.result


def final_totals(moves):
    is_last_move = np.append(np.diff(moves.index) > 0, True)
    return moves["total"].to_numpy()[is_last_move]


def lines(solver, dice, compare):
    best = solver.best_scores(dice)
    frame = compare("`analyze`", partial(solver.analyze, dice), 50)
    same(frame["score"], best)
    moves = compare("`best_moves`", partial(solver.best_moves, dice), 20)
    same(final_totals(moves), best)
    frame = compare('`simulate`, "blind"', partial(solver.simulate, dice, "blind"), 30)
    assert abs(frame["score"].mean() - BLIND_MEAN) < 0.1
    frame = compare('`simulate`, "greedy"', partial(solver.simulate, dice, "greedy"), 30)
    assert (frame["score"] <= best).all()


def reviews(solver, dice, played, compare):
    for foresight, target in (True, 10), (False, 20):
        job = partial(solver.review_games, dice, played["order"], foresight=foresight)
        frame = compare(f"`review_games`, `foresight={foresight}`", job, target)
        same(frame["score"], played["score"])
        assert (frame.eval("best + luck - loss - score").abs() < 1e-6).all()

    job = partial(solver.review_moves, dice, played["order"], foresight=False)
    moves = compare("`review_moves`, `foresight=False`", job)
    same(final_totals(moves), played["score"])

    ours, plain = race(partial(job, positions=True), job)
    first_moves = ours.result[ours.result["turn"] == 1]
    assert (first_moves["position"] == "start start start start").all()
    work = "the same with `positions`"
    versus(work, ours.seconds / MILLION, "without them", plain.seconds / MILLION, 1 / 2)


def advice(solver, few, orders):
    """An answer is not kept, so a new question should cost what a repeated one does."""
    begun = [diceyut.play(dice[:5], order[:4]) for dice, order in zip(few, orders, strict=False)]
    new, repeated = race(
        lambda: [solver.advise(game) for game in begun],
        lambda: [solver.advise(begun[0]) for _ in begun],
    )
    work = "`advise` on a new question"
    versus(work, new.seconds / len(few), "a repeated one", repeated.seconds / len(few))


def play():
    versus_heading("a million games", "a game")
    solver = diceyut.Solver()
    rolls = games(MILLION, 10)
    dice = as_text(rolls, " ")
    few = rolls[:FEW_GAMES].tolist()
    played = solver.simulate(dice, "greedy")
    compare = partial(against_the_rival, few)
    lines(solver, dice, compare)
    reviews(solver, dice, played, compare)
    advice(solver, few, played["order"])

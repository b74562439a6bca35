"""Time lines and reviews. The rival finds only scores, so its time is just a reference."""

from functools import partial
from math import isclose

import numpy as np

import diceyut
import rival
from reference import players
from reference.any_board import Rules
from timing import (
    MILLION,
    THREADS,
    as_text,
    assert_same,
    print_versus,
    print_versus_heading,
    race,
    random_games,
)

FEW_GAMES = 3000
BLIND_MEAN = 203.11
SQUARES = diceyut.Board().to_dict()
REFERENCE = Rules(SQUARES, pieces=4)
FAIR_DIE = (1, 1, 1, 1, 1)


def against_the_rival(few, work, job, target=None):
    """Time `job` against the rival, print the row, and return the job's result."""
    ours, theirs = race(
        partial(job, threads=THREADS), lambda: [rival.best_score(dice) for dice in few]
    )
    print_versus(work, ours.seconds / MILLION, "rival", theirs.seconds / len(few), target)
    return ours.result


def final_totals(moves):
    is_last_move = np.append(np.diff(moves.index) > 0, True)
    return moves["total"].to_numpy()[is_last_move]


def greedy_score(rolls):
    score, _ = players.line(REFERENCE, list(SQUARES), rolls, "greedy", len(rolls), FAIR_DIE)
    return score


def lines(solver, dice, few, compare):
    best = solver.best_scores(dice)
    assert_same(best[:FEW_GAMES], [rival.best_score(rolls) for rolls in few])
    frame = compare("`analyze`", partial(solver.analyze, dice), 50)
    assert_same(frame["score"], best)
    moves = compare("`best_moves`", partial(solver.best_moves, dice), 20)
    assert_same(final_totals(moves), best)
    frame = compare('`simulate`, "blind"', partial(solver.simulate, dice, "blind"), 30)
    assert abs(frame["score"].mean() - BLIND_MEAN) < 0.1
    frame = compare('`simulate`, "greedy"', partial(solver.simulate, dice, "greedy"), 30)
    assert_same(frame["score"][:FEW_GAMES], [greedy_score(rolls) for rolls in few])


def reviews(solver, dice, played, compare):
    for foresight, target in (True, 10), (False, 20):
        job = partial(solver.review_games, dice, played["order"], foresight=foresight)
        frame = compare(f"`review_games`, `foresight={foresight}`", job, target)
        assert_same(frame["score"], played["score"])
        if foresight:
            assert_same(frame["best"], solver.best_scores(dice))
        else:
            assert ((frame["best"] - BLIND_MEAN).abs() < 0.01).all()
        assert (frame.eval("best + luck - loss - score").abs() < 1e-6).all()

    job = partial(solver.review_moves, dice, played["order"], foresight=False, threads=THREADS)
    moves = compare("`review_moves`, `foresight=False`", job)
    assert_same(final_totals(moves), played["score"])

    ours, plain = race(partial(job, positions=True), job)
    first_moves = ours.result[ours.result["turn"] == 1]
    assert (first_moves["position"] == "start start start start").all()
    work = "the same with `positions`"
    print_versus(work, ours.seconds / MILLION, "without them", plain.seconds / MILLION, 1 / 2)


def check_advice(game, rows):
    position = REFERENCE.start
    for roll, piece in zip(game.dice, game.order, strict=False):
        position = REFERENCE.after(position, roll, piece)
    turns_left = 10 - len(game.order)
    gains = REFERENCE.expected_gains(position, game.dice[-1], turns_left, FAIR_DIE)
    assert [row.piece for row in rows] == list(gains)
    for row in rows:
        assert isclose(row.expected, game.score + gains[row.piece])


def advice(solver, few, orders):
    print_versus_heading("work", "per question")
    begun = [diceyut.play(dice[:5], order[:4]) for dice, order in zip(few, orders, strict=False)]
    new, repeated = race(
        lambda: [solver.advise(game) for game in begun],
        lambda: [solver.advise(begun[0]) for _ in begun],
    )
    check_advice(begun[0], new.result[0])
    work = "`advise` on many positions"
    print_versus(work, new.seconds / len(few), "on the same one", repeated.seconds / len(few))


def play():
    print_versus_heading("a million games", "per game")
    solver = diceyut.Solver()
    rolls = random_games(MILLION, 10)
    dice = as_text(rolls, " ")
    few = rolls[:FEW_GAMES].tolist()
    played = solver.simulate(dice, "greedy")
    compare = partial(against_the_rival, few)
    lines(solver, dice, few, compare)
    reviews(solver, dice, played, compare)
    advice(solver, few, played["order"])

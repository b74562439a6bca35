"""Ctrl-C stops a long question about patterns, lines or players, and leaves the solver usable."""

import random
import signal
import sys
import threading

import pytest

from diceyut import Board, Solver
from support import chain

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def any_move(turn):
    return turn.moves


def assert_ctrl_c_stops(ask, solver):
    alarm = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        alarm.start()
        with pytest.raises(KeyboardInterrupt):
            ask(solver)
    finally:
        alarm.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "ask",
    [
        lambda solver: solver.pattern(turns=80).lowest(10**5),
        lambda solver: solver.pattern([3] * 30, turns=43).distribution(),
        lambda solver: list(solver.best_lines([1] * 200)),
    ],
    ids=["lowest", "listing", "best_lines"],
)
def test_ctrl_c_stops_patterns_and_best_lines(ask):
    generator = random.Random(2)
    solver = Solver(Board(chain([generator.randint(0, 1) for _ in range(100)])), pieces=2)
    assert_ctrl_c_stops(ask, solver)
    assert solver.pattern("?").highest()["score"].tolist() == [1]


@pytest.mark.parametrize(
    "ask",
    [
        lambda solver: solver.move_odds(12),
        lambda solver: solver.move_odds(60, player="random"),
        lambda solver: solver.distribution(60, player=any_move),
    ],
    ids=["best", "random", "function"],
)
def test_ctrl_c_stops_the_odds_of_a_player(ask):
    solver = Solver(pieces=8)
    assert_ctrl_c_stops(ask, solver)
    assert solver.expected_score(1, player=any_move) == pytest.approx(6)

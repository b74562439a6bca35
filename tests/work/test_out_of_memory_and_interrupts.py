"""When memory really runs out, and on Ctrl-C, a batch either gives the right result or raises.

The Rust tests go further: they fail each allocation in turn, and interrupt at every check.
"""

import io
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from diceyut import Board, DiceError, LimitError, Solver, from_log
from diceyut._tables import to_pandas
from support import ROOT, ctrl_c_when, hard_game, python

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("method", "rows", "megabytes"),
    [
        ("best_scores", 12_000_000, (30, 150, 10)),
        ("analyze", 2_500_000, (30, 200, 40)),
        # These are large enough for a second thread to start before the memory runs out.
        ("best_moves", 350_000, (30, 630, 70)),
        ("review_moves", 300_000, (30, 630, 70)),
        ("from_log", 300_000, (30, 130, 30)),
    ],
)
def test_under_any_limit_on_the_address_space(method, rows, megabytes):
    command = [sys.executable, ROOT / "tests/work/address_space.py", method, rows, *megabytes]
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True, timeout=250)
    outcomes = json.loads(done.stdout)
    assert set(outcomes.values()) == {"LimitError", "exact"}, outcomes


def test_a_memory_error_in_pandas_becomes_a_limit_error(monkeypatch):
    def fail(*_, **__):
        raise MemoryError

    monkeypatch.setattr(to_pandas, "_strings", fail)
    with pytest.raises(LimitError, match="the system grants"):
        Solver().analyze(["55"])
    with pytest.raises(LimitError, match="the system grants"):
        from_log(pd.DataFrame({"game": [1], "turn": 1, "roll": 5}))


@contextmanager
def ctrl_c_while_the_bar_runs(monkeypatch, showing="games"):
    """Expect an interrupt from SIGINT, which is sent after two drawings that match `showing`."""
    is_running = threading.Event()

    class Screen(io.StringIO):
        def write(self, text):
            if len(re.findall(showing, self.getvalue())) >= 2:
                is_running.set()
            return super().write(text)

    screen = Screen()
    monkeypatch.setattr(sys, "stderr", screen)
    with pytest.raises(KeyboardInterrupt), ctrl_c_when(is_running):
        yield screen


METHODS = {
    "best_scores": {},
    "analyze": {},
    "best_moves": {},
    "simulate": {"player": "best"},
    "review_games": {"orders": ["A"] * 1000, "foresight": True},
    "review_moves": {"orders": ["A"] * 1000, "foresight": True},
}


@posix_only
@pytest.mark.parametrize("method", METHODS)
def test_the_bar_and_ctrl_c_work_with_many_threads(monkeypatch, method):
    squares, dice = hard_game()
    solver = Solver(Board(squares), pieces=12)
    with ctrl_c_while_the_bar_runs(monkeypatch):
        getattr(solver, method)([dice] * 1000, threads=16, progress=True, **METHODS[method])
    assert solver.best_scores([[1]]).tolist() == [squares["s1"]["points"]]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_at_most_sixteen_threads_start_per_core():
    """Hundreds per core would starve the thread that checks for Ctrl-C.

    It runs in a new process, where no other test's libraries can start or end threads.
    """
    code = """
import os, numpy, diceyut, support
from diceyut._show.progress import ProgressBar

def count_new_threads(*_):
    new_threads = len(os.listdir("/proc/self/task")) - threads_before
    if new_threads > 1:
        counts.append(new_threads)
    if len(counts) == 5:
        raise InterruptedError

squares, dice = support.hard_game()
cores = len(os.sched_getaffinity(0))
games = numpy.broadcast_to(numpy.array(dice), (100 * cores, len(dice)))
solver = diceyut.Solver(diceyut.Board(squares), pieces=12)
threads_before = len(os.listdir("/proc/self/task"))
counts = []
ProgressBar.__call__ = count_new_threads
try:
    solver.best_scores(games, threads=24 * cores)
except InterruptedError:
    print(max(counts) / cores)
"""
    assert float(python(code)) <= 16


@posix_only
def test_the_bar_advances_while_many_threads_deliver_results(monkeypatch):
    games = np.broadcast_to(np.arange(10, dtype=np.uint8) % 5 + 1, (20_000_000, 10))
    with ctrl_c_while_the_bar_runs(monkeypatch, showing=r" [1-9]\d*/20000000") as screen:
        Solver().analyze(games, threads=32, progress=True)
    counts = [int(count) for count in re.findall(r"(\d+)/20000000", screen.getvalue())]
    assert counts == sorted(counts)
    assert 0 < counts[-1] < len(games) * 99 // 100


@posix_only
def test_the_bar_runs_while_orders_are_read(monkeypatch):
    def slow_orders():
        for _ in range(1000):
            time.sleep(0.01)
            yield "A"
        pytest.fail("the bar was not drawn before the last order")

    with ctrl_c_while_the_bar_runs(monkeypatch):
        Solver().review_games(iter(["1"]), slow_orders(), foresight=True, progress=True)


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame, pd.Series])
def test_a_bad_last_row_stops_a_batch_before_any_search(container):
    squares, dice = hard_game()
    solver = Solver(Board(squares), pieces=12, memory_limit=1000)
    # With this limit, any search raises LimitError.
    with pytest.raises(LimitError):
        solver.best_scores(container([dice]))
    bad_game = [*dice[:-1], 7]
    with pytest.raises(DiceError, match=r"^row 200, .*: 7 is not a roll"):
        solver.best_scores(container([dice] * 200 + [bad_game]))


def test_a_long_build_does_not_block_a_call_that_needs_a_different_table(monkeypatch):
    solver = Solver(Board(hard_game()[0]), pieces=12, memory_limit=10**18)
    is_building = threading.Event()
    has_answered = threading.Event()

    class Pause:
        """Replaces the clock of a long call. It pauses that call, and then ends it."""

        def __init__(self, *_):
            is_building.set()
            was_in_time = has_answered.wait(20)
            raise InterruptedError(was_in_time)

    def build():
        with pytest.raises(InterruptedError) as stop:
            solver.expected_score(25, foresight=False)
        outcomes.append(stop.value.args[0])

    outcomes = []
    monkeypatch.setattr(Solver, "_waiting", Pause)
    builder = threading.Thread(target=build)
    builder.start()
    assert is_building.wait(20)
    monkeypatch.undo()
    assert solver.all_scores(2).shape == (5, 5)
    has_answered.set()
    builder.join()
    assert outcomes == [True]

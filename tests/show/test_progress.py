"""The progress bar: it is accurate, and its failures never affect the result."""

import io
import re
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from diceyut import Board, DiceError, Solver, best_scores
from diceyut._show import progress, tqdm_bar
from diceyut._show.progress import ProgressBar
from support import hard_game, python

GAMES = np.random.default_rng(0).integers(1, 6, (20_011, 10))


def left_on_screen(printed):
    return printed.rstrip("\r\n").split("\r")[-1].strip()


@pytest.mark.parametrize(
    ("delay", "show", "is_shown"),
    [(1e9, None, False), (1e9, True, True), (-1, None, True), (-1, False, False)],
)
def test_the_bar_is_shown_when_forced_or_after_the_delay(
    monkeypatch, capsys, delay, show, is_shown
):
    monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
    best_scores(GAMES, progress=show)
    printed = capsys.readouterr()
    assert ("20011/20011" in left_on_screen(printed.err)) == is_shown
    assert printed.out == ""


def test_the_bar_counts_from_the_start_of_the_call_and_is_full_only_at_the_end(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(tqdm_bar, "time", clock)
    with ProgressBar(1000, None) as report:
        assert capsys.readouterr().err == ""
        clock.monotonic = lambda: 5
        report(1000)
        running = left_on_screen(capsys.readouterr().err)
    finished = left_on_screen(capsys.readouterr().err)
    assert re.match(r"99%.*990/1000 \[00:05<00:00, 198.00 games/s", running)
    assert re.match(r"100%.*1000/1000 \[00:05<00:00, 200.00 games/s", finished)


def test_a_failure_leaves_no_bar(capsys):
    with pytest.raises(DiceError):
        best_scores(["55", "57"], progress=True)
    printed = capsys.readouterr().err
    assert "0/2" in printed
    assert left_on_screen(printed) == ""


def test_a_bar_can_be_closed_after_an_interrupt_in_its_first_drawing(monkeypatch):
    class Interrupter(io.StringIO):
        def write(self, text):
            count = super().write(text)
            if "games" in text:
                raise KeyboardInterrupt
            return count

    screen = Interrupter()
    monkeypatch.setattr(sys, "stderr", screen)
    bar = ProgressBar(10, True)
    with pytest.raises(KeyboardInterrupt):
        bar(1)
    bar.close()
    # The interrupted write has no recorded length, so only the attempt to erase it is visible.
    assert screen.getvalue().endswith("\r")


def test_the_bar_names_what_is_being_built(monkeypatch):
    class Watcher(io.StringIO):
        def write(self, text):
            if "building the 40-roll strategy" in text:
                raise KeyboardInterrupt
            return super().write(text)

    monkeypatch.setattr(sys, "stderr", Watcher())
    with pytest.raises(KeyboardInterrupt):
        Solver(pieces=6).simulate(["1234" * 10], "blind", progress=True)


def test_a_missing_or_closed_stderr_does_not_affect_the_result(monkeypatch):
    closed = io.StringIO()
    closed.close()
    for stderr in None, closed:
        monkeypatch.setattr(sys, "stderr", stderr)
        assert best_scores(["555"], progress=True).tolist() == [50]


@pytest.mark.parametrize("setting", ["TQDM_ASCII=1", "TQDM_NCOLS=wide", "TQDM_BAR_FORMAT={x}"])
def test_a_tqdm_error_does_not_affect_the_result(monkeypatch, setting):
    monkeypatch.setenv(*setting.split("="))
    code = "import diceyut; print(diceyut.best_scores(['555'], progress=True))"
    assert python(code) == "[50]"


@pytest.mark.parametrize(
    "call",
    [
        lambda solver, dice: solver.solve(dice),
        lambda solver, _: solver.distribution(25, player="blind"),
    ],
)
def test_a_long_single_call_shows_that_it_is_working(monkeypatch, call):
    class Watcher(io.StringIO):
        def write(self, text):
            if "is working" in text and "is working" in self.getvalue():
                raise KeyboardInterrupt
            return super().write(text)

    squares, dice = hard_game()
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    screen = Watcher()
    monkeypatch.setattr(sys, "stderr", screen)
    with pytest.raises(KeyboardInterrupt):
        call(Solver(Board(squares), pieces=12, memory_limit=10**18), dice)
    assert "diceyut is working: 00:0" in screen.getvalue()
    assert left_on_screen(screen.getvalue()) == ""
    other_thread = threading.Thread(target=lambda: best_scores(["555"], progress=True), daemon=True)
    other_thread.start()
    other_thread.join(20)
    assert not other_thread.is_alive(), "Ctrl-C in the middle of drawing left tqdm's lock held"


def test_a_bar_does_not_fix_the_multiprocessing_start_method():
    code = (
        "import diceyut, multiprocessing; diceyut.best_scores(['555'], progress=True);"
        " multiprocessing.set_start_method('spawn'); print(multiprocessing.get_start_method())"
    )
    assert python(code) == "spawn"


def test_a_bar_leaves_no_thread_running():
    code = (
        "import diceyut, threading; diceyut.best_scores(['555'], progress=True);"
        " print(threading.active_count())"
    )
    assert python(code) == "1"


def test_an_erased_line_is_an_output_that_nbconvert_can_show(monkeypatch):
    display = pytest.importorskip("IPython.display")
    sent = []
    monkeypatch.setattr(display.DisplayHandle, "display", lambda _, data, raw: sent.append(data))
    tqdm_bar._NotebookLine().write("\r   ")
    assert sent == [{"text/plain": ""}]

"""Bad input shows the user's line and the message. Everything else keeps its whole traceback."""

import inspect
import pickle
import signal
import traceback
import typing
from functools import partial

import pandas as pd
import pytest

import diceyut
from diceyut import Board, Game, Pattern, Solver, best_score, best_scores
from diceyut._batch import solving
from diceyut._show.progress import ProgressBar

WITH_ID = pd.DataFrame({"id": [7], "r1": [1], "r2": [2]})


def functions_shown(call, kind):
    with pytest.raises(kind) as caught:
        call()
    frames = traceback.extract_tb(caught.value.__traceback__)
    return [frame.name for frame in frames[1:]]


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda: best_scores(WITH_ID), diceyut.DiceError),
        (lambda: best_score(WITH_ID.iloc[0]), diceyut.DiceError),
        (lambda: best_scores(["57"]), diceyut.DiceError),
        (lambda: best_scores([object()]), TypeError),
        (lambda: best_scores(["55"], threads=0), ValueError),
        (lambda: best_scores(["55"], thread=1), TypeError),
        (lambda: Solver().review_games(["55"], "AB", foresight=True), TypeError),
        (lambda: Solver().pattern("55"), diceyut.DiceError),
        (lambda: Solver().pattern("5?").highest(-1), ValueError),
        (lambda: Board.load("no such file.json"), FileNotFoundError),
        (lambda: Board.load(None), TypeError),
        (lambda: Board().save(b"board.json"), TypeError),
        (lambda: Board().replace({"nowhere": None}), diceyut.BoardError),
        (lambda: diceyut.from_log(WITH_ID), (ValueError, KeyError)),
        (lambda: diceyut.explore(foresight=False, turns=-1), ValueError),
        (lambda: diceyut.check(best_score, games=-1), ValueError),
        (lambda: diceyut.check_all("no such folder"), FileNotFoundError),
    ],
)
def test_bad_input_shows_only_the_users_line(call, kind):
    assert functions_shown(call, kind) == ["<lambda>"]


def test_an_interrupt_shows_only_the_users_line(monkeypatch):
    ctrl_c = partial(signal.default_int_handler, signal.SIGINT, None)
    monkeypatch.setattr(ProgressBar, "_is_due", staticmethod(ctrl_c))
    assert functions_shown(lambda: best_scores(["55"]), KeyboardInterrupt) == ["<lambda>"]


def test_a_bug_of_ours_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(solving, "Session", int)
    assert functions_shown(lambda: best_scores(["55"]), TypeError)[-2:] == ["best_scores"] * 2


@pytest.mark.parametrize("kind", [ValueError, diceyut.DiceError, KeyboardInterrupt])
def test_a_users_function_keeps_its_traceback(kind):
    def player(turn):
        raise kind("mine")

    shown = functions_shown(lambda: Solver().simulate(["5123"], player), kind)
    assert "simulate" in shown
    assert shown[-1] == "player"


def test_a_bad_row_mentions_coerce_where_that_helps():
    with pytest.raises(diceyut.DiceError, match=r'pass errors="coerce"$'):
        best_scores(["55", "57"])
    with pytest.raises(diceyut.IllegalMoveError, match=r'pass errors="coerce"$'):
        Solver().review_games(["11"], ["AB"], foresight=True)
    with pytest.raises(diceyut.LimitError, match=r"shorten it$"):
        best_scores(["1" * 1001])


@pytest.mark.parametrize(
    "function",
    [best_scores, diceyut.check, diceyut.from_log, Board.load, Game.to_frame, Pattern.highest],
)
def test_a_wrapped_function_keeps_its_signature_and_docstring_and_pickles(function):
    assert "arguments" not in inspect.signature(function).parameters
    assert function.__doc__ == function.__wrapped__.__doc__
    copy = pickle.loads(pickle.dumps(function))
    assert copy.__wrapped__ is function.__wrapped__


def test_annotations_can_be_evaluated():
    assert typing.get_type_hints(best_scores)["turns"] == int | None

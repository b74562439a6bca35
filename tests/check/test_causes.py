"""Bugs planted in independent C solvers: a wrong landing is found, and no other is misnamed."""

import ctypes
import random
import shutil

import pytest

from diceyut import Board, check
from diceyut._check.games import suite
from diceyut._check.places import BoardPlace
from diceyut._check.variants import blue, worth
from programs import Rolls, compiled, unknown_bugs

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")

BOARD = Board()
NAMES = [square.name for square in BOARD.squares]


@pytest.fixture(scope="module")
def with_landing(tmp_path_factory):
    score = compiled("landing_table", tmp_path_factory.mktemp("landings"))
    points = (ctypes.c_int * len(NAMES))(*(square.points for square in BOARD.squares))

    def program(square, roll, target):
        table = (ctypes.c_int * 6 * len(NAMES))()
        for number, name in enumerate(NAMES[:-1]):
            table[number][1:] = [NAMES.index(BOARD.landing(name, face)) for face in range(1, 6)]
        table[NAMES.index(square)][roll] = NAMES.index(target)
        return lambda dice: score(table, points, Rolls(*dice))

    return program


@pytest.fixture(scope="module")
def with_bug(tmp_path_factory):
    return unknown_bugs(tmp_path_factory.mktemp("bugs"))


def test_a_wrong_landing_is_named(with_landing):
    report = check(with_landing("i26", 3, "o40"))
    assert (report.mistakes, report.edits) == ((), (("i26", "roll 3", "o40", "i35", None),))
    assert "a 3 from i26, the 26 on the shortcut from o30, led to o40 instead of i35" in str(report)
    assert "<img" in report._repr_mimebundle_()["text/html"]


def test_40_random_landings_are_mostly_located_and_never_misnamed(with_landing):
    generator = random.Random(17825)
    located = 0
    for _ in range(40):
        square = generator.choice(NAMES[:-1])
        roll = generator.randint(1, 5)
        right = BOARD.landing(square, roll)
        target = generator.choice([name for name in NAMES if name != right])
        report = check(with_landing(square, roll, target))
        found = [(edit.square, edit.field, edit.right) for edit in report.edits]
        assert report.mistakes == ()
        assert found in ([], [(square, f"roll {roll}", right)])
        located += len(found)
    print(located, "of 40 located")
    assert located >= 38


@pytest.mark.parametrize(
    ("kind", "number"),
    [
        ("OVERSHOOT_REFUSED_FROM_TURN", 6),
        ("EXACT_FINISH_REFUSED_UP_TO_ROLL", 3),
        ("EXACT_FINISH_REFUSED_UP_TO_ROLL", 4),
        ("EXACT_FINISH_REFUSED_FROM_TURN", 3),
        ("EXACT_FINISH_REFUSED_FROM_TURN", 4),
        ("EXACT_FINISH_REFUSED_FROM_TURN", 7),
        ("FINISHED_PIECE_TAKES_ONLY_ROLL", 1),
        ("FINISHING_SCORES_ON_ROLL", 2),
        ("NO_BLOCKING_ON_TURN", 9),
        ("BLOCKED_PIECE_PASSES_ON_TURN", 3),
        ("BLOCKED_PIECE_PASSES_ON_TURN", 4),
        ("BLOCKED_PIECE_HOPS_OVER_SQUARE", 30),
        ("NO_PASSING_SQUARE", 29),
        ("SQUARE_NOT_FREED", 20),
        ("SQUARE_UNSCORED_AT_THE_END", 17),
        ("SQUARE_CLOSED_LATE", 25),
        ("NO_SHORTCUT_ON_ROLL", 2),
        ("ROLL_SKIPPED_ON_TURN", 3),
        ("ROLL_SKIPPED_ON_TURN", 4),
    ],
)
def test_a_bug_of_an_unknown_kind_gets_no_cause(with_bug, kind, number):
    report = check(with_bug((kind, number)))
    assert (report.ok, report.mistakes, report.edits) == (False, (), ())


def test_an_edit_that_one_game_refutes_is_only_a_lead():
    typo = worth({BoardPlace("o34"): 43}).rules().answer
    seen = []

    def program(dice):
        seen.append(dice)
        return 1 if seen[len(suite()) :][:1] == [dice] else typo(dice)

    report = check(program)
    assert report.edits == ()
    assert "high answers can be reached if o34 may score 43" in str(report)


def test_an_edit_whose_distinguishing_games_get_no_answer_is_a_hint():
    typo = worth({BoardPlace("o34"): 43}).rules().answer
    report = check(lambda dice: typo(dice) if tuple(dice) in suite() else None)
    assert report.edits == ()
    assert "No cause is confirmed, but here is a hint" in str(report)


def test_a_far_fetched_edit_needs_more_evidence():
    def evidence(variant):
        report = check(variant.rules().answer)
        assert report.edits
        return len({failure.dice for failure in report.failures} - set(suite()))

    assert 24 <= evidence(worth({BoardPlace("o34"): 43})) < 48
    assert evidence(blue({BoardPlace("o12"): BoardPlace("i22", "o20")})) >= 48

"""What users stored must open in every later release.

The files in stored/ are never rewritten; add new ones.
"""

import copy
import pickle

import pytest

from diceyut import Board, BoardError, DiceError, IllegalMoveError, LimitError, Solver, check
from support import STORED

BOARD = Board(
    {
        "start": {"next": "도", "xy": [0, 0]},
        "도": {"points": 3, "next": "<pit>", "shortcut": "finish", "xy": [1.5, -0.25]},
        "<pit>": {"points": -7, "next": "finish"},
        "finish": {},
    }
)
SOLVER = Solver(BOARD, pieces=2, faces=3, memory_limit=10**8)
GAME = SOLVER.play("112", "A")


def values():
    return {
        "classic board": Board(),
        "board": BOARD,
        "square": BOARD["도"],
        "classic game": Solver().solve("1234123412"),
        "game": GAME,
        "move": GAME.moves[0],
        "options": SOLVER.options(GAME),
        "review": SOLVER.review(GAME),
        "advice": SOLVER.advise(SOLVER.play("1"), 1),
    }


def values_without_equality():
    errors = [error("why") for error in (DiceError, BoardError, IllegalMoveError, LimitError)]
    report = check(lambda dice: None if dice == [1] * 10 else Solver().best_score(dice[:9]))
    return {"solver": SOLVER, "errors": errors, "report": report}


def assert_intact(loaded):
    for name, value in values().items():
        assert (loaded[name], hash(loaded[name]), repr(loaded[name])) == (
            value,
            hash(value),
            repr(value),
        ), name
    assert (type(loaded["solver"]), repr(loaded["solver"])) == (Solver, repr(SOLVER))
    assert [(type(error), str(error)) for error in loaded["errors"]] == [
        (kind, "why") for kind in (DiceError, BoardError, IllegalMoveError, LimitError)
    ]
    report = loaded["report"]
    assert (report.ok, report.mistakes, report.failures[0][:2]) == (
        False,
        ("last-roll-unscored",),
        ((1,) * 10, 133),
    )
    assert "last-roll-unscored: your program" in str(report)


def test_a_board_file_of_format_1_loads():
    assert Board.load(STORED / "board-format-1.json") == BOARD


def test_the_pickles_of_0_1_load():
    assert_intact(pickle.loads((STORED / "values-0.1.pickle").read_bytes()))


def test_a_failure_message_pickled_by_0_1_is_given_a_kind():
    report = pickle.loads((STORED / "values-0.1.pickle").read_bytes())["report"]
    assert report.failures[0].got.kind == "garble"
    assert "On 1 1 1 1 1 1 1 1 1 1 it returned something that is not" in str(report)


def test_a_pickled_result_of_check_all_loads():
    reports = pickle.loads((STORED / "reports-with-leads.pickle").read_bytes())
    assert {path.name: report.ok for path, report in reports.items()} == {
        "ann.py": True,
        "bob.kt": False,
        "cho.py": False,
        "dan.py": False,
        "eve.py": False,
    }
    assert "README.md" in repr(reports)
    assert "does not read standard input" in repr(reports)
    with_leads = reports["class/dan.py"]
    assert "can be reached if o34 may score 43" in str(with_leads)
    assert "miss a line that lands on i13" in str(with_leads)
    assert "<img" in with_leads._repr_mimebundle_()["text/html"]
    assert "not yet answered 1 1 1 1 1 1 1 1 1 1" in str(reports["class/eve.py"])
    assert repr(pickle.loads(pickle.dumps(reports))) == repr(reports)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_survive_every_pickle_protocol(protocol):
    assert_intact(pickle.loads(pickle.dumps(values() | values_without_equality(), protocol)))


def test_values_survive_a_deep_copy():
    assert_intact(copy.deepcopy(values() | values_without_equality()))


def test_a_solver_pickles_without_its_tables():
    solver = Solver()
    before = pickle.dumps(solver)
    solver.distribution()
    assert pickle.dumps(solver) == before

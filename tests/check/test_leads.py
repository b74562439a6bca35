"""Where no cause is named, a report's leads are true, and mostly point at the bug."""

import random
import re
import shutil

import pytest

from diceyut import Board, Solver, best_score, check
from diceyut._check.games import suite
from diceyut._check.variants import REAL
from programs import BUG_KINDS, SQUARES, unknown_bugs

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
BOARD = Board()
LANDINGS = {
    (square, roll): BOARD.landing(square, roll) for square in SQUARES[:-1] for roll in range(1, 6)
}


@pytest.fixture(scope="module")
def with_bugs(tmp_path_factory):
    return unknown_bugs(tmp_path_factory.mktemp("bugs"))


def leads(report):
    return report._facts.diagnosis.leads


def on(kind, square):
    return kind, SQUARES.index(square)


def all_scores(dice, avoided=None, skips=0):
    """The score of every line that never lands on `avoided`, by plain enumeration."""
    states = {(("start",) * 4, 0, skips)}
    for roll in dice:
        after = {(at, score, left - 1) for at, score, left in states if left}
        for at, score, left in states:
            for piece, source in enumerate(at):
                target = LANDINGS.get((source, roll))
                if target in (None, avoided) or (target in at and target != "finish"):
                    continue
                moved = tuple(sorted([*at[:piece], target, *at[piece + 1 :]]))
                points = 0 if target == "finish" else int(target[1:])
                after.add((moved, score + points, left))
        states = after
    return {score for _, score, _ in states}


@pytest.mark.parametrize("skips", [0, 1])
def test_a_line_is_found_for_just_the_scores_that_have_one(skips):
    for dice in suite()[2:5]:
        scores = all_scores(dice, skips=skips)
        for score in range(max(scores) - 40, max(scores) + 5):
            order = REAL.line(dice, score, score, skips=skips)
            assert (order is not None) == (score in scores)
            if order is not None:
                assert order.count("-") <= skips
                assert sum(points for *_, points in REAL.play(dice, order)) == score


@needs_cc
def test_low_answers_name_the_square_that_every_better_line_needs(with_bugs):
    report = check(with_bugs(on("SQUARE_CLOSED_LATE", "o34")))
    count = len(report.failures)
    assert f"Lead: all {count} of your low answers miss a line that lands on o34." in str(report)
    for failure in report.failures[:5]:
        assert max(all_scores(failure.dice, avoided="o34")) <= failure.got
    assert "lead: misses a line that lands on o34" in repr(report)
    assert "<img" in report._repr_mimebundle_()["text/html"]


@needs_cc
@pytest.mark.parametrize(
    ("bug", "relaxation", "breach"),
    [
        (on("SQUARE_SHARED_LATE", "i25"), "two pieces may share i25", "cannot end on i25"),
        (("ROLL_SKIPPED_ON_TURN", 4), "a roll may be skipped", "no piece takes"),
    ],
)
def test_high_answers_get_a_relaxation_and_a_line_that_breaks_a_rule(
    with_bugs, bug, relaxation, breach
):
    report = check(with_bugs(bug))
    count = len(report.failures)
    _, claim, rest = str(report).partition(
        f"Lead: all {count} of your high answers can be reached if {relaxation}.\n"
    )
    assert claim, report
    turn = int(re.search(f"breaks the rules on turn (\\d+), where .*{breach}", rest)[1])
    rows = [row.split() for row in rest.partition("total\n")[2].splitlines()]
    failure = report.failures[0]
    assert int(rows[-1][-1]) == failure.got
    order = "".join(row[2] for row in rows)
    game = Solver().play(failure.dice, order[: turn - 1])
    assert order[turn - 1] not in [move.piece for move in game.legal_moves]
    assert "<img" in report._repr_mimebundle_()["text/html"]


def test_two_bugs_get_a_lead_each():
    board = BOARD.replace({"o34": {"points": 43}, "i13": {"points": 3}})
    report = check(Solver(board).best_score)
    assert (report.mistakes, report.edits) == ((), ())
    assert [lead.squares for lead in leads(report)] == [("i13",), ("o34",)]


def test_unreachable_high_answers_get_a_remark_and_no_lead():
    report = check(lambda dice: 1000 * best_score(dice))
    assert leads(report) == ()
    assert "leave all 128 of your high answers out of reach, such as 133000 on" in str(report)


def test_a_limit_on_the_games_holds_for_leads_too():
    first = suite()[0]
    report = check(lambda dice: best_score(dice) - (tuple(dice) == first), games=20)
    assert report.games_run == 20
    assert "Lead: your one low answer misses a line" in str(report)


def returning_when_blocked(dice, at=("start",) * 4, score=0, best=0):
    """A solution whose loop over the pieces returns when one is blocked from the centre on."""
    if not dice or score + 40 * len(dice) <= best:
        return max(score, best)
    for piece, source in enumerate(at):
        target = LANDINGS.get((source, dice[0]))
        if target in at and target in ("i25", "i30", "i35", "o40"):
            return best
        if target is None or (target in at and target != "finish"):
            continue
        points = 0 if target == "finish" else int(target[1:])
        moved = (*at[:piece], target, *at[piece + 1 :])
        best = returning_when_blocked(dice[1:], moved, score + points, best)
    return best


def test_the_suite_exposes_a_return_in_place_of_continue():
    assert returning_when_blocked((5, 5, 5, 4, 3, 1, 2, 5, 2, 1)) == 225
    # The games that scripts/make_suite.py adds last are the likeliest to expose it.
    assert any(returning_when_blocked(dice) < best_score(dice) for dice in reversed(suite()))


@needs_cc
def test_most_leads_name_a_square_at_fault(with_bugs, monkeypatch):
    # Refuting every cause takes ten times as long as the leads, and is tested elsewhere.
    monkeypatch.setattr("diceyut._check.diagnosis._cause_or_hint", lambda trial: None)
    generator = random.Random(17825)
    kinds = [kind for kind in BUG_KINDS if "SQUARE" in kind]
    planted = [on(kind, square) for kind in kinds for square in SQUARES[1:-1]]
    generator.shuffle(planted)

    def is_located(report, bugs):
        named = {square for lead in leads(report) for square in lead.squares}
        sizes.append(len(named))
        return any(SQUARES[square] in named for _, square in bugs)

    sizes = []
    failing = []
    alone = 0
    while len(failing) < 100:
        bug = planted.pop()
        report = check(with_bugs(bug))
        if not report.ok:
            failing.append(bug)
            alone += is_located(report, [bug])
    pairs = [generator.sample(failing, 2) for _ in range(40)]
    in_pairs = sum(is_located(check(with_bugs(*pair)), pair) for pair in pairs)
    print(f"{alone} of 100 bugs and {in_pairs} of 40 pairs, of {len(kinds)} kinds;", end=" ")
    print(f"{sum(sizes) / len(sizes):.1f} squares named per report")
    assert alone >= 75
    assert in_pairs >= 30

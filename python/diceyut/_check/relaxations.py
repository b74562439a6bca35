"""The lead for answers that are too high: the smallest relaxation of the rules that reaches them.

A relaxation reaches an answer if it allows a line of exactly that score. Under raised points,
that must be the best line.
"""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._native import Altered
from .._solver import CLASSIC
from .board_edits import EditSite, points_variant
from .example import moves_of
from .games import TURNS, Dice
from .hypotheses import MAX_POINTS, ProgramAnswers, sampled
from .places import BOARD, INNER_SQUARES
from .report.data import Example, Lead
from .variants import shareable
from .wording import joined, share_of

# In an order, a roll that moves no piece.
_SKIP = "-"
# A lead marks no squares if it has more than this many, as they would not locate the bug.
_MAX_MARKED = 5
# How many of the commonest excesses over the right answer are tried as a square's extra points.
_EXCESSES_TRIED = 3
# The points of almost any square could explain fewer answers than this.
_MIN_ANSWERS_FOR_POINTS = 4


class Relaxation(NamedTuple):
    # The squares that may hold several pieces.
    shared: tuple[str, ...] = ()
    # How many rolls may move no piece.
    skips: int = 0
    # A square and its raised points. This is never combined with the fields above.
    raised: tuple[str, int] | None = None

    def line(self, dice: Dice, score: int) -> str | None:
        """The order of a line that reaches `score`, or None."""
        rules = _rules_of(self)
        # Require the best line, since with raised points some poor line scores almost any number.
        if self.raised is not None and rules.compare(dice, score) != 0:
            return None
        return rules.line(dice, score, score, skips=self.skips)

    def reaches(self, answers: ProgramAnswers) -> bool:
        return all(self.line(dice, answer) for dice, answer in answers.items())

    def reached(self, answers: ProgramAnswers) -> ProgramAnswers:
        return {dice: answer for dice, answer in answers.items() if self.line(dice, answer)}

    def count_beaten(self, answers: ProgramAnswers) -> int:
        """How many of `answers` would be higher under this relaxation."""
        rules = _rules_of(self)
        lines = (rules.line(dice, answer + 1, skips=self.skips) for dice, answer in answers.items())
        return sum(1 for line in lines if line)


@functools.lru_cache(256)
def _rules_of(relaxation: Relaxation) -> Altered:
    if relaxation.raised is None:
        return shareable(*relaxation.shared).rules()
    square, points = relaxation.raised
    return points_variant(EditSite(square), points).rules()


# Allows any moves that follow the arrows, at the real points.
WIDEST = Relaxation(tuple(INNER_SQUARES), TURNS)


def high_lead(high: ProgramAnswers, passed: ProgramAnswers) -> Lead | None:
    """The lead for the `high` answers, sorted simplest first; None if no relaxation reaches most.

    Of the relaxations that reach the most answers, it takes the one that would raise the fewest.
    """
    sample = sampled(high)
    candidates = [*_move_relaxations(WIDEST.reached(sample), passed), *_points_relaxations(sample)]
    counts = {candidate: len(candidate.reached(sample)) for candidate in candidates}
    most = max(counts.values(), default=0)
    # If most answers are out of reach, the others are reached only by chance.
    if most <= len(sample) / 2:
        return None
    answers = {**sample, **passed}
    best = [candidate for candidate in candidates if counts[candidate] == most]
    return _lead(min(best, key=lambda each: each.count_beaten(answers)), high)


def _move_relaxations(high: ProgramAnswers, passed: ProgramAnswers) -> list[Relaxation]:
    """The smallest relaxations that reach all of `high`: by sharing or skipping, or else both."""
    if not high:
        return []
    sharing = _reaching((Relaxation((square,)) for square in INNER_SQUARES), high)
    all_shared = Relaxation(WIDEST.shared)
    if not sharing and all_shared.reaches(high):
        sharing = [_fewest_squares(all_shared, high, passed)]
    skipping = _reaching((Relaxation(skips=skips) for skips in (1, TURNS)), high)
    return sharing + skipping[:1] or [_fewest_squares(WIDEST, high, passed)]


def _points_relaxations(high: ProgramAnswers) -> Iterator[Relaxation]:
    """The relaxations that raise one square's points by a likely amount.

    That amount should be one of the commonest excesses over the right answer, or the largest.
    """
    if len(high) < _MIN_ANSWERS_FOR_POINTS:
        return
    excesses = Counter(answer - CLASSIC.best_score(dice) for dice, answer in high.items())
    commonest = [excess for excess, _ in excesses.most_common(_EXCESSES_TRIED)]
    for excess in dict.fromkeys([*commonest, max(excesses)]):
        for square in INNER_SQUARES:
            yield Relaxation(raised=(square, min(BOARD[square].points + excess, MAX_POINTS)))


def _reaching(relaxations: Iterable[Relaxation], high: ProgramAnswers) -> list[Relaxation]:
    return [relaxation for relaxation in relaxations if relaxation.reaches(high)]


def _fewest_squares(
    relaxation: Relaxation, high: ProgramAnswers, passed: ProgramAnswers
) -> Relaxation:
    """`relaxation` without the shared squares that it does not need to reach `high`.

    Squares whose sharing would change the most `passed` answers are dropped first.
    """

    def contradictions(square: str) -> int:
        return Relaxation((square,)).count_beaten(passed)

    for square in sorted(relaxation.shared, key=contradictions, reverse=True):
        others = tuple(other for other in relaxation.shared if other != square)
        smaller = relaxation._replace(shared=others)
        if smaller.reaches(high):
            relaxation = smaller
    return relaxation


def _lead(relaxation: Relaxation, high: ProgramAnswers) -> Lead:
    reached = relaxation.reached(high)
    dice, answer = next(iter(reached.items()))
    order = _line_with_fewest_skips(relaxation, dice, answer)
    turn, reason = _first_violation(relaxation, dice, order)
    squares = relaxation.shared if relaxation.raised is None else relaxation.raised[:1]
    if len(squares) > _MAX_MARKED:
        squares = ()
    condition = _condition(relaxation)
    return Lead(
        claim=f"{share_of(len(reached), len(high), 'high')} can be reached if {condition}",
        advice=_advice(relaxation),
        summary=f"as if {condition}",
        squares=squares,
        example=Example(dice, squares, moves_of(_rules_of(relaxation), dice, order)),
        evidence=f"the line below makes your {answer}. It breaks the rules on turn {turn}, where"
        f" {reason}",
    )


def _line_with_fewest_skips(relaxation: Relaxation, dice: Dice, answer: int) -> str:
    """The order of a line that reaches `answer` with the fewest skips."""
    narrower = (relaxation._replace(skips=skips) for skips in range(relaxation.skips + 1))
    return next(filter(None, (candidate.line(dice, answer) for candidate in narrower)))


def _first_violation(relaxation: Relaxation, dice: Dice, order: str) -> tuple[int, str]:
    """The first turn of `order` that breaks the rules, from 1, and the reason."""
    game = CLASSIC.play(dice)
    for turn, piece in enumerate(order, 1):
        if piece == _SKIP:
            return turn, f"no piece takes the {dice[turn - 1]}"
        obstacle = game._obstacle(piece)
        if obstacle is not None:
            _square, reason = obstacle
            return turn, reason
        game = game.move(piece)
        move = game.moves[-1]
        if relaxation.raised is not None and move.target == relaxation.raised[0]:
            return turn, f"{piece} should score {move.points} on {move.target}"
    raise AssertionError("no legal line beats the best score")


def _condition(relaxation: Relaxation) -> str:
    if relaxation.raised is not None:
        square, points = relaxation.raised
        return f"{square} may score {points}"
    conditions = []
    if relaxation.shared:
        conditions.append(f"two pieces may share {joined(relaxation.shared, 'or')}")
    if relaxation.skips:
        conditions.append("a roll may be skipped")
    return ", and ".join(conditions)


def _advice(relaxation: Relaxation) -> str:
    if relaxation.raised is not None:
        return "Look at the points of that square, and at where a piece on it really stands."
    sentences = []
    if relaxation.shared:
        sentences.append("Look at how a square is marked as taken, tested and freed.")
    if relaxation.skips:
        sentences.append(
            "Look for a way to reach the next roll with no move, as with a blocked or finished"
            " piece."
        )
    return " ".join(sentences)

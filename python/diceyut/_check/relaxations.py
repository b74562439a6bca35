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
from .example import moves_of
from .games import TURNS, Dice
from .places import BOARD, INNER_SQUARES
from .report.data import Example, Lead
from .slips import SlipSite, points_variant
from .suspects import MOST_POINTS, ProgramAnswers, sampled
from .variants import unmarked
from .wording import joined, share_of

# In an order, a roll that moves no piece.
_SKIP = "-"
# More squares than this are no longer a place to look.
_MOST_MARKED = 5
# How many of the commonest excesses over the right answer are tried as a square's extra points.
_EXCESSES_TRIED = 3
# Fewer answers could be put down to the points of almost any square.
_LEAST_FOR_POINTS = 4


class Relaxation(NamedTuple):
    # The squares that may hold several pieces.
    shared: tuple[str, ...] = ()
    # How many rolls may move no piece.
    skips: int = 0
    # A square, and the higher points that it may score. This goes with neither of the above.
    raised: tuple[str, int] | None = None

    def line(self, dice: Dice, score: int) -> str | None:
        """The order of a line that reaches `score`."""
        rules = _rules_of(self)
        # With enough points on a busy square, some poor line makes almost any number.
        if self.raised is not None and rules.compare(dice, score) != 0:
            return None
        return rules.line(dice, score, score, skips=self.skips)

    def reaches(self, answers: ProgramAnswers) -> bool:
        return all(self.line(dice, answer) for dice, answer in answers.items())

    def reached(self, answers: ProgramAnswers) -> ProgramAnswers:
        return {dice: answer for dice, answer in answers.items() if self.line(dice, answer)}

    def count_beaten(self, answers: ProgramAnswers) -> int:
        """How many of these answers it would raise."""
        rules = _rules_of(self)
        lines = (rules.line(dice, answer + 1, skips=self.skips) for dice, answer in answers.items())
        return sum(1 for line in lines if line)


@functools.lru_cache(256)
def _rules_of(relaxation: Relaxation) -> Altered:
    if relaxation.raised is None:
        return unmarked(*relaxation.shared).rules()
    square, points = relaxation.raised
    return points_variant(SlipSite(square), points).rules()


# Any moves that follow the arrows, at the real points.
WIDEST = Relaxation(tuple(INNER_SQUARES), TURNS)


def high_lead(high: ProgramAnswers, passed: ProgramAnswers) -> Lead | None:
    """`high` is sorted, simplest first. None if no relaxation reaches most of it.

    Of those that reach most, the smallest is the one that would raise the fewest answers.
    """
    sample = sampled(high)
    candidates = [*_on_moves(WIDEST.reached(sample), passed), *_on_points(sample)]
    counts = {candidate: len(candidate.reached(sample)) for candidate in candidates}
    most = max(counts.values(), default=0)
    # If most answers are out of reach, the others are within it by chance.
    if most <= len(sample) / 2:
        return None
    answers = {**sample, **passed}
    widest_reaching = [candidate for candidate in candidates if counts[candidate] == most]
    return _lead(min(widest_reaching, key=lambda each: each.count_beaten(answers)), high)


def _on_moves(high: ProgramAnswers, passed: ProgramAnswers) -> list[Relaxation]:
    """The smallest that reach all by sharing alone or by skipping alone, or else by both."""
    if not high:
        return []
    sharing = _reaching((Relaxation((square,)) for square in INNER_SQUARES), high)
    all_shared = Relaxation(WIDEST.shared)
    if not sharing and all_shared.reaches(high):
        sharing = [_fewest_squares(all_shared, high, passed)]
    skipping = _reaching((Relaxation(skips=skips) for skips in (1, TURNS)), high)
    return sharing + skipping[:1] or [_fewest_squares(WIDEST, high, passed)]


def _on_points(high: ProgramAnswers) -> Iterator[Relaxation]:
    """A square's extra points show in full as the commonest excess, or as the largest."""
    if len(high) < _LEAST_FOR_POINTS:
        return
    excesses = Counter(answer - CLASSIC.best_score(dice) for dice, answer in high.items())
    commonest = [excess for excess, _ in excesses.most_common(_EXCESSES_TRIED)]
    for excess in dict.fromkeys([*commonest, max(excesses)]):
        for square in INNER_SQUARES:
            yield Relaxation(raised=(square, min(BOARD[square].points + excess, MOST_POINTS)))


def _reaching(relaxations: Iterable[Relaxation], high: ProgramAnswers) -> list[Relaxation]:
    return [relaxation for relaxation in relaxations if relaxation.reaches(high)]


def _fewest_squares(
    relaxation: Relaxation, high: ProgramAnswers, passed: ProgramAnswers
) -> Relaxation:
    """Drops each square that it can do without, first those that the passed games speak against."""

    def objections(square: str) -> int:
        return Relaxation((square,)).count_beaten(passed)

    for square in sorted(relaxation.shared, key=objections, reverse=True):
        others = tuple(other for other in relaxation.shared if other != square)
        smaller = relaxation._replace(shared=others)
        if smaller.reaches(high):
            relaxation = smaller
    return relaxation


def _lead(relaxation: Relaxation, high: ProgramAnswers) -> Lead:
    reached = relaxation.reached(high)
    dice, answer = next(iter(reached.items()))
    order = _plainest_line(relaxation, dice, answer)
    turn, reason = _first_breach(relaxation, dice, order)
    squares = relaxation.shared if relaxation.raised is None else relaxation.raised[:1]
    if len(squares) > _MOST_MARKED:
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


def _plainest_line(relaxation: Relaxation, dice: Dice, answer: int) -> str:
    """With as few skips as will do."""
    narrower = (relaxation._replace(skips=skips) for skips in range(relaxation.skips + 1))
    return next(filter(None, (candidate.line(dice, answer) for candidate in narrower)))


def _first_breach(relaxation: Relaxation, dice: Dice, order: str) -> tuple[int, str]:
    """The turn, from 1, and what is wrong with it."""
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

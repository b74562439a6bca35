"""The leads for answers that are too low: a square or a move that every better line needs.

A game needs a feature if, with that feature forbidden, no line beats the program's answer.
"""

import functools
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from .._native import Altered, Habit
from .._solver import CLASSIC
from .example import moves_of
from .games import ROLLS, Dice
from .hypotheses import ProgramAnswers, sampled
from .places import BOARD, INNER_SQUARES, PLACES, SQUARES, places_of
from .report.data import Example, Lead
from .variants import Variant, blocking, habits, landing, red, trap
from .wording import share_of

# A program may have two bugs at once.
_MAX_LEADS = 2
# A lead must cover this many low answers, or all if there are fewer, and a third of those that no
# earlier lead covers.
_MIN_GAMES = 6


class Feature(NamedTuple):
    """Something that a line may do, such as landing on a certain square."""

    # Completes "a line that ...".
    words: str
    advice: str
    squares: tuple[str, ...]
    # The rules under which no line has it.
    forbidden: Altered


class _Candidate(NamedTuple):
    feature: Feature
    # The low answers that need the feature.
    explained: ProgramAnswers


def low_leads(low: ProgramAnswers, passed: ProgramAnswers) -> list[Lead]:
    """The leads for the `low` answers, which are sorted simplest first.

    A second lead is for the games that the first does not cover.
    """
    leads: list[Lead] = []
    left = sampled(low)
    while left and len(leads) < _MAX_LEADS:
        min_games = min(len(low), max(_MIN_GAMES, len(left) // 3))
        candidates = _candidates(left, min_games)
        if not candidates:
            break
        best = max(candidates, key=functools.partial(_rank, total=len(left), passed=passed))
        leads.append(_lead(best.feature, low))
        left = {dice: answer for dice, answer in left.items() if dice not in best.explained}
    return leads


def _candidates(low: ProgramAnswers, min_games: int) -> list[_Candidate]:
    candidates = [_Candidate(feature, _explained(feature, low)) for feature in _features()]
    common = [candidate for candidate in candidates if len(candidate.explained) >= min_games]
    return list(filter(_is_avoidable, common))


def _explained(feature: Feature, low: ProgramAnswers) -> ProgramAnswers:
    rules = feature.forbidden
    return {dice: answer for dice, answer in low.items() if rules.compare(dice, answer) <= 0}


def _is_avoidable(candidate: _Candidate) -> bool:
    """Whether some line lacks the feature. One that every line has says nothing about the bug."""
    return any(candidate.feature.forbidden.line(dice, 0) for dice in candidate.explained)


def _rank(candidate: _Candidate, total: int, passed: ProgramAnswers) -> tuple[float, int]:
    """A sort key: the log-likelihood that needing the feature predicts failure, then its count."""
    rules = candidate.feature.forbidden
    failed_with = len(candidate.explained)
    passed_with = sum(1 for dice, answer in passed.items() if rules.compare(dice, answer) < 0)
    with_it = _log_likelihood(failed_with, passed_with)
    without_it = _log_likelihood(total - failed_with, len(passed) - passed_with)
    return with_it + without_it, failed_with


def _log_likelihood(failed: int, passed: int) -> float:
    """The log-likelihood of these counts, if each game fails at their observed rate."""
    return sum(count * log(count / (failed + passed)) for count in (failed, passed) if count)


def _lead(feature: Feature, low: ProgramAnswers) -> Lead:
    explained = _explained(feature, low)
    dice, answer = next(iter(explained.items()))
    verb = "misses" if len(low) == 1 else "miss"
    return Lead(
        claim=f"{share_of(len(explained), len(low), 'low')} {verb} a line that {feature.words}",
        advice=f"No line without such a move beats your answer. {feature.advice}",
        summary=f"misses a line that {feature.words}",
        squares=feature.squares,
        example=Example(dice, feature.squares, line=()),
        evidence=_evidence(feature, dice, answer),
    )


def _evidence(feature: Feature, dice: Dice, answer: int) -> str:
    best = CLASSIC.solve(dice)
    move = best.moves[len(moves_of(feature.forbidden, dice, best.order))]
    return (
        f"the order {best.order} scores {best.score} to your {answer}, and on turn {move.turn} it"
        f" takes {move.piece} from {move.source} to {move.target}"
    )


@functools.cache
def _features() -> list[Feature]:
    """Every feature, in order of preference for breaking ties."""
    return [*_landings(), *_departures(), *_arrows(), *_single_moves()]


def _feature(words: str, advice: str, squares: tuple[str, ...], variant: Variant) -> Feature:
    # The real rules never end a game early, so a line that the ban cuts short must not count.
    return Feature(words, advice, squares, (variant | habits(Habit.NEEDS_FULL_GAME)).rules())


def _landings() -> Iterator[Feature]:
    for square in SQUARES[1:]:
        closed = blocking((place, other) for place in places_of(square) for other in PLACES)
        advice = f"Look at when your program lets a piece onto {square}, and what it does next."
        yield _feature(f"lands on {square}", advice, (square,), closed)


def _departures() -> Iterator[Feature]:
    for square in INNER_SQUARES:
        advice = f"Look at how your program moves a piece that stands on {square}."
        yield _feature(f"moves on from {square}", advice, (square,), trap(square))


def _arrows() -> Iterator[Feature]:
    for square in INNER_SQUARES:
        target = str(BOARD[square].next)
        missing = red(dict.fromkeys(places_of(square)))
        advice = f"Look at how your program steps from {square} to {target}."
        yield _feature(
            f"follows the arrow from {square} to {target}", advice, (square, target), missing
        )


def _single_moves() -> Iterator[Feature]:
    for square in SQUARES[:-1]:
        for roll in ROLLS:
            target = BOARD.landing(square, roll)
            refused = landing(roll, dict.fromkeys(places_of(square)))
            advice = f"Look at what your program does with a {roll} on {square}."
            words = f"moves from {square} to {target} with a {roll}"
            yield _feature(words, advice, (square, target), refused)

"""Games chosen to break a suspect.

A false suspect that fits the answers so far is wrong in one of three ways, and each has its games.
It may claim too much: so, games whose answers hang on each of its parts. It may claim too little:
so, games like those that the program failed, on which it predicts no failure. Or the truth may lie
between it and a mistake that is much like it: so, games on which those two differ.
"""

import functools
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, cycle, islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from .._native import Altered
from .games import confirmations, random_game
from .mistakes import READINGS, Mistake, rules_with
from .suspects import Answers, Suspect, count_misses, wrong_answers
from .variants import REAL, ROLLS, TURNS, Dice

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# How many answers must bear out each part of a suspect, unless it is far-fetched.
_EVIDENCE = 24
# How many must tell it from a mistake that is much like it.
_EVIDENCE_AGAINST_A_RELATIVE = 12
# A slip that is far-fetched, or beside a mistake, is not named on fewer.
_LEAST_EVIDENCE = 8
# Trying this many random games costs about a tenth of comparing all games.
_PROBES = 1000


class _Alternative(NamedTuple):
    """Rules that a suspect must beat, on how many games, and where to look first for those."""

    rules: Altered
    evidence: int
    likely_games: Iterable[Dice]


def challenge(
    suspect: Suspect, known: Answers, fresh: Answers, tried: Collection[Dice]
) -> list[Dice]:
    """The games that a suspect has yet to predict.

    It was picked for predicting the `known` answers, and has since predicted the `fresh` ones.
    """
    wrong = wrong_answers(known)
    # A slip is picked from thousands, so the answers that picked it prove nothing.
    evidence = fresh if suspect.slip else {**known, **fresh}
    needs_more = suspect.slip is not None or len(wrong) < _EVIDENCE
    alternatives = _parts_left_out(suspect)
    if needs_more:
        alternatives += _relatives(suspect, wrong)
    games: list[Dice] = []
    for other, wanted, likely_games in alternatives:
        lacking = wanted - count_misses(other, evidence, wanted)
        games += islice(_untried(_differences(suspect.rules, other, likely_games), tried), lacking)
    if games and suspect.slip:
        # One is made simple, for the report to show.
        games.append(_simplified(games[0], suspect.rules, suspect.without_slip()))
    if needs_more:
        games += islice(_quiet_neighbours(suspect, wrong), _evidence_wanted(suspect))
    return list(_untried(games, tried))


def is_borne_out(suspect: Suspect, fresh: Answers) -> bool:
    """Whether it has enough behind it. The challenge of a slip may have found few games."""
    if suspect.slip is None:
        return True
    if not suspect.slip.is_far_fetched and not suspect.mistakes:
        return True
    return count_misses(suspect.without_slip(), fresh, _LEAST_EVIDENCE) == _LEAST_EVIDENCE


def _evidence_wanted(suspect: Suspect) -> int:
    wanted = _EVIDENCE
    if suspect.slip and suspect.slip.is_far_fetched:
        wanted *= 2
    if suspect.slip and suspect.mistakes:
        wanted *= 2
    return wanted


def _parts_left_out(suspect: Suspect) -> list[_Alternative]:
    alternatives = []
    if suspect.slip:
        alternatives.append(_Alternative(suspect.without_slip(), _evidence_wanted(suspect), ()))
    for mistake in suspect.mistakes:
        alternatives.append(_Alternative(suspect.without(mistake), _EVIDENCE, _stored(mistake)))
    return alternatives


def _stored(mistake: Mistake) -> Iterator[Dice]:
    """The stored confirmations, with this mistake's own first."""
    yield from confirmations().get(mistake.id, ())
    for games in confirmations().values():
        yield from games


def _relatives(suspect: Suspect, wrong: Answers) -> list[_Alternative]:
    """The other mistakes that predict at least half of the first wrong answers."""
    own = {mistake.id for mistake in suspect.mistakes}
    sample = dict(islice(wrong.items(), _EVIDENCE))
    too_many = len(sample) // 2 + 1
    return [
        _Alternative(rules_with(other), _EVIDENCE_AGAINST_A_RELATIVE, _stored(other))
        for other in READINGS
        if other.id not in own and count_misses(rules_with(other), sample, too_many) < too_many
    ]


def _quiet_neighbours(suspect: Suspect, wrong: Answers) -> Iterator[Dice]:
    """Failed games with one roll changed, for which the suspect predicts the right answer."""
    generator = Random(0)
    for dice in islice(cycle(wrong), _PROBES):
        neighbour = _with_roll(dice, generator.randrange(TURNS), generator.choice(ROLLS))
        if not _differ(suspect.rules, REAL, neighbour):
            yield neighbour


def separating_game(rules: Altered, other: Altered, tried: Collection[Dice]) -> Dice | None:
    """A game on which the two differ, unless every such game has been tried."""
    games = chain(_quick_differences(rules, other, ()), _widest_differences(rules, other))
    return next(_untried(games, tried), None)


def _untried(games: Iterable[Dice], tried: Collection[Dice]) -> Iterator[Dice]:
    seen = set()
    for dice in games:
        if dice not in tried and dice not in seen:
            seen.add(dice)
            yield dice


def _differ(rules: Altered, other: Altered, dice: Dice) -> bool:
    return other.compare(dice, rules.answer(dice)) != 0


def _with_roll(dice: Dice, turn: int, roll: int) -> Dice:
    return *dice[:turn], roll, *dice[turn + 1 :]


def _simplified(dice: Dice, rules: Altered, other: Altered) -> Dice:
    """Lower one roll after another, while the two rules still differ."""
    for turn in range(TURNS):
        for roll in range(1, dice[turn]):
            lower = _with_roll(dice, turn, roll)
            if _differ(rules, other, lower):
                return _simplified(lower, rules, other)
    return dice


@functools.cache
def _probes() -> list[Dice]:
    generator = Random(0)
    return [random_game(generator) for _ in range(_PROBES)]


def _quick_differences(rules: Altered, other: Altered, likely: Iterable[Dice]) -> Iterator[Dice]:
    return (dice for dice in chain(likely, _probes()) if _differ(rules, other, dice))


def _differences(rules: Altered, other: Altered, likely: Iterable[Dice]) -> Iterator[Dice]:
    """Every game on which the two differ, in a mixed order. Some may come twice."""
    yield from _quick_differences(rules, other, likely)

    import numpy as np

    indices = np.flatnonzero(_gaps(rules, other))
    yield from map(_dice_at, np.random.default_rng(0).permutation(indices))


def _widest_differences(rules: Altered, other: Altered) -> Iterator[Dice]:
    """The widest gap comes first, as its answer narrows a square's points the most."""
    gaps = _gaps(rules, other)
    [indices] = gaps.nonzero()
    yield from map(_dice_at, indices[(-abs(gaps[indices])).argsort(kind="stable")])


def _gaps(rules: Altered, other: Altered) -> "NDArray[np.int32]":
    """By how much the two differ on each of all games."""
    import numpy as np

    ours, theirs = np.empty((2, len(ROLLS) ** TURNS), np.int32)
    rules.all_answers(ours)
    other.all_answers(theirs)
    gaps: NDArray[np.int32] = ours - theirs
    return gaps


def _dice_at(index: int) -> Dice:
    faces = len(ROLLS)
    return tuple(int(index) // faces**power % faces + 1 for power in reversed(range(TURNS)))

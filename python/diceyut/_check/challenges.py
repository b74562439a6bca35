"""Games chosen to break a suspect.

A false suspect that fits the answers so far is wrong in one of three ways, and each has its games:

- It claims too much. So we try games whose answers hang on each of its parts.
- It claims too little. So we try games like those that the program failed, on which it predicts no
  failure.
- The truth lies between it and a *relative*, a mistake that is much like it. So we try games on
  which those two differ.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from .._native import Altered
from .differences import PROBES, differ, differences, neighbour_of, simplified, untried
from .games import Dice, confirmations
from .mistakes import MISTAKE_FORMS, Mistake, rules_with
from .suspects import ProgramAnswers, Suspect, count_misses, wrong_answers
from .variants import REAL

# How many answers must bear out each part of a suspect, unless it is far-fetched.
_EVIDENCE = 24
# How many must tell it from a relative.
_EVIDENCE_AGAINST_A_RELATIVE = 12
# A slip that is far-fetched, or beside a mistake, is not named on fewer.
_LEAST_EVIDENCE = 8


class _Alternative(NamedTuple):
    """Rules that a suspect must beat, on how many games, and where to look first for those."""

    rules: Altered
    games_wanted: int
    likely_games: Iterable[Dice] = ()


def challenge(
    suspect: Suspect, known: ProgramAnswers, fresh: ProgramAnswers, tried: Collection[Dice]
) -> list[Dice]:
    """The games that a suspect has yet to predict.

    It was picked for predicting the `known` answers, and has since predicted the `fresh` ones.
    """
    wrong = wrong_answers(known)
    # A slip is picked from thousands, so the answers that picked it prove nothing.
    counted_answers = fresh if suspect.slip else {**known, **fresh}
    may_fit_by_chance = suspect.slip is not None or len(wrong) < _EVIDENCE

    alternatives = _parts_left_out(suspect)
    if may_fit_by_chance:
        alternatives += _relatives(suspect, wrong)
    games: list[Dice] = []
    for alternative in alternatives:
        games += _games_against(alternative, suspect, counted_answers, tried)
    if games and suspect.slip:
        # One is made simple, for the report to show.
        games.append(simplified(games[0], suspect.rules, suspect.without_slip()))
    if may_fit_by_chance:
        games += islice(_neighbours_predicted_right(suspect, wrong), _evidence_wanted(suspect))
    return list(untried(games, tried))


def is_borne_out(suspect: Suspect, fresh: ProgramAnswers) -> bool:
    """Whether a suspect that has passed its challenge may be named.

    A slip may change so few games that its challenge was short. That will do for a likely slip on
    its own, but not for a far-fetched one or one beside a mistake.
    """
    if suspect.slip is None:
        return True
    if not suspect.slip.is_far_fetched and not suspect.mistakes:
        return True
    hanging_on_the_slip = count_misses(suspect.without_slip(), fresh, up_to=_LEAST_EVIDENCE)
    return hanging_on_the_slip >= _LEAST_EVIDENCE


def _games_against(
    alternative: _Alternative, suspect: Suspect, answers: ProgramAnswers, tried: Collection[Dice]
) -> Iterator[Dice]:
    """As many new games that tell the two apart as are wanted, beyond those among `answers`."""
    # The suspect predicts all the answers, so each that the alternative misses tells them apart.
    games_had = count_misses(alternative.rules, answers, up_to=alternative.games_wanted)
    games = differences(suspect.rules, alternative.rules, alternative.likely_games)
    return islice(untried(games, tried), alternative.games_wanted - games_had)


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
        alternatives.append(_Alternative(suspect.without_slip(), _evidence_wanted(suspect)))
    for mistake in suspect.mistakes:
        alternatives.append(_Alternative(suspect.without(mistake), _EVIDENCE, _stored(mistake)))
    return alternatives


def _stored(mistake: Mistake) -> Iterator[Dice]:
    """The stored confirmations, with this mistake's own first."""
    yield from confirmations().get(mistake.id, ())
    for games in confirmations().values():
        yield from games


def _relatives(suspect: Suspect, wrong: ProgramAnswers) -> list[_Alternative]:
    """The other mistakes that predict at least half of the first wrong answers."""
    own_ids = {mistake.id for mistake in suspect.mistakes}
    sample = dict(islice(wrong.items(), _EVIDENCE))
    most_misses = len(sample) // 2
    relatives = []
    for mistake in MISTAKE_FORMS:
        if mistake.id in own_ids:
            continue
        rules = rules_with(mistake)
        if count_misses(rules, sample, up_to=most_misses + 1) <= most_misses:
            relatives.append(_Alternative(rules, _EVIDENCE_AGAINST_A_RELATIVE, _stored(mistake)))
    return relatives


def _neighbours_predicted_right(suspect: Suspect, wrong: ProgramAnswers) -> Iterator[Dice]:
    """Failed games with one roll changed, for which the suspect predicts the right answer."""
    generator = Random(0)
    for dice in islice(cycle(wrong), PROBES):
        neighbour = neighbour_of(dice, generator)
        if not differ(suspect.rules, REAL, neighbour):
            yield neighbour

"""Distinguishing games: those most likely to refute a hypothesis that fits the answers so far.

A false hypothesis is wrong in one of three ways, and each has its own games:

- One of its parts is not in the program. So we try games whose answers depend on that part.
- The program has more bugs. So we try games that are like the failed ones, but for which the
  hypothesis predicts the right answer.
- The real bug lies between it and a similar mistake. So we try games on which those two differ.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from .._native import Altered
from .differences import PROBES, differ, differences, neighbour_of, simplified, untried
from .games import Dice, confirmations
from .hypotheses import Hypothesis, ProgramAnswers, count_misses, wrong_answers
from .mistakes import MISTAKE_FORMS, Mistake, rules_with
from .variants import REAL

# How many answers must depend on each part of a hypothesis. Some board edits need more.
_GAMES_PER_PART = 24
_GAMES_PER_SIMILAR_MISTAKE = 12


class _Alternative(NamedTuple):
    """Rules that a hypothesis must be told apart from."""

    rules: Altered
    games_needed: int
    # Games on which the two are likely to differ. They are tried first.
    likely_games: Iterable[Dice] = ()


def distinguishing_games(
    hypothesis: Hypothesis, old: ProgramAnswers, new: ProgramAnswers, tried: Collection[Dice]
) -> list[Dice]:
    """The games outside `tried` whose answers `hypothesis` must still predict.

    It was selected because it fits the `old` answers, and has since predicted the `new` ones.
    """
    wrong = wrong_answers(old)
    # An edit is selected from thousands, so the answers that selected it are no evidence for it.
    evidence = new if hypothesis.edit else {**old, **new}
    may_fit_by_chance = hypothesis.edit is not None or len(wrong) < _GAMES_PER_PART

    alternatives = _without_each_part(hypothesis)
    if may_fit_by_chance:
        alternatives += _similar_mistakes(hypothesis, wrong)
    games: list[Dice] = []
    for alternative in alternatives:
        games += _games_against(alternative, hypothesis, evidence, tried)
    if games and hypothesis.edit:
        # Add a simple game, for the report to show.
        games.append(simplified(games[0], hypothesis.rules, hypothesis.without_edit()))
    if may_fit_by_chance:
        games += islice(_neighbours_predicted_right(hypothesis, wrong), _games_needed(hypothesis))
    return list(untried(games, tried))


def _games_against(
    alternative: _Alternative,
    hypothesis: Hypothesis,
    evidence: ProgramAnswers,
    tried: Collection[Dice],
) -> Iterator[Dice]:
    """New games that tell the two apart: `games_needed`, less those already in `evidence`."""
    # The hypothesis fits every answer, so each one that the alternative misses tells them apart.
    games_run = count_misses(alternative.rules, evidence, up_to=alternative.games_needed)
    games = differences(hypothesis.rules, alternative.rules, alternative.likely_games)
    return islice(untried(games, tried), alternative.games_needed - games_run)


def _games_needed(hypothesis: Hypothesis) -> int:
    """`_GAMES_PER_PART`, doubled for a far-fetched edit, and again for an edit beside a mistake."""
    count = _GAMES_PER_PART
    if hypothesis.edit and hypothesis.edit.is_far_fetched:
        count *= 2
    if hypothesis.edit and hypothesis.mistakes:
        count *= 2
    return count


def _without_each_part(hypothesis: Hypothesis) -> list[_Alternative]:
    alternatives = []
    if hypothesis.edit:
        alternatives.append(_Alternative(hypothesis.without_edit(), _games_needed(hypothesis)))
    for mistake in hypothesis.mistakes:
        rules = hypothesis.without(mistake)
        alternatives.append(_Alternative(rules, _GAMES_PER_PART, _stored_games(mistake)))
    return alternatives


def _stored_games(mistake: Mistake) -> Iterator[Dice]:
    """The stored confirmations, with those of `mistake` first."""
    yield from confirmations().get(mistake.id, ())
    for games in confirmations().values():
        yield from games


def _similar_mistakes(hypothesis: Hypothesis, wrong: ProgramAnswers) -> list[_Alternative]:
    """The other mistakes that predict at least half of the first `wrong` answers."""
    own_ids = {mistake.id for mistake in hypothesis.mistakes}
    sample = dict(islice(wrong.items(), _GAMES_PER_PART))
    max_misses = len(sample) // 2
    similar = []
    for mistake in MISTAKE_FORMS:
        if mistake.id in own_ids:
            continue
        rules = rules_with(mistake)
        if count_misses(rules, sample, up_to=max_misses + 1) <= max_misses:
            similar.append(_Alternative(rules, _GAMES_PER_SIMILAR_MISTAKE, _stored_games(mistake)))
    return similar


def _neighbours_predicted_right(hypothesis: Hypothesis, wrong: ProgramAnswers) -> Iterator[Dice]:
    """Failed games with one roll changed, for which `hypothesis` predicts the right answer."""
    generator = Random(0)
    for dice in islice(cycle(wrong), PROBES):
        neighbour = neighbour_of(dice, generator)
        if not differ(hypothesis.rules, REAL, neighbour):
            yield neighbour

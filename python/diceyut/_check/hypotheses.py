"""Searching for hypotheses that predict every answer of a program.

A hypothesis, or its rules, *fits* some answers if it predicts them all. A *miss* is an answer that
it does not predict.
"""

import functools
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .._native import Altered
from .._solver import CLASSIC
from .board_edits import (
    SITES,
    BoardEdit,
    EditSite,
    landing_edits,
    other_edits,
    points_edit,
    points_variant,
)
from .games import ROLLS, Dice
from .mistakes import MISTAKE_FORMS, Mistake, explanations, rules_with
from .variants import Variant

ProgramAnswers = Mapping[Dice, int]

# A line that lands on a square worth this little scores below 0, so lower values are equivalent.
MIN_POINTS = -1000
# The highest points that `Altered` accepts.
MAX_POINTS = 10_000_000
# How many missed answers each board edit is tested on first, to refute it quickly.
_FIRST_TESTS = 8
_MAX_SAMPLED = 300


class Hypothesis(NamedTuple):
    """A possible cause of wrong answers: catalogued mistakes, a board edit, or one of each."""

    mistakes: tuple[Mistake, ...]
    edit: BoardEdit | None
    rules: Altered

    def without_edit(self) -> Altered:
        return rules_with(*self.mistakes)

    def without(self, mistake: Mistake) -> Altered:
        others = [other for other in self.mistakes if other is not mistake]
        rules = rules_with(*others)
        if self.edit is None:
            return rules
        return self.edit.variant.rules(rules)

    @property
    def key(self) -> Hashable:
        """Identifies the hypothesis across searches, each of which makes new objects for it."""
        if self.edit is None:
            return self.mistakes
        return self.mistakes, self.edit.behaviour

    @property
    def has_min_points(self) -> bool:
        """Whether it gives a square `MIN_POINTS`, which means that they have no lower bound."""
        return self.edit is not None and self.edit.entry.yours == MIN_POINTS

    def __str__(self) -> str:
        """Completes "A program would give the same answers ..."."""
        parts = [f"if {mistake.behaviour} ({mistake.id})" for mistake in self.mistakes]
        if self.edit:
            parts.append(f"if {self.edit.behaviour}")
        return ", and ".join(parts)

    def label(self) -> str:
        """A short description, for a row of a table."""
        parts = [mistake.id for mistake in self.mistakes]
        if self.edit:
            parts.append(f"as if {self.edit.behaviour}")
        return " + ".join(parts)


def misses(rules: Altered, answers: ProgramAnswers) -> Iterator[Dice]:
    """The games on which `rules` do not predict the answer."""
    return (dice for dice, answer in answers.items() if rules.compare(dice, answer) != 0)


def fits(rules: Altered, answers: ProgramAnswers) -> bool:
    """Whether `rules` predict every answer."""
    return next(misses(rules, answers), None) is None


def count_misses(rules: Altered, answers: ProgramAnswers, up_to: int) -> int:
    return len(list(islice(misses(rules, answers), up_to)))


def wrong_answers(answers: ProgramAnswers) -> ProgramAnswers:
    return {dice: answer for dice, answer in answers.items() if answer != CLASSIC.best_score(dice)}


def sampled(answers: ProgramAnswers) -> ProgramAnswers:
    """At most `_MAX_SAMPLED` of `answers`, evenly spaced and in order."""
    step = len(answers) // _MAX_SAMPLED + 1
    return dict(islice(answers.items(), 0, None, step))


@functools.cache
def _all_catalogued() -> Sequence[Hypothesis]:
    return [Hypothesis(mistakes, None, rules_with(*mistakes)) for mistakes in explanations()]


def fitting_mistakes(answers: ProgramAnswers) -> Iterator[Hypothesis]:
    """The mistakes that fit, then the pairs of which neither fits alone."""
    found: list[set[str]] = []
    for hypothesis in _all_catalogued():
        ids = {mistake.id for mistake in hypothesis.mistakes}
        adds_to_an_earlier = any(earlier <= ids for earlier in found)
        if not adds_to_an_earlier and fits(hypothesis.rules, answers):
            found.append(ids)
            yield hypothesis


def fitting_edits(answers: ProgramAnswers) -> list[Hypothesis]:
    """The board edits that fit alone."""
    return _EditSearch((), answers).run()


def fitting_edits_with_mistakes(answers: ProgramAnswers) -> list[Hypothesis]:
    """The board edits that fit together with one catalogued mistake."""
    hypotheses = []
    for mistake in MISTAKE_FORMS:
        hypotheses += _EditSearch((mistake,), answers).run()
    return hypotheses


def still_fitting(
    hypotheses: Iterable[Hypothesis], answers: ProgramAnswers, latest: ProgramAnswers
) -> list[Hypothesis]:
    """The hypotheses that still fit `answers`, of which `latest` are the new ones.

    A square's points are searched for again, since the earlier answers may only have bounded them.
    """
    kept: list[Hypothesis] = []
    solved = set()
    for hypothesis in hypotheses:
        edit = hypothesis.edit
        if edit and edit.changes_points:
            if _points_site(hypothesis) not in solved:
                solved.add(_points_site(hypothesis))
                kept += _EditSearch(hypothesis.mistakes, answers).points_of(edit.site)
        elif fits(hypothesis.rules, latest):
            kept.append(hypothesis)
    return kept


def as_reported(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """The hypotheses as a report words them.

    If a square's points have no lower bound, only the highest value is kept, with "or less".
    """
    unbounded = set()
    for hypothesis in hypotheses:
        if hypothesis.has_min_points:
            unbounded.add(_points_site(hypothesis))
    reported = []
    for hypothesis in hypotheses:
        edit = hypothesis.edit
        if edit is None or _points_site(hypothesis) not in unbounded:
            reported.append(hypothesis)
        elif not hypothesis.has_min_points:
            reworded = edit._replace(behaviour=f"{edit.behaviour} or less")
            reported.append(hypothesis._replace(edit=reworded))
    return reported


def _points_site(hypothesis: Hypothesis) -> Hashable:
    """The mistakes and the site of a hypothesis that changes points, and otherwise None."""
    if hypothesis.edit is None or not hypothesis.edit.changes_points:
        return None
    return hypothesis.mistakes, hypothesis.edit.site


class _EditSearch:
    """Finds the board edits that, together with the given mistakes, predict every answer."""

    def __init__(self, mistakes: tuple[Mistake, ...], answers: ProgramAnswers) -> None:
        self._mistakes = mistakes
        self._answers = answers
        self._base = rules_with(*mistakes)
        self._first_tests = _quickest_refutations(self._base, answers)
        # Points above the highest answer cannot be part of any answer.
        max_points = min(max(answers.values()), MAX_POINTS)
        self._possible_points = range(MIN_POINTS, max_points + 1)

    def run(self) -> list[Hypothesis]:
        if not self._first_tests:
            # The mistakes fit without an edit.
            return []
        hypotheses = []
        for site in SITES:
            hypotheses += self.points_of(site)
        hypotheses += self._fitting(other_edits())
        for roll in self._rolls_of_every_miss():
            hypotheses += self._fitting(landing_edits(roll))
        return hypotheses

    def points_of(self, site: EditSite) -> list[Hypothesis]:
        """The hypotheses with the highest and the lowest points for `site` that fit, if any do.

        An answer never falls as the points rise. So if some value fits, every miss is too low below
        it and too high above it, and bisection finds both ends of the range. If no value fits,
        bisection ends on one with a miss.
        """

        def sign(points: int) -> int:
            return self._sign_of_first_miss(points_variant(site, points))

        possible = self._possible_points
        first = bisect_left(possible, 0, key=sign)
        if first == len(possible) or sign(possible[first]) != 0:
            return []
        last = bisect_right(possible, 0, lo=first, key=sign) - 1
        edits = [points_edit(site, possible[last])]
        if first != last:
            edits.append(points_edit(site, possible[first]))
        return self._fitting(edits)

    def _rolls_of_every_miss(self) -> list[int]:
        """The rolls that occur in every missed game. Only these can have a wrong landing."""
        rolls = set(ROLLS)
        for dice in misses(self._base, self._answers):
            rolls.intersection_update(dice)
            if not rolls:
                break
        return sorted(rolls)

    def _fitting(self, edits: Sequence[BoardEdit]) -> list[Hypothesis]:
        hypotheses = []
        for edit in edits:
            if self._sign_of_first_miss(edit.variant) == 0 and not self._clashes(edit):
                hypotheses.append(Hypothesis(self._mistakes, edit, edit.variant.rules(self._base)))
        return hypotheses

    def _clashes(self, edit: BoardEdit) -> bool:
        return any(edit.variant.clashes_with(mistake.variant) for mistake in self._mistakes)

    def _sign_of_first_miss(self, variant: Variant) -> int:
        """-1 if the first wrong prediction is too low, 1 if it is too high, and 0 if all fit."""
        rules = variant.rules(self._base)
        for dice, answer in chain(self._first_tests.items(), self._answers.items()):
            sign = rules.compare(dice, answer)
            if sign != 0:
                return sign
        return 0


def _quickest_refutations(base: Altered, answers: ProgramAnswers) -> ProgramAnswers:
    """A few answers that `base` misses. Most edits do not change a given game, so they miss too."""
    games = list(islice(misses(base, answers), _FIRST_TESTS))
    # Predictions that are too high come first: a line that beats an answer is found sooner than the
    # proof that none reaches it.
    games.sort(key=lambda dice: base.compare(dice, answers[dice]), reverse=True)
    return {dice: answers[dice] for dice in games}

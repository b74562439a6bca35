"""From a program's answers to their cause.

Nothing is named unless it predicts every one of them.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from .._native import Altered
from .._solver import CLASSIC
from .example import example_of
from .mistakes import explanations
from .report import Diagnosis, Finding, simplicity
from .suspects import (
    LEAST_POINTS,
    Answers,
    Suspect,
    catalogued,
    differences,
    misses,
    slipped,
    slipped_and_mistaken,
    still_fitting,
)
from .variants import REAL, Dice

# The suite's first games expose every catalogued mistake. Fewer answers than that name nothing.
LEAST_ANSWERS = 16
# How many fresh answers must bear out a slip.
_CONFIRMATIONS = 8
# Fewer answers than this can be alike by chance.
_LEAST_PATTERN = 4
_MOST_ANSWERS_FOR_A_HINT = 1000

COUNT_FIRST = "The judge gives no number of test cases: the input is the ten rolls alone."


class Witness(Protocol):
    """The program under test."""

    @property
    def tried(self) -> Collection[Dice]: ...

    def answers(self) -> Answers: ...

    def ask(self, games: Sequence[Dice]) -> bool:
        """Run it on more games, unless no more may be run."""


def diagnose(witness: Witness, suite: Sequence[Dice]) -> Diagnosis:
    answers = witness.answers()
    if 2 * len(answers) < len(witness.tried) or not any(misses(REAL, answers)):
        return Diagnosis()
    if remark := _misreading(answers):
        return Diagnosis(remarks=(remark,))
    if len(answers) < LEAST_ANSWERS:
        return Diagnosis(remarks=("There are too few answers to look for a cause.",))
    # The whole suite tells each catalogued explanation from every other and from every slip.
    if all(dice in answers for dice in suite) and (known := next(catalogued(answers), None)):
        return _named(known, [], answers)
    for search in lambda answers: [*catalogued(answers), *slipped(answers)], slipped_and_mistaken:
        if diagnosis := _examine(search(witness.answers()), witness):
            return diagnosis
    return _near_fit(witness.answers())


def _misreading(answers: Answers) -> str | None:
    """What the answers show, if they do not follow the ten rolls at all."""
    if len(answers) < _LEAST_PATTERN:
        return None
    first, *others = set(answers.values())
    if not others:
        return (
            f"Every answer is {first}, whatever the rolls. Look for a leftover input file, as in"
            " freopen or\nsys.stdin = open(...): the rolls come on standard input."
        )
    if all(CLASSIC.best_score(dice[1:]) == answer for dice, answer in answers.items()):
        return (
            "Every answer is right for the last nine rolls, as if the first were read as a"
            f" count.\n{COUNT_FIRST}"
        )
    return None


def _examine(suspects: list[Suspect], witness: Witness) -> Diagnosis | None:
    """Run the program on games that could refute the first suspect, until it stands alone or none
    is left.
    """
    seen = set(witness.tried)
    twins: set[tuple[Altered, Altered]] = set()
    while suspects:
        (first, *rivals), answers = suspects, witness.answers()
        fresh = {dice: answer for dice, answer in answers.items() if dice not in seen}
        games = _confirming(first, fresh, witness.tried) or _separating(
            first, rivals, twins, witness.tried
        )
        if not games:
            return _named(first, rivals, answers)
        if not witness.ask(games):
            return Diagnosis(remarks=(_unsettled(suspects, answers),))
        suspects = still_fitting(suspects, witness.answers())
    return None


def _untried(games: Iterable[Dice], tried: Collection[Dice]) -> Iterator[Dice]:
    return (dice for dice in games if dice not in tried)


def _confirming(suspect: Suspect, fresh: Answers, tried: Collection[Dice]) -> list[Dice]:
    """Games whose answers hang on each part of the suspect.

    One is made simple, for the report to show.
    """
    games: list[Dice] = []
    for simpler in suspect.simpler():
        lacking = max(0, _CONFIRMATIONS - len(list(misses(simpler, fresh))))
        games += islice(_untried(differences(suspect.rules, simpler), tried), lacking)
    if games:
        base = suspect.without_slip()
        games.append(
            _shrunk(games[0], lambda dice: base.answer(dice) != suspect.rules.answer(dice))
        )
    return list(dict.fromkeys(_untried(games, tried)))


def _shrunk(dice: Dice, is_telling: Callable[[Dice], bool]) -> Dice:
    """Lower one roll after another, while the game stays telling."""
    lower = (
        (*dice[:turn], roll, *dice[turn + 1 :])
        for turn in range(len(dice))
        for roll in range(1, dice[turn])
    )
    simpler = next(filter(is_telling, lower), None)
    return _shrunk(simpler, is_telling) if simpler else dice


def _separating(
    first: Suspect,
    rivals: list[Suspect],
    twins: set[tuple[Altered, Altered]],
    tried: Collection[Dice],
) -> list[Dice]:
    """A game that tells the first from a rival.

    `twins` remembers the pairs for which none is left.
    """
    for rival in rivals:
        if (first.rules, rival.rules) not in twins:
            if games := list(islice(_untried(differences(first.rules, rival.rules), tried), 1)):
                return games
            twins.add((first.rules, rival.rules))
    return []


def _named(suspect: Suspect, twins: list[Suspect], answers: Answers) -> Diagnosis:
    findings = tuple(
        Finding(mistake.id, mistake.behaviour, mistake.advice) for mistake in suspect.mistakes
    )
    breach, example = example_of(suspect, sorted(misses(REAL, answers), key=simplicity))
    if suspect.slip is None:
        return Diagnosis(findings, breach, example=example)
    floor = suspect.slip.edit._replace(yours=LEAST_POINTS)
    is_bound = any(twin.slip and twin.slip.edit == floor for twin in twins)
    remarks = [f"Your program behaves as if {suspect.slip.behaviour}{' or less' * is_bound}."]
    if others := _without_floors(twins):
        remarks.append(f"It would give the same answers {_listed(others)}")
    return Diagnosis(findings, breach, (suspect.slip.edit,), tuple(remarks), example)


def _without_floors(suspects: list[Suspect]) -> list[Suspect]:
    """The fewest points that fit only stand for the end of a range."""
    return [
        suspect
        for suspect in suspects
        if suspect.slip is None or suspect.slip.edit.yours != LEAST_POINTS
    ]


def _listed(suspects: list[Suspect]) -> str:
    def words(suspect: Suspect) -> str:
        parts = [f"with {mistake.id}" for mistake in suspect.mistakes]
        return " and ".join([*parts, f"if {suspect.slip.behaviour}"] if suspect.slip else parts)

    more = f";\nor in {len(suspects) - 3:,} other ways" if len(suspects) > 3 else ""
    return ";\nor ".join(map(words, suspects[:3])) + f"{more}."


def _unsettled(suspects: list[Suspect], answers: Answers) -> str:
    return (
        "Too few games were answered to name a cause. As a hint and no more, these"
        f" {len(answers):,} answers would be"
        f" given\n{_listed(_without_floors(suspects) or suspects)}"
    )


def _near_fit(answers: Answers) -> Diagnosis:
    """A hint at the simplest catalogued explanation that predicts nine answers in ten, and most
    wrong ones.
    """
    some = dict(islice(answers.items(), _MOST_ANSWERS_FOR_A_HINT))
    allowed = min(len(some) // 10, len(list(misses(REAL, some))) // 3)
    near = []
    for mistakes, variant in explanations():
        missed = len(list(islice(misses(variant.rules(), some), allowed + 1)))
        if 0 < missed <= allowed:
            near.append((missed, mistakes))
    if not near:
        return Diagnosis()
    missed, mistakes = min(near, key=lambda fit: (len(fit[1]), fit[0]))
    hint = (
        f"As a hint and no more: {' with '.join(mistake.id for mistake in mistakes)} would explain "
        f"{len(some) - missed:,} of {len(some):,} answers, but not the rest.\n"
        f"That is as if {', and '.join(mistake.behaviour for mistake in mistakes)}."
    )
    return Diagnosis(remarks=(hint,))

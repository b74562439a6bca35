"""From a program's answers to their cause.

Nothing is named unless it predicts every one of them, those of the games chosen to break it too.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from .._native import Altered
from . import hints
from .challenges import challenge, is_borne_out, separating_game
from .example import example_of
from .games import suite
from .report import Diagnosis, Finding, simplicity
from .suspects import (
    LEAST_POINTS,
    Answers,
    Suspect,
    catalogued,
    misses,
    slipped,
    slipped_and_mistaken,
    still_fitting,
    wrong_answers,
)
from .trial import Trial
from .variants import REAL, Dice

# The suite's first games single out each catalogued mistake. Fewer answers than that name nothing.
_LEAST_ANSWERS = 16
# Among those games, each mistake changes at least this many answers.
_LEAST_WRONG_ANSWERS = 3


def diagnose(trial: Trial) -> Diagnosis:
    answers = trial.answers()
    if 2 * len(answers) < len(trial.tried) or not any(misses(REAL, answers)):
        return Diagnosis()
    if misreading := hints.misreading(answers):
        return misreading
    if len(answers) < _LEAST_ANSWERS:
        return hints.too_few_answers(trial)
    refuted: list[Suspect] = []
    for suspects in _line_ups(trial):
        if diagnosis := _examine(suspects, trial):
            return diagnosis
        refuted += suspects[:1]
    return hints.near_miss(refuted, trial)


def _line_ups(trial: Trial) -> Iterator[list[Suspect]]:
    """The suspects that fit, simplest kind first. Each list sees the answers got for the last."""
    if len(trial.answers(suite())) == len(suite()):
        # The whole suite tells each catalogued explanation from its rivals.
        yield list(islice(catalogued(trial.answers()), 1))
    yield [*catalogued(trial.answers()), *slipped(trial.answers())]
    yield slipped_and_mistaken(trial.answers())


def _examine(suspects: list[Suspect], trial: Trial) -> Diagnosis | None:
    """Challenge the first suspect, until it stands alone or none is left."""
    known = trial.answers()
    challenged: set[object] = set()
    twins: set[tuple[Altered, Altered]] = set()
    while suspects:
        first, *rivals = suspects
        answers = trial.answers()
        fresh = trial.answers(dice for dice in answers if dice not in known)
        games = []
        if first.key not in challenged:
            challenged.add(first.key)
            games = challenge(first, known, fresh, trial.tried)
        games = games or _separating(first, rivals, twins, trial)
        if not games:
            if is_borne_out(first, fresh):
                return _named(first, rivals, answers)
            return hints.unconfirmed(suspects, trial)
        if not trial.ask(games):
            if _is_singled_out(first, answers) and not _separating(first, rivals, twins, trial):
                return _named(first, rivals, answers)._replace(remarks=_caveat(trial))
            return hints.unconfirmed(suspects, trial)
        latest = trial.answers(games)
        suspects = still_fitting(suspects, trial.answers(), latest)
        # A game that got no answer confirms nothing.
        if suspects and 2 * len(latest) < len(games):
            return hints.unconfirmed(suspects, trial)
    return None


def _is_singled_out(suspect: Suspect, answers: Answers) -> bool:
    """Whether a short run can name it: the first games are chosen for lone mistakes only."""
    if suspect.slip or len(suspect.mistakes) > 1:
        return False
    return len(wrong_answers(answers)) >= _LEAST_WRONG_ANSWERS


def _caveat(trial: Trial) -> tuple[str, ...]:
    caveat = f"That rests on only {len(trial.answers()):,} answers."
    return (" ".join([caveat, *hints.full_run(trial)]),)


def _separating(
    first: Suspect, rivals: Sequence[Suspect], twins: set[tuple[Altered, Altered]], trial: Trial
) -> list[Dice]:
    """A game that tells the first from a rival. `twins` remembers the pairs that have none."""
    for rival in rivals:
        if (first.rules, rival.rules) in twins:
            continue
        if dice := separating_game(first.rules, rival.rules, trial.tried):
            return [dice]
        twins.add((first.rules, rival.rules))
    return []


def _named(suspect: Suspect, twins: Sequence[Suspect], answers: Answers) -> Diagnosis:
    findings = tuple(
        Finding(mistake.id, mistake.behaviour, mistake.advice) for mistake in suspect.mistakes
    )
    breach, example = example_of(suspect, sorted(wrong_answers(answers), key=simplicity))
    diagnosis = Diagnosis(findings, breach, example=example, summary=suspect.label())
    if suspect.slip is None:
        return diagnosis
    behaviour = suspect.slip.behaviour
    floor = suspect.slip.edit._replace(yours=LEAST_POINTS)
    if any(twin.slip and twin.slip.edit == floor for twin in twins):
        behaviour += " or less"
    remarks = [f"Your program behaves as if {behaviour}."]
    if others := [twin for twin in twins if not twin.is_floor]:
        remarks.append(f"It would give the same answers {hints.listed(others)}")
    return diagnosis._replace(edits=(suspect.slip.edit,), remarks=tuple(remarks))

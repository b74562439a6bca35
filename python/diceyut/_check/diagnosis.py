"""Finding the cause of a solution's wrong answers, or else a hint or leads.

A cause is named only if it predicts every answer, including those to games chosen to refute it.
"""

from collections.abc import Sequence
from itertools import islice

from . import hints
from .confirmation import Confidence, are_mostly_unanswered, confirm
from .example import illustrate
from .games import suite
from .hypotheses import (
    Hypothesis,
    ProgramAnswers,
    as_reported,
    fits,
    fitting_edits,
    fitting_edits_with_mistakes,
    fitting_mistakes,
    wrong_answers,
)
from .leads import find_leads
from .report.data import Diagnosis, Finding, simplicity
from .trial import Trial
from .variants import REAL

# It takes the suite's first 16 games to tell each catalogued mistake from the others.
_MIN_ANSWERS = 16


def diagnose(trial: Trial) -> Diagnosis:
    """Explain the replies of `trial`. This may run more games, unless it was interrupted.

    In order of preference, the result is a cause, a hint that the answers vary between runs,
    another hint, or leads. It is empty if there is nothing to explain.
    """
    answers = trial.answers()
    if len(answers) == len(trial.tried) and fits(REAL, answers):
        return Diagnosis()
    diagnosis = _cause_or_hint(trial)
    if diagnosis is not None and diagnosis.names_a_cause:
        return diagnosis
    inconsistency = hints.inconsistency(trial)
    if inconsistency is not None:
        return inconsistency
    if diagnosis is not None:
        return diagnosis
    return find_leads(trial)


def _cause_or_hint(trial: Trial) -> Diagnosis | None:
    """A cause, a hint or an empty diagnosis; or None if no hypothesis survives."""
    answers = trial.answers()
    if are_mostly_unanswered(len(trial.tried), answers) or fits(REAL, answers):
        # The crashes and time-outs are the problem, and the report lists them anyway.
        return Diagnosis()
    misreading = hints.misreading(trial)
    if misreading is not None:
        return misreading
    if len(answers) < _MIN_ANSWERS:
        return hints.too_few_answers(trial)
    return _search_for_a_cause(trial)


def _search_for_a_cause(trial: Trial) -> Diagnosis | None:
    """Try each kind of hypothesis, simplest first. Returns None if all are refuted."""
    for search in _first_fitting_mistake, _fitting_mistakes_and_edits, fitting_edits_with_mistakes:
        # `confirm` adds answers, so each search must also fit those that refuted the one before.
        candidates = search(trial.answers())
        hypotheses, confidence = confirm(candidates, trial)
        if confidence is Confidence.CONFIRMED:
            return _cause(hypotheses, trial.answers())
        if confidence is Confidence.LIKELY:
            return _likely_cause(hypotheses, trial)
        if confidence is Confidence.UNCONFIRMED:
            return hints.unconfirmed(hypotheses, trial)
    return None


def _first_fitting_mistake(answers: ProgramAnswers) -> list[Hypothesis]:
    """The first mistake or pair of mistakes that fits, if the whole suite was answered.

    The suite is chosen to tell it from other mistakes and from board edits, so this shortcut skips
    the search for those.
    """
    if not all(dice in answers for dice in suite()):
        return []
    return list(islice(fitting_mistakes(answers), 1))


def _fitting_mistakes_and_edits(answers: ProgramAnswers) -> list[Hypothesis]:
    return [*fitting_mistakes(answers), *fitting_edits(answers)]


def _cause(hypotheses: Sequence[Hypothesis], answers: ProgramAnswers) -> Diagnosis:
    """The diagnosis that names the first of `hypotheses`, which no game tells apart."""
    cause, *equivalents = as_reported(hypotheses)
    findings = tuple(
        Finding(mistake.id, mistake.behaviour, mistake.advice) for mistake in cause.mistakes
    )
    failed_games = sorted(wrong_answers(answers), key=simplicity)
    illustration = illustrate(cause, failed_games)
    diagnosis = Diagnosis(
        findings=findings,
        breach=illustration.breach,
        example=illustration.example,
        summary=cause.label(),
    )
    if cause.edit is None:
        return diagnosis
    remarks = [f"Your program behaves as if {cause.edit.behaviour}."]
    if equivalents:
        remarks.append(f"It would give the same answers {hints.listed(equivalents)}")
    return diagnosis._replace(edits=(cause.edit.entry,), remarks=tuple(remarks))


def _likely_cause(hypotheses: Sequence[Hypothesis], trial: Trial) -> Diagnosis:
    """`_cause`, with a remark on how few answers support it."""
    answers = trial.answers()
    sentences = [f"That rests on only {len(answers):,} answers.", *hints.full_run_advice(trial)]
    return _cause(hypotheses, answers)._replace(remarks=(" ".join(sentences),))

"""From a program's answers to their cause.

Nothing is named unless it predicts every one of them, those of the games chosen to break it too.
"""

from collections.abc import Hashable, Sequence
from itertools import islice

from .._native import Altered
from . import hints
from .challenges import challenge, is_borne_out
from .differences import separating_game
from .example import illustrate
from .games import Dice, suite
from .leads import find_leads
from .report.data import Diagnosis, Finding, simplicity
from .slips import Slip
from .suspects import (
    ProgramAnswers,
    Suspect,
    as_reported,
    fits,
    fitting_mistakes,
    fitting_slips,
    fitting_slips_with_mistakes,
    still_fitting,
    wrong_answers,
)
from .trial import Trial
from .variants import REAL

# The suite's first games single out each catalogued mistake. Fewer answers than that name nothing.
_LEAST_ANSWERS = 16
# Among those games, each mistake changes at least this many answers.
_LEAST_WRONG_ANSWERS = 3


def diagnose(trial: Trial) -> Diagnosis:
    """It may give the solution more games."""
    if len(trial.answers()) == len(trial.tried) and fits(REAL, trial.answers()):
        return Diagnosis()
    diagnosis = _cause_or_hint(trial)
    if diagnosis is not None and diagnosis.names_a_cause:
        return diagnosis
    return hints.inconsistency(trial) or diagnosis or find_leads(trial)


def _cause_or_hint(trial: Trial) -> Diagnosis | None:
    """None if the answers follow the rolls, and yet nothing that is known fits them."""
    answers = trial.answers()
    if _are_mostly_unanswered(len(trial.tried), answers) or fits(REAL, answers):
        return Diagnosis()
    misreading = hints.misreading(trial)
    if misreading is not None:
        return misreading
    if len(answers) < _LEAST_ANSWERS:
        return hints.too_few_answers(trial)
    # Simplest first. Each search also sees the answers that refuted the suspects before it.
    for search in _first_catalogued, _mistakes_and_slips, fitting_slips_with_mistakes:
        suspects = search(trial.answers())
        diagnosis = _Examination(suspects, trial).run()
        if diagnosis is not None:
            return diagnosis
    return None


def _are_mostly_unanswered(games: int, answers: ProgramAnswers) -> bool:
    return len(answers) < games / 2


def _first_catalogued(answers: ProgramAnswers) -> list[Suspect]:
    """The whole suite tells each catalogued explanation from its rivals, so the first will do."""
    if not all(dice in answers for dice in suite()):
        return []
    return list(islice(fitting_mistakes(answers), 1))


def _mistakes_and_slips(answers: ProgramAnswers) -> list[Suspect]:
    return [*fitting_mistakes(answers), *fitting_slips(answers)]


class _Examination:
    """Challenges the first suspect that still fits, until it stands alone or none is left."""

    def __init__(self, suspects: list[Suspect], trial: Trial) -> None:
        self._suspects = suspects
        self._trial = trial
        # The answers that picked these suspects.
        self._known = trial.answers()
        self._challenged: set[Hashable] = set()
        # The pairs of rules that no untried game tells apart.
        self._inseparable: set[tuple[Altered, Altered]] = set()

    def run(self) -> Diagnosis | None:
        """None if every suspect is refuted."""
        trial = self._trial
        while self._suspects:
            games = self._challenge_games() or self._separating_games()
            if not games:
                return self._conclude()
            if not trial.may_ask(games):
                return self._conclude_early()
            trial.ask(games)
            latest = trial.answers(games)
            self._suspects = still_fitting(self._suspects, trial.answers(), latest)
            # A game that got no answer confirms nothing.
            if self._suspects and _are_mostly_unanswered(len(games), latest):
                return hints.unconfirmed(self._suspects, trial)
        return None

    def _fresh_answers(self) -> ProgramAnswers:
        answers = self._trial.answers()
        return {dice: answer for dice, answer in answers.items() if dice not in self._known}

    def _challenge_games(self) -> list[Dice]:
        """Each suspect is challenged once."""
        first = self._suspects[0]
        if first.key in self._challenged:
            return []
        self._challenged.add(first.key)
        return challenge(first, self._known, self._fresh_answers(), self._trial.tried)

    def _separating_games(self) -> list[Dice]:
        """One game that tells the first suspect from a rival, if there is any."""
        first, *rivals = self._suspects
        for rival in rivals:
            pair = (first.rules, rival.rules)
            if pair in self._inseparable:
                continue
            dice = separating_game(first.rules, rival.rules, self._trial.tried)
            if dice is not None:
                return [dice]
            self._inseparable.add(pair)
        return []

    def _conclude(self) -> Diagnosis:
        """No game is left that could break the first suspect."""
        if not is_borne_out(self._suspects[0], self._fresh_answers()):
            return hints.unconfirmed(self._suspects, self._trial)
        return _named(self._suspects, self._trial.answers())

    def _conclude_early(self) -> Diagnosis:
        """Games are left, but the solution may not be given them."""
        answers = self._trial.answers()
        if not _can_name_from_a_short_run(self._suspects[0], answers) or self._separating_games():
            return hints.unconfirmed(self._suspects, self._trial)
        sentences = [f"That rests on only {len(answers):,} answers.", *hints.full_run(self._trial)]
        return _named(self._suspects, answers)._replace(remarks=(" ".join(sentences),))


def _can_name_from_a_short_run(suspect: Suspect, answers: ProgramAnswers) -> bool:
    """The first games are chosen for single mistakes only."""
    if suspect.slip or len(suspect.mistakes) > 1:
        return False
    return len(wrong_answers(answers)) >= _LEAST_WRONG_ANSWERS


def _named(suspects: Sequence[Suspect], answers: ProgramAnswers) -> Diagnosis:
    """No game tells these suspects apart, so the first, which is the likeliest, is named."""
    suspect, *equivalents = as_reported(suspects)
    findings = tuple(
        Finding(mistake.id, mistake.behaviour, mistake.advice) for mistake in suspect.mistakes
    )
    failed_games = sorted(wrong_answers(answers), key=simplicity)
    illustration = illustrate(suspect, failed_games)
    diagnosis = Diagnosis(
        findings=findings,
        breach=illustration.breach,
        example=illustration.example,
        summary=suspect.label(),
    )
    if suspect.slip is None:
        return diagnosis
    remarks = _remarks_on(suspect.slip, equivalents)
    return diagnosis._replace(edits=(suspect.slip.edit,), remarks=remarks)


def _remarks_on(slip: Slip, equivalents: Sequence[Suspect]) -> tuple[str, ...]:
    remarks = [f"Your program behaves as if {slip.behaviour}."]
    if equivalents:
        remarks.append(f"It would give the same answers {hints.listed(equivalents)}")
    return tuple(remarks)

"""From a program's answers to their cause.

Nothing is named unless it predicts every one of them, those of the games chosen to break it too.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from .._native import Altered
from . import hints
from .challenges import challenge, is_borne_out
from .differences import separating_game
from .example import illustrate
from .games import Dice, suite
from .report import Diagnosis, Finding, simplicity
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
    answers = trial.answers()
    if _are_mostly_unanswered(len(trial.tried), answers) or fits(REAL, answers):
        return Diagnosis()
    misreading = hints.misreading(answers)
    if misreading is not None:
        return misreading
    if len(answers) < _LEAST_ANSWERS:
        return hints.too_few_answers(trial)
    refuted: list[Suspect] = []
    for suspects in _suspects_by_kind(trial):
        if not suspects:
            continue
        diagnosis = _Examination(suspects, trial).run()
        if diagnosis is not None:
            return diagnosis
        refuted.append(suspects[0])
    return hints.near_miss(refuted, trial)


def _are_mostly_unanswered(games: int, answers: ProgramAnswers) -> bool:
    return len(answers) < games / 2


def _suspects_by_kind(trial: Trial) -> Iterator[list[Suspect]]:
    """The suspects that fit, simplest kind first.

    Each list is made only when it is asked for, so it fits the answers that refuted the one before.
    """
    has_answered_the_suite = len(trial.answers(suite())) == len(suite())
    if has_answered_the_suite:
        # The whole suite tells each catalogued explanation from its rivals, so the first will do.
        yield list(islice(fitting_mistakes(trial.answers()), 1))
    yield [*fitting_mistakes(trial.answers()), *fitting_slips(trial.answers())]
    yield fitting_slips_with_mistakes(trial.answers())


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

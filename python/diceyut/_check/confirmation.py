"""Running more games until a hypothesis is confirmed, all are refuted, or the games run out."""

from collections.abc import Collection, Hashable
from enum import Enum, auto

from .._native import Altered
from .differences import separating_game
from .distinguishing import distinguishing_games
from .games import Dice
from .hypotheses import Hypothesis, ProgramAnswers, count_misses, still_fitting, wrong_answers
from .trial import Trial

# How many new answers must depend on a board edit that is far-fetched, or beside a mistake.
_MIN_ANSWERS_FOR_AN_EDIT = 8
# Each mistake changes at least this many answers to the suite's first 16 games.
_MIN_WRONG_ANSWERS = 3


class Confidence(Enum):
    """How well the answers support the first of the remaining hypotheses."""

    CONFIRMED = auto()
    # It may be named, but the run was too short for all its distinguishing games.
    LIKELY = auto()
    # It fits every answer, but may only be given as a hint.
    UNCONFIRMED = auto()
    # No hypothesis remains.
    REFUTED = auto()


def confirm(hypotheses: list[Hypothesis], trial: Trial) -> tuple[list[Hypothesis], Confidence]:
    """Test `hypotheses` on more games. Returns those that still fit, and the confidence.

    They must fit the answers so far, and be sorted likeliest first. Each round runs the
    distinguishing games of the first one or, once it has passed those, one game that separates it
    from another. The hypotheses that miss a new answer are then dropped.
    """
    old_answers = trial.answers()
    new_answers: dict[Dice, int] = {}
    tested: set[Hashable] = set()
    separator = _Separator()
    while hypotheses:
        first = hypotheses[0]
        games = []
        if first.key not in tested:
            tested.add(first.key)
            games = distinguishing_games(first, old_answers, new_answers, trial.tried)
        if not games:
            games = separator.next_games(hypotheses, trial.tried)
        if not games:
            return hypotheses, _confidence_after_all_games(first, new_answers)
        if not trial.can_run(games):
            return hypotheses, _confidence_after_a_short_run(hypotheses, trial, separator)

        trial.run(games)
        latest = trial.answers(games)
        new_answers.update(latest)
        hypotheses = still_fitting(hypotheses, trial.answers(), latest)
        # A game that got no answer refutes nothing, but confirms nothing either.
        if hypotheses and are_mostly_unanswered(len(games), latest):
            return hypotheses, Confidence.UNCONFIRMED
    return [], Confidence.REFUTED


def are_mostly_unanswered(game_count: int, answers: ProgramAnswers) -> bool:
    return len(answers) < game_count / 2


class _Separator:
    """Finds games that tell hypotheses apart.

    Proving that there is no such game means comparing all games, so that result is remembered.
    """

    def __init__(self) -> None:
        self._inseparable: set[tuple[Altered, Altered]] = set()

    def next_games(self, hypotheses: list[Hypothesis], tried: Collection[Dice]) -> list[Dice]:
        """One new game that tells the first hypothesis from another, or none if there is none."""
        first, *others = hypotheses
        for other in others:
            pair = (first.rules, other.rules)
            if pair in self._inseparable:
                continue
            dice = separating_game(first.rules, other.rules, tried)
            if dice is not None:
                return [dice]
            self._inseparable.add(pair)
        return []


def _confidence_after_all_games(hypothesis: Hypothesis, new_answers: ProgramAnswers) -> Confidence:
    """The confidence in a hypothesis that has passed all its distinguishing games.

    A board edit may change so few answers that it had hardly any such games. That is enough for a
    plausible edit on its own, but not for a far-fetched one or one beside a mistake.
    """
    edit = hypothesis.edit
    if edit is None or not (edit.is_far_fetched or hypothesis.mistakes):
        return Confidence.CONFIRMED
    count = count_misses(hypothesis.without_edit(), new_answers, up_to=_MIN_ANSWERS_FOR_AN_EDIT)
    if count < _MIN_ANSWERS_FOR_AN_EDIT:
        return Confidence.UNCONFIRMED
    return Confidence.CONFIRMED


def _confidence_after_a_short_run(
    hypotheses: list[Hypothesis], trial: Trial, separator: _Separator
) -> Confidence:
    """The confidence in the first hypothesis when a limit or Ctrl-C prevents more games.

    The suite's first games are chosen to identify single mistakes, so only those can be likely.
    """
    first = hypotheses[0]
    if first.edit or len(first.mistakes) > 1:
        return Confidence.UNCONFIRMED
    if len(wrong_answers(trial.answers())) < _MIN_WRONG_ANSWERS:
        return Confidence.UNCONFIRMED
    if separator.next_games(hypotheses, trial.tried):
        return Confidence.UNCONFIRMED
    return Confidence.LIKELY

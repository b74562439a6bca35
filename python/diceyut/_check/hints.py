"""What a report can still say, on where to look, when no cause is named."""

from collections.abc import Sequence
from itertools import islice

from .._show.text import counted, spaced
from .._solver import CLASSIC
from .quoting import quoted
from .report import READ_STANDARD_INPUT, Diagnosis, simplicity
from .suspects import (
    ProgramAnswers,
    Suspect,
    all_catalogued,
    as_reported,
    count_misses,
    misses,
    wrong_answers,
)
from .trial import Trial

# Fewer answers than this can be alike by chance.
_LEAST_PATTERN = 4
_MOST_ANSWERS_FOR_A_HINT = 2000
_MOST_LISTED = 3

_ONLY_A_HINT = "No cause is confirmed, but here is a hint."
_COUNT_FIRST = "The judge gives no number of test cases: the input is the ten rolls alone."
READS_A_COUNT = Diagnosis(
    remarks=(
        "The program is right when a 1 comes before the rolls, so it reads a count.\n"
        + _COUNT_FIRST,
    ),
    summary="reads a number of test cases",
)


def misreading(answers: ProgramAnswers) -> Diagnosis | None:
    """What the answers show, if they do not follow the ten rolls at all."""
    if len(answers) < _LEAST_PATTERN:
        return None
    distinct = set(answers.values())
    if len(distinct) == 1:
        [only] = distinct
        remark = (
            f"Every answer is {only}, whatever the rolls.\nLook for a leftover input file, as in"
            " freopen or sys.stdin = open(...): the rolls come on standard input."
        )
        return Diagnosis(remarks=(remark,), summary=f"every answer is {only}")
    if all(CLASSIC.best_score(dice[1:]) == answer for dice, answer in answers.items()):
        remark = (
            "Every answer is right for the last nine rolls, as if the first were read as a"
            f" count.\n{_COUNT_FIRST}"
        )
        return READS_A_COUNT._replace(remarks=(remark,))
    return None


def input_file(name: str) -> Diagnosis:
    """The source cannot show whether the program does without the file when it is missing."""
    remark = (
        f"The program opens the file {quoted(name)}, and may depend on it.\n{READ_STANDARD_INPUT}"
    )
    return Diagnosis(remarks=(remark,), summary=_as_hint("opens an input file"))


def too_few_answers(trial: Trial) -> Diagnosis:
    return Diagnosis(remarks=("There are too few answers to look for a cause.", *full_run(trial)))


def full_run(trial: Trial) -> list[str]:
    """How to learn more, if the run was cut short."""
    if trial.is_interrupted:
        return ["Let the run finish, so that a cause can be confirmed."]
    if trial.is_limited:
        return ["Run without --games (games= in Python), so that a cause can be confirmed."]
    return []


def unconfirmed(suspects: Sequence[Suspect], trial: Trial) -> Diagnosis:
    """These fit every answer, but could not be given all the games that might break them."""
    causes = as_reported(suspects)
    hint = (
        f"{_ONLY_A_HINT}\nA program would give all {len(trial.answers()):,} of your answers"
        f" {listed(causes)}"
    )
    return Diagnosis(remarks=(hint, *full_run(trial)), summary=_as_hint(causes[0].label()))


def listed(suspects: Sequence[Suspect]) -> str:
    """The first few, as the end of a sentence."""
    ways = [str(suspect) for suspect in suspects[:_MOST_LISTED]]
    if len(suspects) > _MOST_LISTED:
        ways.append(f"for {counted(len(suspects) - _MOST_LISTED, 'other reason')}")
    return ";\nor ".join(ways) + "."


def near_miss(refuted: Sequence[Suspect], trial: Trial) -> Diagnosis:
    """A hint at the simplest explanation that predicts nine answers in ten, and most wrong ones.

    It is a catalogued one, or one of those that fitted until they were `refuted`.
    """
    answers = dict(islice(trial.answers().items(), _MOST_ANSWERS_FOR_A_HINT))
    miss_counts = _near_misses([*all_catalogued(), *refuted], answers)
    if not miss_counts:
        return Diagnosis()

    def simplest_then_closest(suspect: Suspect) -> tuple[int, int]:
        return _fault_count(suspect), miss_counts[suspect]

    suspect = min(miss_counts, key=simplest_then_closest)
    share = f"{len(answers) - miss_counts[suspect]:,} of your {len(answers):,} answers"
    hint = f"{_ONLY_A_HINT}\nA program would give {share} {suspect}."
    dice = min(misses(suspect.rules, answers), key=simplicity)
    clue = (
        "The best clue to the rest is a game that the hint cannot explain:\n\n"
        f"    {spaced(dice)}\n\n"
        f"The right answer is {CLASSIC.best_score(dice)}, the hint predicts"
        f" {suspect.rules.answer(dice)}, and yours is {answers[dice]}."
    )
    return Diagnosis(remarks=(hint, clue), summary=_as_hint(suspect.label()))


def _near_misses(suspects: Sequence[Suspect], answers: ProgramAnswers) -> dict[Suspect, int]:
    """Those that miss a few answers, and how many."""
    tenth_of_all = len(answers) // 10
    third_of_the_wrong = len(wrong_answers(answers)) // 3
    most_misses = min(tenth_of_all, third_of_the_wrong)
    miss_counts = {}
    for suspect in suspects:
        count = count_misses(suspect.rules, answers, up_to=most_misses + 1)
        if 0 < count <= most_misses:
            miss_counts[suspect] = count
    return miss_counts


def _fault_count(suspect: Suspect) -> int:
    if suspect.slip:
        return len(suspect.mistakes) + 1
    return len(suspect.mistakes)


def _as_hint(cause: str) -> str:
    return f"no cause confirmed (hint: {cause})"

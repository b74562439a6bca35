"""What a report can still say when no cause is named."""

from collections.abc import Sequence
from itertools import islice

from .._show.text import counted, spaced
from .._solver import CLASSIC
from .quoting import quoted
from .report import READ_STANDARD_INPUT, Diagnosis, simplicity
from .suspects import Answers, Suspect, all_catalogued, count_misses, misses, wrong_answers
from .trial import Trial

# Fewer answers than this can be alike by chance.
_LEAST_PATTERN = 4
_MOST_ANSWERS_FOR_A_HINT = 2000
_MOST_LISTED = 3

_COUNT_FIRST = "The judge gives no number of test cases: the input is the ten rolls alone."
READS_A_COUNT = Diagnosis(
    remarks=(
        "The program is right when a 1 comes before the rolls, so it reads a count.\n"
        + _COUNT_FIRST,
    ),
    summary="reads a number of test cases",
)


def misreading(answers: Answers) -> Diagnosis | None:
    """What the answers show, if they do not follow the ten rolls at all."""
    if len(answers) < _LEAST_PATTERN:
        return None
    first, *others = set(answers.values())
    if not others:
        remark = (
            f"Every answer is {first}, whatever the rolls. Look for a leftover input file, as in"
            " freopen or\nsys.stdin = open(...): the rolls come on standard input."
        )
        return Diagnosis(remarks=(remark,), summary=f"every answer is {first}")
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
    likeliest = [suspect for suspect in suspects if not suspect.is_floor] or suspects
    hint = (
        f"No cause is confirmed. As a hint and no more, these {len(trial.answers()):,} answers"
        f" would be given\n{listed(likeliest)}"
    )
    return Diagnosis(remarks=(hint, *full_run(trial)), summary=_as_hint(likeliest[0].label()))


def listed(suspects: Sequence[Suspect]) -> str:
    ways = [str(suspect) for suspect in suspects[:_MOST_LISTED]]
    if len(suspects) > _MOST_LISTED:
        ways.append(f"in {counted(len(suspects) - _MOST_LISTED, 'other way')}")
    return ";\nor ".join(ways) + "."


def near_miss(refuted: Sequence[Suspect], trial: Trial) -> Diagnosis:
    """A hint at the simplest explanation that predicts nine answers in ten, and most wrong ones.

    It is a catalogued one, or one of those that fitted until they were `refuted`.
    """
    answers = dict(islice(trial.answers().items(), _MOST_ANSWERS_FOR_A_HINT))
    allowed = min(len(answers) // 10, len(wrong_answers(answers)) // 3)
    near = {}
    for suspect in *all_catalogued(), *refuted:
        missed = count_misses(suspect.rules, answers, allowed + 1)
        if 0 < missed <= allowed:
            near[suspect] = missed
    if not near:
        return Diagnosis()
    suspect = min(near, key=lambda suspect: (len(_behaviours(suspect)), near[suspect]))
    share = f"{len(answers) - near[suspect]:,} of {len(answers):,} answers"
    names = " with ".join(_names(suspect))
    hint = (
        f"As a hint and no more: {names} would explain {share}, but not the rest.\n"
        f"That is as if {', and '.join(_behaviours(suspect))}."
    )
    dice = min(misses(suspect.rules, answers), key=simplicity)
    clue = (
        f"The best clue is a game that it cannot explain:\n\n    {spaced(dice)}\n\n"
        f"The right answer is {CLASSIC.best_score(dice)}, the hint predicts"
        f" {suspect.rules.answer(dice)}, and yours is {answers[dice]}."
    )
    return Diagnosis(remarks=(hint, clue), summary=_as_hint(suspect.label()))


def _names(suspect: Suspect) -> list[str]:
    names = [mistake.id for mistake in suspect.mistakes]
    return [*names, "a slip in the board"] if suspect.slip else names


def _behaviours(suspect: Suspect) -> list[str]:
    behaviours = [mistake.behaviour for mistake in suspect.mistakes]
    return [*behaviours, suspect.slip.behaviour] if suspect.slip else behaviours


def _as_hint(cause: str) -> str:
    return f"no cause confirmed (hint: {cause})"

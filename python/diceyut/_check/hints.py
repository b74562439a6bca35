"""Advice for a report that names no cause."""

from collections.abc import Sequence

from .._show.text import counted, spaced
from .._solver import CLASSIC
from .games import Dice
from .hypotheses import Hypothesis, as_reported
from .report.data import Diagnosis
from .runners import Function, Reply
from .trial import Trial

# Fewer answers than this can show a pattern by chance.
_MIN_ANSWERS = 4
_MAX_LISTED = 3

_ONLY_A_HINT = "No cause is confirmed, but here is a hint."
_COUNT_FIRST = "The judge gives no number of test cases: the input is the ten rolls alone."
_USE_THE_ARGUMENT = (
    "The function must take the rolls from its argument, and return the score that its search"
    " found."
)
_USE_STANDARD_INPUT = (
    "Look for a leftover input file, as in freopen or sys.stdin = open(...): the rolls come on"
    " standard input."
)
READS_A_COUNT = Diagnosis(
    remarks=(
        "The program is right when a 1 comes before the rolls, so it reads a count.\n"
        + _COUNT_FIRST,
    ),
    summary="reads a number of test cases",
)


def misreading(trial: Trial) -> Diagnosis | None:
    """A hint if the answers are constant or ignore the first roll, and otherwise None."""
    answers = trial.answers()
    if len(answers) < _MIN_ANSWERS:
        return None
    is_function = isinstance(trial.solution, Function)
    distinct = set(answers.values())
    if len(distinct) == 1:
        [only] = distinct
        advice = _USE_THE_ARGUMENT if is_function else _USE_STANDARD_INPUT
        remark = f"Every answer is {only}, whatever the rolls.\n{advice}"
        return Diagnosis(remarks=(remark,), summary=f"every answer is {only}")
    if all(CLASSIC.best_score(dice[1:]) == answer for dice, answer in answers.items()):
        remark = "Every answer is right for the last nine rolls"
        if is_function:
            remark += ".\nThe list holds the ten rolls alone, and the first has index 0."
            return Diagnosis(remarks=(remark,), summary="ignores the first roll")
        remark += f", as if the first were read as a count.\n{_COUNT_FIRST}"
        return READS_A_COUNT._replace(remarks=(remark,))
    return None


def inconsistency(trial: Trial) -> Diagnosis | None:
    """Run up to two games again. Returns a hint if an answer changes, and otherwise None."""
    answers = trial.answers()
    if not answers or trial.is_interrupted:
        return None
    # The first game ran before the solution had any state. The lowest answer is the likeliest to
    # rise if it keeps its best score between games.
    lowest = min(answers, key=answers.__getitem__)
    for dice in dict.fromkeys([next(iter(answers)), lowest]):
        again = trial.rerun(dice)
        if again == answers[dice]:
            continue
        if isinstance(trial.solution, Function):
            return _depends_on_earlier_calls(dice, answers[dice], again)
        if isinstance(again, int):
            return _varies(dice, answers[dice], again)
    return None


def _depends_on_earlier_calls(dice: Dice, first: int, again: Reply) -> Diagnosis:
    second = again if isinstance(again, int) else "no answer"
    remark = (
        f"Your function's answers depend on earlier calls: on {spaced(dice)} it gave {first}, and"
        f" later {second}.\nReset each global, such as the best score, when a call begins. A judge"
        " starts a program anew for each game, so the source file may well pass."
    )
    return Diagnosis(remarks=(remark,), summary="answers depend on earlier calls")


def _varies(dice: Dice, first: int, again: int) -> Diagnosis:
    remark = (
        f"Your program's answers vary between runs: on {spaced(dice)} it gave {first}, and later"
        f" {again}.\nLook for a variable that is never set, or an index outside an array."
    )
    return Diagnosis(remarks=(remark,), summary="answers vary between runs")


def too_few_answers(trial: Trial) -> Diagnosis:
    remark = "There are too few answers to look for a cause."
    return Diagnosis(remarks=(remark, *full_run_advice(trial)))


def full_run_advice(trial: Trial) -> list[str]:
    """Advice to run all the games, if the run was cut short."""
    if trial.is_interrupted:
        return ["Let the run finish, so that a cause can be confirmed."]
    if trial.is_limited:
        return ["Run without --games (games= in Python), so that a cause can be confirmed."]
    return []


def unconfirmed(hypotheses: Sequence[Hypothesis], trial: Trial) -> Diagnosis:
    """The hint for hypotheses that fit every answer, but could not be confirmed."""
    causes = as_reported(hypotheses)
    hint = (
        f"{_ONLY_A_HINT}\nA program would give all {len(trial.answers()):,} of your answers"
        f" {listed(causes)}"
    )
    summary = f"no cause confirmed (hint: {causes[0].label()})"
    return Diagnosis(remarks=(hint, *full_run_advice(trial)), summary=summary)


def listed(hypotheses: Sequence[Hypothesis]) -> str:
    """The first few hypotheses, worded as the end of a sentence."""
    clauses = [str(hypothesis) for hypothesis in hypotheses[:_MAX_LISTED]]
    if len(hypotheses) > _MAX_LISTED:
        clauses.append(f"for {counted(len(hypotheses) - _MAX_LISTED, 'other reason')}")
    return ";\nor ".join(clauses) + "."

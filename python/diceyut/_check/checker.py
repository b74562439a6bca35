"""Running one solution on the games, and building its report.

Ctrl-C during the games does not raise here: the report holds the games so far, and is marked as
interrupted.
"""

from collections.abc import Callable, Sequence

from . import hints
from .diagnosis import diagnose
from .plan import Plan
from .quoting import head
from .report import Report
from .report.data import Diagnosis, Facts, Failure, Kind, simplicity, trouble_kind
from .runners import Function, Program
from .sources import Runnable, from_command, from_file
from .trial import Trial

# How many failed games are run again with a number of test cases before the rolls.
_GAMES_WITH_A_COUNT = 2


def check_function(function: Callable[[list[int]], object], plan: Plan) -> Report:
    trial = Trial(Function(function), plan)
    return _run(trial, plan, find_cause=lambda: diagnose(trial))


def check_file(name: str, plan: Plan) -> Report:
    """Check a source file or a program."""
    with from_file(name) as runnable:
        return _check_program(runnable, plan)


def check_command(words: Sequence[str], plan: Plan) -> Report:
    with from_command(words) as runnable:
        return _check_program(runnable, plan)


def _check_program(runnable: Runnable, plan: Plan) -> Report:
    program = Program(runnable, plan.timeout)
    trial = Trial(program, plan)
    return _run(
        trial, plan, find_cause=lambda: _diagnose_program(trial, program, runnable.warnings)
    )


def _run(trial: Trial, plan: Plan, find_cause: Callable[[], Diagnosis]) -> Report:
    try:
        trial.run(plan.games)
        diagnosis = find_cause()
    except KeyboardInterrupt:
        # `diagnose` runs no more games on an interrupted trial.
        trial.is_interrupted = True
        diagnosis = diagnose(trial)
    outcomes = trial.outcomes()
    failures = sorted(_failures(outcomes), key=lambda failure: simplicity(failure.dice))
    facts = Facts(
        games_run=len(outcomes),
        failures=tuple(failures),
        diagnosis=diagnosis,
        stopped_early=trial.never_answers() and len(outcomes) < len(plan.games),
        outcomes=tuple(outcomes),
        is_interrupted=trial.is_interrupted,
        pending_game=trial.pending_game,
    )
    return Report(facts)


def _failures(outcomes: list[Failure]) -> list[Failure]:
    return [outcome for outcome in outcomes if outcome.got != outcome.expected]


def _diagnose_program(trial: Trial, program: Program, warnings: str) -> Diagnosis:
    """`diagnose`, plus hints from the input format and compiler warnings if it names no cause."""
    diagnosis = diagnose(trial)
    failures = _failures(trial.outcomes())
    if diagnosis.names_a_cause or not failures:
        return diagnosis
    if _reads_a_count(program, failures, len(trial.tried)):
        diagnosis = hints.READS_A_COUNT
    if warnings:
        remark = f"The compiler warned:\n{head(warnings)}"
        diagnosis = diagnosis._replace(remarks=(*diagnosis.remarks, remark))
    return diagnosis


def _reads_a_count(program: Program, failures: list[Failure], games_run: int) -> bool:
    """Whether the program fails most games, but passes if a number of test cases comes first."""
    # The input format is not at fault if the program never read its input, or printed the answer.
    unrelated = (Kind.NO_START, Kind.NO_INPUT, Kind.BAD_STATUS)
    misread = [failure for failure in failures if trouble_kind(failure) not in unrelated]
    if len(misread) < _GAMES_WITH_A_COUNT or len(misread) <= games_run / 2:
        return False
    return all(
        program.is_right_after_a_count(failure.dice, failure.expected)
        for failure in misread[:_GAMES_WITH_A_COUNT]
    )

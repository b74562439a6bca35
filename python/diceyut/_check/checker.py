"""Running one solution on the games, and putting its report together."""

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

# A program reads a number of test cases if one puts this many failed games right.
_GAMES_WITH_A_COUNT = 2


def check_function(function: Callable[[list[int]], object], plan: Plan) -> Report:
    """After Ctrl-C, the report holds what was known by then."""
    trial = Trial(Function(function), plan)
    return _run(trial, plan, find_cause=lambda: diagnose(trial))


def check_file(name: str, plan: Plan) -> Report:
    """Likewise, for a source file or a program."""
    with from_file(name) as runnable:
        return _check_program(runnable, plan)


def check_command(words: Sequence[str], plan: Plan) -> Report:
    """Likewise, for a command and its arguments."""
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
        trial.ask(plan.games)
        diagnosis = find_cause()
    except KeyboardInterrupt:
        # Once the trial is marked so, a diagnosis runs no more games.
        trial.is_interrupted = True
        diagnosis = diagnose(trial)
    outcomes = trial.outcomes()
    failures = sorted(_failures(outcomes), key=lambda failure: simplicity(failure.dice))
    facts = Facts(
        games_run=len(outcomes),
        failures=tuple(failures),
        diagnosis=diagnosis,
        stopped_early=trial.is_hopeless() and len(outcomes) < len(plan.games),
        outcomes=tuple(outcomes),
        is_interrupted=trial.is_interrupted,
        pending_game=trial.pending_game,
    )
    return Report(facts)


def _failures(outcomes: list[Failure]) -> list[Failure]:
    return [outcome for outcome in outcomes if outcome.got != outcome.expected]


def _diagnose_program(trial: Trial, program: Program, warnings: str) -> Diagnosis:
    """Where the answers name no cause, another form of input or the compiler may show one."""
    diagnosis = diagnose(trial)
    failures = _failures(trial.outcomes())
    if diagnosis.names_a_cause or not failures:
        return diagnosis
    if _wants_a_count(program, failures, len(trial.tried)):
        diagnosis = hints.READS_A_COUNT
    if warnings:
        remark = f"The compiler warned:\n{head(warnings)}"
        diagnosis = diagnosis._replace(remarks=(*diagnosis.remarks, remark))
    return diagnosis


def _wants_a_count(program: Program, failures: list[Failure], games_run: int) -> bool:
    """Whether it fails most games, but not once a number of test cases comes first."""
    # A program has not misread its input if it never read it, or if it printed the answer.
    innocent = (Kind.NO_START, Kind.NO_INPUT, Kind.BAD_STATUS)
    misread = [failure for failure in failures if trouble_kind(failure) not in innocent]
    if len(misread) < _GAMES_WITH_A_COUNT or len(misread) <= games_run / 2:
        return False
    return all(
        program.is_right_after_a_count(failure.dice, failure.expected)
        for failure in misread[:_GAMES_WITH_A_COUNT]
    )

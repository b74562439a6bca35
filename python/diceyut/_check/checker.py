"""Running one solution on the games, and putting its report together."""

from collections.abc import Callable, Sequence

from . import hints
from .compilers import Build
from .diagnosis import diagnose
from .plan import Plan
from .quoting import head
from .report import Diagnosis, Failure, Kind, Report, simplicity, trouble_kind
from .runners import Function, Program
from .sources import built
from .trial import Trial

# A program reads a number of test cases if one puts this many failed games right.
_GAMES_WITH_A_COUNT = 2


def check_function(function: Callable[[list[int]], object], plan: Plan) -> Report:
    """After Ctrl-C, the report holds what was known by then."""
    trial = Trial(Function(function), plan)
    return _run(trial, plan, find_cause=lambda: diagnose(trial))


def check_command(words: Sequence[str], plan: Plan) -> Report:
    """Likewise, for a source file or a program, and its arguments."""
    with built(words) as build:
        program = Program(build.command, plan.timeout)
        trial = Trial(program, plan)
        return _run(trial, plan, find_cause=lambda: _diagnose_program(trial, program, build))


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
    return Report._of(
        games_run=len(outcomes),
        failures=tuple(failures),
        diagnosis=diagnosis,
        stopped_early=trial.is_hopeless() and len(outcomes) < len(plan.games),
        outcomes=tuple(outcomes),
        is_interrupted=trial.is_interrupted,
    )


def _failures(outcomes: list[Failure]) -> list[Failure]:
    return [outcome for outcome in outcomes if outcome.got != outcome.expected]


def _diagnose_program(trial: Trial, program: Program, build: Build) -> Diagnosis:
    """Where the answers name no cause, the source and the compiler may know one."""
    diagnosis = diagnose(trial)
    failures = _failures(trial.outcomes())
    if diagnosis.names_a_cause or not failures:
        return diagnosis
    has_no_hint = diagnosis == Diagnosis()
    if build.input_file and _may_read_a_file(trial, failures):
        diagnosis = hints.input_file(build.input_file)
    elif has_no_hint and _wants_a_count(program, failures, len(trial.tried)):
        diagnosis = hints.READS_A_COUNT
    if build.warnings:
        remark = f"The compiler warned:\n{head(build.warnings)}"
        diagnosis = diagnosis._replace(remarks=(*diagnosis.remarks, remark))
    return diagnosis


def _may_read_a_file(trial: Trial, failures: list[Failure]) -> bool:
    """Whether it fails most games, with no sign of having read the rolls."""
    kinds = {trouble_kind(failure) for failure in failures} - {None}
    if Kind.NO_FILE in kinds:
        # The report already says so.
        return False
    if kinds == {Kind.BAD_STATUS}:
        # It printed right answers, so it did read the rolls.
        return False
    distinct_answers = set(trial.answers().values())
    fails_most_games = len(failures) > len(trial.tried) / 2
    return len(distinct_answers) <= 1 and fails_most_games


def _wants_a_count(program: Program, failures: list[Failure], games_run: int) -> bool:
    """Whether it fails most games, but not once a number of test cases comes first."""
    # Neither a program that never ran nor one that printed the answer has misread its input.
    innocent = (Kind.NO_START, Kind.BAD_STATUS)
    misread = [failure for failure in failures if trouble_kind(failure) not in innocent]
    if len(misread) < _GAMES_WITH_A_COUNT or len(misread) <= games_run / 2:
        return False
    return all(
        program.is_right_after_a_count(failure.dice, failure.expected)
        for failure in misread[:_GAMES_WITH_A_COUNT]
    )

"""Running one solution on the games, and putting its report together."""

import math
import os
import reprlib
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple, Self

from . import hints
from .compilers import Build
from .diagnosis import diagnose
from .games import choose_games
from .quoting import head, quoted
from .report import Diagnosis, Failure, Kind, Report, Trouble, simplicity
from .runners import Function, Program
from .sources import built, is_source
from .trial import Trial
from .variants import Dice


class Plan(NamedTuple):
    """The options of `check`, found sound."""

    games: list[Dice]
    most: int | None
    timeout: float
    progress: bool | None

    @classmethod
    def of(
        cls, games: int | None, random: int, seed: int, timeout: float, progress: bool | None
    ) -> Self:
        if isinstance(timeout, bool) or not isinstance(timeout, Real | float):
            raise TypeError(f"timeout={timeout!r} is not allowed; use a number of seconds")
        if math.isnan(timeout) or timeout <= 0:
            raise ValueError(f"timeout={timeout} is not allowed; use a number of seconds above 0")
        return cls(choose_games(random, seed, games), games, timeout, progress)


def check_function(function: Callable[[list[int]], object], plan: Plan) -> Report:
    """After Ctrl-C, the report holds what was known by then."""
    trial = Trial(Function(function), len(plan.games), plan.most, plan.progress)
    return _report(trial, plan, lambda: diagnose(trial))


def check_command(words: Sequence[str], plan: Plan) -> Report:
    """Likewise, for a source file or a program, and its arguments."""
    with built(words) as build:
        program = Program(build.command, plan.timeout)
        trial = Trial(program, len(plan.games), plan.most, plan.progress)
        return _report(trial, plan, lambda: _diagnose_program(trial, program, build))


def _report(trial: Trial, plan: Plan, find_cause: Callable[[], Diagnosis]) -> Report:
    try:
        trial.ask(plan.games)
        diagnosis = find_cause()
    except KeyboardInterrupt:
        trial.is_interrupted = True
        diagnosis = diagnose(trial)
    outcomes = trial.outcomes()
    failures = sorted(_failures(outcomes), key=lambda game: simplicity(game.dice))
    stopped_early = trial.is_hopeless() and len(outcomes) < len(plan.games)
    return Report(
        len(outcomes),
        tuple(failures),
        diagnosis,
        stopped_early,
        tuple(outcomes),
        trial.is_interrupted,
    )


def _failures(outcomes: list[Failure]) -> list[Failure]:
    return [game for game in outcomes if game.got != game.expected]


def _diagnose_program(trial: Trial, program: Program, build: Build) -> Diagnosis:
    """Where the answers name no cause, the source and the compiler may know one."""
    diagnosis = diagnose(trial)
    failures = _failures(trial.outcomes())
    if diagnosis.findings or diagnosis.edits or not failures:
        return diagnosis
    if build.input_file and _may_read_a_file(trial, failures):
        diagnosis = hints.input_file(build.input_file)
    elif diagnosis == Diagnosis() and _wants_a_count(program, failures, len(trial.tried)):
        diagnosis = hints.READS_A_COUNT
    if build.warnings:
        remark = f"The compiler warned:\n{head(build.warnings)}"
        diagnosis = diagnosis._replace(remarks=(*diagnosis.remarks, remark))
    return diagnosis


def _may_read_a_file(trial: Trial, failures: list[Failure]) -> bool:
    """Whether it fails most games with no sign of having read the rolls, and no reason given."""
    kinds = {got.kind for _, _, got in failures if isinstance(got, Trouble)}
    if Kind.NO_FILE in kinds or kinds == {Kind.BAD_STATUS}:
        return False
    return len(set(trial.answers().values())) <= 1 and 2 * len(failures) > len(trial.tried)


def _wants_a_count(program: Program, failures: list[Failure], games_run: int) -> bool:
    """Whether it fails most games, but not once a number of test cases comes first."""
    # Neither a program that never ran nor one that printed the answer has misread its input.
    misread = [
        failure
        for failure in failures
        if not isinstance(failure.got, Trouble)
        or failure.got.kind not in (Kind.NO_START, Kind.BAD_STATUS)
    ]
    if len(misread) <= max(1, games_run // 2):
        return False
    return all(program.is_right_after_a_count(dice, expected) for dice, expected, _ in misread[:2])


def command_words(command: Any) -> list[str]:
    """What `check` was given, if it is no function."""
    cure = (
        "pass a function, a source file, or a command as a list of words such as ['python',"
        " 'sol.py']"
    )
    if isinstance(command, str | os.PathLike):
        word = os.fspath(command)
        if os.path.isdir(word):
            raise TypeError(f"{quoted(word)} is a folder; check_all checks each source file in it")
        # "python sol.py" is no file, and only a shell could split it.
        is_file_name = os.path.isfile(word) or (is_source(word) and " " not in word)
        if isinstance(command, str) and not is_file_name:
            raise TypeError(f"{quoted(word)} is no file; {cure}")
        return [word]
    is_list = isinstance(command, list | tuple)
    if not is_list or not all(isinstance(word, str | os.PathLike) for word in command):
        raise TypeError(f"{reprlib.repr(command)} cannot be checked; {cure}")
    if not command:
        raise ValueError(f"the command is empty; {cure}")
    first, *arguments = map(os.fspath, command)
    if is_source(first) and (second := next(filter(is_source, arguments), None)):
        raise ValueError(
            f"{quoted(first)} and {quoted(second)} are both source files, and check takes one; use"
            " check_all to check each"
        )
    return [first, *arguments]

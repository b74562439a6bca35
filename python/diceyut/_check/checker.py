"""Choosing the games, running them, and putting the report together."""

import contextlib
import math
import os
import reprlib
from collections.abc import Iterator, Sequence
from importlib import resources
from numbers import Real
from random import Random
from typing import Any

from .._native import LimitError, count
from .._show.progress import Progress
from .._solver import CLASSIC
from .diagnosis import COUNT_FIRST, diagnose
from .quoting import quoted
from .report import Diagnosis, Failure, Kind, Report, Trouble, simplicity
from .runners import Function, Program, Reply
from .sources import is_source, runnable
from .variants import Dice

# When this many first games all misbehave in one way, the rest would too.
_EARLY_GAMES = 4
_MOST_RANDOM_GAMES = 1_000_000
# The most games that a diagnosis may add.
_MOST_FOLLOW_UPS = 100


def suite() -> list[Dice]:
    lines = resources.files(__package__).joinpath("suite.txt").read_text("utf-8").split()
    return [tuple(map(int, line)) for line in lines]


def choose_games(random: int, seed: int, most: int | None) -> list[Dice]:
    """The suite, then `random` other games; but only the first `most`."""
    count("random", random, 0)
    count("seed", seed, 0)
    if most is not None:
        count("games", most, 1)
    if random > _MOST_RANDOM_GAMES:
        raise LimitError(
            f"random={random} passes the limit of {_MOST_RANDOM_GAMES:,} games; check again with"
            " other seeds"
        )
    games, generator = dict.fromkeys(suite()), Random(int(seed))
    wanted = len(games) + random
    while len(games) < wanted:
        games[tuple(generator.choices(range(1, 6), k=10))] = None
    return list(games)[:most]


class _Hearing:
    """A solution's replies so far, and how many more games it may be given."""

    def __init__(self, solution: Function | Program, allowance: int, progress: bool | None) -> None:
        self.tried: dict[Dice, Reply] = {}
        self.allowance = allowance
        self._solution, self._progress = solution, progress

    def answers(self) -> dict[Dice, int]:
        return {dice: reply for dice, reply in self.tried.items() if isinstance(reply, int)}

    def ask(self, games: Sequence[Dice]) -> bool:
        if len(games) > self.allowance:
            return False
        self.allowance -= len(games)
        # A few more games get a bar of their own only if they are slow.
        show = None if self.tried and self._progress else self._progress
        with (
            contextlib.closing(self._solution.replies(games)) as replies,
            Progress(len(games), show) as report,
        ):
            for done, (dice, reply) in enumerate(zip(games, replies, strict=True), 1):
                self.tried[dice] = reply
                report(done)
                if self.is_hopeless():
                    self.allowance = 0
                    break
        return True

    def is_hopeless(self) -> bool:
        if len(self.tried) != _EARLY_GAMES:
            return False
        kinds = {
            reply.kind if isinstance(reply, Trouble) else None for reply in self.tried.values()
        }
        return len(kinds) == 1 and None not in kinds

    def outcomes(self) -> list[Failure]:
        return [Failure(dice, CLASSIC.best_score(dice), got) for dice, got in self.tried.items()]


def run_check(
    solution: Any, random: int, seed: int, most: int | None, timeout: float, progress: bool | None
) -> Report:
    """After Ctrl-C, the report holds what was known by then."""
    if isinstance(timeout, bool) or not isinstance(timeout, Real | float):
        raise TypeError(f"timeout={timeout!r} is not allowed; use a number of seconds")
    if math.isnan(timeout) or timeout <= 0:
        raise ValueError(f"timeout={timeout} is not allowed; use a number of seconds above 0")
    games = choose_games(random, seed, most)
    with _prepared(solution, timeout) as subject:
        allowance = len(games) + _MOST_FOLLOW_UPS
        hearing = _Hearing(subject, min(allowance, most or allowance), progress)
        try:
            hearing.ask(games)
            diagnosis, is_interrupted = diagnose(hearing, suite()), False
            if (
                isinstance(subject, Program)
                and diagnosis == Diagnosis()
                and _wants_a_count(subject, hearing)
            ):
                remark = (
                    "The program is right when a 1 comes before the rolls, so it reads a"
                    f" count.\n{COUNT_FIRST}"
                )
                diagnosis = Diagnosis(remarks=(remark,))
        except KeyboardInterrupt:
            hearing.allowance = 0
            diagnosis, is_interrupted = diagnose(hearing, suite()), True
    outcomes = hearing.outcomes()
    failures = sorted(
        (game for game in outcomes if game.got != game.expected),
        key=lambda game: simplicity(game.dice),
    )
    stopped_early = hearing.is_hopeless() and len(outcomes) < len(games)
    return Report(
        len(outcomes), tuple(failures), diagnosis, stopped_early, tuple(outcomes), is_interrupted
    )


def _wants_a_count(program: Program, hearing: _Hearing) -> bool:
    """Whether it fails most games, yet gets two of them right when a number of test cases comes
    first.
    """
    failures = [
        (dice, expected)
        for dice, expected, got in hearing.outcomes()
        if got != expected and not (isinstance(got, Trouble) and got.kind is Kind.NO_START)
    ]
    is_lost = len(failures) > max(1, len(hearing.tried) // 2)
    return is_lost and all(program.is_right_after_a_count(*failure) for failure in failures[:2])


@contextlib.contextmanager
def _prepared(solution: Any, timeout: float) -> Iterator[Function | Program]:
    if callable(solution):
        yield Function(solution)
    else:
        with runnable(_words(solution)) as command:
            yield Program(command, timeout)


def _words(command: Any) -> list[str]:
    mend = (
        "pass a function, a source file, or a command as a list of words such as ['python',"
        " 'sol.py']"
    )
    if isinstance(command, str):
        # "python sol.py" is no file, and only a shell could split it.
        if not os.path.isfile(command) and (" " in command or not is_source(command)):
            raise TypeError(f"{quoted(command)} is no file; {mend}")
        return [command]
    if isinstance(command, os.PathLike):
        return [os.fspath(command)]
    if not isinstance(command, list | tuple) or not all(
        isinstance(word, str | os.PathLike) for word in command
    ):
        raise TypeError(f"{reprlib.repr(command)} cannot be checked; {mend}")
    if not command:
        raise ValueError(f"the command is empty; {mend}")
    return [os.fspath(word) for word in command]

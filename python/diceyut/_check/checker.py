"""Choosing the games, running them, and putting the report together."""

import functools
import math
import os
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import resources
from itertools import islice
from numbers import Real
from random import Random
from typing import Any

from .._native import LimitError, count
from .._show.progress import Progress
from .._solver import CLASSIC
from .diagnosis import Dice, diagnose
from .report import Failure, Report, kind_of
from .runners import call, launch

# When this many first games all misbehave in one way, the rest would too.
_EARLY_GAMES = 4
_MOST_RANDOM_GAMES = 1_000_000


def suite() -> list[Dice]:
    lines = resources.files(__package__).joinpath("suite.txt").read_text().split()
    return [tuple(map(int, line)) for line in lines]


def choose_games(random: int, seed: int) -> list[Dice]:
    """The suite, then `random` other games."""
    count("random", random, 0)
    count("seed", seed, 0)
    if random > _MOST_RANDOM_GAMES:
        raise LimitError(
            f"random={random} passes the limit of {_MOST_RANDOM_GAMES:,} games; check again with other seeds"
        )
    games, generator = dict.fromkeys(suite()), Random(int(seed))
    wanted = len(games) + random
    while len(games) < wanted:
        games[tuple(generator.choices(range(1, 6), k=10))] = None
    return list(games)


def run_check(solution: Any, random: int, seed: int, timeout: float, progress: bool | None) -> Report:
    if isinstance(timeout, bool) or not isinstance(timeout, Real | float):
        raise TypeError(f"timeout={timeout!r} is not allowed; use a number of seconds")
    if math.isnan(timeout) or timeout <= 0:
        raise ValueError(f"timeout={timeout} is not allowed; use a number of seconds above 0")
    games = choose_games(random, seed)
    replies = _ask_function(solution, games) if callable(solution) else _ask_program(_words(solution), timeout, games)
    results: dict[Dice, int | str] = {}
    with closing(replies), Progress(len(games), progress) as report:
        for dice, reply in zip(games, replies, strict=True):
            results[dice] = reply
            report(len(results))
            if len(results) == _EARLY_GAMES and _fail_alike(list(results.values())):
                break

    outcomes = (Failure(dice, CLASSIC.best_score(dice), got) for dice, got in results.items())
    failures = [outcome for outcome in outcomes if outcome.got != outcome.expected]
    failures.sort(key=lambda failure: (sum(failure.dice), failure.dice))
    answers = {dice: got for dice, got in results.items() if isinstance(got, int)}
    wrong = [failure.dice for failure in failures if failure.dice in answers]
    diagnosis = diagnose(answers, wrong, [dice for dice in suite() if dice not in answers])
    return Report(len(results), tuple(failures), diagnosis, len(results) < len(games))


def _fail_alike(replies: list[int | str]) -> bool:
    kinds = set(map(kind_of, replies))
    return len(kinds) == 1 and None not in kinds


def _words(command: Any) -> list[str]:
    mend = "pass a function, or a command as a list of words such as ['python', 'sol.py']"
    if not isinstance(command, list | tuple) or not all(isinstance(word, str | os.PathLike) for word in command):
        raise TypeError(f"{command!r} cannot be checked; {mend}")
    if not command:
        raise ValueError(f"the command is empty; {mend}")
    return [os.fspath(word) for word in command]


def _ask_function(function: Callable[[list[int]], Any], games: Sequence[Dice]) -> Generator[int | str, None, None]:
    return (call(function, dice) for dice in games)


def _ask_program(command: list[str], timeout: float, games: Sequence[Dice]) -> Generator[int | str, None, None]:
    """Answers in order, from one run a core. However this ends, no process outlives it."""
    stop = threading.Event()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    waiting = iter(games)
    try:
        while some := list(islice(waiting, 512)):
            yield from pool.map(functools.partial(launch, command, timeout, stop), some)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)

"""The validated arguments of `check`."""

import math
import os
import reprlib
from numbers import Real
from typing import NamedTuple, Self

from .games import Dice, choose_games
from .languages import is_source
from .quoting import quoted

_WHAT_TO_PASS = (
    "pass a function, a source file, or a command as a list of words such as ['python', 'sol.py']"
)


class Plan(NamedTuple):
    games: list[Dice]
    # The user's limit on all games, including those that a diagnosis adds.
    max_games: int | None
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


def command_words(solution: object) -> list[str]:
    """Validate `solution` as a command, and return its words as strings."""
    if not isinstance(solution, list | tuple) or not all(map(_is_word, solution)):
        raise TypeError(f"{reprlib.repr(solution)} cannot be checked; {_WHAT_TO_PASS}")
    if not solution:
        raise ValueError(f"the command is empty; {_WHAT_TO_PASS}")
    first, *arguments = map(os.fspath, solution)
    other_sources = [argument for argument in arguments if is_source(argument)]
    if is_source(first) and other_sources:
        raise ValueError(
            f"{quoted(first)} and {quoted(other_sources[0])} are both source files, and check takes"
            " one; use check_all to check each"
        )
    return [first, *arguments]


def _is_word(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def file_name(path: str | os.PathLike[str]) -> str:
    """`path` as a string. Raises TypeError for a folder, or for text that looks like a command."""
    name = os.fspath(path)
    if os.path.isdir(name):
        raise TypeError(
            f"{quoted(name)} is a folder; use check_all to check each source file in it"
        )
    # "python sol.py" is a command, and we do not split commands as a shell would.
    if isinstance(path, str) and " " in name and not os.path.exists(name):
        raise TypeError(f"{quoted(name)} is not a file; {_WHAT_TO_PASS}")
    return name

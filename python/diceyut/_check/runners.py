"""Getting one reply out of a function or a program: its answer, or the trouble it had."""

import os
import re
import reprlib
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from .._show.text import printable, spaced
from .._solver import CLASSIC
from .processes import Cut, Run, run
from .quoting import quoted, tail
from .report import READ_STANDARD_INPUT, Kind, Trouble
from .sources import LANGUAGES
from .variants import Dice

Reply = int | Trouble
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
# How Python, Java and node say that a file to be opened is not there.
_MISSING_FILE = re.compile(
    r"^FileNotFoundError\b|\b(FileNotFound|NoSuchFile)Exception\b|\bENOENT: .*\bopen\b",
    re.MULTILINE,
)


class Function(NamedTuple):
    function: Callable[[list[int]], Any]

    def replies(self, games: Sequence[Dice]) -> Generator[Reply, None, None]:
        return (self._reply(dice) for dice in games)

    def _reply(self, dice: Dice) -> Reply:
        try:
            answer = self.function(list(dice))
        except (Exception, SystemExit) as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, frames))
            return Trouble(
                f"raised {printable(type(error).__name__)}: the traceback ends:\n{tail(trace)}",
                Kind.CRASH,
            )
        is_number = isinstance(answer, Real) and not isinstance(answer, bool)
        if is_number and abs(answer) < 10**18 and answer % 1 == 0:
            return int(answer)
        shown = printable(reprlib.repr(answer))
        return Trouble(
            f"returned something that is not a whole number: {shown}; return the best score.",
            Kind.GARBLE,
        )


class Program(NamedTuple):
    command: Sequence[str]
    timeout: float

    def replies(self, games: Sequence[Dice]) -> Generator[Reply, None, None]:
        """In order, from one run a core. However this ends, no process outlives it."""
        stop = threading.Event()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        pool = ThreadPoolExecutor(cores)
        waiting = iter(games)
        try:
            while futures := [
                pool.submit(self._reply, dice, stop) for dice in islice(waiting, 512)
            ]:
                for future in futures:
                    # On Windows, Ctrl-C is not heard during an endless wait.
                    while not future.done():
                        wait([future], 0.1)
                    yield future.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def is_right_after_a_count(self, dice: Dice, expected: int) -> bool:
        """Whether it prints the answer, perhaps as "#1 190", once the input begins with a number of
        test cases.
        """
        done = run(self.command, f"1\n{spaced(dice)}\n", self.timeout, threading.Event())
        return done.output.split()[-1:] == [str(expected)]

    def _reply(self, dice: Dice, stop: threading.Event) -> Reply:
        try:
            done = run(self.command, f"{spaced(dice)}\n", self.timeout, stop)
        except OSError as error:
            return Trouble(
                f"could not be started: {quoted(self.command[0])}: {error.strerror}. Name a source"
                f" file in {LANGUAGES}, a program that may be run, or a command, as in:"
                " diceyut check -- ruby sol.rb",
                Kind.NO_START,
            )
        printed = done.output.strip(" \t\r\n")
        if not done.cut and done.status == 0 and _NUMBER.fullmatch(printed):
            return int(printed)
        trouble = self._trouble(done, printed, CLASSIC.best_score(dice))
        if done.errors.strip():
            return Trouble(f"{trouble} Standard error ends:\n{tail(done.errors)}", trouble.kind)
        return trouble

    def _trouble(self, done: Run, printed: str, expected: int) -> Trouble:
        if done.cut is Cut.FLOOD:
            words = "printed endless output: too much to be an answer, so it was ended."
            return Trouble(f"{words} Print only the score.", Kind.FLOOD)
        if done.cut is Cut.TIME:
            cure = "If it is only slow, raise --timeout (timeout= in Python)."
            words = f"timed out: it was ended after {self.timeout:g} s."
            return Trouble(f"{words} {cure}", Kind.TIME_OUT)
        if printed == str(expected):
            words = f"printed the right answer, but ended with {_ending(done.status)}"
            cure = "The judge takes any exit status but 0 for a runtime error."
            if done.status > 0 and not done.errors:
                cure += " In C, write int main and return 0."
            return Trouble(f"{words}. {cure}", Kind.BAD_STATUS)
        if _MISSING_FILE.search(done.errors):
            return Trouble(f"opened a file that is not there. {READ_STANDARD_INPUT}", Kind.NO_FILE)
        if done.status:
            return Trouble(f"crashed: {_ending(done.status)}.", Kind.CRASH)
        if not printed:
            words = "printed no output: it must print the best score on standard output."
            return Trouble(words, Kind.SILENCE)
        words = f"printed something that is not a number: {quoted(printed)}."
        cure = "Print only the score, and the rest to standard error."
        return Trouble(f"{words} {cure}", Kind.GARBLE)


def _ending(status: int) -> str:
    if status < 0:
        name = next((known.name for known in signal.Signals if known == -status), str(-status))
        return f"signal {name} ({signal.strsignal(-status)})"
    # Windows' own codes, such as 0xc0000005 for a bad address, are known in hexadecimal.
    return f"exit status {status if status < 1 << 31 else hex(status)}"

"""Getting one reply out of a function or a program: its answer, or the trouble it had."""

import os
import re
import reprlib
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from numbers import Real
from typing import Any, NamedTuple

from .._show.text import printable, spaced
from .._solver import CLASSIC
from .games import Dice
from .processes import KillReason, ProcessResult, run
from .quoting import quoted, tail
from .report import READ_STANDARD_INPUT, Kind, Trouble
from .sources import LANGUAGES

Reply = int | Trouble

# An answer of this many digits fits the core's 64 bits.
_MOST_DIGITS = 18
_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{_MOST_DIGITS}}}")
# So that a million games do not become as many futures at once.
_MOST_QUEUED = 512
_POLL_SECONDS = 0.1
# Windows' own exit codes begin here. 0xc0000005, for one, is a bad address.
_LEAST_WINDOWS_CODE = 1 << 31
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
            name = printable(type(error).__name__)
            return Trouble(f"raised {name}: the traceback ends:\n{tail(_trace(error))}", Kind.CRASH)
        if _is_whole_number(answer):
            return int(answer)
        shown = printable(reprlib.repr(answer))
        return Trouble(
            f"returned something that is not a whole number: {shown}; return the best score.",
            Kind.GARBLE,
        )


def _trace(error: BaseException) -> str:
    """Without the first frame, which is ours."""
    frames = error.__traceback__
    if frames is not None:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _is_whole_number(answer: Any) -> bool:
    if isinstance(answer, bool) or not isinstance(answer, Real):
        return False
    return bool(abs(answer) < 10**_MOST_DIGITS and answer % 1 == 0)


class Program(NamedTuple):
    command: Sequence[str]
    timeout: float

    def replies(self, games: Sequence[Dice]) -> Generator[Reply, None, None]:
        """In order, from one run a core. However this ends, no process outlives it."""
        stop = threading.Event()
        pool = ThreadPoolExecutor(_usable_cores())
        try:
            for first in range(0, len(games), _MOST_QUEUED):
                queued = games[first : first + _MOST_QUEUED]
                futures = [pool.submit(self._reply, dice, stop) for dice in queued]
                for future in futures:
                    yield _result_of(future)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def is_right_after_a_count(self, dice: Dice, expected: int) -> bool:
        """Whether it prints the answer, perhaps as "#1 190", once the input begins with a number of
        test cases.
        """
        done = run(self.command, f"1\n{spaced(dice)}\n", self.timeout)
        words = done.output.split()
        return bool(words) and words[-1] == str(expected)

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
        if done.killed_for is None and done.status == 0 and _NUMBER.fullmatch(printed):
            return int(printed)
        trouble = self._trouble(done, printed, CLASSIC.best_score(dice))
        if done.errors.strip():
            return Trouble(f"{trouble} Standard error ends:\n{tail(done.errors)}", trouble.kind)
        return trouble

    def _trouble(self, done: ProcessResult, printed: str, expected: int) -> Trouble:
        """Why a run gave no answer that counts."""
        if done.killed_for is KillReason.FLOOD:
            words = "printed endless output: too much to be an answer, so it was ended."
            return Trouble(f"{words} Print only the score.", Kind.FLOOD)
        if done.killed_for is KillReason.TIME:
            words = f"timed out: it was ended after {self.timeout:g} s."
            hint = "If it is only slow, raise --timeout (timeout= in Python)."
            return Trouble(f"{words} {hint}", Kind.TIME_OUT)
        if printed == str(expected):
            return _bad_status(done)
        if _MISSING_FILE.search(done.errors):
            return Trouble(f"opened a file that is not there. {READ_STANDARD_INPUT}", Kind.NO_FILE)
        if done.status != 0:
            return Trouble(f"crashed: {_worded_status(done.status)}.", Kind.CRASH)
        if not printed:
            words = "printed no output: it must print the best score on standard output."
            return Trouble(words, Kind.SILENCE)
        words = f"printed something that is not a number: {quoted(printed)}."
        hint = "Print only the score, and the rest to standard error."
        return Trouble(f"{words} {hint}", Kind.GARBLE)


def _usable_cores() -> int | None:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count()


def _result_of(future: Future[Reply]) -> Reply:
    # On Windows, Ctrl-C is not heard during an endless wait.
    while not future.done():
        wait([future], _POLL_SECONDS)
    return future.result()


def _bad_status(done: ProcessResult) -> Trouble:
    words = f"printed the right answer, but ended with {_worded_status(done.status)}."
    hint = "The judge counts that as a runtime error."
    if done.status > 0 and not done.errors:
        hint += " In C, write int main and return 0."
    return Trouble(f"{words} {hint}", Kind.BAD_STATUS)


def _worded_status(status: int) -> str:
    if status < 0:
        return _worded_signal(-status)
    if status >= _LEAST_WINDOWS_CODE:
        return f"exit status {status:#x}"
    return f"exit status {status}"


def _worded_signal(number: int) -> str:
    try:
        name = signal.Signals(number).name
    except ValueError:
        name = str(number)
    return f"signal {name} ({signal.strsignal(number)})"

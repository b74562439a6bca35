"""Getting a reply from a function or a program: an answer, or the reason that there is none."""

import re
import reprlib
import signal
import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from numbers import Real
from typing import Any, NamedTuple

from .._show.text import printable, spaced
from .._solver import CLASSIC
from .compilers import without_folder
from .games import Dice
from .languages import LANGUAGES
from .pool import Pool
from .processes import Cutoff, ProcessResult
from .quoting import quoted, tail
from .report.data import Kind, Trouble
from .sources import Runnable

Reply = int | Trouble

# An answer of this many digits fits in the 64 bits of the Rust code.
_MAX_DIGITS = 18
_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{_MAX_DIGITS}}}")
# Windows' own exit codes begin here. 0xc0000005, for one, is a bad address.
_MIN_WINDOWS_CODE = 1 << 31
# How Python, Java and Node report a missing file.
_MISSING_FILE = re.compile(
    r"^FileNotFoundError\b|\b(FileNotFound|NoSuchFile)Exception\b|\bENOENT: .*\bopen\b",
    re.MULTILINE,
)
# Node spells it C:\dev\stdin on Windows.
_STDIN_AS_A_FILE = re.compile(r"[/\\]dev[/\\]+stdin'")
_READ_STANDARD_INPUT = "Read the rolls from standard input instead: the judge gives no file."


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
    """The traceback of `error`, without the first frame, which is ours."""
    frames = error.__traceback__
    if frames is not None:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _is_whole_number(answer: Any) -> bool:
    if isinstance(answer, bool) or not isinstance(answer, Real):
        return False
    return bool(abs(answer) < 10**_MAX_DIGITS and answer % 1 == 0)


class Program:
    def __init__(self, runnable: Runnable, timeout: float) -> None:
        self._runnable = runnable
        self._timeout = timeout
        self._pool = Pool(runnable, timeout)

    def replies(self, games: Sequence[Dice]) -> Generator[Reply, None, None]:
        """Yield the reply to each game, in order. Closing the generator ends all processes."""
        inputs = [f"{spaced(dice)}\n" for dice in games]
        with closing(self._pool.results(inputs)) as results:
            for dice, done in zip(games, results, strict=True):
                yield self._reply(done, CLASSIC.best_score(dice))

    def is_right_after_a_count(self, dice: Dice, expected: int) -> bool:
        """Whether the program prints `expected` if its input begins with a number of test cases.

        The answer may follow a label, as in "#1 190".
        """
        words = self._pool.run(f"1\n{spaced(dice)}\n").output.split()
        return bool(words) and words[-1] == str(expected)

    def _reply(self, done: ProcessResult, expected: int) -> Reply:
        if done.cutoff is Cutoff.NO_START:
            return Trouble(
                f"could not be started: {quoted(self._runnable.command[0])}: {done.errors}. Name a"
                f" source file in {LANGUAGES}, a program that may be run, or a command, as in:"
                " diceyut check -- ruby sol.rb",
                Kind.NO_START,
            )
        printed = done.output.strip(" \t\r\n")
        is_an_answer = done.cutoff is None and done.status == 0 and _NUMBER.fullmatch(printed)
        if is_an_answer and (int(printed) == expected or not self._ignored_its_input(done)):
            return int(printed)
        trouble = self._trouble(done, printed, expected)
        if not done.errors.strip():
            return trouble
        errors = done.errors
        if self._runnable.folder is not None:
            errors = without_folder(errors, self._runnable.folder)
        return Trouble(f"{trouble} Standard error ends:\n{tail(errors)}", trouble.kind)

    def _ignored_its_input(self, done: ProcessResult) -> bool:
        """Whether the program never read its input, and reported no error that would explain it.

        A program that fails on a missing module, for example, has a different problem.
        """
        has_reported_an_error = done.status != 0 and bool(done.errors.strip())
        return (
            self._runnable.can_detect_reads
            and not done.has_read_input
            and not has_reported_an_error
        )

    def _trouble(self, done: ProcessResult, printed: str, expected: int) -> Trouble:
        """Why a run gave no valid answer."""
        if done.cutoff is None and printed == str(expected):
            return _bad_status(done)
        if done.cutoff is None and _MISSING_FILE.search(done.errors):
            return _missing_file(done.errors)
        if self._ignored_its_input(done):
            return self._unread_input(done, printed)
        if done.cutoff is Cutoff.OUTPUT:
            words = "printed endless output: too much to be an answer, so it was ended."
            return Trouble(f"{words} Print only the score.", Kind.FLOOD)
        if done.cutoff is Cutoff.TIME:
            words = f"timed out: it was ended after {self._timeout:g} s."
            hint = "If it is only slow, raise --timeout (timeout= in Python)."
            return Trouble(f"{words} {hint}", Kind.TIME_OUT)
        if done.status != 0:
            return Trouble(f"crashed: {_status_text(done.status)}.", Kind.CRASH)
        if not printed:
            words = "printed no output: it must print the best score on standard output."
            return Trouble(words, Kind.SILENCE)
        words = f"printed something that is not a number: {quoted(printed)}."
        hint = "Print only the score, and the rest to standard error."
        return Trouble(f"{words} {hint}", Kind.GARBLE)

    def _unread_input(self, done: ProcessResult, printed: str) -> Trouble:
        """Describe a run that read no input. It may have crashed or hung before it could."""
        hint = f"Does it open a file, as with freopen? {_READ_STANDARD_INPUT}"
        has_crashed = done.cutoff is None and done.status != 0
        if has_crashed or done.cutoff is not None:
            hint += "\nIf not, look at what it does first, such as setting up the board."
        if has_crashed:
            words = f"crashed: {_status_text(done.status)}, before it read standard input."
            return Trouble(f"{words}\n{hint}", Kind.CRASH)
        words = f"{self._outcome_text(done, printed)} without reading standard input."
        return Trouble(f"{words}\n{hint}", Kind.NO_INPUT)

    def _outcome_text(self, done: ProcessResult, printed: str) -> str:
        if done.cutoff is Cutoff.TIME:
            return f"ran out of its {self._timeout:g} s"
        if done.cutoff is Cutoff.OUTPUT:
            return "printed endless output"
        return f"printed {quoted(printed)}" if printed else "ended"


def _missing_file(errors: str) -> Trouble:
    if _STDIN_AS_A_FILE.search(errors):
        words = "opened /dev/stdin, which this system does not have."
        hint = "Use readFileSync(0) in JavaScript, or open(0) in Python: they work everywhere."
        return Trouble(f"{words} {hint}", Kind.NO_FILE)
    return Trouble(f"opened a file that is not there. {_READ_STANDARD_INPUT}", Kind.NO_FILE)


def _bad_status(done: ProcessResult) -> Trouble:
    words = f"printed the right answer, but ended with {_status_text(done.status)}."
    hint = "The judge counts that as a runtime error."
    if done.status > 0 and not done.errors:
        hint += " In C, write int main and return 0."
    return Trouble(f"{words} {hint}", Kind.BAD_STATUS)


def _status_text(status: int) -> str:
    if status < 0:
        return _signal_text(-status)
    if status >= _MIN_WINDOWS_CODE:
        return f"exit status {status:#x}"
    return f"exit status {status}"


def _signal_text(number: int) -> str:
    try:
        name = signal.Signals(number).name
    except ValueError:
        name = str(number)
    return f"signal {name} ({signal.strsignal(number)})"

"""Getting one answer out of a function or a program.

An answer is an int, or a sentence that completes "it ..."; its words up to the first colon are its kind.
"""

import contextlib
import os
import re
import reprlib
import shlex
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from numbers import Real
from typing import IO, Any

from .._show.text import printable, spaced

CANNOT_START = "could not be started"

_MOST_OUTPUT = 1 << 20
_MOST_ERROR_OUTPUT = 1 << 26
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def call(function: Callable[[list[int]], Any], dice: Sequence[int]) -> int | str:
    try:
        answer = function(list(dice))
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return f"raised {type(error).__name__}: the traceback ends{_tail(trace)}"
    is_number = isinstance(answer, Real) and not isinstance(answer, bool)
    if is_number and abs(answer) < 10**18 and answer % 1 == 0:
        return int(answer)
    return f"returned something that is not a whole number: {printable(reprlib.repr(answer))}; return the best score."


def launch(command: Sequence[str], timeout: float, stop: threading.Event, dice: Sequence[int]) -> int | str:
    """Files stand in for pipes: they never fill up, and a child that outlives the program cannot hold them open."""
    with tempfile.TemporaryFile() as rolls, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        rolls.write(f"{spaced(dice)}\n".encode())
        rolls.seek(0)
        try:
            process = subprocess.Popen(command, stdin=rolls, stdout=output, stderr=errors, start_new_session=True)
        except OSError as error:
            mend = "Check its path and that it may be run; a script needs its interpreter first, as in python sol.py."
            return f"{CANNOT_START}: {printable(shlex.quote(command[0]))}: {error.strerror}. {mend}"
        try:
            trouble = _wait(process, timeout, stop, output, errors)
        finally:
            _end_with_children(process)
        answer = trouble or _answer(process.returncode, _read_end(output, _MOST_OUTPUT).strip("\ufeff \t\r\n"))
        last_words = _read_end(errors, 2000).strip()
    return f"{answer} Standard error ends{_tail(last_words)}" if isinstance(answer, str) and last_words else answer


def _wait(
    process: subprocess.Popen[bytes], timeout: float, stop: threading.Event, output: IO[bytes], errors: IO[bytes]
) -> str | None:
    deadline = time.monotonic() + timeout
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        if _size(output) > _MOST_OUTPUT or _size(errors) > _MOST_ERROR_OUTPUT:
            return "printed endless output: too much to be an answer, so it was ended. Print only the score."
        if process.returncode is not None:
            return None
        if stop.is_set() or time.monotonic() > deadline:
            return f"timed out: it was ended after {timeout:g} s. If it is only slow, raise the timeout."


def _end_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _answer(status: int, printed: str) -> int | str:
    if status < 0:
        name = next((known.name for known in signal.Signals if known == -status), str(-status))
        return f"crashed: signal {name} ({signal.strsignal(-status)})."
    if status > 0:
        return f"crashed: exit status {status}."
    if not printed:
        return "printed no output: it must print the best score on standard output."
    if not _NUMBER.fullmatch(printed):
        shown = repr(printed[:60]) + "..." * (len(printed) > 60)
        return f"printed something that is not a number: {shown}. Print only the score, and the rest to standard error."
    return int(printed)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _read_end(file: IO[bytes], length: int) -> str:
    file.seek(max(0, _size(file) - length))
    return file.read(length).decode(errors="replace")


def _tail(text: str) -> str:
    return ":\n" + textwrap.indent(printable("\n".join(text[-2000:].splitlines()[-8:])), "    ")

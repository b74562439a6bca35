"""Running a command once, so that it can neither hang, flood us nor leave a process behind."""

import codecs
import contextlib
import locale
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import IO, Any, NamedTuple

from .process_trees import process_tree

_MOST_OUTPUT = 1 << 20
_MOST_ERROR_OUTPUT = 1 << 26
_READ_BYTES = 1 << 16
_POLL_SECONDS = 0.01
# A process that has left the tree may hold a pipe open for ever, so we wait only this long for it.
_PIPE_SECONDS = 2

# What a plain environment keeps, as a program may need it to start at all.
_KEPT_VARIABLES = {
    *("PATH", "HOME", "TMPDIR", "LANG", "LOCPATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYTHONHOME"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP"),
    *("USERPROFILE", "APPDATA", "LOCALAPPDATA"),
}
_KEPT_PREFIXES = ("LC_", "DYLD_", "WINE")


class Cutoff(Enum):
    """Why a process did not run to its own end."""

    NO_START = auto()
    TIME = auto()
    FLOOD = auto()


class ProcessResult(NamedTuple):
    status: int
    output: str
    errors: str
    cutoff: Cutoff | None
    # Whether it read from the descriptor that it was given. Reopening /dev/stdin does not count.
    has_read_input: bool


def run(
    command: Sequence[str],
    text: str,
    timeout: float,
    stop: threading.Event | None = None,
    *,
    is_isolated: bool = False,
) -> ProcessResult:
    """Run `command` with `text` as its input. Setting `stop` ends it as the time-out would.

    Input is a file, as at the judge. Output is a pipe, as opening /dev/stdout would empty a file.
    An isolated run gets an empty folder and a plain environment.
    """
    with _surroundings(is_isolated) as options, tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        with process_tree(
            command,
            stdin=file,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            **options,
        ) as process:
            output = _Drain(process.stdout, _MOST_OUTPUT)
            errors = _Drain(process.stderr, _MOST_ERROR_OUTPUT)
            cutoff = _watch(process, [output, errors], timeout, stop)
        # The process shared this file's position.
        has_read_input = os.lseek(file.fileno(), 0, os.SEEK_CUR) > 0
    printed = output.text()
    complaints = errors.text()
    # A flood may show only once the pipes have been read to their ends.
    if output.is_flooded or errors.is_flooded:
        cutoff = Cutoff.FLOOD
    return ProcessResult(process.returncode, printed, complaints, cutoff, has_read_input)


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    # Windows may still hold the files of a program that has just been ended.
    return tempfile.TemporaryDirectory(prefix="diceyut-", ignore_cleanup_errors=True)


@contextlib.contextmanager
def _surroundings(is_isolated: bool) -> Iterator[dict[str, Any]]:
    """Options of `Popen`."""
    if not is_isolated:
        yield {}
        return
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT_VARIABLES or name.startswith(_KEPT_PREFIXES)
    }
    # Otherwise a solution named copy.py would import itself.
    environment["PYTHONSAFEPATH"] = "1"
    with scratch_folder() as folder:
        yield {"cwd": folder, "env": environment}


def _watch(
    process: subprocess.Popen[bytes],
    drains: Sequence["_Drain"],
    timeout: float,
    stop: threading.Event | None,
) -> Cutoff | None:
    """Wait until the process ends, or there is a reason to kill it."""
    deadline = time.monotonic() + timeout
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if process.returncode is not None:
            return None
        if any(drain.is_flooded for drain in drains):
            return Cutoff.FLOOD
        is_stopped = stop is not None and stop.is_set()
        if is_stopped or time.monotonic() > deadline:
            return Cutoff.TIME


class _Drain(threading.Thread):
    """Empties a pipe as it fills, and keeps the end of what came."""

    def __init__(self, pipe: IO[bytes] | None, most: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self._pipe = pipe
        self._room = most
        self._kept = bytearray()
        self.start()

    @property
    def is_flooded(self) -> bool:
        return self._room < 0

    def run(self) -> None:
        with self._pipe:
            while not self.is_flooded:
                data = self._pipe.read(_READ_BYTES)
                if not data:
                    break
                self._room -= len(data)
                self._kept += data
                del self._kept[:-_MOST_OUTPUT]

    def text(self) -> str:
        self.join(_PIPE_SECONDS)
        # Programs print in the locale's encoding, which on a Korean Windows is CP949.
        encoding = locale.getpreferredencoding(do_setlocale=False)
        return self._kept.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")

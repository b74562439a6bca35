"""Running a command once, with limits on time and output, and leaving no process behind."""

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

_MAX_OUTPUT_BYTES = 1 << 20
_MAX_ERROR_BYTES = 1 << 26
_READ_BYTES = 1 << 16
_POLL_SECONDS = 0.01
# A process that has left the tree may hold a pipe open for ever, so we wait only this long for it.
_PIPE_SECONDS = 2

# The variables that an isolated run keeps, as a program may need them to start at all.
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
    OUTPUT = auto()


class ProcessResult(NamedTuple):
    status: int
    output: str
    errors: str
    cutoff: Cutoff | None
    # Whether it read from the standard input that it was given. Reopening /dev/stdin is not seen.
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
    An isolated run gets an empty folder and a minimal environment.
    """
    with _popen_options(is_isolated) as options, tempfile.TemporaryFile() as file:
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
            output = _PipeReader(process.stdout, _MAX_OUTPUT_BYTES)
            errors = _PipeReader(process.stderr, _MAX_ERROR_BYTES)
            cutoff = _wait_for(process, [output, errors], timeout, stop)
        # The process shared this file's position.
        has_read_input = os.lseek(file.fileno(), 0, os.SEEK_CUR) > 0
    output_text = output.text()
    error_text = errors.text()
    # Excess output may show only once the pipes have been read to the end.
    if output.is_over_limit or errors.is_over_limit:
        cutoff = Cutoff.OUTPUT
    return ProcessResult(process.returncode, output_text, error_text, cutoff, has_read_input)


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    # Windows may still hold the files of a program that has just been ended.
    return tempfile.TemporaryDirectory(prefix="diceyut-", ignore_cleanup_errors=True)


@contextlib.contextmanager
def _popen_options(is_isolated: bool) -> Iterator[dict[str, Any]]:
    """Yield the `Popen` options for the working folder and the environment."""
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


def _wait_for(
    process: subprocess.Popen[bytes],
    readers: Sequence["_PipeReader"],
    timeout: float,
    stop: threading.Event | None,
) -> Cutoff | None:
    """Wait for the process. Returns None if it ends, or else the reason to kill it."""
    deadline = time.monotonic() + timeout
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if process.returncode is not None:
            return None
        if any(reader.is_over_limit for reader in readers):
            return Cutoff.OUTPUT
        is_stopped = stop is not None and stop.is_set()
        if is_stopped or time.monotonic() > deadline:
            return Cutoff.TIME


class _PipeReader(threading.Thread):
    """A thread that reads a pipe until it ends or exceeds `limit` bytes, and keeps the tail."""

    def __init__(self, pipe: IO[bytes] | None, limit: int) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self._pipe = pipe
        self._bytes_left = limit
        self._kept = bytearray()
        self.start()

    @property
    def is_over_limit(self) -> bool:
        return self._bytes_left < 0

    def run(self) -> None:
        with self._pipe:
            while not self.is_over_limit:
                data = self._pipe.read(_READ_BYTES)
                if not data:
                    break
                self._bytes_left -= len(data)
                self._kept += data
                del self._kept[:-_MAX_OUTPUT_BYTES]

    def text(self) -> str:
        self.join(_PIPE_SECONDS)
        # Programs print in the locale's encoding, which on a Korean Windows is CP949.
        encoding = locale.getpreferredencoding(do_setlocale=False)
        return self._kept.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")

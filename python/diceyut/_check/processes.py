"""Running a command once, so that it can neither hang, flood us nor leave a process behind."""

import codecs
import contextlib
import locale
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from enum import Enum, auto
from typing import IO, NamedTuple

from .process_trees import process_tree

_MOST_OUTPUT = 1 << 20
_MOST_ERROR_OUTPUT = 1 << 26
_READ_BYTES = 1 << 16
_POLL_SECONDS = 0.01
# A process that has left the tree may hold a pipe open for ever, so we wait only this long for it.
_PIPE_SECONDS = 2


class KillReason(Enum):
    """Why a process was not left to end by itself."""

    TIME = auto()
    FLOOD = auto()


class ProcessResult(NamedTuple):
    status: int
    output: str
    errors: str
    killed_for: KillReason | None


def run(
    command: Sequence[str], text: str, timeout: float, stop: threading.Event | None = None
) -> ProcessResult:
    """Run `command` with `text` as its input. Setting `stop` ends it as the time-out would.

    Input is a file, as at the judge. Output is a pipe, as opening /dev/stdout would empty a file.
    """
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        with process_tree(
            command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
        ) as process:
            output = _Drain(process.stdout, _MOST_OUTPUT)
            errors = _Drain(process.stderr, _MOST_ERROR_OUTPUT)
            killed_for = _watch(process, [output, errors], timeout, stop)
    printed = output.text()
    complaints = errors.text()
    # A flood may show only once the pipes have been read to their ends.
    if output.is_flooded or errors.is_flooded:
        killed_for = KillReason.FLOOD
    return ProcessResult(process.returncode, printed, complaints, killed_for)


def _watch(
    process: subprocess.Popen[bytes],
    drains: Sequence["_Drain"],
    timeout: float,
    stop: threading.Event | None,
) -> KillReason | None:
    """Wait until the process ends, or there is a reason to kill it."""
    deadline = time.monotonic() + timeout
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if process.returncode is not None:
            return None
        if any(drain.is_flooded for drain in drains):
            return KillReason.FLOOD
        is_stopped = stop is not None and stop.is_set()
        if is_stopped or time.monotonic() > deadline:
            return KillReason.TIME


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

"""Running a command once, so that it can neither hang, flood us nor leave a process behind."""

import codecs
import contextlib
import locale
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import IO, Any, NamedTuple

_MOST_OUTPUT = 1 << 20
_MOST_ERROR_OUTPUT = 1 << 26
# The judge lets a stack grow far beyond the usual 8 MiB.
STACK_BYTES = 1 << 28


class Cut(Enum):
    """Why a run was not left to end by itself."""

    TIME = auto()
    FLOOD = auto()


class Run(NamedTuple):
    status: int
    output: str
    errors: str
    cut: Cut | None


def run(command: Sequence[str], text: str, timeout: float, stop: threading.Event) -> Run:
    """Input is a file, as at the judge.

    Output is a pipe, since opening /dev/stdout would empty a file.
    """
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        with _tree(
            command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
        ) as process:
            output = _Drain(process.stdout, _MOST_OUTPUT)
            errors = _Drain(process.stderr, _MOST_ERROR_OUTPUT)
            deadline = time.monotonic() + timeout
            cut = None
            while process.poll() is None and not (cut or output.is_flooded or errors.is_flooded):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
                if process.returncode is None and (stop.is_set() or time.monotonic() > deadline):
                    cut = Cut.TIME
    printed = output.text()
    complaints = errors.text()
    if output.is_flooded or errors.is_flooded:
        cut = Cut.FLOOD
    return Run(process.returncode, printed, complaints, cut)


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
            while not self.is_flooded and (chunk := self._pipe.read(1 << 16)):
                self._room -= len(chunk)
                self._kept += chunk
                del self._kept[:-_MOST_OUTPUT]

    def text(self) -> str:
        # A process that has left the tree may hold the pipe open for ever.
        self.join(2)
        # Programs print in the locale's encoding, which on a Korean Windows is CP949.
        return self._kept.removeprefix(codecs.BOM_UTF8).decode(
            locale.getpreferredencoding(False), "replace"
        )


if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID, UINT

    _CREATE_SUSPENDED = 0x4
    # PROCESS_TERMINATE, PROCESS_SET_QUOTA and PROCESS_SUSPEND_RESUME.
    _ACCESS = 0x1 | 0x100 | 0x800

    _KERNEL, _NT = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
    _SIGNATURES: tuple[tuple[Any, Any, Any], ...] = (
        (_KERNEL.CreateJobObjectW, HANDLE, [LPVOID, LPVOID]),
        (_KERNEL.OpenProcess, HANDLE, [DWORD, BOOL, DWORD]),
        (_KERNEL.AssignProcessToJobObject, BOOL, [HANDLE, HANDLE]),
        (_KERNEL.TerminateJobObject, BOOL, [HANDLE, UINT]),
        (_KERNEL.CloseHandle, BOOL, [HANDLE]),
        (_NT.NtResumeProcess, DWORD, [HANDLE]),
    )
    for _function, _result, _arguments in _SIGNATURES:
        _function.restype, _function.argtypes = _result, _arguments

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextlib.contextmanager
    def _tree(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """A job holds all descendants, orphans too.

        The process starts asleep, so that none is born outside it.
        """
        with contextlib.ExitStack() as cleanup:
            job = _checked(_KERNEL.CreateJobObjectW(None, None))
            cleanup.callback(_KERNEL.CloseHandle, job)
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=flags, **streams)
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            cleanup.callback(_KERNEL.TerminateJobObject, job, 1)
            handle = _checked(_KERNEL.OpenProcess(_ACCESS, False, process.pid))
            cleanup.callback(_KERNEL.CloseHandle, handle)
            _checked(_KERNEL.AssignProcessToJobObject(job, handle))
            _NT.NtResumeProcess(handle)
            yield process

else:
    import resource

    _STACK_LOCK = threading.Lock()

    @contextlib.contextmanager
    def _large_stack() -> Iterator[None]:
        """A child inherits its limit, so ours is raised while one is started.

        To raise it in the child would need a fork, which is not safe beside threads.
        """
        with _STACK_LOCK, contextlib.ExitStack() as cleanup:
            soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
            wanted = STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, STACK_BYTES)
            if soft != resource.RLIM_INFINITY and soft < wanted:
                # Where the system refuses, the program gets the usual stack.
                with contextlib.suppress(OSError, ValueError):
                    resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
                    cleanup.callback(resource.setrlimit, resource.RLIMIT_STACK, (soft, hard))
            yield

    @contextlib.contextmanager
    def _tree(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """A session of its own makes the process and its descendants one group."""
        with _large_stack():
            process = subprocess.Popen(command, start_new_session=True, **streams)
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

"""Starting a process so that it and all its descendants can be ended together."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any

# The judge lets a stack grow far beyond the usual 8 MiB.
STACK_BYTES = 1 << 28

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID, UINT

    _CREATE_SUSPENDED = 0x4
    _PROCESS_TERMINATE = 0x1
    _PROCESS_SET_QUOTA = 0x100
    _PROCESS_SUSPEND_RESUME = 0x800
    _ACCESS = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA | _PROCESS_SUSPEND_RESUME
    _NOT_INHERITED = False

    def _declare(function: Any, arguments: list[Any], result: Any) -> None:
        function.argtypes = arguments
        function.restype = result

    _KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
    _declare(_KERNEL.CreateJobObjectW, [LPVOID, LPVOID], HANDLE)
    _declare(_KERNEL.OpenProcess, [DWORD, BOOL, DWORD], HANDLE)
    _declare(_KERNEL.AssignProcessToJobObject, [HANDLE, HANDLE], BOOL)
    _declare(_KERNEL.TerminateJobObject, [HANDLE, UINT], BOOL)
    _declare(_KERNEL.CloseHandle, [HANDLE], BOOL)
    _NT = ctypes.WinDLL("ntdll")
    _declare(_NT.NtResumeProcess, [HANDLE], DWORD)

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    @contextlib.contextmanager
    def process_tree(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """A Windows job holds all descendants, orphans too.

        The process starts asleep, so that none is born outside it.
        """
        with contextlib.ExitStack() as cleanup:
            job = _checked(_KERNEL.CreateJobObjectW(None, None))
            cleanup.callback(_KERNEL.CloseHandle, job)
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=flags, **streams)
            # These run last first. `kill` is for a process that never got into the job.
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            cleanup.callback(_KERNEL.TerminateJobObject, job, 1)
            handle = _checked(_KERNEL.OpenProcess(_ACCESS, _NOT_INHERITED, process.pid))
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
    def process_tree(command: Sequence[str], **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """A session of its own makes the process and its descendants one group."""
        with _large_stack():
            process = subprocess.Popen(command, start_new_session=True, **streams)
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

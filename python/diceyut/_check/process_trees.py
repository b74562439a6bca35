"""Starting a process so that it and its descendants end together, even if we are killed."""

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
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", DWORD),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("process_limit", DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_sizes", ctypes.c_size_t * 4),
        )

    def _declare(function: Any, arguments: list[Any], result: Any) -> None:
        function.argtypes = arguments
        function.restype = result

    _KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
    _declare(_KERNEL.CreateJobObjectW, [LPVOID, LPVOID], HANDLE)
    _declare(_KERNEL.SetInformationJobObject, [HANDLE, DWORD, LPVOID, DWORD], BOOL)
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
    def process_tree(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Start `command` in a Windows job, and kill the whole job on exit, including orphans.

        The process starts suspended, so that it cannot create a child before it is in the job.
        """
        with contextlib.ExitStack() as cleanup:
            job = _checked(_KERNEL.CreateJobObjectW(None, None))
            cleanup.callback(_KERNEL.CloseHandle, job)
            # If we are killed, the system closes the job. Runs still work if this call fails.
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            _KERNEL.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=flags, **options)
            # These run in reverse order. `kill` is for a process that never joined the job.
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
    # It reads the id of a process group, and kills that group once its input ends.
    _WATCHDOG = ("/bin/sh", "-c", 'read group || exit; read nothing; kill -s KILL -- "-$group"')

    @contextlib.contextmanager
    def _watchdog() -> Iterator[int]:
        """Start a watchdog process, and yield the pipe that takes the id of a process group.

        If we are killed, the pipe closes and the watchdog kills that group. A signal handler would
        work only on the main thread, and not for SIGKILL.
        """
        with subprocess.Popen(
            _WATCHDOG,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={},
            start_new_session=True,
        ) as watchdog:
            assert watchdog.stdin is not None
            try:
                yield watchdog.stdin.fileno()
            finally:
                watchdog.kill()

    @contextlib.contextmanager
    def _large_stack() -> Iterator[None]:
        """Raise our stack limit temporarily, so that a child started meanwhile inherits it.

        Raising it in the child would need a fork, which is not safe with threads.
        """
        with _STACK_LOCK, contextlib.ExitStack() as cleanup:
            soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
            limit = STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, STACK_BYTES)
            if soft != resource.RLIM_INFINITY and soft < limit:
                # If this fails, the program gets the usual stack.
                with contextlib.suppress(OSError, ValueError):
                    resource.setrlimit(resource.RLIMIT_STACK, (limit, hard))
                    cleanup.callback(resource.setrlimit, resource.RLIMIT_STACK, (soft, hard))
            yield

    @contextlib.contextmanager
    def process_tree(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Start `command` in a new session, and kill its whole process group on exit."""
        with _watchdog() as watchdog_pipe:
            with _large_stack():
                process = subprocess.Popen(command, start_new_session=True, **options)
            try:
                os.write(watchdog_pipe, b"%d\n" % process.pid)
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

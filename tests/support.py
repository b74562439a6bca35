"""Helpers and data that several test files share."""

import os
import random
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from hypothesis import strategies as st

ROOT = Path(__file__).parents[1]
PROGRAMS = ROOT / "tests/programs"
STORED = ROOT / "tests/stored"
DICEYUT = [sys.executable, "-m", "diceyut"]
SAMPLES = {"1234123412": 190, "1111111111": 133, "5123455324": 214, "5555555555": 130}

# Fives are favoured, so that pieces finish.
classic_rolls = st.sampled_from([5, 5, 5, 1, 2, 3, 4])
_KINDS_OF_POINTS = [
    st.integers(0, 1),
    st.integers(1, 40),
    st.integers(-20, 20),
    st.integers(-9, -1),
    st.sampled_from([-10_000, 0, 1, 10_000]),
]


def rolls(digits):
    return [int(digit) for digit in digits]


def listed(scores):
    """The scores of any container as a list, with None for a missing one."""
    values = scores.to_list() if hasattr(scores, "to_list") else scores.tolist()
    return [value if isinstance(value, int) else None for value in values]


def cli(*arguments, stdin=b""):
    """Run the command line, and return its exit status, standard output and standard error."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    status, output, error = _run([*DICEYUT, *map(str, arguments)], input=data)
    assert "Traceback" not in error
    return status, output, error


def python(code):
    """Run `code` in a new process, which must succeed, and return what it prints."""
    status, output, error = _run([sys.executable, "-c", code], cwd=ROOT / "tests")
    assert status == 0, error
    # A warning from a finalizer, as for an unclosed file, does not change the status.
    assert "Exception ignored" not in error, error
    return output.strip()


def limit_address_space(spare_bytes):
    """Let this process map only `spare_bytes` more, on Linux."""
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    _, hard_limit = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (in_use + spare_bytes, hard_limit))


def peak_memory():
    """This process's peak resident memory in bytes, on Linux.

    `ru_maxrss` would not do, because a child inherits its parent's peak.
    """
    status = Path("/proc/self/status").read_text()
    return int(re.search("VmHWM:(.*)kB", status)[1]) * 1024


def _run(command, **options):
    """Run `command` with warnings as errors. The text is the same on every system."""
    settings = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONWARNINGS": "error"}
    done = subprocess.run(command, capture_output=True, timeout=120, env=settings, **options)
    output = done.stdout.decode().replace(os.linesep, "\n")
    error = done.stderr.decode().replace(os.linesep, "\n")
    return done.returncode, output, error


@contextmanager
def ctrl_c_when(is_ready, delay=0):
    """Send SIGINT from another thread, `delay` seconds after the event `is_ready` is set.

    Nothing is sent once the block has ended. Put `pytest.raises` outside this, so that a signal
    that arrives at the very start or end of the block cannot stop the whole test run.
    """
    has_ended = threading.Event()

    def press():
        is_ready.wait()
        if not has_ended.wait(delay):
            signal.raise_signal(signal.SIGINT)

    # A process that was started in the background ignores the signal.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    presser = threading.Thread(target=press, daemon=True)
    presser.start()
    try:
        yield
    finally:
        has_ended.set()
        is_ready.set()
        presser.join()
        signal.signal(signal.SIGINT, previous)


def repeat_until_ctrl_c(call, delay):
    """Repeat `call` until SIGINT, sent after `delay` seconds, raises. Give up after 100 calls."""
    has_started = threading.Event()
    with ctrl_c_when(has_started, delay):
        has_started.set()
        for _ in range(100):
            call()


def chain(points, shortcuts=()):
    """The squares of a board on which s1, s2, ... follow each other and have these `points`.

    Each shortcut is a pair (from, to) of square numbers, where 0 is start.
    """
    names = ["start", *(f"s{number + 1}" for number in range(len(points))), "finish"]
    squares = {}
    for (name, next_name), own_points in zip(pairwise(names), [0, *points], strict=True):
        squares[name] = {"points": own_points, "next": next_name}
    for source, target in shortcuts:
        squares[names[source]]["shortcut"] = names[target]
    return squares | {"finish": {}}


def hard_game():
    """The squares and dice of a game that is too hard to solve with twelve pieces in a test."""
    generator = random.Random(1)
    points = [generator.randint(1, 40) for _ in range(118)]
    dice = [generator.randint(1, 5) for _ in range(500)]
    return chain(points), dice


@st.composite
def boards(draw, most=12):
    """The squares of any board without a loop, with penalties, ties, merges and extreme points."""
    count = draw(st.integers(0, most))
    points = draw(st.sampled_from(_KINDS_OF_POINTS))
    squares = chain([draw(points) for _ in range(count)])
    names = list(squares)
    for index, name in enumerate(names[:-1]):
        has_leap = draw(st.integers(0, 2)) == 0
        if has_leap:
            leap = draw(st.sampled_from(names[index + 1 :]))
            # Either arrow may skip squares. The other one keeps the next square reachable.
            blue_leaps = {"shortcut": leap}
            red_leaps = {"shortcut": names[index + 1], "next": leap}
            squares[name] |= draw(st.sampled_from([blue_leaps, red_leaps]))
    return squares

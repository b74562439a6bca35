"""Solutions for the checker to test. They share no code with it."""

import ctypes
import re
import subprocess
from pathlib import Path

Rolls = ctypes.c_int * 10
# The squares, as the C programs number them.
SQUARES = [
    "start",
    *(f"o{points}" for points in range(2, 41, 2)),
    *(f"i{points}" for points in (13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35)),
    "finish",
]
BUG_KINDS = re.findall(
    r"^    ([A-Z_]+),$", (Path(__file__).parent / "unknown_bugs.c").read_text(), re.MULTILINE
)


def compiled(name, folder, function="best_score"):
    """Compile `name`.c from this package into `folder`, and return its `function`."""
    source = Path(__file__).parent / f"{name}.c"
    library = Path(folder) / f"{name}.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    return ctypes.CDLL(str(library))[function]


def unknown_bugs(folder):
    """A function that returns a solution with one or two bugs, each a (kind, number) pair."""
    score = compiled("unknown_bugs", folder)

    def solution(bug, second_bug=None):
        numbers = []
        for kind, number in bug, second_bug or bug:
            numbers += [BUG_KINDS.index(kind), number]
        return lambda dice: score(Rolls(*dice), *numbers)

    return solution

"""Bugs that end the loop over the pieces too soon, such as `return` in place of `continue`.

They depend on how a program numbers its pieces, which `Altered` cannot express.
"""

from typing import NamedTuple

import numpy as np

from diceyut import best_scores
from programs import SQUARES, compiled

# In the order of programs/loop_bugs.c.
TRIGGERS = ("stands on", "is blocked on", "has left", "has landed on")
_CENTRE = ("i25", "i30", "i35")
_FORKS = ("o10", "o20", "o30")


class LoopBug(NamedTuple):
    """The loop ends at a piece that meets `trigger` on one of `squares`.

    With `is_pruned`, the program tries only the first of the pieces on start. That is correct, but
    leaves fewer orders of the pieces in which to find a line that the bug loses.
    """

    trigger: str
    squares: tuple[str, ...]
    is_pruned: bool = False


# A bug on several squares loses every line that it loses on one, so most need no entry.
LOOP_BUGS = [
    LoopBug("stands on", ("finish",)),
    LoopBug("has landed on", ("finish",)),
    LoopBug("has left", ("start",)),
    LoopBug("has left", ("o40",)),
    *(LoopBug("has left", (fork,)) for fork in _FORKS),
    LoopBug("has left", _FORKS),
    *(LoopBug("is blocked on", (square,)) for square in SQUARES[1:-1]),
    LoopBug("is blocked on", _FORKS),
    LoopBug("is blocked on", _CENTRE),
    LoopBug("is blocked on", (*_CENTRE, "o40")),
    LoopBug("is blocked on", tuple(square for square in SQUARES if square.startswith("i"))),
]


def exposing(games, folder):
    """For each bug, a mask of the games whose answers it changes. C is built in `folder`."""
    triggers = np.zeros((len(TRIGGERS), len(SQUARES)), np.uint64)
    bits = {bug: np.uint64(1 << number) for number, bug in enumerate(LOOP_BUGS)}
    for bug, bit in bits.items():
        for square in bug.squares:
            triggers[TRIGGERS.index(bug.trigger), SQUARES.index(square)] |= bit
    games = np.ascontiguousarray(games, np.uint8)
    answers = best_scores(games).astype(np.intc)
    find_exposed = compiled("loop_bugs", folder, "find_exposed")
    masks = {}
    for is_pruned in False, True:
        found = np.zeros(len(games), np.uint64)
        find_exposed(
            triggers.ctypes, is_pruned, len(games), games.ctypes, answers.ctypes, found.ctypes
        )
        for bug, bit in bits.items():
            masks[bug._replace(is_pruned=is_pruned)] = found & bit != 0
    return masks

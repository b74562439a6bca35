"""Solving a source chunk by chunk, and wording what was wrong with its rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._native import DiceError, LimitError
from .sources import Request, Source

_ERRORS = {"value": DiceError, "type": TypeError, "limit": LimitError}


class Fault(NamedTuple):
    row: int
    # Which roll, from 0, if the fault is one roll's.
    position: int | None
    kind: str
    message: str

    def error(self, place: str) -> Exception:
        return _ERRORS[self.kind](f"{place}: {self.message}")


class Outcome(NamedTuple):
    source: Source
    scores: NDArray[np.int64]
    absent: NDArray[np.bool_]
    faults: list[Fault]
    lines: list["_native._Lines"]
    # The fault that ended the run early, leaving the scores unfinished.
    fatal: Fault | None = None
    # How many games were one bare roll.
    lone_rolls: int = 0

    def roll_place(self, position: int) -> str:
        columns = self.source.columns
        return f"roll {position + 1}" if columns is None else f"column {columns[position]!r}"

    def place(self, row: int, position: int | None = None) -> str:
        labels = self.source.labels
        place = f"row {row if labels is None else labels[row : row + 1].tolist()[0]!r}"
        if labels is not None and not labels.is_unique:
            place += f" (position {row})"
        return place if position is None else f"{place}, {self.roll_place(position)}"


def run(solver: _native.Solver, source: Source, request: Request, report: Callable[[int], None]) -> Outcome:
    """`report` hears how many games are done."""
    outcome = Outcome(source, np.empty(source.rows, np.int64), np.zeros(source.rows, np.bool_), [], [])
    first = lone_rolls = 0

    def report_chunk(done: int) -> None:
        report(first + done)

    for chunk in source.chunks:
        rows, troubles = slice(first, first + chunk.rows), [chunk.trouble] if chunk.trouble else []
        faults = _faults(troubles, first)
        if not _fatal(faults, request):
            scores, absent = outcome.scores[rows], outcome.absent[rows]
            trouble, lines = _native.solve_all(solver, chunk.layout, scores, absent, request, report_chunk)
            troubles.append(trouble)
            faults += _faults([trouble], first)
            outcome.lines.append(lines)
        if fatal := _fatal(faults, request):
            return outcome._replace(fatal=fatal)
        outcome.faults.extend(faults)
        first, lone_rolls = rows.stop, lone_rolls + sum(trouble["lone_rolls"] for trouble in troubles)
        report(first)
    return outcome._replace(lone_rolls=lone_rolls)


def _faults(troubles: list["_native._Trouble"], first: int) -> list[Fault]:
    return [Fault(first + fault[0], *fault[1:]) for trouble in troubles for fault in trouble["faults"]]


def _fatal(faults: list[Fault], request: Request) -> Fault | None:
    return next((fault for fault in faults if request.strict or fault.kind == "limit"), None)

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
    first = lone_rolls = missing = 0

    def report_chunk(done: int) -> None:
        report(first + done)

    for chunk in source.chunks:
        trouble, rows = chunk.trouble, slice(first, first + chunk.rows)
        if trouble is None or not _fatal(trouble, request):
            scores, absent = outcome.scores[rows], outcome.absent[rows]
            found, lines = _native.solve_all(solver, chunk.layout, scores, absent, request, report_chunk)
            trouble = trouble or found
            outcome.lines.append(lines)
        if fault := _fatal(trouble, request):
            return outcome._replace(fatal=fault._replace(row=first + fault.row))
        outcome.faults.extend(Fault(first + fault[0], *fault[1:]) for fault in trouble["faults"])
        first, lone_rolls, missing = rows.stop, lone_rolls + trouble["lone_rolls"], missing + trouble["missing"]
        report(first)
    if source.is_flat and lone_rolls and lone_rolls + missing == source.rows:
        raise DiceError(
            "every item is a single roll, so this looks like one game; use best_score for it, "
            "or wrap each roll in a list if they are games of one roll"
        )
    return outcome


def _fatal(trouble: "_native._Trouble", request: Request) -> Fault | None:
    return next((Fault(*fault) for fault in trouble["faults"] if request.strict or fault[2] == "limit"), None)

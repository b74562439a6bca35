"""A batch's answers as arrays, Series and DataFrames."""

from __future__ import annotations

import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, Solver, count
from .._show.progress import Progress
from .run import Outcome, run
from .sources import Request, open_source

if TYPE_CHECKING:
    import pandas as pd

_Field = Literal["lengths", "pieces", "rolls", "sources", "targets"]


def _solve(
    solver: Solver, games: object, errors: str, threads: int | None, progress: bool | None, **wanted: bool
) -> Outcome:
    if errors not in ("raise", "coerce"):
        raise ValueError(f"errors={errors!r} is not allowed; use 'raise' or 'coerce'")
    request = Request(errors == "raise", threads=None if threads is None else count("threads", threads, 1), **wanted)
    source = open_source(games, solver.faces, request)
    with Progress(source.rows, progress) as report:
        outcome = run(solver, source, request, report)
    if fault := outcome.fatal:
        raise fault.error(outcome.place(fault.row, fault.position))
    if source.lone_rolls != "accept" and outcome.lone_rolls and outcome.lone_rolls == np.count_nonzero(~outcome.absent):
        doubt = "every item is a single roll, so this looks like one game; use best_score for it"
        if source.lone_rolls == "refuse":
            raise DiceError(f"{doubt}, or wrap each roll in a list if they are games of one roll")
        warnings.warn(f"{doubt}; here each row is scored as a game of one roll", stacklevel=4)
    return outcome


def scores(
    solver: Solver, games: object, errors: str, threads: int | None, progress: bool | None
) -> pd.Series[int] | NDArray[np.int64]:
    outcome = _solve(solver, games, errors, threads, progress)
    if outcome.source.labels is not None:
        import pandas as pd

        return pd.Series(pd.arrays.IntegerArray(outcome.scores, outcome.absent), outcome.source.labels, copy=False)
    if errors == "coerce":
        return np.ma.MaskedArray(outcome.scores, outcome.absent)
    if outcome.absent.any():
        place = outcome.place(int(outcome.absent.argmax()))
        raise DiceError(f"{place}: the game is missing or blank; drop it, or use errors='coerce' for a masked array")
    return outcome.scores


def analysis(solver: Solver, games: object, errors: str, threads: int | None, progress: bool | None) -> pd.DataFrame:
    import pandas as pd

    outcome = _solve(solver, games, errors, threads, progress, faults=True, lines=True)
    messages: list[str] = []
    message_of_row = np.full(outcome.source.rows, -1)
    for row, position, _, message in outcome.faults:
        message_of_row[row] = len(messages)
        messages.append(message if position is None else f"{outcome.roll_place(position)}: {message}")
    lengths = _joined(outcome, "lengths").astype(np.int64)
    columns = {
        "score": pd.arrays.IntegerArray(outcome.scores, outcome.absent),
        "order": _orders(outcome, lengths),
        "rolls_used": pd.arrays.IntegerArray(lengths, outcome.absent.copy()),
        "error": pd.array(messages, dtype="string").take(message_of_row, allow_fill=True),
    }
    return pd.DataFrame(columns, outcome.source.labels, copy=False)


def moves(solver: Solver, games: object, errors: str, threads: int | None, progress: bool | None) -> pd.DataFrame:
    import pandas as pd

    outcome = _solve(solver, games, errors, threads, progress, lines=True, squares=True)
    names = [square.name for square in solver.board.squares]
    worth = np.array([square.points for square in solver.board.squares], np.int64)

    # The columns are filled chunk by chunk, as one long NumPy call would keep Ctrl-C waiting.
    size = sum(len(lines["rolls"]) for lines in outcome.lines)
    row, turn, roll, points, total = (np.empty(size, np.int64) for _ in range(5))
    rows, part = range(0), slice(0, 0)
    for lines in outcome.lines:
        rows = range(rows.stop, rows.stop + len(lines["lengths"]))
        part = slice(part.stop, part.stop + len(lines["rolls"]))
        row[part] = np.arange(rows.start, rows.stop).repeat(lines["lengths"])
        roll[part], points[part] = lines["rolls"], worth[lines["targets"]]
        turn[part] = _running(np.ones_like(roll[part]), lines["lengths"])
        total[part] = _running(points[part], lines["lengths"])

    def spelled(words: list[str], field: _Field) -> Any:
        choices = pd.Index(words)
        return choices[:0].append([choices.take(lines[field]) for lines in outcome.lines]).array

    columns = {
        "turn": turn,
        "roll": roll,
        "piece": spelled([chr(ord("A") + piece) for piece in range(solver.pieces)], "pieces"),
        "source": spelled(names, "sources"),
        "target": spelled(names, "targets"),
        "points": points,
        "total": total,
    }
    labels = pd.RangeIndex(outcome.source.rows, name="game") if outcome.source.labels is None else outcome.source.labels
    return pd.DataFrame(columns, _taken(labels, row), copy=False)


def _taken(labels: pd.Index[Any], rows: NDArray[np.int64]) -> pd.Index[Any]:
    """An index cannot be filled in chunks, but `take` frees the GIL: on another thread, it lets Ctrl-C through."""
    if len(rows) < 1 << 20 or current_thread() is not main_thread():
        return labels.take(rows)
    pool = ThreadPoolExecutor(1)
    taken = pool.submit(labels.take, rows)
    pool.shutdown(wait=False)
    return taken.result()


def _running(values: NDArray[np.int64], lengths: NDArray[np.uint16]) -> NDArray[np.int64]:
    """Running totals that begin anew with each game."""
    totals: NDArray[np.int64] = np.append(0, np.cumsum(values))
    before: NDArray[np.int64] = np.repeat(totals[np.cumsum(lengths, dtype=np.int64) - lengths], lengths)
    return totals[1:] - before


def _orders(outcome: Outcome, lengths: NDArray[np.int64]) -> Any:
    """Each game's letters as a string array, made without a Python object a game if pandas keeps text in Arrow."""
    import pandas as pd

    letters = _joined(outcome, "pieces") + np.uint8(ord("A"))
    offsets = np.append(0, np.cumsum(lengths))
    if pd.StringDtype().storage == "pyarrow":
        import pyarrow as pa

        buffers = map(pa.py_buffer, (offsets, letters, np.packbits(~outcome.absent, bitorder="little")))
        return pd.array(pa.LargeStringArray.from_buffers(outcome.source.rows, *buffers), dtype="string")
    text = letters.tobytes().decode()
    orders = pd.array([text[begin:end] for begin, end in pairwise(offsets.tolist())], dtype="string")
    orders[outcome.absent] = pd.NA
    return orders


def _joined(outcome: Outcome, field: _Field) -> NDArray[Any]:
    return np.concatenate([np.empty(0, np.uint8), *(lines[field] for lines in outcome.lines)])

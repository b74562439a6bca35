"""A batch's answers as arrays, Series and DataFrames."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, Orders, Solver, count, run_batch, shown
from .._show.progress import Progress
from .._show.text import counted
from .intake import Source, open_source

if TYPE_CHECKING:
    import pandas as pd


class Request(NamedTuple):
    """What Rust is asked for: scores, the lines of a player, or with `orders` a review by that
    player's lights.
    """

    is_strict: bool
    threads: int | None = None
    wants_lines: bool = False
    player: str = "best"
    orders: Orders | None = None
    turns: int | None = None
    weights: Sequence[float] | None = None
    # A row a move, rather than a row a game.
    by_move: bool = False
    # Names as Arrow's text, rather than as codes.
    is_spelled: bool = False
    # With a column of messages.
    explains: bool = False


def answer(
    solver: Solver,
    games: object,
    errors: str,
    threads: int | None,
    progress: bool | None,
    **wanted: Any,
) -> Any:
    """`wanted` has fields of `Request`, with `orders` as the user holds them."""
    if errors not in ("raise", "coerce"):
        raise ValueError(f"errors={errors!r} is not allowed; use 'raise' or 'coerce'")
    request = Request(
        errors == "raise", None if threads is None else count("threads", threads, 1), **wanted
    )
    with ExitStack() as cleanup:
        report, played = Progress(None, progress), None
        if "orders" in wanted:
            played, orders = _read_orders(wanted["orders"], games, solver.pieces)
            request = request._replace(orders=orders)
        source = open_source(games, cleanup)
        _check_count(source.rows, request.orders)
        _check_labels(source.labels, played and played.labels)
        report.total, is_spelled = source.rows, request.by_move and _is_arrow(_word_type())
        cleanup.enter_context(report)
        try:
            columns, lone_rolls = run_batch(
                solver, source, request._replace(is_spelled=is_spelled), report
            )
        except DiceError as error:
            raise DiceError(f"{error}; also, {source.doubt}") if source.doubt else error from None
        absent = columns.pop("absent")
        _check_count(len(absent), request.orders)
        doubts = [
            source.doubt,
            played and played.doubt,
            _doubt_about_lone_rolls(source, lone_rolls, absent),
        ]
        if request.by_move:
            result: Any = _by_move(columns, source.labels, solver, lambda: report(len(absent)))
        elif request.wants_lines:
            result = _by_game(columns, absent, source.labels)
        else:
            result = _scores(columns["score"], absent, source, request.is_strict)
    for doubt in filter(None, doubts):
        warnings.warn(doubt, stacklevel=4 if request.wants_lines else 3)
    return result


def _read_orders(orders: Any, games: object, pieces: int) -> tuple[Source, Orders]:
    if isinstance(orders, str):
        raise TypeError(
            f"orders={shown(orders)} is text, not many orders; pass a list with one for each game"
        )
    if (
        isinstance(orders, Iterator)
        and isinstance(games, Sized)
        and not hasattr(orders, "__arrow_c_stream__")
    ):
        orders = islice(orders, len(games) + 1)
    with ExitStack() as cleanup:
        try:
            source = open_source(orders, cleanup)
        except (TypeError, DiceError) as error:
            raise type(error)(f"orders: {error}") from None
        return source, Orders(source.chunks, pieces)


def _check_count(games: int | None, orders: Orders | None) -> None:
    if orders is not None and games is not None and games != len(orders):
        found = "more orders" if len(orders) > games else f"only {counted(len(orders), 'order')}"
        raise ValueError(
            f"{counted(games, 'game')} came with {found}; give one order for each game"
        )


def _check_labels(ours: Any, theirs: Any) -> None:
    if (
        ours is None
        or theirs is None
        or ours.equals(theirs)
        or ours.astype(object).equals(theirs.astype(object))
    ):
        return
    raise ValueError(
        "games and orders have different indexes; align them, as with orders.reindex(games.index)"
    )


def _doubt_about_lone_rolls(source: Source, count: int, absent: NDArray[np.bool_]) -> str | None:
    if source.lone_rolls == "accept" or not count or count < len(absent) - np.count_nonzero(absent):
        return None
    doubt = "every item is a single roll, so this looks like one game; use best_score for it"
    if source.lone_rolls == "refuse":
        raise DiceError(f"{doubt}, or wrap each roll in a list if they are games of one roll")
    return f"{doubt}; here each row is scored as a game of one roll"


def _scores(
    scores: NDArray[np.int64], absent: NDArray[np.bool_], source: Source, is_strict: bool
) -> Any:
    if source.labels is not None:
        import pandas as pd

        return pd.Series(pd.arrays.IntegerArray(scores, absent), source.labels, copy=False)
    if is_strict and absent.any():
        place = source.place(int(absent.argmax()))
        raise DiceError(
            f"{place}: the game is missing or blank; drop it, or use errors='coerce' for a masked"
            " array"
        )
    return scores if is_strict else np.ma.MaskedArray(scores, absent)


def _by_game(columns: dict[str, Any], absent: NDArray[np.bool_], labels: Any) -> pd.DataFrame:
    import pandas as pd

    nullable = {
        "i": pd.arrays.IntegerArray,
        "f": pd.arrays.FloatingArray,
        "b": pd.arrays.BooleanArray,
    }
    for name, values in columns.items():
        if isinstance(values, tuple):
            columns[name] = strings(values, pd.StringDtype(), None if name == "error" else absent)
        else:
            columns[name] = nullable[values.dtype.kind](values, absent.copy())
    return pd.DataFrame(columns, labels, copy=False)


def _by_move(
    columns: dict[str, Any], labels: Any, solver: Solver, tick: Callable[[], None]
) -> pd.DataFrame:
    import pandas as pd

    pieces = [*(chr(ord("A") + piece) for piece in range(solver.pieces)), None]
    squares = [square.name for square in solver.board.squares]
    named: dict[str, Any] = {
        "piece": pieces,
        "source": squares,
        "target": squares,
        "better": pieces,
    }
    for name, words in named.items():
        if isinstance(values := columns.get(name), tuple):
            columns[name] = strings(values, _word_type(), None if name == "better" else False)
        elif values is not None:
            columns[name] = pd.Index(words, dtype=_word_type()).take(values).array
        tick()
    index = _taken(
        pd.RangeIndex(0, name="game") if labels is None else labels, columns.pop("row"), tick
    )
    return pd.DataFrame(columns, index, copy=False)


def _taken(
    labels: pd.Index[Any], rows: NDArray[np.int64], tick: Callable[[], None]
) -> pd.Index[Any]:
    import pandas as pd

    if isinstance(labels, pd.RangeIndex):
        if (labels.start, labels.step) != (0, 1):
            rows *= labels.step
            rows += labels.start
        return pd.Index(rows, name=labels.name, copy=False)
    if len(rows) < 1 << 20:
        return labels.take(rows)
    # `take` frees the GIL: on another thread, it lets Ctrl-C and the bar through.
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    taken = pool.submit(labels.take, rows)
    pool.shutdown(wait=False)
    while not wait([taken], 0.1).done:
        tick()
    return taken.result()


def _word_type() -> Any:
    """The type that this pandas gives a column of text."""
    import pandas as pd

    return pd.Index([""]).dtype


def _is_arrow(dtype: Any) -> bool:
    return str(getattr(dtype, "storage", "")).startswith("pyarrow")


def strings(column: tuple[Any, ...], dtype: Any, missing: NDArray[np.bool_] | bool | None) -> Any:
    """A pandas array from offsets and UTF-8.

    With `missing=None`, the empty strings are the missing ones.
    """
    import pandas as pd

    offsets, text = column
    present = offsets[1:] > offsets[:-1] if missing is None else np.logical_not(missing)
    if _is_arrow(dtype):
        import pyarrow as pa

        bits = None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))
        return pd.array(
            pa.LargeStringArray.from_buffers(
                len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text), bits
            ),
            dtype,
        )
    values, text = np.full(len(offsets) - 1, None, object), bytes(text)
    spans = zip(offsets[:-1][present].tolist(), offsets[1:][present].tolist(), strict=True)
    values[present] = [text[begin:end].decode() for begin, end in spans]
    return pd.array(values, dtype)

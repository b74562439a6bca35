"""The batch methods for games that were played."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sized
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _native
from .._native import DiceError, Orders, Solver, shown
from .._optional import is_from
from .._show.text import counted
from . import frames
from .intake import open_source
from .labels import are_same_labels
from .session import JobResult, Options, Session
from .source import Source

if TYPE_CHECKING:
    import pandas as pd

_CLASSIC_TURNS = 10


class Judging(NamedTuple):
    """What the players knew, and how long they expected their games to be."""

    foresight: bool
    turns: int | None
    weights: list[float] | None


class Review(NamedTuple):
    """What a native review is given."""

    orders: Orders
    foresight: bool
    turns: int | None
    weights: list[float] | None


class _Played(NamedTuple):
    games: Source
    review: Review
    # The result of `from_log`, if it was passed whole.
    log: pd.DataFrame | None


def review_games(
    solver: Solver, games: object, orders: object, options: Options, judging: Judging
) -> pd.DataFrame:
    with Session(solver, options) as session:
        played = _open(session, games, orders, solver.pieces, judging)
        result = session.run(played.games, _native.game_reviews, played.review)
        _check_and_drop_lengths(session, played, result)
        frame = frames.by_game(result, played.games.labels, session.tick)
        if played.log is not None and "error" in played.log:
            _restore_log_errors(frame, played.log)
        return frame


def review_moves(
    solver: Solver,
    games: object,
    orders: object,
    options: Options,
    judging: Judging,
    *,
    positions: bool,
) -> pd.DataFrame:
    square_labels = None
    if positions:
        square_labels = [_square_label(square.name) for square in solver.board.squares]
    with Session(solver, options) as session:
        played = _open(session, games, orders, solver.pieces, judging)
        as_text = frames.wants_names_as_text()
        result = session.run(
            played.games, _native.move_reviews, played.review, as_text, square_labels
        )
        _check_and_drop_lengths(session, played, result)
        return frames.by_move(result, played.games.labels, solver, session.tick)


def _square_label(name: str) -> str:
    """A square's name, written so that a position can be split into its squares again."""
    if re.search(r"""[\s"']""", name):
        return json.dumps(name, ensure_ascii=False)
    return name


def _open(session: Session, games: Any, orders: object, pieces: int, judging: Judging) -> _Played:
    log = None
    if orders is None:
        log = _whole_log(games)
        games = log["dice"]
        orders = log["order"]
    # The orders are read to their end first: a database gives only one stream at a time.
    with ExitStack() as cleanup:
        order_source = _open_orders(orders, games, cleanup)
        read_orders = Orders(order_source.chunks, pieces, session.tick)
    game_source = session.open(games)
    session.warn(order_source.warning)
    if game_source.rows is not None:
        _check_count(game_source.rows, read_orders)
    _check_labels(game_source.labels, order_source.labels)
    review = Review(read_orders, judging.foresight, judging.turns, judging.weights)
    return _Played(game_source, review, log)


def _whole_log(games: Any) -> pd.DataFrame:
    if not is_from(games, "pandas", "DataFrame") or "dice" not in games:
        raise TypeError(
            "orders is missing; give one order for each game, or pass the frame of from_log whole"
        )
    if "order" not in games:
        raise ValueError(
            "the frame has no column 'order'; give from_log the moves, with piece= or source="
        )
    log: pd.DataFrame = games
    return log


def _open_orders(orders: Any, games: object, cleanup: ExitStack) -> Source:
    if isinstance(orders, str):
        hint = "pass a list with one for each game"
        raise TypeError(f"orders={shown(orders)} is text, not many orders; {hint}")
    is_stream = hasattr(orders, "__arrow_c_stream__")
    may_be_endless = isinstance(orders, Iterator) and not is_stream
    if may_be_endless and isinstance(games, Sized):
        # One order too many is enough to refuse an endless iterator.
        orders = islice(orders, len(games) + 1)
    try:
        return open_source(orders, cleanup)
    except (TypeError, DiceError) as error:
        raise type(error)(f"orders: {error}") from None


def _check_count(games: int, orders: Orders) -> None:
    if games == len(orders):
        return
    if len(orders) > games:
        # An iterator was not read to its end, so their number is not known.
        found = "more orders"
    elif len(orders) == 0:
        found = "no orders"
    else:
        found = f"only {counted(len(orders), 'order')}"
    raise ValueError(f"{counted(games, 'game')} came with {found}; give one order for each game")


def _check_labels(of_games: Any, of_orders: Any) -> None:
    if of_games is None or of_orders is None or are_same_labels(of_games, of_orders):
        return
    hint = "align them, as with orders.reindex(games.index)"
    raise ValueError(f"games and orders have different indexes; {hint}")


def _check_and_drop_lengths(session: Session, played: _Played, result: JobResult) -> None:
    # A review counts each game's rolls only for the warning below. Users get no such column.
    lengths = result.columns.pop("rolls")
    # Only now is it known how many games a stream or a generator had.
    _check_count(len(result.absent), played.review.orders)
    # A log's games may have been cut short, which matters only to a player without foresight.
    needs_turns = not played.review.foresight and played.review.turns is None
    if played.log is None or not needs_turns:
        return
    lengths = lengths[~result.absent]
    if len(lengths) > 0:
        session.warn(_length_warning(int(lengths.min()), int(lengths.max())))


def _length_warning(shortest: int, longest: int) -> str | None:
    if shortest == longest and longest >= _CLASSIC_TURNS:
        return None
    rolls = counted(longest, "roll")
    if shortest < longest:
        rolls = f"{shortest} to {rolls}"
    return (
        f"the games have {rolls}, and each is judged as if its player knew that it would end"
        " there; give the length that games were meant to have, as in"
        f" turns={max(longest, _CLASSIC_TURNS)}"
    )


def _restore_log_errors(frame: pd.DataFrame, log: pd.DataFrame) -> None:
    """A game that `from_log` rejected has no dice, so the review saw only a missing game."""
    is_rejected = (log["error"].notna() & log["dice"].isna()).to_numpy()
    if is_rejected.any():
        reasons = log["error"].astype(frame["error"].dtype).array
        frame["error"] = frame["error"].mask(is_rejected, reasons).array

"""The batch methods for games that were played."""

import json
import re
from collections.abc import Iterator, Sized
from itertools import islice
from typing import Any, NamedTuple

from .. import _native
from .._native import CLASSIC_TURNS, DiceError, Orders, Solver, shown
from .._show.text import counted
from .._tables.labels import are_same_labels
from .._tables.read import PandasFrame, PolarsFrame, open_table
from . import frames
from .session import JobResult, Options, Session
from .source import Source


class ReviewSettings(NamedTuple):
    """What the players knew, and how long they expected their games to be."""

    foresight: bool
    turns: int | None
    weights: list[float] | None


class Review(NamedTuple):
    """The arguments of a native review. Rust reads the fields by name."""

    orders: Orders
    foresight: bool
    turns: int | None
    weights: list[float] | None


def review_games(
    solver: Solver, games: Any, orders: object, options: Options, settings: ReviewSettings
) -> Any:
    with Session(solver, options) as session:
        source, review = _open_games_and_orders(session, games, orders, solver.pieces, settings)
        writer = source.table.writer("review_games")
        result = session.run(source, _native.game_reviews, review)
        _check_games(result, review)
        frame = frames.game_frame(result, writer)
        # A game that `from_log` rejected has no dice, so the review saw only a missing game.
        if orders is None and result.has_absent and "error" in games.columns:
            return writer.with_log_errors(frame, games["dice"], games["error"])
        return frame


def review_moves(
    solver: Solver,
    games: object,
    orders: object,
    options: Options,
    settings: ReviewSettings,
    *,
    positions: bool,
) -> Any:
    square_labels = None
    if positions:
        square_labels = [_square_label(square.name) for square in solver.board.squares]
    with Session(solver, options) as session:
        source, review = _open_games_and_orders(session, games, orders, solver.pieces, settings)
        writer = source.table.writer("review_moves")
        as_text = writer.needs_names_as_text()
        result = session.run(source, _native.move_reviews, review, as_text, square_labels)
        _check_games(result, review)
        return frames.move_frame(result, writer, solver)


def _square_label(name: str) -> str:
    """A square's name, quoted if necessary so that a position can be split at its spaces."""
    if re.search(r"""[\s"']""", name):
        return json.dumps(name, ensure_ascii=False)
    return name


def _open_games_and_orders(
    session: Session, games: Any, orders: object, pieces: int, settings: ReviewSettings
) -> tuple[Source, Review]:
    key_names = None if orders is not None else _log_key_names(games)
    dice = games if orders is not None else games["dice"]
    # Read all the orders first, because a database serves only one stream at a time.
    order_source = _open_orders(session, games["order"] if orders is None else orders, dice)
    read_orders = Orders(order_source.chunks, pieces, session.tick)
    order_source.table.close()

    source = session.open(dice)
    table = source.table
    if key_names and table.keys is not None:
        table.keys = [games[name] for name in key_names]
    if table.rows is not None:
        _check_count(table.rows, read_orders)
    _check_labels(table.index, order_source.table.index)
    return source, Review(read_orders, *settings)


def _log_key_names(games: object) -> list[object]:
    """The names of the id columns in a frame from `from_log`, which come before `dice`.

    Raises an error if `games` is not such a frame, or has no orders.
    """
    table = open_table(games)
    names = list(table.names() or ()) if isinstance(table, PandasFrame | PolarsFrame) else []
    if "dice" not in names:
        raise TypeError(
            "orders is missing; give one order for each game, or pass the frame of from_log whole"
        )
    if "order" not in names:
        raise ValueError(
            "the frame has no column 'order'; give from_log the moves, with piece= or source="
        )
    leading = names[: names.index("dice")]
    return [name for name in leading if name not in ("order", "error")]


def _open_orders(session: Session, orders: Any, games: object) -> Source:
    if isinstance(orders, str):
        hint = "pass a list with one for each game"
        raise TypeError(f"orders={shown(orders)} is text, not many orders; {hint}")
    is_stream = hasattr(type(orders), "__arrow_c_stream__")
    may_be_endless = isinstance(orders, Iterator) and not is_stream
    if may_be_endless and isinstance(games, Sized):
        # One extra order is enough to reject an endless iterator.
        orders = islice(orders, len(games) + 1)
    try:
        return session.open(orders)
    except (TypeError, DiceError) as error:
        raise type(error)(f"orders: {error}") from None


def _check_count(games: int, orders: Orders) -> None:
    if games == len(orders):
        return
    if len(orders) > games:
        # An iterator is not read to its end, so the exact number may be unknown.
        found = "more orders"
    elif len(orders) == 0:
        found = "no orders"
    else:
        found = f"only {counted(len(orders), 'order')}"
    raise ValueError(f"{counted(games, 'game')} came with {found}; give one order for each game")


def _check_labels(game_index: Any, order_index: Any) -> None:
    if game_index is None or order_index is None or are_same_labels(game_index, order_index):
        return
    hint = "align them, as with orders.reindex(games.index)"
    raise ValueError(f"games and orders have different indexes; {hint}")


def _check_games(result: JobResult, review: Review) -> None:
    """Raise ValueError if games and orders differ in number, or if `turns` is needed."""
    # The length of a stream or a generator is known only after the job.
    _check_count(len(result.absent), review.orders)
    # Games may have been cut short, which matters only to a player without foresight.
    if review.foresight or review.turns is not None or not result.lengths:
        return
    shortest = result.lengths[0]
    longest = result.lengths[-1]
    if shortest == longest and longest >= CLASSIC_TURNS:
        return
    rolls = counted(longest, "roll")
    if shortest < longest:
        rolls = f"{shortest} to {rolls}"
    raise ValueError(
        f"the games have {rolls}, so some may have been abandoned; give the length that they were"
        f" meant to have, as in turns={max(longest, CLASSIC_TURNS)}"
    )

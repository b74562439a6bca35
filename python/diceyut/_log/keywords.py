"""The keywords of `from_log` that name columns."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from .._native import shown
from .._optional import is_from

_MOST_NAMES_SHOWN = 20
# What a keyword takes besides the name of one column.
_OTHER_CHOICES = {"game": ", or a list of them", "turn": ", or None if the rows are in order"}


class ColumnKeywords(NamedTuple):
    # A name, or a list of them.
    game: Any
    turn: Hashable
    roll: Hashable
    piece: Hashable
    source: Hashable

    def checked_names(self, known: Sequence[Hashable]) -> list[Any]:
        """The names that were given, once each. Each must be that of just one of `known`."""
        game_names = self.game if isinstance(self.game, list) else [self.game]
        if not game_names:
            raise ValueError("game=[] names no column; give at least one")
        for name in game_names:
            _check_name("game", name, known)
        if len(set(game_names)) < len(game_names):
            raise ValueError(f"game={shown(self.game)} names a column twice; name each once")

        names = list(game_names)
        for keyword in "turn", "roll", "piece", "source":
            name = getattr(self, keyword)
            is_left_out = name is None and keyword != "roll"
            if is_left_out:
                continue
            _check_name(keyword, name, known)
            if name not in names:
                names.append(name)
        return names


def _check_name(keyword: str, name: object, known: Sequence[Hashable]) -> None:
    if not pd.api.types.is_hashable(name) or is_from(name, "polars", "Expr"):
        raise TypeError(
            f"{keyword}= has the type {type(name).__name__}; pass the name of a column of the log,"
            f" such as {keyword}='{keyword}'"
        )
    count = known.count(name)
    if count == 0:
        choices = ", ".join(shown(choice) for choice in known[:_MOST_NAMES_SHOWN])
        choices += _OTHER_CHOICES.get(keyword, "")
        raise ValueError(
            f"{keyword}={shown(name)} names no columns of the log; choose one of {choices}"
        )
    if count > 1:
        raise ValueError(
            f"{keyword}={shown(name)} names {count} columns of the log; rename or drop all but one"
        )

"""Assigning each row to its game. Ids that could merge or split games are rejected."""

import unicodedata
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, shown
from .._tables.distinct import Distinct, as_array, distinct, row_label
from .._tables.results import KeyColumn
from .cells import Codes, LogColumn, combine_codes

# White space and invisible characters.
_PADDING = " \t\r\n\u200b\ufeff"


class GameIds(NamedTuple):
    # Each row's game, numbered from 0 in the sorted order of the ids.
    codes: Codes
    keys: list[KeyColumn]

    @property
    def game_count(self) -> int:
        return len(self.keys[0].codes)

    def label(self, game: int) -> object:
        values = [key.values[key.codes[game : game + 1]].to_list()[0] for key in self.keys]
        return values[0] if len(values) == 1 else tuple(values)


def number_games(columns: list[LogColumn]) -> GameIds:
    levels = [_read_ids(column) for column in columns]
    codes_and_counts = [(level.codes, len(level.values)) for level in levels]
    games, key_codes = combine_codes(codes_and_counts, like=columns[0].series)
    keys = []
    for column, level, codes in zip(columns, levels, key_codes, strict=True):
        keys.append(KeyColumn(column.name, level.values, codes))
    return GameIds(games, keys)


def _read_ids(column: LogColumn) -> Distinct:
    try:
        found = distinct(column.series, sort=True)
    except TypeError:
        kinds = {type(value).__name__ for value in column.series.to_list() if value is not None}
        raise TypeError(
            f"column {shown(column.name)} holds ids that cannot be sorted, of type"
            f" {' and '.join(sorted(kinds))}; make them all text, as with astype(str)"
        ) from None
    ids = as_array(found.values)
    # The last code is that of a missing value.
    is_blank = np.append(np.zeros(len(ids), bool), True)
    if ids.dtype.kind == "f":
        _reject_lost_digits(column, ids)
        # Arrow's floats and pandas' nullable ones can hold a NaN that is not null.
        is_blank[:-1] = np.isnan(ids)
    elif ids.dtype == object:
        is_blank[_check_objects(column, ids.tolist())] = True
    has_no_id = is_blank.take(found.codes)
    if has_no_id.any():
        row = row_label(column.series, int(has_no_id.argmax()))
        raise DiceError(
            f"row {shown(row)}: the game is missing in column {shown(column.name)}, so the row has"
            " no id; name it, or drop the row"
        )
    return found


def _reject_lost_digits(column: LogColumn, ids: NDArray[Any]) -> None:
    first_inexact = 2.0 ** (np.finfo(ids.dtype).nmant + 1)
    inexact = ids[np.abs(ids) >= first_inexact]
    if len(inexact) > 0:
        raise DiceError(
            f"column {shown(column.name)} holds {float(inexact[0]):e}, a float that has lost"
            " digits, which would merge games; read the ids as text, as with dtype=str"
        )


def _check_objects(column: LogColumn, ids: list[object]) -> list[int]:
    """The codes of the blank ids among the distinct `ids`.

    Raises DiceError if one id is spelled in two ways, which would split its game.
    """
    texts = [value for value in ids if isinstance(value, str)]
    if len(texts) < len(ids):
        _check_other_types(column, texts, [value for value in ids if not isinstance(value, str)])
    plain_texts = [unicodedata.normalize("NFKC", text).strip(_PADDING) for text in texts]
    if plain_texts == texts and "" not in texts:
        return []
    first_spellings: dict[str, str] = {}
    blank_codes = []
    for text, plain in zip(texts, plain_texts, strict=True):
        if not plain:
            blank_codes.append(ids.index(text))
        elif first_spellings.setdefault(plain, text) != text:
            hint = "spell the id in one way, as by stripping its spaces"
            raise _two_spellings_error(column, first_spellings[plain], text, hint)
    return blank_codes


def _check_other_types(column: LogColumn, texts: list[str], others: list[object]) -> None:
    """Reject floats in `others` that have lost digits, and numbers that are also in `texts`."""
    _reject_lost_digits(column, np.array([value for value in others if isinstance(value, float)]))
    if not texts:
        return
    other_by_number = {_as_number(value): value for value in others}
    for text in texts:
        if _as_number(text) in other_by_number:
            hint = "read the ids as text, as with read_csv(..., dtype=str)"
            raise _two_spellings_error(column, other_by_number[_as_number(text)], text, hint)


def _two_spellings_error(column: LogColumn, first: object, second: object, hint: str) -> DiceError:
    return DiceError(
        f"column {shown(column.name)} holds both {shown(first)} and {shown(second)}, which would"
        f" split a game; {hint}"
    )


def _as_number(value: object) -> Decimal | str:
    """`value` as a Decimal if it spells a number, and otherwise as text.

    So 7, 7.0, "7" and "007" all give the same result.
    """
    if "_" in str(value):
        # Decimal would read "1_1" as 11, but a CSV reader would not.
        return str(value)
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return str(value)
    return number if number.is_finite() else str(value)

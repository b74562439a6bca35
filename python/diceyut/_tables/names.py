"""Deciding from a table's column names whether all columns are rolls, and in which order.

Every rule here either finds the only order that the names allow, or raises `DiceError`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from .._native import MAX_FACES, DiceError, classify, read_rolls, shown
from .numbered import readings, tokens

# Padding can make a table wider than its longest game. But one wider than this must have a game per
# column, and is rejected before any time is spent on its names.
MAX_COLUMNS = 10_000
_ROW_LABEL = re.compile(
    r"""
    (?i:
        (.*[\W_])?(id|idx|index|number|num|no\.?)  # id, game_id, Sample Number
      | game | player | .*\#
      | level_\d+ | __index_level_\d+__            # an index, as pandas and PyArrow name it
      | unnamed:\ 0 |                              # an index in a CSV file, which has no name
    )
    | .*[a-z](I[dD]|Number)                        # gameId
    """,
    re.VERBOSE,
)
# The names of a column that holds whole games.
DICE_NAMES = ("dice", "rolls")
_LOG_COLUMNS = ("turn", "roll")
# What pandas, DuckDB and Polars append to a repeated name, or put in place of an empty one.
_RENAMING = re.compile(r"(?<=.)(\.[1-9]\d*|_(duplicated_)?\d+)$|^(Unnamed: |_duplicated_)\d+$")
_COPY_SUFFIX = r"(_duplicated)?[\W_]*[0-9]*"
# A run of digits is split only for a die of up to nine faces, so both kinds of die are tried.
_FACES_TO_TRY = (9, MAX_FACES)
# The highest roll of an ordinary die.
_USUAL_FACES = 6
# Only this many characters of a name are parsed, which bounds the work.
_MAX_NAME_LENGTH = 2_000


class Remedies(NamedTuple):
    """The advice that ends each error message, worded for Python or for the command line."""

    # For a column that is not a roll.
    stray: str
    # For a table with one row per turn.
    log: str
    # For a header that is really the first game.
    header: str
    # For columns whose order is unclear. It receives the labels in numeric order.
    reorder: Callable[[list[object]], str]


def play_order(labels: Sequence[object], remedies: Remedies) -> list[int]:
    """The positions of the columns, in the order in which they are played.

    Raises DiceError if the labels show that a column is not a roll, or leave the order unclear.
    """
    names = [name_of(label) for label in labels]
    if len(labels) == 1:
        _check_single_column(labels[0], names[0], remedies)
        return [0]
    _reject_log(names, remedies)
    if _could_be_rolls(names):
        return _order_of_bare_numbers(labels, names, remedies)
    _reject_row_labels(labels, names, remedies)
    _reject_columns_beside_dice(labels, names, remedies)
    return _numeric_order(labels, names, remedies)


def name_of(label: object) -> str:
    """A column label as text. The parts of a MultiIndex label are joined by spaces."""
    text = " ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    return text[:_MAX_NAME_LENGTH].strip()


def is_row_label(name: str) -> bool:
    """Whether a column of this name, such as `id`, identifies the rows."""
    return _ROW_LABEL.fullmatch(name) is not None


def rolls_in_label(label: object) -> int:
    """The number of rolls in `label` if it is text that parses as a game, and otherwise 0."""
    if isinstance(label, str):
        for faces in _FACES_TO_TRY:
            with suppress(ValueError):
                return len(read_rolls(label, faces))
    return 0


def lost_game_error(labels: Sequence[object], remedies: Remedies) -> DiceError:
    cause = f"the header {listed(labels)} looks like the first game"
    return DiceError(f"{cause}, which would be lost; {remedies.header}")


def _check_single_column(label: object, name: str, remedies: Remedies) -> None:
    """Reject a table's only column if its name is a game or an id.

    Such a column holds whole games, so the name `game` and an empty name are allowed.
    """
    if rolls_in_label(label) > 1:
        raise lost_game_error([label], remedies)
    if name.lower() not in ("game", ""):
        _reject_row_labels([label], [name], remedies)


def _reject_log(names: list[str], remedies: Remedies) -> None:
    """Reject a column named `turn` or `roll`, unless all the names start with that word."""
    folded = [name.lower() for name in names]
    for word in _LOG_COLUMNS:
        if word in folded and not all(name.startswith(word) for name in folded):
            cause = f"the columns {listed(names)} look like a log, with a row for each turn"
            raise DiceError(f"{cause}; {remedies.log}")


def _reject_row_labels(labels: Sequence[object], names: list[str], remedies: Remedies) -> None:
    for label, name in zip(labels, names, strict=True):
        if is_row_label(name):
            cause = f"column {shown(label)} names the rows and holds no dice"
            raise DiceError(f"{cause}; {remedies.stray}")


def _reject_columns_beside_dice(
    labels: Sequence[object], names: list[str], remedies: Remedies
) -> None:
    dice_names = [name for name in names if name.lower() in DICE_NAMES]
    if not dice_names:
        return
    for label, name in zip(labels, names, strict=True):
        if not re.fullmatch(dice_names[0] + _COPY_SUFFIX, name, re.IGNORECASE):
            raise DiceError(
                f"column {shown(label)} would be played as a roll, though the dice seem to be in"
                f" column {shown(dice_names[0])}; {remedies.stray}"
            )


def _could_be_rolls(names: list[str]) -> bool:
    """Whether the names could be a game, perhaps padded, that was read as a file's header."""
    kinds = [classify(_RENAMING.sub("", name)) for name in names]
    return kinds[:1] == ["number"] and "word" not in kinds


def _order_of_bare_numbers(
    labels: Sequence[object], names: list[str], remedies: Remedies
) -> list[int]:
    """The order of columns named by plain numbers, which must be consecutive, as in a pivot."""
    numbers = _largest_series(names)
    if len(set(numbers.values())) < len(labels):
        raise lost_game_error(labels, remedies)
    try:
        return _numeric_order(labels, names, remedies)
    except DiceError as error:
        # The message opens with the likelier cause.
        if max(numbers.values()) <= _USUAL_FACES:
            raise DiceError(f"{lost_game_error(labels, remedies)}. Otherwise {error}") from None
        hint = f"if the header is really the first game, {remedies.header}"
        raise DiceError(f"{error}; {hint}") from None


def _numeric_order(labels: Sequence[object], names: list[str], remedies: Remedies) -> list[int]:
    """The order of numbered columns, or left to right if the names have no varying number."""
    numbers = _largest_series(names)
    if not numbers:
        _reject_several_varying_numbers(labels, names, remedies)
        return list(range(len(labels)))

    order = sorted(numbers, key=numbers.__getitem__)
    ordered = [labels[position] for position in order]
    for position, label in enumerate(labels):
        if position not in numbers:
            cause = f"column {shown(label)} is outside the pattern {listed(ordered)}"
            raise DiceError(f"{cause}; {remedies.stray}, or rename it if it is a roll")
    for left, right in pairwise(order):
        step = numbers[right] - numbers[left]
        if step != 1:
            pair = f"{shown(labels[left])} and {shown(labels[right])}"
            cause = "have the same number" if step == 0 else "have a gap, so one is missing"
            raise DiceError(f"the columns {pair} {cause}; {remedies.reorder(ordered)}")
    if order != sorted(order) and not _are_sorted_as_text(labels, list(numbers.values())):
        cause = f"the columns {listed(labels)} are out of order"
        raise DiceError(f"{cause}; {remedies.reorder(ordered)}")
    return order


def _largest_series(names: list[str]) -> dict[int, int]:
    """The largest group of names that differ in exactly one number.

    The result maps the position of each of those names to its number.
    """
    groups: dict[object, dict[int, int]] = defaultdict(dict)
    for position, name in enumerate(names):
        for series, number in readings(name):
            groups[series][position] = number
    varying = [group for group in groups.values() if len(set(group.values())) > 1]
    return max(varying, key=len, default={})


def _reject_several_varying_numbers(
    labels: Sequence[object], names: list[str], remedies: Remedies
) -> None:
    """Reject names such as `r1_p2` and `r2_p1`, in which either number could be the turn."""
    parts = [tokens(name) for name in names]
    first_with_words: dict[object, int] = {}
    for position, name_parts in enumerate(parts):
        words = tuple(part if isinstance(part, str) else None for part in name_parts)
        first = first_with_words.setdefault(words, position)
        if name_parts != parts[first]:
            pair = f"{shown(labels[first])} and {shown(labels[position])}"
            cause = f"the columns {pair} differ in several numbers, so their order is not known"
            raise DiceError(f"{cause}; {remedies.reorder(list(labels))}")


def _are_sorted_as_text(labels: Sequence[object], numbers: list[int]) -> bool:
    """Whether the names, or just their numbers, are sorted as text, as a pivot leaves them."""
    whole_names = [name_of(label) for label in labels]
    digits = [str(number) for number in numbers]
    return whole_names == sorted(whole_names) or digits == sorted(digits)


def listed(labels: Sequence[object], limit: int = 5) -> str:
    """The labels for a message. If there are more than `limit`, the middle ones are left out."""
    texts = [shown(label) for label in labels]
    if len(texts) > limit:
        texts = [*texts[:3], "...", texts[-1]]
    return ", ".join(texts)

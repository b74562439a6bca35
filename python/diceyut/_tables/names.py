"""What the names of a table's columns say: whether all are rolls, and in which order they play.

Every rule here either finds the one order that the names allow, or raises `DiceError`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from .._native import DiceError, classify, read_rolls, shown
from .numbered import readings, tokens

# A table may be wider than its longest game, as the rest is padding. One wider than this has its
# games in columns, and is refused before time goes into checking each.
MOST_COLUMNS = 10_000
_ROW_LABEL = re.compile(
    r"""
    (?i:
        (.*[\W_])?(id|number|no\.?)        # id, game_id, Sample Number
      | game | player | index | idx | \#
      | level_\d+ | __index_level_\d+__    # an index, as pandas and PyArrow name it
      | unnamed:\ 0 |                      # an index in a CSV file, which has no name
    )
    | .*[a-z](I[dD]|Number)                # gameId
    """,
    re.VERBOSE,
)
_LOG_COLUMNS = ("turn", "roll")
# What pandas, DuckDB and Polars append to a repeated name, or put in place of an empty one.
_RENAMING = re.compile(r"(?<=.)(\.[1-9]\d*|_(duplicated_)?\d+)$|^(Unnamed: |_duplicated_)\d+$")
_LIKE_DICE = re.compile(r"dice(_duplicated)?[\W_]*[0-9]*", re.IGNORECASE)
# A run of digits is split for a die of up to nine faces, and no die has more than twenty.
_FACES_TO_TRY = (9, 20)
_MOST_NAMES_SHOWN = 5
# Only so much of a name is parsed, which bounds the work.
_LONGEST_NAME = 2_000


class Remedies(NamedTuple):
    """The advice for each refusal, in the terms of the caller's interface."""

    # For a column that is no roll.
    stray: str
    # For a table with a row for each turn.
    log: str
    # For a header that is really the first game.
    header: str
    # Given the labels in numeric order: how to play them so, and how to play them as they stand.
    reorder: Callable[[list[object]], str]


def play_order(labels: Sequence[object], remedies: Remedies) -> list[int]:
    """The positions of the columns, in the order in which they are played."""
    names = [name_of(label) for label in labels]
    if len(labels) == 1:
        _check_lone_column(labels[0], names[0], remedies)
        return [0]
    _refuse_log(names, remedies)
    if _could_be_rolls(names):
        return _order_of_bare_numbers(labels, names, remedies)
    _refuse_row_labels(labels, names, remedies)
    _refuse_beside_dice(labels, names, remedies)
    return _numeric_order(labels, names, remedies)


def name_of(label: object) -> str:
    """The text of a label. That of a MultiIndex is a tuple."""
    text = " ".join(map(str, label)) if isinstance(label, tuple) else str(label)
    return text[:_LONGEST_NAME].strip()


def is_row_label(name: str) -> bool:
    """Whether a column of this name, such as `id`, names the rows."""
    return _ROW_LABEL.fullmatch(name) is not None


def rolls_in(label: object) -> int:
    """How many rolls a label has if it is text that reads as a game, and otherwise 0."""
    if isinstance(label, str):
        for faces in _FACES_TO_TRY:
            with suppress(ValueError):
                return len(read_rolls(label, faces))
    return 0


def lost_game_error(labels: Sequence[object], remedies: Remedies) -> DiceError:
    cause = f"the header {_listed(labels)} looks like the first game"
    return DiceError(f"{cause}, which would be lost; {remedies.header}")


def _check_lone_column(label: object, name: str, remedies: Remedies) -> None:
    """It holds whole games, so it may be called `game`, or nothing."""
    if rolls_in(label) > 1:
        raise lost_game_error([label], remedies)
    if name.lower() not in ("game", ""):
        _refuse_row_labels([label], [name], remedies)


def _refuse_log(names: list[str], remedies: Remedies) -> None:
    """A bare `turn` or `roll` marks a log, unless every column is called so."""
    folded = [name.lower() for name in names]
    for word in _LOG_COLUMNS:
        if word in folded and not all(name.startswith(word) for name in folded):
            cause = f"the columns {_listed(names)} look like a log, with a row for each turn"
            raise DiceError(f"{cause}; {remedies.log}")


def _refuse_row_labels(labels: Sequence[object], names: list[str], remedies: Remedies) -> None:
    for label, name in zip(labels, names, strict=True):
        if is_row_label(name):
            cause = f"column {shown(label)} names the rows and holds no dice"
            raise DiceError(f"{cause}; {remedies.stray}")


def _refuse_beside_dice(labels: Sequence[object], names: list[str], remedies: Remedies) -> None:
    dice_names = [name for name in names if name.lower() == "dice"]
    if not dice_names:
        return
    for label, name in zip(labels, names, strict=True):
        if not _LIKE_DICE.fullmatch(name):
            raise DiceError(
                f"column {shown(label)} would be played as a roll, though the dice seem to be in"
                f" column {shown(dice_names[0])}; {remedies.stray}"
            )


def _could_be_rolls(names: list[str]) -> bool:
    """Whether the names are what a reader of files makes of a first game, short or not."""
    kinds = [classify(_RENAMING.sub("", name)) for name in names]
    return kinds[:1] == ["number"] and "word" not in kinds


def _order_of_bare_numbers(
    labels: Sequence[object], names: list[str], remedies: Remedies
) -> list[int]:
    """Bare numbers are names only if they count up, as those of a pivot do."""
    numbers = _largest_series(names)
    if len(set(numbers.values())) < len(labels):
        raise lost_game_error(labels, remedies)
    try:
        return _numeric_order(labels, names, remedies)
    except DiceError as error:
        hint = f"if the header is really the first game, {remedies.header}"
        raise DiceError(f"{error}; {hint}") from None


def _numeric_order(labels: Sequence[object], names: list[str], remedies: Remedies) -> list[int]:
    numbers = _largest_series(names)
    if not numbers:
        _refuse_several_counts(labels, names, remedies)
        return list(range(len(labels)))

    order = sorted(numbers, key=numbers.__getitem__)
    ordered = [labels[position] for position in order]
    for position, label in enumerate(labels):
        if position not in numbers:
            cause = f"column {shown(label)} is outside the pattern {_listed(ordered)}"
            raise DiceError(f"{cause}; {remedies.stray}")
    for left, right in pairwise(order):
        step = numbers[right] - numbers[left]
        if step != 1:
            pair = f"{shown(labels[left])} and {shown(labels[right])}"
            cause = "have the same number" if step == 0 else "have a gap, so one is missing"
            raise DiceError(f"the columns {pair} {cause}; {remedies.reorder(ordered)}")
    if order != sorted(order) and not _are_sorted_as_text(labels, list(numbers.values())):
        cause = f"the columns {_listed(labels)} are out of order"
        raise DiceError(f"{cause}; {remedies.reorder(ordered)}")
    return order


def _largest_series(names: list[str]) -> dict[int, int]:
    """By position, the number of each name in the largest group that differs in just one number."""
    groups: dict[object, dict[int, int]] = defaultdict(dict)
    for position, name in enumerate(names):
        for series, number in readings(name):
            groups[series][position] = number
    varying = [group for group in groups.values() if len(set(group.values())) > 1]
    return max(varying, key=len, default={})


def _refuse_several_counts(labels: Sequence[object], names: list[str], remedies: Remedies) -> None:
    """Names such as `r1_p2` and `r2_p1` do not say which of their numbers is the turn."""
    parts = [tokens(name) for name in names]
    first_with_words: dict[object, int] = {}
    for position, own in enumerate(parts):
        words = tuple(part if isinstance(part, str) else None for part in own)
        first = first_with_words.setdefault(words, position)
        if own != parts[first]:
            pair = f"{shown(labels[first])} and {shown(labels[position])}"
            cause = f"the columns {pair} differ in several numbers, so their order is not known"
            raise DiceError(f"{cause}; {remedies.reorder(list(labels))}")


def _are_sorted_as_text(labels: Sequence[object], numbers: list[int]) -> bool:
    """As a pivot leaves them: by the whole name, or by the digits of the number."""
    whole_names = [name_of(label) for label in labels]
    digits = [str(number) for number in numbers]
    return whole_names == sorted(whole_names) or digits == sorted(digits)


def _listed(labels: Sequence[object]) -> str:
    texts = [shown(label) for label in labels]
    if len(texts) > _MOST_NAMES_SHOWN:
        texts = [*texts[:3], "...", texts[-1]]
    return ", ".join(texts)

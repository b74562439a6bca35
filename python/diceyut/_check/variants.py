"""Ways in which a program's rules can differ from the real ones."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product

from .._native import Altered, Change, Habit
from .places import (
    ARROWS,
    BOARD,
    INNER_PLACES,
    NOWHERE,
    PLACES,
    BoardPlace,
    PlacePair,
    are_one_square,
    pairs,
    places_of,
)

REAL_PIECES = 4
_NUMBERS = {place: number for number, place in enumerate(PLACES)}


@dataclass(frozen=True, eq=False)
class Variant:
    """A set of changes to the rules. `Variant()` is the real game, and `|` combines two."""

    # A key names the rule that is changed, such as ("red", place).
    changes: Mapping[Hashable, Change] = field(default_factory=dict)

    def clashes_with(self, other: "Variant") -> bool:
        """Whether the two change the same rule."""
        return not self.changes.keys().isdisjoint(other.changes.keys())

    def __or__(self, other: "Variant") -> "Variant":
        return Variant({**self.changes, **other.changes})

    def rules(self, base: Altered | None = None) -> Altered:
        """The real rules, or `base`, with these changes."""
        if base is None:
            base = REAL
        return base.changed(list(self.changes.values()))


def red(targets: Mapping[BoardPlace, BoardPlace | None]) -> Variant:
    """Point the red arrow of each place to its target. None removes the arrow."""
    changes: dict[Hashable, Change] = {}
    for place, target in targets.items():
        changes["red", place] = Change.red(_NUMBERS[place], _NUMBERS[target or NOWHERE])
    return Variant(changes)


def blue(targets: Mapping[BoardPlace, BoardPlace | None]) -> Variant:
    """Point the blue arrow of each place to its target. None removes the arrow."""
    changes: dict[Hashable, Change] = {}
    for place, target in targets.items():
        changes["blue", place] = Change.blue(_NUMBERS[place], _number_or_none(target))
    return Variant(changes)


def landing(roll: int, targets: Mapping[BoardPlace, BoardPlace | None]) -> Variant:
    """Make `roll` move from each place to its target, ignoring arrows. None forbids the move."""
    changes: dict[Hashable, Change] = {}
    for place, target in targets.items():
        change = Change.landing(_NUMBERS[place], roll, _number_or_none(target))
        changes["landing", place, roll] = change
    return Variant(changes)


def _number_or_none(place: BoardPlace | None) -> int | None:
    return None if place is None else _NUMBERS[place]


def worth(points: Mapping[BoardPlace, int]) -> Variant:
    """Set the points of each place."""
    changes: dict[Hashable, Change] = {}
    for place, value in points.items():
        changes["points", place] = Change.points(_NUMBERS[place], value)
    return Variant(changes)


def blocking(between: Iterable[PlacePair]) -> Variant:
    """Make a piece on the second place of each pair block the first."""
    return _blocks(between, is_blocking=True)


def not_blocking(between: Iterable[PlacePair]) -> Variant:
    """Stop a piece on the second place of each pair from blocking the first."""
    return _blocks(between, is_blocking=False)


def _blocks(between: Iterable[PlacePair], *, is_blocking: bool) -> Variant:
    changes: dict[Hashable, Change] = {}
    for place, blocker in between:
        change = Change.blocks(_NUMBERS[place], _NUMBERS[blocker], is_blocking)
        changes["blocks", place, blocker] = change
    return Variant(changes)


def trap(square: str) -> Variant:
    """Forbid a piece on `square` ever to leave it."""
    return Variant({("trap", place): Change.trap(_NUMBERS[place]) for place in places_of(square)})


def pieces(count: int) -> Variant:
    return Variant({"pieces": Change.pieces(count)})


def habits(*held: Habit) -> Variant:
    """Add these faults in how a turn is played, which do not depend on the board."""
    return Variant({habit: Change.habit(habit) for habit in held})


def merged(*squares: str) -> Variant:
    """Make these different squares block each other."""

    def are_different_squares(place: BoardPlace, other: BoardPlace) -> bool:
        return not are_one_square(place, other)

    return blocking(pairs(are_different_squares, places_of(*squares)))


def split(*squares: str) -> Variant:
    """Give each route its own copy of these squares."""

    def are_copies(place: BoardPlace, other: BoardPlace) -> bool:
        return are_one_square(place, other) and place.route != other.route

    return not_blocking(pairs(are_copies, places_of(*squares)))


def shareable(*squares: str) -> Variant:
    """Let any number of pieces stand on these squares."""
    return not_blocking(pairs(are_one_square, places_of(*squares)))


def _real_rules() -> Altered:
    board = (
        red({place: arrows.red for place, arrows in ARROWS.items()})
        | blue({place: arrows.blue for place, arrows in ARROWS.items()})
        | worth({place: BOARD[place.square].points for place in INNER_PLACES})
        | blocking(pairs(are_one_square))
    )
    dead_end = red({NOWHERE: NOWHERE}) | blocking(product([NOWHERE], PLACES))
    blank = Altered(len(PLACES))
    return (board | dead_end | pieces(REAL_PIECES)).rules(blank)


REAL: Altered = _real_rules()

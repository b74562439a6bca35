"""Small changes to the classic rules, and whether a list of games tells them apart."""

from itertools import combinations
from typing import NamedTuple

from diceyut._check.board_edits import SITES, landing_edits, other_edits, points_edit
from diceyut._check.games import ROLLS, TURNS
from diceyut._check.mistakes import CATALOGUE, explanations, rules_with
from diceyut._check.places import (
    ARROWS,
    BOARD,
    FINISH,
    INNER_PLACES,
    INNER_SQUARES,
    PLACES,
    have_equal_points,
    pairs,
)
from diceyut._check.variants import (
    REAL,
    Variant,
    blocking,
    blue,
    habits,
    merged,
    not_blocking,
    red,
    trap,
)
from diceyut._native import Altered, Habit

SHAPE = (len(ROLLS),) * TURNS
VARIANTS = {mistake.id: mistake.variant for mistake in CATALOGUE}


class NamedRules(NamedTuple):
    name: str
    rules: Altered


class RulesPair(NamedTuple):
    """Two sets of rules that give the same answers to some games."""

    variant: NamedRules
    reference: NamedRules


REAL_RULES = NamedRules("the real rules", REAL)


def mutations():
    """Each change that the suite must expose."""
    return [*edit_mutations(), *_wrong_blue_arrows(), *_dead_ends(), *_routes_compared_by_points()]


def edit_mutations():
    """Each board edit except those to landings.

    Points change only by one, since a larger change shows wherever that does.
    """
    edits = []
    for site in SITES:
        right = BOARD[site.square].points
        edits += [points_edit(site, right - 1), points_edit(site, right + 1)]
    return _named_by_behaviour(edits + other_edits())


def landing_mutations():
    """Each wrong cell of a table of landings."""
    edits = []
    for roll in ROLLS:
        edits += landing_edits(roll)
    return _named_by_behaviour(edits)


def _named_by_behaviour(edits):
    return [NamedRules(edit.behaviour, edit.variant.rules()) for edit in edits]


def one_route_merges():
    """The names of the edits that merge squares of different points on one route alone.

    128 games cannot expose them all, so exposing them is optional.
    """
    return {edit.behaviour for edit in other_edits() if _is_one_route_merge(edit)}


def _is_one_route_merge(edit):
    entry = edit.entry
    if (
        entry.field != "blocks"
        or entry.yours is None
        or have_equal_points(entry.square, entry.yours)
    ):
        return False
    on_all_routes = merged(entry.square, entry.yours)
    return edit.variant.changes.keys() != on_all_routes.changes.keys()


# The suite must expose the next three kinds too, though a report has no name for them.


def _wrong_blue_arrows():
    always_turning = {place: arrows.blue for place, arrows in ARROWS.items() if arrows.blue}
    yield NamedRules("blue arrows for passers-by", red(always_turning).rules())
    yield NamedRules("no blue arrows", blue(dict.fromkeys(PLACES)).rules())


def _dead_ends():
    """A finish that no piece can enter or a square that none can leave, with each outcome."""
    outcomes = {
        "a short line counts": Variant(),
        "needs full game": habits(Habit.NEEDS_FULL_GAME),
        "blocked piece passes": habits(Habit.BLOCKED_PIECE_PASSES),
    }
    closed_finish = blocking([(FINISH, place) for place in PLACES])
    for name, outcome in outcomes.items():
        yield NamedRules(f"finish out of bounds, {name}", (closed_finish | outcome).rules())
        for square in INNER_SQUARES:
            yield NamedRules(f"stuck on {square}, {name}", (trap(square) | outcome).rules())


def _routes_compared_by_points():
    alike = pairs(lambda place, other: have_equal_points(place.square, other.square))
    all_routes = sorted({place.route for place in INNER_PLACES})
    for routes in combinations(all_routes, 2):
        between = [(one, other) for one, other in alike if {one.route, other.route} == set(routes)]
        yield NamedRules(f"equal points on {routes} block", blocking(between).rules())
        yield NamedRules(f"equal points on {routes} do not block", not_blocking(between).rules())


def catalogued():
    """Each catalogued explanation."""
    found = []
    for mistakes in explanations():
        name = "+".join(mistake.id for mistake in mistakes)
        found.append(NamedRules(name, rules_with(*mistakes)))
    return found


def single_mistakes():
    """What the first games must expose: each mistake, and mover-blocks-itself where it shows."""
    mover = "mover-blocks-itself"
    names = {*VARIANTS, f"two-thirties-merged+{mover}", f"equal-points-merged+{mover}"} - {mover}
    return [explanation for explanation in catalogued() if explanation.name in names]


def indistinguishable(variants, references, games):
    """Each pair of a variant and a differently named reference that agree on all `games`."""
    answers_of = {}
    for reference in references:
        answers_of[reference] = [reference.rules.answer(dice) for dice in games]
    for variant in variants:
        alike = [reference for reference in references if reference.name != variant.name]
        for index, dice in enumerate(games):
            answer = variant.rules.answer(dice)
            alike = [reference for reference in alike if answers_of[reference][index] == answer]
            if not alike:
                break
        for reference in alike:
            yield RulesPair(variant, reference)


def passing(variants, games):
    """The variants that give the right answer to all `games`."""
    return [pair.variant for pair in indistinguishable(variants, [REAL_RULES], games)]

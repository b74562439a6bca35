"""Small changes to the classic rules, and whether a list of games tells them apart."""

from itertools import combinations, permutations
from pathlib import Path

import numpy as np

from diceyut._check.mistakes import CATALOGUE, explanations, rules_with
from diceyut._check.slips import SITES, landing_slips, other_slips, points_slip
from diceyut._check.variants import (
    ARROWS,
    BOARD,
    FINISH,
    INNER_PLACES,
    PLACES,
    REAL,
    ROLLS,
    Variant,
    blocking,
    blue,
    habit,
    merged,
    pairs,
    red,
    trap,
)

SHAPE = (5,) * 10
VARIANTS = {mistake.id: mistake.variant for mistake in CATALOGUE}


def released_suite():
    """The games of 0.1. As few as possible of the programs that they fail should pass now."""
    lines = (Path(__file__).parent / "stored/suite-0.1.txt").read_text("utf-8").split()
    return [tuple(map(int, line)) for line in lines]


def mutations():
    """(name, rules) for each that the suite must expose."""
    return slip_mutations() + [(name, variant.rules()) for name, variant in _unnamed()]


def slip_mutations():
    """(name, rules) for each slip but those of landings.

    A change of points by more than one shows wherever a change by one does.
    """
    points = [
        points_slip(site, BOARD[site.square].points + change)
        for site in SITES
        for change in (-1, 1)
    ]
    return [(slip.behaviour, slip.variant.rules()) for slip in (*points, *other_slips())]


def landing_mutations():
    """(name, rules) for each wrong cell of a table of landings."""
    slips = [slip for roll in ROLLS for slip in landing_slips(roll)]
    return [(slip.behaviour, slip.variant.rules()) for slip in slips]


def far_fetched():
    """The names of the slips that merge squares of different points on one route alone.

    128 games cannot expose them all, so the suite takes as many as it has room for.
    """

    def is_far_fetched(slip):
        square, field, other, *_ = slip.edit
        if field != "blocks" or other is None or BOARD[square].points == BOARD[other].points:
            return False
        return slip.variant.changes.keys() != merged(square, other).changes.keys()

    return {slip.behaviour for slip in other_slips() if is_far_fetched(slip)}


def _unnamed():
    """Changes that the suite must expose, though a report has no name for them."""
    yield (
        "blue arrows for passers-by",
        red({place: target for place, (_, target) in ARROWS.items() if target}),
    )
    yield "no blue arrows", blue(dict.fromkeys(PLACES))
    for name in None, "needs full game", "blocked piece passes":
        extra = habit(name) if name else Variant()
        yield (
            f"finish out of bounds, {name}",
            blocking(True, [(FINISH, place) for place in PLACES]) | extra,
        )
        for square in BOARD.squares[1:-1]:
            yield f"stuck on {square.name}, {name}", trap(square.name) | extra
    equal_points = pairs(
        lambda place, other: BOARD[place.square].points == BOARD[other.square].points
    )
    for routes in combinations(sorted({place.route for place in INNER_PLACES}), 2):
        between = [
            (place, other)
            for place, other in equal_points
            if (place.route, other.route) in permutations(routes)
        ]
        for blocks in True, False:
            yield f"equal points on {routes} block: {blocks}", blocking(blocks, between)


def named():
    """(name, rules) for the real rules, and for each catalogued explanation."""
    found = [
        ("+".join(mistake.id for mistake in mistakes), rules_with(*mistakes))
        for mistakes in explanations()
    ]
    return [("the real rules", REAL), *found]


def lone_mistakes():
    """Those of `named` that the first games must expose: each mistake, and mover-blocks-itself
    where it shows.
    """
    mover = "mover-blocks-itself"
    names = {*VARIANTS, f"two-thirties-merged+{mover}", f"equal-points-merged+{mover}"} - {mover}
    return [(name, rules) for name, rules in named() if name in names]


def all_answers(rules):
    answers = np.empty(np.prod(SHAPE), np.int32)
    rules.all_answers(answers)
    return answers


def lookalikes(variants, references, games):
    """(name, rules, reference's name, reference's rules) wherever both agree on all `games`."""
    by_answers = [
        (name, rules, [rules.answer(dice) for dice in games]) for name, rules in references
    ]
    for name, rules in variants:
        alike = [reference for reference in by_answers if reference[0] != name]
        for index, dice in enumerate(games):
            answer = rules.answer(dice)
            alike = [reference for reference in alike if reference[2][index] == answer]
            if not alike:
                break
        yield from ((name, rules, other_name, other_rules) for other_name, other_rules, _ in alike)

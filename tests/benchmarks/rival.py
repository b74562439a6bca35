"""The rival: a tuned Numba search on the classic board.

A position is a bit for each occupied square, with the waiting pieces counted above bit 32. Each
layer is deduplicated in a hash table, and cut where the pieces, each alone with its pick of the
rolls, could not beat the best score so far. A narrow beam finds that score first. Partial lines
count, which is safe only because no square has negative points.
"""

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from reference import by_orders

NAMES = [*by_orders.RED, "finish"]
FINISH = len(NAMES) - 1
POINTS = np.array([by_orders.points(name) for name in NAMES])
LANDING = np.array(
    [[NAMES.index(by_orders.landing(name, roll)) for name in NAMES[:-1]] for roll in range(1, 6)]
)
MOST_POINTS = POINTS.max()
WAITING = 32
GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


@njit(inline="always")
def solo_gains(dice):
    gains = np.zeros((len(dice) + 1, FINISH + 1), np.int64)
    for turn in range(len(dice) - 1, -1, -1):
        for square in range(FINISH):
            target = LANDING[dice[turn] - 1, square]
            gains[turn, square] = max(
                gains[turn + 1, square], POINTS[target] + gains[turn + 1, target]
            )
    return gains


@njit
def sweep(dice, pieces, beam, record):  # noqa: PLR0912, PLR0915 (timed as it was tuned, in one piece)
    """The best score, if it beats `record`. A `beam` of 0 keeps every position."""
    solo = solo_gains(dice)
    positions = np.full(1, pieces << WAITING)
    scores = np.zeros(1, np.int32)
    alive = 1
    for turn, roll in enumerate(dice):
        rolls_after = len(dice) - turn - 1
        room = alive * pieces if rolls_after else 1
        slot_bits = 4
        while 2 << slot_bits < 3 * room:
            slot_bits += 1
        slots = np.full(1 << slot_bits, -1, np.int32)
        last_slot = (1 << slot_bits) - 1
        children = np.empty(room, np.int64)
        child_scores = np.empty(room, np.int32)
        born = 0
        for parent in range(alive):
            position = positions[parent]
            sources = position & 0xFFFFFFFF | (position >> WAITING > 0)
            while sources:
                source = trailing_zeros(sources)
                sources &= sources - 1
                target = LANDING[roll - 1, source]
                child = position - (1 << (source if source else WAITING))
                if target != FINISH:
                    if child >> target & 1:
                        continue
                    child |= 1 << target
                score = scores[parent] + POINTS[target]
                record = max(record, score)
                if rolls_after:
                    slot = child * GOLDEN >> 64 - slot_bits & last_slot
                    while slots[slot] >= 0 and children[slots[slot]] != child:
                        slot = slot + 1 & last_slot
                    if slots[slot] < 0:
                        slots[slot] = born
                        children[born] = child
                        child_scores[born] = score
                        born += 1
                    elif score > child_scores[slots[slot]]:
                        child_scores[slots[slot]] = score
        positions = children
        scores = child_scores
        hopes = np.empty(born, np.int64)
        alive = 0
        for index in range(born):
            gain = (positions[index] >> WAITING) * solo[turn + 1, 0]
            occupied = positions[index] & 0xFFFFFFFF
            while occupied:
                gain += solo[turn + 1, trailing_zeros(occupied)]
                occupied &= occupied - 1
            hope = scores[index] + min(gain, MOST_POINTS * rolls_after)
            if hope > record:
                positions[alive] = positions[index]
                scores[alive] = scores[index]
                hopes[alive] = hope
                alive += 1
        if 0 < beam < alive:
            chosen = np.argsort(-hopes[:alive])[:beam]
            positions = positions[chosen]
            scores = scores[chosen]
            alive = beam
    return record


def best_score(dice, pieces=4):
    rolls = np.asarray(dice, np.int64)
    beam = 4 if len(rolls) <= 12 else 64
    first_record = sweep(rolls, pieces, beam, 0)
    return int(sweep(rolls, pieces, 0, first_record))

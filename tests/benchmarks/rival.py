"""The rival: a tuned Numba search on the classic board.

A position has one bit per occupied square, and the number of waiting pieces above bit 32. Each
layer is deduplicated in a hash table. A position is pruned if its upper bound, which lets every
piece move alone and choose any of the rolls, cannot beat the best score so far. A narrow beam
search finds a first such score. Partial lines count as scores, which is valid only because no
square has negative points.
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
MAX_POINTS = POINTS.max()
WAITING = 32
GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


@njit(inline="always")
def solo_gains(dice):
    """By turn and square, the most that one piece can gain alone if it may skip rolls."""
    gains = np.zeros((len(dice) + 1, FINISH + 1), np.int64)
    for turn in range(len(dice) - 1, -1, -1):
        for square in range(FINISH):
            target = LANDING[dice[turn] - 1, square]
            gains[turn, square] = max(
                gains[turn + 1, square], POINTS[target] + gains[turn + 1, target]
            )
    return gains


@njit
def sweep(dice, pieces, beam, best):  # noqa: PLR0912, PLR0915 (timed as it was tuned, in one piece)
    """The best score found, or `best` if that is higher. A `beam` of 0 keeps every position."""
    solo = solo_gains(dice)
    positions = np.full(1, pieces << WAITING)
    scores = np.zeros(1, np.int32)
    live_count = 1
    for turn, roll in enumerate(dice):
        rolls_after = len(dice) - turn - 1
        capacity = live_count * pieces if rolls_after else 1
        slot_bits = 4
        while 2 << slot_bits < 3 * capacity:
            slot_bits += 1
        slots = np.full(1 << slot_bits, -1, np.int32)
        last_slot = (1 << slot_bits) - 1
        children = np.empty(capacity, np.int64)
        child_scores = np.empty(capacity, np.int32)
        child_count = 0
        for parent in range(live_count):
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
                best = max(best, score)
                if rolls_after:
                    slot = child * GOLDEN >> 64 - slot_bits & last_slot
                    while slots[slot] >= 0 and children[slots[slot]] != child:
                        slot = slot + 1 & last_slot
                    if slots[slot] < 0:
                        slots[slot] = child_count
                        children[child_count] = child
                        child_scores[child_count] = score
                        child_count += 1
                    elif score > child_scores[slots[slot]]:
                        child_scores[slots[slot]] = score
        positions = children
        scores = child_scores
        bounds = np.empty(child_count, np.int64)
        live_count = 0
        for index in range(child_count):
            gain = (positions[index] >> WAITING) * solo[turn + 1, 0]
            occupied = positions[index] & 0xFFFFFFFF
            while occupied:
                gain += solo[turn + 1, trailing_zeros(occupied)]
                occupied &= occupied - 1
            bound = scores[index] + min(gain, MAX_POINTS * rolls_after)
            if bound > best:
                positions[live_count] = positions[index]
                scores[live_count] = scores[index]
                bounds[live_count] = bound
                live_count += 1
        if 0 < beam < live_count:
            chosen = np.argsort(-bounds[:live_count])[:beam]
            positions = positions[chosen]
            scores = scores[chosen]
            live_count = beam
    return best


def best_score(dice, pieces=4):
    rolls = np.asarray(dice, np.int64)
    beam = 4 if len(rolls) <= 12 else 64
    beam_score = sweep(rolls, pieces, beam, 0)
    return int(sweep(rolls, pieces, 0, beam_score))

"""Backtracking over routes: a piece is (route, steps taken)."""

RING = [("ring", points) for points in range(0, 41, 2)]
TAIL = [("cross", 25), ("cross", 30), ("cross", 35), ("ring", 40)]
ROUTES = {
    0: RING,
    5: [*RING[:6], ("cross", 13), ("cross", 16), ("cross", 19), *TAIL],
    10: [*RING[:11], ("cross", 22), ("cross", 24), *TAIL],
    15: [*RING[:16], ("cross", 28), ("cross", 27), ("cross", 26), *TAIL],
}


def square(piece):
    """None once the piece has finished."""
    route, steps = piece
    return ROUTES[route][steps] if steps < len(ROUTES[route]) else None


def solve(dice, pieces=4):
    """(score, order)."""
    standing = [(0, 0)] * pieces

    def best_from(turn):
        best = None
        for index, (route, steps) in enumerate(standing if turn < len(dice) else []):
            # A twin with an earlier letter has already made the same move.
            if square((route, steps)) is None or (route, steps) in standing[:index]:
                continue
            moved = (steps if route == 0 and steps in ROUTES else route, steps + dice[turn])
            target = square(moved)
            if target and target in map(square, standing):
                continue
            standing[index] = moved
            gain, order = best_from(turn + 1)
            standing[index] = (route, steps)
            gain += target[1] if target else 0
            if best is None or gain > best[0]:
                best = (gain, chr(ord("A") + index) + order)
        return best or (0, "")

    return best_from(0)

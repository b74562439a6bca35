"""A student's solution. Its arguments are ids of mistakes to make; with none it is right."""

import functools
import sys

RING = [f"o{points}" for points in range(0, 41, 2)]
TAIL = ["i25", "i30", "i35", "o40"]
ROUTES = {
    0: RING,
    5: [*RING[:6], "i13", "i16", "i19", *TAIL],
    10: [*RING[:11], "i22", "i24", *TAIL],
    15: [*RING[:16], "i28", "i27", "i26", *TAIL],
}
JUNCTIONS = ["o10", "o20", "o30", *TAIL]
HOME = (99, 99)
SHARED_TOO_LITTLE = {
    "centre-not-shared": TAIL[:3],
    "inner-thirty-not-shared": ["i30"],
    "tail-not-shared": TAIL,
}


def best_score(dice, mistakes=()):
    private = [name for mistake in mistakes for name in SHARED_TOO_LITTLE.get(mistake, [])]

    @functools.cache
    def name(piece):
        return "home" if piece == HOME else ROUTES[piece[0]][piece[1]]

    @functools.cache
    def points(piece):
        return (
            0
            if piece == HOME
            else int(name(piece)[1:]) + ("typo" in mistakes and name(piece) == "i27")
        )

    @functools.cache
    def identity(piece):
        if name(piece) in private or "freed" in piece:
            return piece
        if "forty-not-shared" in mistakes and name(piece) == "o40":
            return "forty", piece[0] == 0
        if "equal-points-merged" in mistakes or (
            "two-thirties-merged" in mistakes and points(piece) == 30
        ):
            return points(piece) or name(piece)
        return name(piece)

    @functools.cache
    def advance(piece, roll):
        if piece == HOME:
            return HOME
        route, steps = (
            (15, 15) if "inner-thirty-is-blue" in mistakes and name(piece) == "i30" else piece[:2]
        )
        route = steps if route == 0 and steps in ROUTES else route
        return (route, steps + roll) if steps + roll < len(ROUTES[route]) else HOME

    @functools.cache
    def search(pieces, turn, first):
        if turn == 10:
            return 0
        best = -1000 if "finish-holds-one" in mistakes or "pieces-in-order" in mistakes else 0
        for index, piece in enumerate(pieces[first:], first):
            if piece == HOME and "finished-piece-moves" not in mistakes:
                continue
            if "stuck-on-forty" in mistakes and name(piece) == "o40":
                continue
            others, moved = pieces[:index] + pieces[index + 1 :], advance(piece, dice[turn])
            is_exact = moved == HOME and piece != HOME and advance(piece, dice[turn] - 1) != HOME
            if is_exact and "exact-finish-refused" in mistakes:
                continue
            if moved == HOME and "finish-not-recorded" in mistakes:
                freed = (*piece[:2], "freed")
                best = max(best, search(tuple(sorted((*others, freed))), turn + 1, 0))
                continue
            may_share = "no-blocking" in mistakes or (
                moved == HOME and "finish-holds-one" not in mistakes
            )
            may_share |= "only-junctions-block" in mistakes and name(moved) not in JUNCTIONS
            if may_share or identity(moved) not in map(
                identity, pieces if "mover-blocks-itself" in mistakes else others
            ):
                gain = 0 if turn == 9 and "last-roll-unscored" in mistakes else points(moved)
                after = (*others[:index], moved, *others[index:])
                rest = (
                    (after, turn + 1, index)
                    if "pieces-in-order" in mistakes
                    else (tuple(sorted(after)), turn + 1, 0)
                )
                best = max(best, gain + search(*rest))
            elif "blocked-piece-passes" in mistakes:
                best = max(best, search(pieces, turn + 1, first))
        return best

    return max(0, search(((0, 0),) * 4, 0, 0))


if __name__ == "__main__":
    print(best_score([int(word) for word in input().split()], sys.argv[1:]))

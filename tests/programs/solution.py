"""A student's solution. Its arguments are ids of mistakes to make; with none it is right."""

import functools
import sys
from typing import NamedTuple

RING = [f"o{points}" for points in range(0, 41, 2)]
TAIL = ["i25", "i30", "i35", "o40"]
# A route is named by the step at which it leaves the ring. Route 0 is the whole ring.
ROUTES = {
    0: RING,
    5: [*RING[:6], "i13", "i16", "i19", *TAIL],
    10: [*RING[:11], "i22", "i24", *TAIL],
    15: [*RING[:16], "i28", "i27", "i26", *TAIL],
}
JUNCTIONS = ["o10", "o20", "o30", *TAIL]
# The squares of which each of these mistakes gives every route its own copy.
UNSHARED_SQUARES = {
    "centre-not-shared": TAIL[:3],
    "inner-thirty-not-shared": ["i30"],
    "tail-not-shared": TAIL,
}
TURNS = 10
MAX_POINTS = 40


class StudentPiece(NamedTuple):
    route: int
    steps: int
    # It has finished, but "finish-not-recorded" leaves it in play, where it blocks nothing.
    is_ghost: bool = False


START = StudentPiece(0, 0)
ON_OUTER_THIRTY = StudentPiece(0, 15)
# It sorts after every other piece.
FINISHED = StudentPiece(99, 99)


@functools.cache
def square(piece):
    return "finish" if piece == FINISHED else ROUTES[piece.route][piece.steps]


class StudentSolver:
    def __init__(self, dice, mistakes):
        self.dice = dice
        self.mistakes = set(mistakes)
        self.unshared = set()
        for mistake in mistakes:
            self.unshared.update(UNSHARED_SQUARES.get(mistake, []))
        self.points = functools.cache(self.points)
        self.identity = functools.cache(self.identity)
        self.advance = functools.cache(self.advance)
        self.may_move = functools.cache(self.may_move)
        self.may_share = functools.cache(self.may_share)
        self.needs_full_game = bool(self.mistakes & {"finish-holds-one", "pieces-in-order"})
        self.best = 0
        # The highest score with which the search has reached each state.
        self.reached_with = {}

    def points(self, piece):
        if piece == FINISHED:
            return 0
        if "typo" in self.mistakes and square(piece) == "i27":
            return 28
        return int(square(piece)[1:])

    def identity(self, piece):
        """Two pieces block each other if this is equal."""
        if piece.is_ghost or square(piece) in self.unshared:
            return piece
        if "forty-not-shared" in self.mistakes and square(piece) == "o40":
            return "outer forty" if piece.route == 0 else "inner forty"
        if "equal-points-merged" in self.mistakes and self.points(piece) > 0:
            return self.points(piece)
        if "two-thirties-merged" in self.mistakes and self.points(piece) == 30:
            return 30
        return square(piece)

    def advance(self, piece, roll):
        if piece == FINISHED:
            return FINISHED
        if "inner-thirty-is-blue" in self.mistakes and square(piece) == "i30":
            piece = ON_OUTER_THIRTY
        is_on_fork = piece.route == 0 and piece.steps in ROUTES
        route = piece.steps if is_on_fork else piece.route
        steps = piece.steps + roll
        return StudentPiece(route, steps) if steps < len(ROUTES[route]) else FINISHED

    def may_move(self, piece, roll):
        if piece == FINISHED:
            return "finished-piece-moves" in self.mistakes
        if "stuck-on-forty" in self.mistakes and square(piece) == "o40":
            return False
        finishes = self.advance(piece, roll) == FINISHED
        finishes_exactly = finishes and self.advance(piece, roll - 1) != FINISHED
        return not ("exact-finish-refused" in self.mistakes and finishes_exactly)

    def may_share(self, moved):
        if "no-blocking" in self.mistakes:
            return True
        if "only-junctions-block" in self.mistakes and square(moved) not in JUNCTIONS:
            return True
        return moved == FINISHED and "finish-holds-one" not in self.mistakes

    def search(self, position, turn, first, score):
        """Only "pieces-in-order" sets `first`, the index of the first piece that may move."""
        if turn == TURNS or not self.needs_full_game:
            self.best = max(self.best, score)
        if score + MAX_POINTS * (TURNS - turn) <= self.best:
            return
        state = (position, turn, first)
        if state in self.reached_with and self.reached_with[state] >= score:
            return
        self.reached_with[state] = score
        for index in reversed(range(first, len(position))):
            if self.may_move(position[index], self.dice[turn]):
                self.try_move(position, turn, first, score, index)

    def try_move(self, position, turn, first, score, index):
        piece = position[index]
        moved = self.advance(piece, self.dice[turn])
        others = position[:index] + position[index + 1 :]

        if "finish-not-recorded" in self.mistakes and moved == FINISHED:
            ghost = piece._replace(is_ghost=True)
            self.search(tuple(sorted((*others, ghost))), turn + 1, 0, score)
            return

        blockers = position if "mover-blocks-itself" in self.mistakes else others
        is_taken = self.identity(moved) in map(self.identity, blockers)
        if is_taken and not self.may_share(moved):
            if "blocked-piece-passes" in self.mistakes:
                self.search(position, turn + 1, first, score)
            return

        points = self.points(moved)
        if "last-roll-unscored" in self.mistakes and turn == TURNS - 1:
            points = 0
        after = (*others[:index], moved, *others[index:])
        if "pieces-in-order" in self.mistakes:
            self.search(after, turn + 1, index, score + points)
        else:
            self.search(tuple(sorted(after)), turn + 1, 0, score + points)


def best_score(dice, mistakes=()):
    solver = StudentSolver(dice, mistakes)
    solver.search((START,) * 4, turn=0, first=0, score=0)
    return solver.best


if __name__ == "__main__":
    print(best_score([int(word) for word in input().split()], sys.argv[1:]))

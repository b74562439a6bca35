"""The lines that were tried, and the place in them that is shown."""

from typing import NamedTuple


class Fork(NamedTuple):
    """A line has `shared` moves in common with the line at the index `parent`."""

    parent: int
    shared: int


class Tree(NamedTuple):
    """`line` is in the list of moves, and `turn` of its moves are on the board.

    No one of `lines` begins another. `current` is the index of the marked one, which is `line`
    itself until an undo cuts `line` short.
    """

    line: str = ""
    turn: int = 0
    lines: tuple[str, ...] = ()
    current: int = 0

    @property
    def order(self) -> str:
        return self.line[: self.turn]

    def fork(self, index: int) -> Fork:
        """Where the line at `index` leaves the earlier one that it follows longest."""
        shared = [_shared_moves(self.lines[index], known) for known in self.lines[:index]]
        return Fork(parent=shared.index(max(shared)), shared=max(shared))

    def at(self, turn: int) -> "Tree":
        """Past the end of a `line` that an undo cut short, it goes on along the current one."""
        line = self.line
        if turn > len(line) and self.lines:
            line = self.lines[self.current]
        return self._replace(line=line, turn=max(0, min(turn, len(line))))

    def following(self, line: str) -> "Tree":
        """At the end of `line`.

        It takes the place of a line that it continues; every other is kept. The mark stays where
        it is, unless `line` leaves the marked one.
        """
        lines = []
        for known in self.lines:
            lines.append(line if line.startswith(known) else known)
        if line and not any(known.startswith(line) for known in lines):
            lines.append(line)
        current = self.current
        if line and not lines[current].startswith(line):
            current = next(index for index, known in enumerate(lines) if known.startswith(line))
        return Tree(line, len(line), tuple(lines), current)

    def after(self, piece: str) -> "Tree":
        order = self.order + piece
        if self.line.startswith(order):
            return self.at(len(order))
        return self.following(order)


def _shared_moves(line: str, other: str) -> int:
    """Neither begins the other, so they part."""
    return next(turn for turn, piece in enumerate(line) if piece != other[turn])

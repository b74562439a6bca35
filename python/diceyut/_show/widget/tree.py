"""The lines that the user has tried, and the position among them that is shown."""

from typing import NamedTuple


class Fork(NamedTuple):
    """A line has `shared` moves in common with the line at the index `parent`."""

    parent: int
    shared: int


class Tree(NamedTuple):
    """The explorer's history.

    `line` fills the list of moves, and the board shows its first `turn` moves. No entry of `lines`
    is a prefix of another. `current` is the index of the highlighted entry, which equals `line`
    until an undo shortens `line`.
    """

    line: str = ""
    turn: int = 0
    lines: tuple[str, ...] = ()
    current: int = 0

    @property
    def order(self) -> str:
        return self.line[: self.turn]

    def fork(self, index: int) -> Fork:
        """Where the line at `index` leaves the earlier line with which it shares the most moves."""
        shared = [_shared_moves(self.lines[index], known) for known in self.lines[:index]]
        return Fork(parent=shared.index(max(shared)), shared=max(shared))

    def at(self, turn: int) -> "Tree":
        """The tree at `turn`, clamped. Past the end of `line`, it follows the highlighted line."""
        line = self.line
        if turn > len(line) and self.lines:
            line = self.lines[self.current]
        return self._replace(line=line, turn=max(0, min(turn, len(line))))

    def following(self, line: str) -> "Tree":
        """The tree at the end of `line`.

        `line` replaces any entry that is a prefix of it, and the others are kept. The highlight
        moves only if `line` leaves the highlighted entry.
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
    """The length of the common prefix. Neither line may be a prefix of the other."""
    return next(turn for turn, piece in enumerate(line) if piece != other[turn])

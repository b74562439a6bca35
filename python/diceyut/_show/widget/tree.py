"""The lines that were tried, and the place in them that is shown."""

from typing import NamedTuple


class Tree(NamedTuple):
    """`line` is in the list of moves, and `turn` of its moves are on the board.

    No one of `lines` begins another.
    """

    line: str = ""
    turn: int = 0
    lines: tuple[str, ...] = ()

    @property
    def order(self) -> str:
        return self.line[: self.turn]

    def at(self, turn: int) -> "Tree":
        return self._replace(turn=max(0, min(turn, len(self.line))))

    def following(self, line: str) -> "Tree":
        """At the end of `line`.

        It takes the place of a line that it continues; every other is kept.
        """
        lines = tuple(line if line.startswith(known) else known for known in self.lines)
        is_known = not line or any(known.startswith(line) for known in lines)
        return Tree(line, len(line), lines if is_known else (*lines, line))

    def after(self, piece: str) -> "Tree":
        order = self.order + piece
        return self.at(len(order)) if self.line.startswith(order) else self.following(order)

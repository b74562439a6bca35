"""A number for each square, as a shade and in figures."""

import math
from typing import Any

from ..._native import Board
from .shapes import TEXT_SIZE
from .svg import Drawing, element, label, text_width

# Float arithmetic leaves errors below this share of the numbers that it works on.
_NOISE = 1e-13


class Heat:
    """A scale that runs from the lowest of the values to the highest."""

    def __init__(self, board: Board, heat: Any) -> None:
        self.values = _read(board, heat)
        self._low = min(self.values.values(), default=0)
        self._high = max(self.values.values(), default=0)
        # Halved first, so that the span of two huge values cannot overflow.
        self._half_span = self._high / 2 - self._low / 2
        if math.isclose(self._low, self._high, rel_tol=_NOISE):
            self._half_span = 0

    def shade(self, value: float) -> str:
        return _shade((value / 2 - self._low / 2) / self._half_span if self._half_span else 0.5)

    def figures(self, value: float) -> str:
        """`value` to about a hundredth of the scale, and with its whole part in full."""
        largest = max(abs(self._low), abs(self._high))
        # A count of 1 is no noise, however large the others are.
        if abs(value) <= _NOISE * min(largest, 1e4):
            return "0"
        shared = int(math.log10(largest / self._half_span)) if self._half_span else 3
        whole = len(f"{abs(value):.0f}") if abs(value) < 1e15 else 0
        return f"{value:,.{max(3 + shared, whole)}g}"

    def legend(self, left: float, top: float) -> Drawing:
        first, last = self.figures(self._low), self.figures(self._high)
        x, y = left + text_width(first, TEXT_SIZE) + 6, top + 8
        shades = [_shade(step / 9 if self._half_span else 0.5) for step in range(10)]
        steps = [
            element("rect", x=x + 12 * n, y=y - 6, width=12, height=12, fill=fill)
            for n, fill in enumerate(shades)
        ]
        ends = [
            label(first, left, y, TEXT_SIZE, "start"),
            label(last, x + 126, y, TEXT_SIZE, "start"),
        ]
        return Drawing(steps + ends, (left, top, x + 126 + text_width(last, TEXT_SIZE), y + 8))


def _read(board: Board, heat: Any) -> dict[str, float]:
    if not hasattr(heat, "items"):
        raise TypeError(
            f"heat is a {type(heat).__name__}; give a dict or Series from square names to numbers"
        )
    values, seen = {}, set()
    for name, value in heat.items():
        if name not in board:
            raise ValueError(
                f"heat: the board has no square {name!r}; use the names in board.squares"
            )
        if name in seen:
            raise ValueError(f"heat: square {name!r} is given twice; add its values up first")
        seen.add(name)
        if value is None or type(value).__name__ == "NAType":
            continue
        if isinstance(value, str) or not hasattr(value, "__float__"):
            raise TypeError(f"heat: square {name!r} has the value {value!r}; use a number")
        if abs(value) > 1e308:
            raise ValueError(f"heat: square {name!r} has the value {value!r}; use a finite number")
        if not math.isnan(value):
            values[name] = float(value)
    return values


def _shade(share: float) -> str:
    """From pale yellow to an orange on which black text still reads."""
    return "#" + "".join(
        f"{round(cool + (hot - cool) * share):02x}"
        for cool, hot in ((255, 244), (250, 109), (225, 32))
    )

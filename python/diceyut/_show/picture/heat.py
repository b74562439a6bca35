"""Heat maps: a number for each square, shown as a shade and a label."""

import math
from typing import Any

from ..._native import Board, shown
from .geometry import Box
from .shapes import TEXT_SIZE
from .svg import Drawing, element, label, text_width

# The relative size below which a value is treated as floating-point error.
_NOISE = 1e-13
# Noise is relative to the largest value, capped at this: a count of 1 must not print as 0 beside a
# count of 1e14.
_MAX_NOISE_SCALE = 1e4
# The significant digits shown after those that all values share, and those shown if all are equal.
_DISTINGUISHING_DIGITS = 3
_DIGITS_IF_EQUAL = 6
# From this size up, the last digits of a float's integer part may be inexact.
_MIN_INEXACT = 1e15

# Red, green and blue: from pale yellow to an orange on which black text is still legible.
_COOLEST = (255, 250, 225)
_HOTTEST = (244, 109, 32)
_MIDDLE_OF_SCALE = 0.5

_SWATCHES = 10
_SWATCH_SIZE = 12
_LEGEND_GAP = 6
_LEGEND_HALF_HEIGHT = 8


class Heat:
    """A scale that runs from the lowest of the values to the highest."""

    def __init__(self, board: Board, heat: Any) -> None:
        self.values = _read(board, heat)
        self._low = min(self.values.values(), default=0)
        self._high = max(self.values.values(), default=0)
        # Halved first, so that the span of two huge values cannot overflow.
        self._half_span = self._high / 2 - self._low / 2
        differ_by_noise = math.isclose(self._low, self._high, rel_tol=_NOISE)
        self._is_flat = differ_by_noise or self._half_span == 0

    def shade(self, value: float) -> str:
        if self._is_flat:
            return _colour(_MIDDLE_OF_SCALE)
        return _colour((value / 2 - self._low / 2) / self._half_span)

    def format(self, value: float) -> str:
        """`value` as text, precise to about 1% of the scale and with its integer part in full."""
        largest = max(abs(self._low), abs(self._high))
        noise = _NOISE * min(largest, _MAX_NOISE_SCALE)
        if abs(value) <= noise:
            return "0"
        if self._is_flat:
            digits = _DIGITS_IF_EQUAL
        else:
            shared_digits = int(math.log10(largest / self._half_span))
            digits = shared_digits + _DISTINGUISHING_DIGITS
        if abs(value) < _MIN_INEXACT:
            whole_part = f"{abs(value):.0f}"
            digits = max(digits, len(whole_part))
        return f"{value:,.{digits}g}"

    def legend(self, left: float, top: float) -> Drawing:
        """A strip of shades, between the lowest value and the highest."""
        lowest = self.format(self._low)
        highest = self.format(self._high)
        middle = top + _LEGEND_HALF_HEIGHT
        strip_left = left + text_width(lowest, TEXT_SIZE) + _LEGEND_GAP
        highest_left = strip_left + (_SWATCHES * _SWATCH_SIZE + _LEGEND_GAP)
        right = highest_left + text_width(highest, TEXT_SIZE)

        parts = [self._swatch(index, strip_left, middle) for index in range(_SWATCHES)]
        parts.append(label(lowest, left, middle, TEXT_SIZE, anchor="start"))
        parts.append(label(highest, highest_left, middle, TEXT_SIZE, anchor="start"))
        return Drawing(parts, Box(left, top, right, middle + _LEGEND_HALF_HEIGHT))

    def _swatch(self, index: int, strip_left: float, middle: float) -> str:
        fraction = _MIDDLE_OF_SCALE if self._is_flat else index / (_SWATCHES - 1)
        return element(
            "rect",
            x=strip_left + _SWATCH_SIZE * index,
            y=middle - _SWATCH_SIZE / 2,
            width=_SWATCH_SIZE,
            height=_SWATCH_SIZE,
            fill=_colour(fraction),
        )


def _colour(fraction: float) -> str:
    """The colour at `fraction` of the scale, from 0 for the lowest value to 1 for the highest."""
    colour = "#"
    for cool, hot in zip(_COOLEST, _HOTTEST, strict=True):
        channel = round(cool + (hot - cool) * fraction)
        colour += f"{channel:02x}"
    return colour


def _read(board: Board, heat: Any) -> dict[str, float]:
    """Validate `heat`, and return its non-missing values by square name."""
    if not hasattr(heat, "items"):
        raise TypeError(
            f"heat={shown(heat)} is not allowed; give a dict or Series from square names to numbers"
        )
    values = {}
    seen = set()
    for name, value in heat.items():
        if name not in board:
            raise ValueError(
                f"heat: the board has no square {name!r}; use the names in board.squares"
            )
        if name in seen:
            raise ValueError(f"heat: square {name!r} is given twice; add its values up first")
        seen.add(name)
        number = _number(name, value)
        if number is not None:
            values[name] = number
    return values


def _number(name: str, value: Any) -> float | None:
    """The validated `value` of square `name`, or None if it is None, NaN or pandas' NA."""
    if value is None or type(value).__name__ == "NAType":
        return None
    problem = f"heat: square {name!r} has the value {shown(value)}"
    number = _as_float(value)
    if number is None:
        raise TypeError(f"{problem}; use a number")
    if math.isinf(number):
        raise ValueError(f"{problem}; use a finite number")
    if math.isnan(number):
        return None
    return number


def _as_float(value: Any) -> float | None:
    """`value` as a float: None if it is not one real number, and infinity if it is too large."""
    # `float` would read text, and drop the imaginary part of a NumPy number.
    if isinstance(value, str | complex) or not hasattr(value, "__float__"):
        return None
    try:
        return float(value)
    except TypeError:
        return None
    except OverflowError:
        return math.inf

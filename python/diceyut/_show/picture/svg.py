"""SVG elements.

There are no ids, styles or scripts: they leak between a notebook's outputs, or are stripped.
"""

import base64
import math
from html import escape
from typing import Any, NamedTuple

from ..text import width
from .geometry import Box, enclosing

INK = "#1f2328"
MUTED = "#59636e"
PAPER = "#ffffff"
RULE = "#d1d9e0"

_FONT = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
# As fractions of the font size: a character's width, and how far its baseline is below its middle.
_CHARACTER_WIDTH = 0.61
_BASELINE_DROP = 0.35

_MARGIN = 16.0
_CORNER_RADIUS = 8
# No text is drawn smaller than 10, so a picture may shrink this far and keep all of it at 9 px or
# more.
_MIN_SCALE = 0.9
# A JupyterLab window of 1280 px, with its file browser open, leaves an output 828 px.
_OUTPUT_WIDTH = 820
# The widest drawing that such an output shows whole. Rounding its edges may add a pixel.
PAGE_WIDTH = _OUTPUT_WIDTH / _MIN_SCALE - 2 * _MARGIN - 1


class Drawing(NamedTuple):
    """SVG elements from the back to the front, and the box that they fill."""

    parts: list[str]
    box: Box


class Picture(str):
    """SVG text that a notebook draws."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"image/svg+xml": str(self), "text/html": self.as_image()}

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(f"<picture: {self._title()}>")

    def as_image(self) -> str:
        """The picture as an HTML <img>, which scrolls if it is too wide.

        An untrusted notebook strips inline SVG, but keeps an <img>, since no script can run in one.
        """
        encoded = base64.b64encode(self.encode()).decode()
        full_width = int(self._first_between(' width="', '"'))
        min_width = math.ceil(_MIN_SCALE * full_width)
        image = (
            f'<img alt="{self._title()}" src="data:image/svg+xml;base64,{encoded}"'
            f' style="max-width:100%;min-width:{min_width}px">'
        )
        return f'<div style="overflow-x:auto">{image}</div>'

    def _title(self) -> str:
        return self._first_between("<title>", "</title>")

    def _first_between(self, opening: str, closing: str) -> str:
        _, _, rest = self.partition(opening)
        inside, _, _ = rest.partition(closing)
        return inside


def text_width(text: str, size: float) -> float:
    return width(text) * size * _CHARACTER_WIDTH


def columns_in(room: float, size: float) -> int:
    """How many narrow characters fit in a width of `room`."""
    return int(room / text_width("0", size))


def element(tag: str, content: str = "", **attributes: float | str) -> str:
    """An SVG element. `content` is markup and is not escaped; use `label` or `title` for text."""
    opening = tag + "".join(_attribute(name, value) for name, value in attributes.items())
    if not content:
        return f"<{opening}/>"
    return f"<{opening}>{content}</{tag}>"


def _attribute(name: str, value: float | str) -> str:
    """An attribute with a leading space. A `name` such as `font_size` becomes `font-size`."""
    svg_name = name.replace("_", "-")
    if isinstance(value, float):
        text = f"{value:.1f}".removesuffix(".0")
    else:
        text = escape(str(value))
    return f' {svg_name}="{text}"'


def title(text: str) -> str:
    return element("title", escape(text))


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    *,
    anchor: str = "middle",
    fill: str = INK,
    bold: bool = False,
) -> str:
    """Text whose middle is at height `y`. `anchor` says which part of it is at `x`."""
    weight = {"font_weight": "bold"} if bold else {}
    return element(
        "text",
        escape(text),
        x=x,
        y=y + _BASELINE_DROP * size,
        font_size=size,
        text_anchor=anchor,
        fill=fill,
        **weight,
    )


def pill(box: Box, **attributes: str | float) -> str:
    """A rectangle with half a circle at each end."""
    return element(
        "rect",
        "",
        x=box.left,
        y=box.top,
        width=box.width,
        height=box.height,
        rx=box.height / 2,
        **attributes,
    )


def polyline(path: list[complex], **attributes: str | float) -> str:
    return element("polyline", "", points=_coordinates(path), **attributes)


def polygon(corners: list[complex], fill: str) -> str:
    return element("polygon", points=_coordinates(corners), fill=fill)


def _coordinates(points: list[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def joined(*drawings: Drawing) -> Drawing:
    """`drawings` combined into one. An empty drawing takes no room."""
    parts = []
    boxes = []
    for drawing in drawings:
        if drawing.parts:
            parts += drawing.parts
            boxes.append(drawing.box)
    return Drawing(parts, enclosing(boxes))


def document(name: str, drawing: Drawing, margin: float = _MARGIN) -> Picture:
    """A complete SVG document. `name` is its title, which screen readers announce."""
    page = Box(*(round(edge) for edge in drawing.box.grown(margin)))
    content = "\n".join([title(name), _background(page), *drawing.parts])
    svg = element(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        width=page.width,
        height=page.height,
        viewBox=f"{page.left} {page.top} {page.width} {page.height}",
        role="img",
        font_family=_FONT,
    )
    return Picture(svg)


def _background(page: Box) -> str:
    """An opaque background, so that a dark theme does not show through."""
    # The border is a pixel wide, and half of it lies outside the rectangle.
    paper = page.grown(-0.5)
    return element(
        "rect",
        x=paper.left,
        y=paper.top,
        width=paper.width,
        height=paper.height,
        rx=_CORNER_RADIUS,
        fill=PAPER,
        stroke=RULE,
    )

"""SVG elements.

There are no ids, styles or scripts: they leak between a notebook's outputs, or are stripped.
"""

import base64
import math
from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from ..text import width

INK = "#1f2328"
MUTED = "#59636e"
PAPER = "#ffffff"
RULE = "#d1d9e0"

_FONT = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
_MARGIN = 16.0
# No text is drawn smaller than 10, so a picture may shrink this far and keep all of it at 9 px or
# more.
_LEAST_SCALE = 0.9
# The widest drawing that 820 px show whole. A 1280 px JupyterLab with its file browser has 828.
PAGE_WIDTH = 820 / _LEAST_SCALE - 2 * _MARGIN - 1

Box = tuple[float, float, float, float]


class Drawing(NamedTuple):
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
        """An <img> that scrolls if too wide.

        An untrusted notebook drops SVG but keeps this; nothing in it runs.
        """
        source = f"data:image/svg+xml;base64,{base64.b64encode(self.encode()).decode()}"
        width = int(self.partition(' width="')[2].partition('"')[0])
        image = (
            f'<img alt="{self._title()}" src="{source}"'
            f' style="max-width:100%;min-width:{math.ceil(_LEAST_SCALE * width)}px">'
        )
        return f'<div style="overflow-x:auto">{image}</div>'

    def _title(self) -> str:
        return self.partition("<title>")[2].partition("</title>")[0]


def text_width(words: str, size: float) -> float:
    return width(words) * size * 0.61


def element(tag: str, content: str = "", **attributes: float | str) -> str:
    """`content` is markup; text goes through `label` or `title`."""
    values = {
        name: f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    pairs = "".join(
        f' {name.replace("_", "-")}="{escape(value)}"' for name, value in values.items()
    )
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def title(words: str) -> str:
    return element("title", escape(words))


def label(
    words: str,
    x: float,
    y: float,
    size: float,
    anchor: str = "middle",
    fill: str = INK,
    bold: bool = False,
) -> str:
    """Text whose middle is at height `y`."""
    weight = {"font_weight": "bold"} if bold else {}
    return element(
        "text",
        escape(words),
        x=x,
        y=y + 0.35 * size,
        font_size=size,
        text_anchor=anchor,
        fill=fill,
        **weight,
    )


def pill(box: Box, **attributes: str | float) -> str:
    left, top, right, bottom = box
    size = {
        "x": left,
        "y": top,
        "width": right - left,
        "height": bottom - top,
        "rx": (bottom - top) / 2,
    }
    return element("rect", "", **size, **attributes)


def polyline(path: list[complex], tag: str = "polyline", **attributes: str | float) -> str:
    return element(
        tag,
        "",
        points=" ".join(f"{point.real:.1f},{point.imag:.1f}" for point in path),
        **attributes,
    )


def around(boxes: Iterable[Box], margin: float = 0) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def joined(*drawings: Drawing) -> Drawing:
    """One drawing of several. An empty one takes no room."""
    parts = [part for drawing in drawings for part in drawing.parts]
    return Drawing(parts, around(drawing.box for drawing in drawings if drawing.parts))


def document(name: str, drawing: Drawing, margin: float = _MARGIN) -> Picture:
    """The background is painted, as a dark theme would otherwise show through."""
    box = around([drawing.box], margin)
    left, top = round(box[0]), round(box[1])
    wide, high = round(box[2]) - left, round(box[3]) - top
    paper = element(
        "rect",
        x=left + 0.5,
        y=top + 0.5,
        width=wide - 1,
        height=high - 1,
        rx=8,
        fill=PAPER,
        stroke=RULE,
    )
    content = "\n".join([title(name), paper, *drawing.parts])
    frame = {"viewBox": f"{left} {top} {wide} {high}", "role": "img", "font_family": _FONT}
    return Picture(
        element(
            "svg", content, xmlns="http://www.w3.org/2000/svg", width=wide, height=high, **frame
        )
    )

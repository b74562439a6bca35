"""SVG elements. There are no ids, styles or scripts: they leak between a notebook's outputs, or are stripped."""

import base64
from collections.abc import Iterable
from html import escape
from typing import Any

from ..text import width

INK = "#1f2328"
MUTED = "#59636e"
PAPER = "#ffffff"
RULE = "#d1d9e0"

_FONT = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
_LONGEST_NAME = 24

Box = tuple[float, float, float, float]


class Picture(str):
    """SVG text that a notebook draws."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"image/svg+xml": str(self), "text/html": self.as_image()}

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(f"<picture: {self._title()}>")

    def as_image(self) -> str:
        """An <img> tag. An untrusted notebook drops SVG but keeps this, and nothing in it can run."""
        data = base64.b64encode(self.encode()).decode()
        return f'<img alt="{self._title()}" src="data:image/svg+xml;base64,{data}" style="max-width:100%">'

    def _title(self) -> str:
        return self.partition("<title>")[2].partition("</title>")[0]


def text_width(words: str, size: float) -> float:
    return width(words) * size * 0.61


def shortened(name: str) -> str:
    if width(name) <= _LONGEST_NAME:
        return name
    name = name[:_LONGEST_NAME]
    while width(name) >= _LONGEST_NAME:
        name = name[:-1]
    return name + "…"


def element(tag: str, content: str = "", **attributes: float | str) -> str:
    """`content` is markup; text goes through `label` or `title`."""
    values = {
        name: f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    pairs = "".join(f' {name.replace("_", "-")}="{escape(value)}"' for name, value in values.items())
    return f"<{tag}{pairs}>{content}</{tag}>" if content else f"<{tag}{pairs}/>"


def title(words: str) -> str:
    return element("title", escape(words))


def label(
    words: str, x: float, y: float, size: float, anchor: str = "middle", fill: str = INK, bold: bool = False
) -> str:
    """Text whose middle is at height `y`."""
    weight = {"font_weight": "bold"} if bold else {}
    return element(
        "text", escape(words), x=x, y=y + 0.35 * size, font_size=size, text_anchor=anchor, fill=fill, **weight
    )


def pill(box: Box, **attributes: str | float) -> str:
    left, top, right, bottom = box
    size = {"x": left, "y": top, "width": right - left, "height": bottom - top, "rx": (bottom - top) / 2}
    return element("rect", "", **size, **attributes)


def around(boxes: Iterable[Box], margin: float = 0) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def document(name: str, parts: Iterable[str], box: Box) -> Picture:
    """The background is painted, as a dark theme would otherwise show through."""
    left, top = round(box[0]), round(box[1])
    wide, high = round(box[2]) - left, round(box[3]) - top
    paper = element("rect", x=left + 0.5, y=top + 0.5, width=wide - 1, height=high - 1, rx=8, fill=PAPER, stroke=RULE)
    content = "\n".join([title(name), paper, *parts])
    frame = {"viewBox": f"{left} {top} {wide} {high}", "role": "img", "font_family": _FONT}
    return Picture(element("svg", content, xmlns="http://www.w3.org/2000/svg", width=wide, height=high, **frame))

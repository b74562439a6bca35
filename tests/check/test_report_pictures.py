"""A report's pictures agree with its words."""

import base64
import re
from xml.etree import ElementTree

import pytest

from diceyut import check
from mutations.rules import VARIANTS

SVG = "{http://www.w3.org/2000/svg}"
# Alone, this one changes no answer.
MISTAKES = [mistake for mistake in VARIANTS if mistake != "mover-blocks-itself"]
BLAMED = {
    "finished-piece-moves": "finish",
    "blocked-piece-passes": "o2",
    "stuck-on-forty": "o40",
    "forty-not-shared": "o40",
    "inner-thirty-not-shared": "i30",
    "inner-thirty-is-blue": "i30",
    "finish-holds-one": "finish",
}


def pictures(report):
    sources = re.findall('base64,(.*?)"', report._repr_mimebundle_()["text/html"])
    return [ElementTree.fromstring(base64.b64decode(source)) for source in sources]


def marked(picture):
    """The squares that `picture` marks in yellow."""
    names = []
    for halo in picture.iterfind(f"{SVG}polyline[@stroke='#ffd33d']"):
        x, y = map(float, halo.get("points").split()[0].split(","))
        for title, shape, *_ in picture.iter(f"{SVG}g"):
            is_across = 0 < x - float(shape.get("x")) < float(shape.get("width"))
            is_down = 0 < y - float(shape.get("y")) < float(shape.get("height"))
            if is_across and is_down:
                names.append(title.text.partition(":")[0])
    return names


def moves(picture):
    """The labels of the moves in `picture`: badges such as B3, and pairs of squares."""
    words = [text.text for text in picture.iter(f"{SVG}text")]
    return {word for word in words if re.fullmatch(r"[A-D]\d+|\w+ → \w+", word)}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_pictures_agree_with_the_words(mistake):
    report = check(VARIANTS[mistake].rules().answer)
    assert report.mistakes == (mistake,)
    reason = re.search(r"on turn \d+, where (.*)\.", str(report))[1]
    best, *others = pictures(report)
    for picture in best, *others:
        title = picture.find(f"{SVG}title").text
        (square,) = marked(picture)
        assert square in re.findall(r"\w+", reason)
        assert square == BLAMED.get(mistake, square)
        assert f"Yellow marks {square}, where your program" in title
        score = re.search(r"score (\d+)", title)[1]
        assert re.findall(r"(?:for|answer of) (\d+)", title) in ([], [score])
    for picture in others:
        assert not moves(picture) <= moves(best)

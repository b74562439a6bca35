"""The content of pictures, and that nothing in them overlaps."""

import base64
import itertools
import math
import re
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, Solver, play, solve
from diceyut._show.picture import draw_game
from diceyut._show.picture.arrows import points_along, route_arrows
from diceyut._show.picture.layout import lay_out
from support import boards, chain

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def fills(svg):
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    return {group[0].text.partition(":")[0]: group[1].get("fill") for group in groups}


def assert_no_overlap(svg):
    """Squares and badges lie inside the picture, and none overlaps another."""
    root = ElementTree.fromstring(svg)
    left, top, width, height = map(float, root.get("viewBox").split())
    pills = []
    for rect in list(root.iter(f"{SVG}rect"))[1:]:
        x, y, wide, high = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
        assert left < x < x + wide < left + width
        assert top < y < y + high < top + height
        pills.append((x + wide / 2, y + high / 2, (wide - high) / 2, high / 2))
    for (x, y, reach, radius), (x2, y2, reach2, radius2) in itertools.combinations(pills, 2):
        distance = math.hypot(max(0, abs(x - x2) - reach - reach2), y - y2)
        # A legend's swatches touch, which float error can turn into an overlap.
        assert distance >= radius + radius2 - 1e-9


def test_the_classic_board_is_a_ring_with_a_cross():
    centres = {name: node.centre for name, node in lay_out(Board(), 22).items()}
    west, south, east, north = (
        centres[f"o{points}"] - centres["i25"] for points in (10, 20, 30, 40)
    )
    assert [west, south, north] == pytest.approx([-east, east * 1j, east * -1j])
    colours = [
        line.get("stroke") for line in ElementTree.fromstring(Board().svg()).iter(f"{SVG}polyline")
    ]
    assert sorted(map(colours.count, set(colours))) == [3, 32]


def test_a_game_shows_its_moves_positions_and_unplayed_rolls():
    labels = texts(Solver(pieces=1).solve("55512").svg())
    assert {
        "A1",
        "A2",
        "A3",
        "Score 40",
        "o10 → i30",
        "+30",
        "finished",
        "unused rolls: 1 2",
    } <= set(labels)
    assert {"Score 10 so far", "on o10", "waiting", "next roll: 1"} <= set(
        texts(play("51", "B").svg())
    )


@pytest.mark.parametrize(
    ("pieces", "dice"),
    [(4, ""), (4, "1234123412"), (4, "31415" * 8), (12, "5" * 60), (12, "31" * 15)],
)
def test_nothing_overlaps_in_classic_games(pieces, dice):
    assert_no_overlap(Solver(pieces=pieces).solve(dice or []).svg())


coordinates = st.none() | st.tuples(
    *[st.integers(0, 4) | st.floats(allow_nan=False, allow_infinity=False)] * 2
)


@settings(max_examples=60)
@given(boards(30), st.booleans(), st.data())
def test_nothing_overlaps_on_any_board(squares, has_coordinates, data):
    board = Board(
        {
            name: {**fields, "xy": data.draw(coordinates) if has_coordinates else None}
            for name, fields in squares.items()
        }
    )
    assert_no_overlap(Solver(board, pieces=3).solve("1212131").svg())
    nodes = lay_out(board, 22)
    for arrow in route_arrows(board, nodes):
        assert all(
            node.clearance(point) > -1
            for point in points_along(arrow.path)
            for node in nodes.values()
        )


def test_names_are_escaped():
    name = "<b a=\"'&$윷$"
    game = Solver(Board({"start": {"next": name}, name: {"next": "finish"}, "finish": {}})).play(
        "11", "A"
    )
    assert name in texts(game.svg())
    assert name in texts(game.board.svg(heat={name: 1}))
    assert "<b " not in Solver(game.board).options(game)._repr_html_()
    assert str(game).splitlines()[1] == f"   1     1  A      start   {name}       0      0"


def test_a_notebook_gets_a_self_contained_picture_and_plain_text():
    for value in Board(), solve("123"):
        bundle = value._repr_mimebundle_()
        assert bundle["text/plain"] == str(value)
        assert bundle["image/svg+xml"] == value.svg()
        assert base64.b64encode(value.svg().encode()).decode() in bundle["text/html"]
        assert not any(part in value.svg() for part in (" id=", "<style", "<script", "href"))


def test_higher_heat_is_darker_and_missing_heat_is_white():
    for heat in (
        {"o2": 0, "o4": 5, "o6": 10, "o8": None},
        pd.Series([0, 5, 10, None], ["o2", "o4", "o6", "o8"]),
    ):
        shades = fills(Board().svg(heat=heat))
        assert shades["o8"] == shades["o12"] > shades["o2"] > shades["o4"] > shades["o6"]


@pytest.mark.parametrize(
    ("heat", "error", "message"),
    [
        ({"o3": 1}, ValueError, "no square 'o3'"),
        ({"o2": math.inf}, ValueError, "'o2' .* finite"),
        ({"o2": np.float32("inf")}, ValueError, "'o2' .* finite"),
        ({"o2": 10**400}, ValueError, "'o2' .* finite"),
        ({"o2": "1"}, TypeError, "'o2' .* use a number"),
        ({"o2": np.array([1, 2])}, TypeError, "'o2' .* use a number"),
        ({"o2": np.complex128(1j)}, TypeError, "'o2' .* use a number"),
        (pd.Series([1, 2], ["o2", "o2"]), ValueError, "'o2' is given twice"),
        (3, TypeError, "heat=3 is not allowed"),
    ],
)
def test_bad_heat_is_rejected(heat, error, message):
    with pytest.raises(error, match=message):
        Board().svg(heat=heat)


def test_heat_takes_any_type_of_number():
    plain = Board().svg(heat={"o2": 0.5, "o4": -128, "o6": None})
    assert Board().svg(heat={"o2": np.float32(0.5), "o4": np.int8(-128), "o6": pd.NA}) == plain
    assert Board().svg(heat={"o2": Fraction(1, 2), "o4": -128, "o6": Decimal("NaN")}) == plain


def test_a_heat_scale_fits_its_values_and_shows_them():
    means = Board().svg(heat={"o2": 203.112, "o4": 209.5, "o6": 215.888})
    counts = Board().svg(heat={"o2": 0, "o4": 617_284, "o6": 1_234_568})
    assert (
        fills(means)["o2"]
        == fills(counts)["o2"]
        > fills(means)["o4"]
        > fills(means)["o6"]
        == fills(counts)["o6"]
    )
    assert [texts(means).count(figure) for figure in ("203.1", "209.5", "215.9")] == [2, 1, 2]
    assert {"617,284", "1,234,568"} <= set(texts(counts))
    assert {"1,000.001", "1,000.002"} <= set(
        texts(Board().svg(heat={"o2": 1000.001, "o4": 1000.002}))
    )
    for values in [7], [0], [-1.79e308, 1.79e308], [0, 5e-324], [-0.000123456, 1e14]:
        heat = dict(zip(Board().to_dict(), itertools.cycle(values)))
        assert_no_overlap(Board().svg(heat=heat))


def test_heat_labels_hide_float_error():
    def labels(*values):
        plain = texts(Board().svg())
        heat = dict(zip(("o2", "o4", "o6"), values, strict=True))
        # The last two are the legend's.
        return texts(Board().svg(heat=heat))[len(plain) : -2]

    assert labels(-0.0, 0.1 + 0.2 - 0.3, 0.5) == ["0", "0", "0.5"]
    assert labels(0.3, 0.1 + 0.2, 0.3) == ["0.3", "0.3", "0.3"]
    assert labels(0, 1e-20, 2e-20) == ["0", "1e-20", "2e-20"]
    assert labels(1, 0.001, 1e14) == ["1", "0.001", "100,000,000,000,000"]


def renamed(new_name):
    def name(old):
        return old if old in ("start", "finish", None) else new_name(old)

    squares = Board().to_dict().items()
    arrows = "next", "shortcut"
    return Board(
        {
            name(old): fields | {arrow: name(fields.get(arrow)) for arrow in arrows}
            for old, fields in squares
        }
    )


@pytest.mark.parametrize(
    ("board", "pieces", "dice", "fits"),
    [
        (Board(), 4, "1234123412", True),
        (renamed("길{}".format), 4, "1234123412", True),
        (renamed("바깥길{}번".format), 4, "1234123412", False),
        (Board(), 12, "12" * 50, True),
        (Board(), 4, "31415" * 8, True),
        (Board(), 12, "5" * 36, True),
        (renamed("a long road that leads to {}".format), 4, "1234123412", False),
    ],
    ids=[
        "classic",
        "korean",
        "wide korean",
        "long game",
        "busy squares",
        "crowded squares",
        "long names",
    ],
)
def test_no_text_shrinks_below_nine_pixels(board, pieces, dice, fits):
    game = Solver(board, pieces=pieces).play(dice)
    while not game.is_over:
        game = game.move(game.legal_moves[0].piece)
    root = ElementTree.fromstring(game.svg())
    html = game._repr_mimebundle_()["text/html"]
    min_width = int(re.search(r'overflow-x:auto"><img .*min-width:(\d+)px', html)[1])
    smallest_size = min(float(text.get("font-size")) for text in root.iter(f"{SVG}text"))
    assert smallest_size * min_width / int(root.get("width")) >= 9
    assert (min_width <= 828) == fits
    assert_no_overlap(game.svg())


def test_a_shortened_name_is_given_in_full_below_the_picture():
    names = {
        old: f"The long and winding {way} road to the gate"
        for old, way in (("o2", "north"), ("o4", "south"))
    }
    board = renamed(lambda old: (names | {"o6": "윷" * 200}).get(old, old))
    for svg in board.svg(), Solver(board).solve("12").svg():
        labels = texts(svg)
        assert {
            "The long a…o the gate[1]",
            "The long a…o the gate[2]",
            "윷윷윷윷윷…윷윷윷윷윷[3]",
        } <= set(labels)
        key = labels[labels.index(f"[1] {names['o2']}") :]
        assert (key[1], "".join(key[2:])) == (f"[2] {names['o4']}", "[3] " + "윷" * 200)


def test_a_name_cannot_reorder_other_text():
    board = renamed(lambda old: {"o2": "a\u202eb\u2069", "o4": "שמש", "o6": "גשר"}.get(old, old))
    svg = Solver(board).play("111", "AAA").svg()
    assert "\u202e" not in svg
    assert {r"start → a\u202eb\u2069", "\u2068שמש\u2069 → \u2068גשר\u2069"} <= set(texts(svg))
    assert "on \u2068גשר\u2069" in texts(svg)
    assert r"A on a\u202eb\u2069," in str(Solver(board).play("11", "A"))


def test_nothing_overlaps_on_the_largest_board():
    assert_no_overlap(
        Board(chain([-10_000] * 118, [(source, 119 - source) for source in range(1, 59, 4)])).svg()
    )


def test_marked_squares_and_a_caption():
    svg = draw_game(solve("123"), marked={"o10", "finish"}, caption="Your <program>'s line")
    assert svg.count('stroke="#ffd33d"') == 2
    assert "Your <program>'s line" in texts(svg)
    assert_no_overlap(svg)

"""`check` finds the one entry that is wrong in a program's board."""

import base64
import ctypes
import pickle
import random
import re
import shutil
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from diceyut import Board, Solver, best_score, check, solve
from diceyut._check import variants
from diceyut._check.board_edits import EditSite, landing_edits, other_edits, points_edit
from diceyut._check.differences import all_answers
from diceyut._check.games import suite
from diceyut._check.places import FINISH, START, BoardPlace
from diceyut._check.variants import REAL, red
from diceyut._show.picture import draw_game
from mutations.rules import VARIANTS
from programs import Rolls, compiled, solution
from support import STORED


def on_board(changes):
    return Solver(Board().replace(changes)).best_score


def test_the_report_names_a_typo_and_shows_a_game_that_depends_on_it():
    report = check(on_board({"o34": {"points": 43}}))
    assert (report.mistakes, report.edits) == ((), (("o34", "points", 43, 34, None),))
    text = str(report)
    assert "as if o34, the 34 on the outer ring, were worth 43." in text
    assert "illegal" not in text
    assert " o34         43 " in text.partition("Your program's line")[2]
    page = report._repr_mimebundle_()["text/html"]
    # Up to o34 the program's line is the best one, so it gets no picture of its own.
    (best,) = (base64.b64decode(data).decode() for data in re.findall('base64,(.*?)"', page))
    caption = f"The best line, for the right answer of {report.failures[0].expected}."
    caption += " Yellow marks o34, where your program's board differs from the real one."
    assert best == draw_game(solve(report.failures[0].dice), marked=["o34"], caption=caption)


@pytest.mark.parametrize(
    ("program", "edit", "words"),
    [
        (
            on_board({"i27": {"points": -3}}),
            ("i27", "points", -3, 27),
            "on the shortcut from o30, were worth -3",
        ),
        (on_board({"o22": {"points": 2222}}), ("o22", "points", 2222, 22), "were worth 2222"),
        (
            on_board({"i19": {"next": "i30"}}),
            ("i19", "next", "i30", "i25"),
            "led to i30 instead of i25",
        ),
        (
            on_board({"o12": {"shortcut": "i22"}}),
            ("o12", "shortcut", "i22", None),
            "had a blue arrow to i22",
        ),
        (
            red({FINISH: START}).rules().answer,
            ("finish", "next", "start", None),
            "did not stop at finish",
        ),
        (on_board({"o36": {"points": -99}}), ("o36", "points", -29, 36), "were worth -29 or less."),
        (Solver(pieces=3).best_score, (None, "pieces", 3, 4), "only 3 pieces"),
        (Solver(pieces=7).best_score, (None, "pieces", 5, 4), "5 pieces or more"),
    ],
)
def test_an_edit_to_each_field_is_named(program, edit, words):
    report = check(program)
    assert [found[:4] for found in report.edits] == [edit]
    assert words in str(report)
    assert "<img" in report._repr_mimebundle_()["text/html"]


def test_an_edit_beside_a_catalogued_mistake_is_named():
    mistake = "centre-not-shared"
    report = check(lambda dice: solution.best_score(dice, [mistake, "typo"]))
    assert (report.mistakes, report.edits) == ((mistake,), (("i27", "points", 28, 27, None),))


def test_equivalent_edits_are_all_listed():
    report = check(on_board({"start": {"shortcut": "o4"}}))
    assert report.edits[0][:3] == ("start", "next", "o4")
    assert "It would give the same answers if start had a blue arrow to o4." in str(report)


def test_an_edit_that_fits_only_the_suite_is_not_named():
    typo = on_board({"o34": {"points": 43}})
    games = set(suite())
    report = check(lambda dice: typo(dice) if tuple(dice) in games else best_score(dice))
    assert report.edits == ()
    assert report.games_run > len(games)


def test_two_edits_are_not_reported_as_one():
    assert check(on_board({"o34": {"points": 43}, "o6": {"points": 9}})).edits == ()


def test_an_edit_that_cannot_be_confirmed_is_only_a_hint():
    report = check(on_board({"o34": {"points": 43}}), games=32)
    assert (report.edits, report.games_run) == ((), 32)
    assert "Run without --games" in str(report)
    assert "Too few" not in str(report)
    assert "here is a hint.\nA program would give all 32 of your answers if " in str(report)
    assert "were worth 43" in str(report)


@pytest.mark.parametrize("games", [None, 128])
def test_points_that_are_only_bounded_are_never_given_as_exact(games):
    report = check(on_board({"o36": {"points": -99}}), games=games)
    assert re.search(r"were worth -?\d+ or less", str(report))
    assert re.search(r"were worth -?\d+ or less", report._facts.diagnosis.summary)


def test_the_stored_report_with_an_edit_opens():
    report = pickle.loads((STORED / "report-with-edits.pickle").read_bytes())
    assert (report.mistakes, report.edits) == (("no-blocking",), (("o34", "points", 43, 34, None),))
    assert report.failures[0].got.kind == "crash"
    assert len(report._as_json()["answers"]) == report.games_run
    assert "were worth 43" in str(report)
    assert report._repr_mimebundle_()["text/html"].count("<img") == 1
    assert pickle.loads(pickle.dumps(report)) == report


class Tables(ctypes.Structure):
    """The board of programs/any_tables.c, which shares nothing with the checker.

    Each route has its own nodes.
    """

    _Row = ctypes.c_int * 48
    _fields_ = (
        ("pieces", ctypes.c_int),
        ("points", _Row),
        ("red", _Row),
        ("blue", _Row),
        ("blocks", _Row * 48),
    )


ROUTES = {"ring": solution.RING[1:]} | {
    f"o{2 * fork}": solution.ROUTES[fork][fork + 1 :] for fork in (5, 10, 15)
}
INNER = [BoardPlace(square, route) for route, squares in ROUTES.items() for square in squares]
NODES = [BoardPlace("start"), BoardPlace("finish"), *INNER]
SQUARES = list(dict.fromkeys(node.square for node in NODES))
NO_ARROW = -1


def classic_tables():
    tables = Tables(4, blue=(NO_ARROW,) * 48)
    # Start leads to the ring, and finish to itself.
    tables.red[0] = 2
    tables.red[1] = 1
    for number, node in enumerate(INNER, 2):
        tables.points[number] = int(node.square[1:])
        tables.red[number] = 1 if node.square == "o40" else number + 1
        if node.square in ROUTES:
            tables.blue[number] = NODES.index(BoardPlace(ROUTES[node.square][0], node.square))
        for other, neighbour in enumerate(INNER, 2):
            tables.blocks[number][other] = node.square == neighbour.square
    return tables


class Planted(NamedTuple):
    """A board edit that has been made in some `Tables`."""

    # Each (square, field, yours, route) that would describe it.
    names: list[tuple]
    variant: variants.Variant


def copies_of(square):
    return [node for node in NODES if node.square == square]


def random_site(generator, among):
    """A random site, which is a square or one route's copy of it, and its nodes."""
    node = generator.choice(among)
    copies = copies_of(node.square)
    if len(copies) > 1 and generator.random() < 0.5:
        return EditSite(node.square, node.route), [node]
    return EditSite(node.square), copies


def plant_edit(generator, tables):
    [field] = generator.choices(
        ["points", "next", "shortcut", "blocks", "pieces"], weights=[12, 12, 12, 12, 1]
    )
    among = INNER if field in ("points", "blocks") else [NODES[0], *INNER]
    site, nodes = random_site(generator, among)
    if field == "pieces":
        tables.pieces = generator.choice([1, 2, 3, 5])
        return Planted([(None, field, tables.pieces, None)], variants.pieces(tables.pieces))
    if field == "points":
        return plant_points(generator, tables, site, nodes)
    if field == "blocks":
        return plant_blocking(generator, tables, site, nodes)
    return plant_arrow(generator, tables, site, nodes, field)


def plant_points(generator, tables, site, nodes):
    anything = generator.randrange(100)
    off_by_one = int(site.square[1:]) + generator.choice([-1, 1])
    points = generator.choice([anything, off_by_one])
    for node in nodes:
        tables.points[NODES.index(node)] = points
    name = (site.square, "points", points, site.route)
    return Planted([name], variants.worth(dict.fromkeys(nodes, points)))


def plant_blocking(generator, tables, site, nodes):
    among = generator.choice([INNER, INNER, copies_of(site.square)])
    other, others = random_site(generator, among)
    between = [*product(nodes, others), *product(others, nodes)]
    is_merge = site.square != other.square
    for node, blocker in between:
        tables.blocks[NODES.index(node)][NODES.index(blocker)] = is_merge
    if is_merge:
        names = [
            (site.square, "blocks", other.square, site.route),
            (other.square, "blocks", site.square, other.route),
        ]
        return Planted(names, variants.blocking(between))
    names = [(site.square, "blocks", None, site.route), (other.square, "blocks", None, other.route)]
    return Planted(names, variants.not_blocking(between))


def plant_arrow(generator, tables, site, nodes, field):
    target = generator.choice([*SQUARES, None, None])
    arrows = {node: node_reached(node, target) for node in nodes}
    row = tables.red if field == "next" else tables.blue
    for node, reached in arrows.items():
        row[NODES.index(node)] = NO_ARROW if reached is None else NODES.index(reached)
    variant = red(arrows) if field == "next" else variants.blue(arrows)
    return Planted([(site.square, field, target, site.route)], variant)


def node_reached(source, square):
    if square is None:
        return None
    on_same_route = BoardPlace(square, source.route)
    return on_same_route if on_same_route in NODES else copies_of(square)[0]


def rules_meant_by(report):
    """Every set of rules that matches the cause that `report` names."""
    if not report.edits:
        return [VARIANTS[mistake].rules() for mistake in report.mistakes]
    [entry] = report.edits
    if entry.field == "points":
        edits = [points_edit(EditSite(entry.square, entry.route), entry.yours)]
    elif entry.field.startswith("roll"):
        edits = landing_edits(int(entry.field[-1]))
    else:
        edits = other_edits()
    return [
        edit.variant.rules()
        for edit in edits
        if edit.entry == entry and edit.behaviour in str(report)
    ]


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_200_random_edits_are_mostly_located_and_never_misnamed(tmp_path):
    score = compiled("any_tables", tmp_path)
    generator = random.Random(17825)
    real = all_answers(REAL)
    planted = 0
    located = 0
    while planted < 200:
        tables = classic_tables()
        names, variant = plant_edit(generator, tables)
        if bytes(tables) == bytes(classic_tables()):
            continue
        report = check(lambda dice, tables=tables: score(ctypes.byref(tables), Rolls(*dice)))
        if report.ok and np.array_equal(all_answers(variant.rules()), real):
            continue
        planted += 1
        if not report.edits and not report.mistakes:
            continue
        located += 1
        found = [(edit.square, edit.field, edit.yours, edit.route) for edit in report.edits]
        if report.mistakes or found[0] not in names:
            # Another name is right only if it gives the same answer on every game.
            truth = all_answers(variant.rules())
            assert len(report.edits + report.mistakes) == 1, (names, report)
            meant = map(all_answers, rules_meant_by(report))
            assert any(np.array_equal(answers, truth) for answers in meant), (names, report)
    print(located, "of 200 located")
    assert located >= 190

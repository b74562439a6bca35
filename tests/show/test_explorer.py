"""`explore` without a browser: the tests send its requests, and read the scenes."""

import base64
import re
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, DiceError, Solver, explore, play, solve
from support import boards, chain, python


def send(widget, action, value=None):
    """Send a request, and return the next scene together with the reply's `error`."""
    widget._handle_custom_msg({"action": action, "value": value}, [])
    return widget._scene | widget._reply


def play_moves(widget, order):
    for piece in order:
        scene = send(widget, "move", piece)
    return scene


def column(scene, name):
    return [row.get(name) for row in scene["table"][1:]]


def choices(scene):
    return [choice["label"] + choice["suffix"] for choice in scene["choices"]]


def lines(scene):
    return {line["label"] + line["suffix"]: line["isCurrent"] for line in scene["lines"]}


def test_stepping_through_the_best_line():
    widget = explore("1234123412")
    assert isinstance(widget, ipywidgets.DOMWidget)
    for _ in range(12):
        scene = send(widget, "best")
    assert scene["status"] == "Score 190 of a possible 190. The game is over."
    assert scene["error"] == ""
    assert scene["remarks"][1] == "Every move was the best."
    assert widget.game == solve("1234123412")
    assert (
        send(widget, "restart")["status"]
        == "Score 0. Best still possible: 190. Turn 1: the roll is 1."
    )


def test_a_bad_move_shows_its_loss_at_once():
    scene = play_moves(explore("1234123412"), "AA")
    assert scene["status"] == "Score 8. Best still possible: 188 of 190. Turn 3: the roll is 3."
    assert scene["remarks"] == ["Turn 2: A, o2 → o6, lost 2. B was better: start → o4."]
    assert column(scene, "loss")[:3] == ["0", "2", None]
    assert choices(scene)[:2] == ["A: o6 → o12 (+12)", "B: waiting (blocked)"]


def test_losses_are_shown_only_when_asked_for():
    widget = explore("51", Solver(pieces=2))
    assert "loses" not in str(play_moves(widget, "A"))
    scene = send(widget, "losses")
    assert choices(scene) == ["A: o10 → i13 (+13, best)", "B: start → o2 (+2, loses 11)"]
    assert re.findall(r">(\w [\w ]+)<", scene["overlay"]) == ["A best", "B loses 11"]
    assert play_moves(widget, "B")["status"].startswith("Score 12 of a possible 23")
    assert column(send(widget, "undo"), "piece") == ["A", None]


def test_a_played_game_opens_for_review():
    game = Solver(pieces=2).play("512", "ABB")
    widget = explore(game)
    assert widget.game == game
    assert widget._scene["remarks"][1] == "Points were lost on turn 2 (14), turn 3 (10)."
    assert send(widget, "go", 2)["status"].startswith("Score 12. Best still possible: 28 of 42.")
    assert widget.game == game.at(2)
    assert column(widget._scene, "loss") == ["0", "14", "10"]


def test_another_move_starts_a_new_line_and_the_old_one_is_kept():
    widget = explore(play("512", "ABB"))
    assert send(widget, "step", -9)["order"] == ""
    scene = play_moves(widget, "A")
    assert column(scene, "piece") == ["A", "B", "B"]
    assert lines(scene) == {"1. ABB (18)": True}
    scene = play_moves(widget, "AA")
    assert lines(scene) == {"1. ABB (18)": False, "2. leaves 1 at turn 2: AA (42)": True}
    assert lines(send(widget, "undo")) == lines(scene)
    assert len(send(widget, "restart")["lines"]) == 2
    assert send(widget, "line", "ABB")["order"] == send(widget, "step", 1)["order"] == "ABB"


def test_a_lines_label_names_its_parent_and_the_turn_of_the_fork():
    widget = explore("1234")
    for order in "AAAA", "ABAA", "AAAB", "ABAB":
        send(widget, "restart")
        scene = play_moves(widget, order)
    assert [line["label"] for line in scene["lines"]] == [
        "1. AAAA",
        "2. leaves 1 at turn 2: BAA",
        "3. leaves 1 at turn 4: B",
        "4. leaves 2 at turn 4: B",
    ]


def test_an_error_is_shown_and_the_position_is_unchanged():
    widget = explore(play("11", "A"))
    assert send(widget, "move", "B")["error"] == "turn 2: B cannot end on o2: A is there; choose A"
    assert widget.game.order == "A"
    assert send(widget, "step", 0)["error"] == ""
    widget.observe(lambda change: 1 / len(change.new.order), "game")
    assert send(widget, "undo")["error"].startswith("ZeroDivisionError")


def test_a_landing_square_that_two_pieces_reach_moves_neither():
    widget = explore(Solver(Board(chain([1]))).play("12", "A"))
    assert re.findall(r'data-landing="(\w+)"', widget._scene["overlay"]) == ["AB"]
    assert send(widget, "move", "AB")["error"].startswith("A and B can land there")
    assert widget.game.order == "A"


def test_a_button_names_a_square_as_the_board_does():
    squares = {"start": {"next": "שמש"}, "שמש": {"next": "finish"}, "finish": {}}
    widget = explore(Solver(Board(squares), pieces=1).play("1", "A"))
    assert choices(widget._scene) == ["A: on \u2068שמש\u2069"]


def test_a_blind_game_hides_future_rolls():
    widget = explore("512", foresight=False, turns=10, seed=1)
    assert (
        widget._scene["status"]
        == "Score 0. Expected before this roll: 203.11. Turn 1: the roll is 5."
    )
    scene = play_moves(widget, "A")
    assert widget.game == play("51", "A")
    assert column(scene, "roll") == ["5", "1", *"?" * 8]
    assert widget._repr_mimebundle_()[0]["text/plain"].endswith("next roll: 1")
    assert "lost 4.70. A was better" in play_moves(widget, "B")["remarks"][0]


def test_a_blind_game_ends_with_its_luck_and_loss():
    """One piece has no choice. With two, B's 2 points in place of A's 13 are lost."""
    alone = explore(Solver(pieces=1).play("5", "A"), foresight=False, turns=1)
    assert (
        alone._scene["status"] == "Score 10 = 6.00 expected + 4.00 luck − 0 loss. The game is over."
    )
    short = explore(play("51", "AB"), foresight=False, turns=2)
    assert "luck − 11.00 loss" in short._scene["status"]


def parse_number(text):
    return Decimal(text.replace("<0.01", "0").replace("− ", "-").replace("+ ", ""))


def assert_adds_up(scene):
    """The final equation holds to two decimals, and its terms are the sums of the columns."""
    terms = re.match(r"Score (.+) = (.+) expected (.+) luck − (.+) loss", scene["status"])
    score, expected, luck, loss = map(parse_number, terms.groups())
    assert score == expected + luck - loss
    assert luck == sum(map(parse_number, filter(None, column(scene, "luck"))))
    assert loss == sum(map(parse_number, filter(None, column(scene, "loss"))))


@pytest.mark.parametrize("seed", range(10))
def test_a_blind_game_adds_up_and_agrees_with_advise(seed):
    solver = Solver(pieces=2)
    widget = explore(solver=solver, foresight=False, turns=6, seed=seed)
    scene = send(widget, "losses")
    while not widget.game.is_over:
        values = {move.piece: move.expected for move in solver.advise(widget.game, 6)}
        worst = min(values, key=values.get)
        note = scene["choices"]["AB".index(worst)]["suffix"]
        scene = play_moves(widget, worst)
        loss = column(scene, "loss")[len(widget.game.order) - 1]
        assert float(parse_number(loss)) == pytest.approx(
            max(values.values()) - values[worst], abs=0.01
        )
        assert note.endswith("best)" if loss == "0" else f"loses {loss})")
    assert_adds_up(scene)


def test_moves_that_differ_only_by_float_error_are_both_best():
    game = play("34525544", "DCBBACD")
    options = {"turns": 9, "weights": [1, 2, 3, 4, 3]}
    first, second, *_ = Solver().advise(game, **options)
    assert 0 < abs(first.expected - second.expected) < 1e-12
    scene = send(explore(game, foresight=False, **options), "losses")
    assert sum(choice.endswith("best)") for choice in choices(scene)) == 2
    for tied in first, second:
        played = game.move(tied.piece)
        review = Solver().review_moves([played.dice], [played.order], foresight=False, **options)
        assert review["loss"].iloc[-1] == 0


def random_dice(**options):
    widget = explore(solver=Solver(Board(chain([1] * 118)), pieces=1), foresight=False, **options)
    while not widget.game.is_over:
        send(widget, "best")
    dice = widget.game.dice
    send(widget, "undo")
    assert widget.game.dice == dice
    return dice


def test_random_rolls_follow_turns_weights_and_seed():
    assert random_dice(seed=1) == random_dice(seed=1) != random_dice(seed=2)
    assert len(random_dice()) == 10
    assert random_dice(turns=20) != random_dice(turns=20)
    counts = Counter(random_dice(turns=60, weights=iter([1.6e308, 0, 4e307, 0, 0]), seed=0))
    assert set(counts) == {1, 3}
    assert counts[1] > 2 * counts[3]


@settings(max_examples=25)
@given(
    boards(8), st.integers(1, 5), st.lists(st.integers(1, 3), max_size=7), st.booleans(), st.data()
)
def test_any_game_adds_up_and_stays_in_the_picture(squares, pieces, dice, foresight, data):
    solver = Solver(Board(squares), pieces=pieces, faces=3)
    widget = explore(dice, solver, foresight=foresight)
    left, top, width, height = map(
        float, ElementTree.fromstring(widget._config["backdrop"]).get("viewBox").split()
    )
    scene = send(widget, "losses")
    while not widget.game.is_over:
        for rect in ElementTree.fromstring(f"<g>{scene['overlay']}</g>").iter("rect"):
            x, y, wide, high = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
            assert left < x < x + wide < left + width
            assert top < y < y + high < top + height
        scene = play_moves(widget, data.draw(st.sampled_from(widget.game.legal_moves)).piece)
        assert scene["error"] == ""
    if foresight:
        assert column(scene, "loss")[: len(widget.game.order)] == [
            str(row.loss) for row in solver.review(widget.game)
        ]
        assert explore(widget.game)._scene["table"] == scene["table"]
    else:
        assert_adds_up(scene)


def test_the_output_includes_a_static_picture():
    widget = explore(solve("123"))
    data, _ = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    picture = data["image/svg+xml"]
    assert "score 20 after 3 moves. The explorer opened at this position" in picture
    assert base64.b64encode(picture.encode()).decode() in data["text/html"]
    assert data["text/plain"].startswith("The explorer opened at this position")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, DiceError, r"needs the rolls; .*explore\('1234123412'\).*explore\(foresight=False\)"),
        ({"dice": Solver()}, TypeError, "pass a Solver second"),
        ({"dice": "16"}, DiceError, "roll 2"),
        ({"dice": "1", "solver": Board()}, TypeError, "not a Solver"),
        ({"dice": "1", "foresight": "no"}, TypeError, "foresight='no'"),
        ({"dice": "1", "seed": 1}, ValueError, "seed=1 .* add foresight=False"),
        (
            {"dice": play("1"), "solver": Solver(pieces=2), "foresight": False},
            ValueError,
            "other rules",
        ),
        ({"dice": "123", "turns": 2, "foresight": False}, ValueError, "turns=2 is less"),
        ({"dice": "1", "turns": 0, "foresight": False}, ValueError, "the 1 roll given; .*turns=1 "),
        ({"turns": 2.5, "foresight": False}, TypeError, "turns=2.5"),
        ({"weights": [1, 2], "foresight": False}, ValueError, "weights"),
        ({"seed": "1", "foresight": False}, TypeError, "seed='1'"),
    ],
)
def test_bad_arguments_are_rejected(arguments, error, message):
    with pytest.raises(error, match=message):
        explore(**arguments)


def test_a_missing_package_is_named():
    code = "import sys, diceyut\nsys.modules['anywidget'] = None\ntry: diceyut.explore('1')\n"
    assert "pip install anywidget" in python(code + "except ImportError as error: print(error)")


def test_the_coming_rolls_are_shown_only_with_foresight():
    widget = explore("5123")
    assert widget._scene["coming"] == "then 1 2 3"
    assert play_moves(widget, "AAA")["coming"] == ""
    assert explore("5123", foresight=False)._scene["coming"] == ""


@pytest.mark.parametrize(("turns", "played"), [(10, 0), (10, 4), (14, 11)])
def test_a_blind_game_that_is_under_way_needs_its_length(turns, played):
    widget = explore(foresight=False, turns=turns, seed=1)
    for _ in range(played):
        send(widget, "best")
    with pytest.raises(ValueError, match="turns="):
        explore(widget.game, foresight=False)
    resumed = explore(widget.game, foresight=False, turns=turns)
    assert resumed._scene["status"] == widget._scene["status"]


def test_restart_at_the_start_does_nothing():
    widget = explore(play("5123", "ABA"))
    before = send(widget, "go", 0)
    assert send(widget, "restart")["table"] == before["table"]


def test_stepping_forward_after_an_undo_follows_the_highlighted_line():
    widget = explore(play("5123", "ABA"))
    send(widget, "undo")
    send(widget, "undo")
    assert send(widget, "step", 1)["order"] == "AB"
    send(widget, "restart")
    assert send(widget, "go", 99)["order"] == "ABA"


@pytest.mark.parametrize("actions", [["undo", "undo"], ["restart"]])
def test_an_undone_line_stays_highlighted_even_before_its_fork(actions):
    widget = explore(play("5123", "AAB"))
    send(widget, "go", 1)
    marks = lines(play_moves(widget, "BA"))
    for action in actions:
        scene = send(widget, action)
    assert lines(scene) == marks
    assert send(widget, "go", 99)["order"] == "ABA"

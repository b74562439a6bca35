"""Boards and their files."""

import json
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, BoardError, DiceError, Game, LimitError
from reference import by_orders
from support import boards, chain


def test_the_classic_board_matches_the_reference():
    board = Board()
    assert len(board.squares) == 33
    assert [len(route) for route in board.routes] == [21, 23, 17, 13]
    assert board.routes[3] == (
        "o2",
        "o4",
        "o6",
        "o8",
        "o10",
        "i13",
        "i16",
        "i19",
        "i25",
        "i30",
        "i35",
        "o40",
        "finish",
    )
    for name, red in by_orders.RED.items():
        square = board[name]
        assert (square.points, square.next, square.shortcut) == (
            by_orders.points(name),
            red,
            by_orders.BLUE.get(name),
        )
        assert all(
            board.landing(name, roll) == by_orders.landing(name, roll) for roll in range(1, 6)
        )
    assert ("o2" in board, "o3" in board, board["finish"].next) == (True, False, None)
    with pytest.raises(KeyError, match="o3"):
        board["o3"]
    with pytest.raises(DiceError, match="0 is not a roll"):
        board.landing("o2", 0)


@given(boards(), st.randoms(use_true_random=False))
def test_a_board_survives_shuffling_and_its_file(tmp_path, squares, random):
    board, shuffled = (
        Board(squares),
        Board(dict(random.sample(list(squares.items()), len(squares)))),
    )
    board.save(tmp_path / "board.json")
    assert len({board, shuffled, Board(board.to_dict()), Board.load(tmp_path / "board.json")}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["board.json"]


def test_replace_changes_adds_and_removes_squares():
    board = Board().replace({"o20": {"shortcut": None, "points": -3}, "i22": None, "i24": None})
    board = board.replace({"o2": {"shortcut": "new"}, "new": {"next": "finish"}})
    assert (board["o20"].points, board["o20"].shortcut, board["o20"].next) == (-3, None, "o22")
    assert (len(board.squares), board.landing("o2", 1), Board()["o20"].points) == (32, "new", 20)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"i30": {"shortcut": "i26"}}, "loop, 'i25' -> 'i30' -> 'i26' -> 'i25'"),
        ({"o2": {"next": "o2"}}, "loop, 'o2' -> 'o2'"),
        ({"x": {"next": "y"}, "y": {"next": "x"}}, "loop, 'x' -> 'y' -> 'x'"),
        (
            {"z": {"next": "o2"}, "x": {"next": "y", "shortcut": "z"}, "y": {"next": "x"}},
            "loop, 'x' -> 'y' -> 'x'",
        ),
        ({"z": {"next": "o2"}, "x": {"next": "z"}}, "'x': no arrow leads to it"),
        ({"o4": {"next": "o5"}}, "'o4': its 'next' leads to 'o5', which is not a square"),
        ({"o4": {"next": None}}, "'o4': it has no 'next'"),
        ({"o10": {"shortcut": None}}, "'i13': no arrow leads to it"),
        ({"o4": {"pionts": 3}}, "'o4': 'pionts' is not a field"),
        ({"start": {"points": 1}}, "'start': it must be worth 0 points, not 1"),
        ({"finish": {"points": 1}}, "'finish': it must be worth 0 points, not 1"),
        ({"finish": {"next": "o2"}}, "'finish': no arrow may leave"),
        ({"start": None}, "no square named 'start'"),
        ({"o3": None}, "no square 'o3'"),
        ({"o4": {"points": 2.5}}, "'o4': its 'points' is 2.5"),
        ({"o4": {"points": True}}, "'o4': its 'points' is True"),
        ({"o4": {"points": np.True_}}, "'o4': its 'points' is .*True"),
        ({"o4": {"xy": [1]}}, r"'o4': its 'xy' is \[1\]"),
        ({"o4": {"xy": [1, float("nan")]}}, "'o4': its 'xy'.*finite"),
        ({"o4": 7}, "'o4': 7 is not a dict"),
        ({4: {"next": "o2"}}, "square 4: its name"),
        ({"a\x1b": {"next": "o2"}}, "control character"),
    ],
)
def test_a_broken_board_names_the_square_and_the_cause(changes, message):
    with pytest.raises(BoardError, match=message):
        Board().replace(changes)


def test_the_limits_of_a_board():
    assert len(Board(chain([10_000, -10_000] * 59)).squares) == 120
    for points, message in (
        ([1] * 119, "121 squares"),
        ([10_001], "10001"),
        ([-10_001], "-10001"),
        ([10**40], "'s1'"),
    ):
        with pytest.raises(LimitError, match=message):
            Board(chain(points))
    with pytest.raises(LimitError, match="100,000"):
        _ = Board(chain([1] * 118, [(source, source + 2) for source in range(117)])).routes


GOOD = '{"format": 1, "squares": {"start": {"next": "윷"}, "윷": {"next": "finish"}, "finish": {}}}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark(tmp_path, encoding):
    (tmp_path / "board.json").write_text(GOOD, encoding)
    assert Board.load(tmp_path / "board.json").routes == (("윷", "finish"),)


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (
            GOOD.replace('"finish": {}', '"finish": {}, "윷": {}'),
            BoardError,
            "'윷': the name is given twice",
        ),
        (
            GOOD.replace('"next": "윷"', '"next": "finish", "next": "윷"'),
            BoardError,
            "'start': its 'next' is given twice",
        ),
        (GOOD.replace("1", "2"), BoardError, "format 2 is newer"),
        (GOOD.replace('"format": 1, ', ""), BoardError, '"format" is missing'),
        (GOOD.replace("squares", "sqaures"), BoardError, "'sqaures' is unknown"),
        (GOOD.replace("{", '{"": 0, ', 1), BoardError, "'' is unknown"),
        (GOOD[:-1], BoardError, "line 1, column"),
        (GOOD.encode("cp949"), BoardError, "UTF-8"),
        ("[" * 100_000, BoardError, "nested"),
        (GOOD + " " * 1_000_000, LimitError, "1 MB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_error_for_a_broken_file_names_the_file(tmp_path, content, error, message):
    (tmp_path / "board.json").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    with pytest.raises(error, match=f"board.json: .*{message}"):
        Board.load(tmp_path / "board.json")


names = st.sampled_from(["start", "finish", "a", "b"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | names,
    st.lists,
    max_leaves=3,
)
fields = st.dictionaries(
    st.sampled_from(["points", "next", "shortcut", "xy"]) | st.text(max_size=2), names | junk
)
documents = st.dictionaries(names | st.text(max_size=2), fields | junk).map(
    lambda squares: json.dumps(
        {"format": 1, "squares": {"start": {"next": "finish"}, "finish": {}} | squares}
    ).encode()
)


@settings(max_examples=500)
@given(documents | st.binary() | junk.map(lambda value: json.dumps(value).encode()))
def test_a_random_file_gives_a_board_or_a_documented_error(tmp_path, content):
    (tmp_path / "junk.json").write_bytes(content)
    try:
        board = Board.load(tmp_path / "junk.json")
    except (BoardError, LimitError):
        return
    assert Board(board.to_dict()) == board


def test_an_unknown_name_suggests_the_closest_one():
    squares = {
        "start": {"next": "다리"},
        "다리": {"next": "bridge"},
        "bridge": {"next": "finish"},
        "finish": {},
    }
    with pytest.raises(
        BoardError, match=r"no square 'i52' \(did you mean 'i25'\?\).*give it a 'next'"
    ):
        Board().replace({"i52": {"points": 50}})
    with pytest.raises(
        BoardError, match=r"'brige', which is not a square \(did you mean 'bridge'\?\)"
    ):
        Board(squares | {"start": {"next": "brige"}})
    with pytest.raises(KeyError, match="NFC and NFD"):
        Board(squares)[unicodedata.normalize("NFD", "다리")]
    with pytest.raises(KeyError, match="no square 'tunnel'; see"):
        Board(squares)["tunnel"]


@pytest.mark.parametrize(
    ("key", "cause"), [("name", "'name' is unknown"), ("format", "'format' is given twice")]
)
def test_an_unknown_or_repeated_key_in_a_file_is_rejected(tmp_path, key, cause):
    (tmp_path / "board.json").write_text(f'{{"format": 1, "{key}": 1, "squares": {{}}}}')
    with pytest.raises(BoardError, match=cause):
        Board.load(tmp_path / "board.json")


def test_a_direction_override_in_a_name_is_escaped():
    board = Board({"start": {"next": "a\u202eb"}, "a\u202eb": {"next": "finish"}, "finish": {}})
    with pytest.raises(ValueError, match="cannot end on") as caught:
        Game("11", "AB", board=board)
    for text in str(board), str(Game("11", "A", board=board)), str(caught.value):
        assert ("\u202e" in text, "202e" in text) == (False, True)

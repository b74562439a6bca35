"""Games and moves as values."""

import numpy as np
import pandas as pd
import pytest

import diceyut
from diceyut import Board, Game, IllegalMoveError, Move, Solver, from_log, play, solve


def test_the_attributes_of_an_unfinished_game():
    game = play("5 1 2", "A")
    assert (game.dice, game.order, game.score, game.is_over) == ((5, 1, 2), "A", 10, False)
    assert (game.board, game.pieces, game.faces) == (Board(), 4, 5)
    assert game.positions == {"A": "o10", "B": "start", "C": "start", "D": "start"}
    assert game.moves == (Move(1, 5, "A", "start", "o10", 10, 10),)
    assert [(move.piece, move.target, move.total) for move in game.legal_moves] == [
        ("A", "i13", 23),
        ("B", "o2", 12),
        ("C", "o2", 12),
        ("D", "o2", 12),
    ]


def test_moving_and_rewinding_leave_a_game_unchanged():
    game = play("5 1 2", "A")
    later = game.move("D").move("A")
    assert (game.order, later.order, later.legal_moves) == ("A", "ADA", ())
    assert [later.at(turn).score for turn in range(4)] == [0, 10, 12, 28]
    assert len({game, later.at(1), later}) == 2
    with pytest.raises(AttributeError):
        game.score = 5
    for turn in -1, 4:
        with pytest.raises(ValueError, match=f"turn={turn}"):
            later.at(turn)


@pytest.mark.parametrize(
    ("dice", "order", "message"),
    [
        ("11", "AB", "turn 2: B cannot end on o2: A is there; choose A"),
        ("5555", "AAAA", "turn 4: A cannot move: it is on finish; choose B or C or D"),
        ("1", "AA", "turn 2: A cannot move: no roll is left; the game is over"),
        ("1", "E", "turn 1: there is no piece 'E'; choose A or B or C or D"),
        ("1", "말", "turn 1: there is no piece '말'; choose A or B or C or D"),
    ],
)
def test_the_error_for_an_illegal_move_gives_the_reason(dice, order, message):
    with pytest.raises(IllegalMoveError) as caught:
        play(dice, order)
    assert str(caught.value) == message


def test_pieces_are_single_letters():
    with pytest.raises(TypeError, match="letters"):
        play("1").move(0)
    for piece in "", "AB":
        with pytest.raises(IllegalMoveError, match="no piece"):
            play("12").move(piece)


@pytest.mark.parametrize(
    "order",
    [{"A", "B"}, b"AB", np.array([["A", "B"]]), 10**5000, object()],
    ids=lambda order: type(order).__name__,
)
def test_values_that_are_not_orders_are_rejected(order):
    with pytest.raises(TypeError, match=r"is not an order.*'ABBA'"):
        play("12", order)


def order_from_log(name, solver):
    log = pd.DataFrame({"game": 1, "turn": [1], "roll": 1, "piece": name})
    return from_log(log, piece="piece", solver=solver)["order"].iloc[0]


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("B", "B"),
        ("b", "B"),
        (" B\u00a0", "B"),
        ("\ufeffB", "B"),
        ("B\x1f", "B"),
        ("'b'", "B"),
        ("np.str_('B')", "B"),
        ("\N{FULLWIDTH LATIN SMALL LETTER B}", "B"),
        ("\N{CIRCLED LATIN CAPITAL LETTER B}", "B"),
        ("\N{LATIN SMALL LETTER DOTLESS I}", "I"),
    ],
    ids=ascii,
)
def test_an_order_a_move_and_a_log_take_the_same_letters(name, letter):
    solver = Solver(pieces=9)
    assert solver.play("1", [name]).order == letter
    assert solver.play("1").move(name).order == letter
    assert solver.play("1")._obstacle(name) is None
    assert order_from_log(name, solver) == letter


@pytest.mark.parametrize("name", ["E", "AB", "A'", "A\u0301", "\N{ACCOUNT OF}", "말"], ids=ascii)
def test_an_order_a_move_and_a_log_reject_the_same_names(name):
    with pytest.raises(IllegalMoveError, match="no piece"):
        play("1", [name])
    with pytest.raises(IllegalMoveError, match="no piece"):
        play("1").move(name)
    with pytest.warns(UserWarning, match="is not a piece"):
        assert order_from_log(name, Solver()) is pd.NA


def test_repr_rebuilds_each_value():
    board = Board().replace({"o2": {"points": 7}})
    for value in (
        solve("123"),
        solve("123").moves[0],
        Board(),
        board,
        board["o10"],
        Game("66", "A", board=board, faces=6),
    ):
        assert eval(repr(value), vars(diceyut)) == value


def test_games_under_different_rules_are_not_equal():
    assert play("12", "A") != Game("12", "A", pieces=3)


def test_a_game_prints_as_a_table_of_moves():
    assert str(diceyut.Solver(pieces=1).solve("55512")).splitlines() == [
        "turn  roll  piece  source  target  points  total",
        "   1     5  A      start   o10         10     10",
        "   2     5  A      o10     i30         30     40",
        "   3     5  A      i30     finish       0     40",
        "score 40, order AAA",
        "unused rolls: 1 2",
    ]
    assert str(play("51", "B")).endswith("A waiting, B on o10, C waiting, D waiting\nnext roll: 1")


def test_to_frame():
    expected = {
        "turn": [1, 2],
        "roll": [5, 1],
        "piece": ["A", "A"],
        "source": ["start", "o10"],
        "target": ["o10", "i13"],
        "points": [10, 13],
        "total": [10, 23],
    }
    pd.testing.assert_frame_equal(solve("51").to_frame(), pd.DataFrame(expected))
    pd.testing.assert_frame_equal(solve([]).to_frame(), pd.DataFrame(expected)[:0])

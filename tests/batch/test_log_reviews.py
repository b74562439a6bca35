"""Reviews of a whole log, and the positions of their moves."""

import json
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from diceyut import Board, Solver, from_log

SOLVER = Solver()


def logged_games(*games):
    """The frame from `from_log` for the greedy player's games. A roll of 0 drops that row."""
    rows = []
    for number, digits in enumerate(games):
        order = SOLVER.simulate([list(digits.replace("0", "1"))], "greedy")["order"][0]
        moves = enumerate(zip(digits, order, strict=True), 1)
        rows += [(number, turn, int(roll), piece) for turn, (roll, piece) in moves if roll != "0"]
    return from_log(pd.DataFrame(rows, columns=["game", "turn", "roll", "piece"]), piece="piece")


@pytest.mark.parametrize("method", [SOLVER.review_games, SOLVER.review_moves])
def test_a_review_accepts_the_whole_frame_from_from_log(method):
    games = logged_games("1234123412", "51234")
    separate = method(games["dice"], games["order"], foresight=False, turns=10)
    pd.testing.assert_frame_equal(method(games, foresight=False, turns=10), separate)
    with pytest.raises(ValueError, match=r"no column 'order'.*piece= or source="):
        method(games[["dice", "error"]], foresight=True)
    with pytest.raises(TypeError, match="orders is missing"):
        method(games["dice"], foresight=True)


def test_a_rejected_game_keeps_its_error():
    games = logged_games("512", "502", "555").set_axis([7, 7, 8])
    games.iloc[2, 1] = "AAZ"
    review = SOLVER.review_games(games, foresight=True, errors="coerce")
    assert review["error"].dtype == games["error"].dtype
    assert review["error"].isna().tolist() == [True, False, False]
    assert review["error"].iloc[1] == games["error"].iloc[1]
    assert review["error"].iloc[2].startswith("turn 3: there is no piece 'Z'")


@pytest.mark.parametrize("method", [SOLVER.review_games, SOLVER.review_moves])
def test_games_that_may_be_unfinished_need_turns(method):
    for games, lengths in [
        (logged_games("1234123412", "51234"), "5 to 10 rolls.*turns=10"),
        (logged_games("512", "555"), "have 3 rolls.*turns=10"),
        (logged_games("1234123412", "123412341234"), "10 to 12 rolls.*turns=12"),
    ]:
        separate = games["dice"], games["order"]
        for arguments in [games], separate, map(list, separate), map(iter, separate):
            with pytest.raises(ValueError, match=lengths):
                method(*arguments, foresight=False, errors="coerce")
        assert method(games, foresight=np.True_).index.nunique() == 2
        assert method(games, foresight=False, turns=12).index.nunique() == 2
    assert method(logged_games("1234123412", "502"), foresight=False)["loss"].sum() > 0


@pytest.mark.parametrize("foresight", [False, True])
def test_positions_match_the_replayed_games(foresight):
    dice = np.random.default_rng(0).choice([1, 2, 3, 4, 5, 5, 5], (1500, 10))
    orders = SOLVER.simulate(dice, "greedy")["order"]
    moves = SOLVER.review_moves(dice, orders, foresight=foresight, positions=True)
    plain = SOLVER.review_moves(dice, orders, foresight=foresight)
    pd.testing.assert_frame_equal(moves.drop(columns=["position", "better_source"]), plain)
    assert list(moves)[-2:] == ["position", "better_source"]
    assert (moves["position"].dtype, moves["better_source"].dtype) == (
        "category",
        plain["source"].dtype,
    )
    assert moves["better_source"].isna().equals(moves["better"].isna())

    names = [square.name for square in SOLVER.board.squares]
    for move in moves.iloc[::7].itertuples():
        squares = SOLVER.play(dice[move.Index], orders[move.Index][: move.turn - 1]).positions
        assert move.position == " ".join(sorted(squares.values(), key=names.index))
        assert pd.isna(move.better) or move.better_source == squares[move.better]
    assert any("finish" in position for position in moves["position"].cat.categories)
    assert moves["position"].cat.categories[0] == "start start start start"


def test_a_name_with_a_space_or_a_quote_is_a_json_string():
    names = ["start", "큰 길", 'a"b', "it's", "plain", "finish"]
    board = Board({name: {"next": after} for name, after in pairwise(names)} | {"finish": {}})
    moves = Solver(board).review_moves(["43211"], ["ABCDA"], foresight=True, positions=True)
    position = moves["position"].iloc[-1]
    assert position == '"큰 길" "a\\"b" "it\'s" plain'
    words = re.findall(r'"(?:\\.|[^"])*"|\S+', position)
    assert [json.loads(word) if word[0] == '"' else word for word in words] == names[1:5]


def test_positions_of_no_games_and_a_bad_flag():
    moves = SOLVER.review_moves([], [], foresight=True, positions=True)
    assert (len(moves), moves["position"].dtype) == (0, "category")
    with pytest.raises(TypeError, match="positions='yes'"):
        SOLVER.review_moves([], [], foresight=True, positions="yes")

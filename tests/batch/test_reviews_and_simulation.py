"""Reviews of played games, and simple players, against the reference."""

import itertools
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diceyut import Board, DiceError, Game, IllegalMoveError, LimitError, Solver, play
from reference import players
from reference.any_board import Rules
from support import boards

SOLVER = Solver()
weightings = st.lists(st.integers(0, 4), min_size=1, max_size=3).filter(any).map(tuple)
any_board = boards(8) | st.just(Board().to_dict())


def played_at_random(solver, generator, longest):
    """A game of random dice and moves. Most are finished, and the rest stop at a random turn."""
    game = solver.play(
        [generator.randint(1, solver.faces) for _ in range(generator.randint(0, longest))]
    )
    while not game.is_over and generator.random() < 0.95:
        game = game.move(generator.choice(game.legal_moves).piece)
    return game


@settings(max_examples=60)
@given(
    any_board,
    st.integers(1, 4),
    weightings,
    st.sampled_from([None, 7]),
    st.booleans(),
    st.booleans(),
    st.integers(),
)
def test_reviews_match_the_reference(squares, pieces, weights, turns, foresight, has_tables, seed):
    solver = Solver(Board(squares), pieces=pieces, faces=len(weights))
    rules = Rules(squares, pieces)
    for length in range(8 * has_tables):
        solver.all_scores(length)
    generator = random.Random(seed)
    weights = None if foresight else weights
    games = [played_at_random(solver, generator, 7) for _ in range(8)]
    dice_and_orders = [game.dice for game in games], [game.order for game in games]
    # Without foresight, games as short as these must be given their length.
    turns = turns if foresight else 7
    options = {"foresight": foresight, "turns": turns, "weights": weights}
    by_game = solver.review_games(*dice_and_orders, **options)
    by_move = solver.review_moves(*dice_and_orders, **options)
    for row, (game, found) in enumerate(zip(games, by_game.itertuples(), strict=True)):
        length = turns or len(game.dice)
        best, verdicts = players.review(rules, game.dice, game.order, length, weights)
        lucks, losses, betters = ([verdict[part] for verdict in verdicts] for part in range(3))
        moves = by_move[by_move.index == row]
        assert moves.iloc[:, :7].to_dict("records") == game.to_frame().to_dict("records")
        assert [*moves["luck"], *moves["loss"]] == pytest.approx(lucks + losses, abs=1e-7)
        assert [better if pd.notna(better) else None for better in moves["better"]] == betters
        assert (found.best, found.luck, found.loss) == pytest.approx(
            (best, sum(lucks), sum(losses)), abs=1e-7
        )
        is_over = len(game.order) == length or set(game.positions.values()) == {"finish"}
        assert (found.score, found.mistakes, found.is_over) == (
            game.score,
            sum(map(bool, losses)),
            is_over,
        )
        assert not is_over or found.score == pytest.approx(
            found.best + found.luck - found.loss, abs=1e-7
        )


@settings(max_examples=60)
@given(
    any_board,
    st.integers(1, 4),
    weightings,
    st.sampled_from(["best", "blind", "greedy"]),
    st.integers(0, 5),
    st.data(),
)
def test_players_match_the_reference(squares, pieces, weights, player, turns, data):
    solver = Solver(Board(squares), pieces=pieces, faces=len(weights))
    rules = Rules(squares, pieces)
    names = [square.name for square in solver.board.squares]
    games = data.draw(st.lists(st.lists(st.integers(1, len(weights)), max_size=9), max_size=4))
    intended_turns = data.draw(st.sampled_from([None, 9, 11])) if player == "blind" else None
    options = {"turns": intended_turns, "weights": weights} if player == "blind" else {}
    expected = [
        players.line(rules, names, dice, player, intended_turns or len(dice), weights)
        for dice in games
    ]
    found = solver.simulate(games, player, **options)
    assert list(zip(found["score"], found["order"], strict=True)) == expected
    assert found.dtypes.equals(solver.analyze(games).dtypes)
    chances = solver.distribution(turns, weights=weights, player=player)
    exact = players.distribution(rules, names, player, turns, weights)
    assert (list(chances.index), list(chances)) == (
        list(exact),
        pytest.approx(list(exact.values())),
    )


@settings(max_examples=25)
@given(any_board, st.integers(1, 5), st.integers(1, 3), st.integers(0, 9))
def test_a_large_batch_gives_the_lines_of_single_games(squares, pieces, faces, turns):
    solver = Solver(Board(squares), pieces=pieces, faces=faces)
    rules = Rules(squares, pieces)
    games = np.random.default_rng(turns).integers(1, faces + 1, (3000, turns))
    found = solver.analyze(games)[:40]
    assert list(zip(found["score"], found["order"], strict=True)) == [
        rules.solve(dice) for dice in games[:40].tolist()
    ]


def test_score_equals_best_plus_luck_minus_loss_in_a_large_batch():
    games = np.random.default_rng(0).integers(1, 6, (15_000, 10))
    lines = {player: SOLVER.simulate(games, player) for player in ("best", "blind", "greedy")}
    assert lines["best"]["order"][:300].tolist() == [
        Solver().solve(dice).order for dice in games[:300]
    ]
    for player, line in lines.items():
        for foresight in True, False:
            review = SOLVER.review_games(games, line["order"], foresight=foresight)
            assert review["score"].equals(line["score"])
            assert (
                review["best"] + review["luck"] - review["loss"] - review["score"]
            ).abs().max() < 1e-8
            assert (review["mistakes"].sum() == 0) == (player == ("best" if foresight else "blind"))


def test_a_flawless_game_that_was_abandoned_has_no_loss():
    games = np.random.default_rng(1).integers(1, 6, (200, 10))
    orders = SOLVER.simulate(games, "blind")["order"].str[:6]
    review = SOLVER.review_games(games[:, :6], orders, foresight=False, turns=10)
    assert (review["loss"].sum(), review["is_over"].any()) == (0, False)
    assert SOLVER.review_games(games[:, :6], orders, foresight=False, turns=6)["loss"].sum() > 0
    with pytest.raises(ValueError, match=r"have 6 rolls.*turns=10"):
        SOLVER.review_games(games[:, :6], orders, foresight=False)


@pytest.mark.parametrize(
    "order",
    [
        "ABBA",
        "abba",
        "a b b a",
        "A,B,B,A",
        "A, B; B\tA",
        "['A', 'B', 'B', 'A']",
        "\uff21\uff22\uff22\uff21",
        list("AbBa"),
        [*"ABBA", None],
    ],
)
def test_every_spelling_of_an_order(order):
    expected = SOLVER.review_games(["13112"], ["ABBA"], foresight=True)
    assert play("13112", order).order == Game("13112", order).order == "ABBA"
    for orders in (
        [order],
        pd.Series([order]),
        iter([order]),
        pd.DataFrame([[*"ABBA", None]]),
        np.array([[*"ABBA", ""]]),
    ):
        assert SOLVER.review_games(["13112"], orders, foresight=True).equals(expected)


def test_bad_and_missing_rows():
    games = pd.Series(["512", "11", "512", None, "512", "5123", "52", "57"], list("abcdefgh"))
    orders = pd.Series(["AAA", "AB", None, "A", "AAZ", "A", [1, 2], "AA"], games.index)
    review = SOLVER.review_games(games, orders, foresight=False, turns=3, errors="coerce")
    assert review["score"].tolist() == [42, *[pd.NA] * 7]
    assert review["error"].fillna("").tolist() == [
        "",
        "turn 2: B cannot end on o2: A is there; choose A",
        "",
        "",
        "turn 3: there is no piece 'Z'; choose A or B or C or D",
        "the game has 4 rolls, more than turns=3; shorten it, or raise turns",
        "turn 1: pieces are named by letters, such as 'A', not by 1",
        "roll 2: in '57', 7 is not a roll; use a whole number from 1 to 5",
    ]
    assert (
        SOLVER.review_moves(games, orders, foresight=True, turns=3, errors="coerce").index.tolist()
        == ["a"] * 3
    )
    for method in SOLVER.review_games, SOLVER.review_moves:
        with pytest.raises(IllegalMoveError, match=r"^row 'b', turn 2: B cannot end on o2"):
            method(games, orders, foresight=True)
    with pytest.raises(DiceError, match=r"^row 0: the game has 3 rolls, more than turns=2"):
        SOLVER.simulate(["512"], "blind", turns=2)


@pytest.mark.parametrize(
    ("games", "orders", "error", "message"),
    [
        (["12", "12"], [], ValueError, "2 games came with no orders"),
        (["12", "12"], ["AA"], ValueError, "2 games came with only 1 order"),
        (iter(["12", "12"]), ["AA"], ValueError, "2 games came with only 1 order"),
        (iter(["12"]), iter(["AA", "AA"]), ValueError, "1 game came with more orders"),
        (["12"], itertools.repeat("AA"), ValueError, "1 game came with more orders"),
        (pd.Series(["12", "55"]), pd.Series(["AA", "AA"], [1, 0]), ValueError, "different indexes"),
        (["12"], "AA", TypeError, "text"),
        (["12"], None, TypeError, "orders is missing"),
        (["12"], 5, TypeError, "orders: .* not a sequence"),
    ],
)
def test_orders_must_match_the_games(games, orders, error, message):
    with pytest.raises(error, match=message):
        SOLVER.review_games(games, orders, foresight=True, errors="coerce")


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (
            lambda: SOLVER.simulate([], "greedy", weights=[1] * 5),
            ValueError,
            "weights cannot affect",
        ),
        (lambda: SOLVER.simulate([], "best", turns=10), ValueError, "turns cannot affect"),
        (
            lambda: SOLVER.review_moves([], [], foresight=True, weights=[1] * 5),
            ValueError,
            "weights cannot affect",
        ),
        (lambda: SOLVER.review_games([], [], foresight="no"), TypeError, "foresight='no'"),
        (lambda: SOLVER.review_games([], [], foresight=1), TypeError, "foresight=1 "),
        (lambda: SOLVER.expected_score(foresight=0.0), TypeError, "foresight=0.0 "),
        (lambda: SOLVER.simulate([], "lucky"), ValueError, "player='lucky'"),
        (lambda: SOLVER.distribution(player=None), TypeError, "player=None"),
        (lambda: SOLVER.simulate([], "blind", weights=[1]), ValueError, "1 number for a die"),
        (lambda: SOLVER.simulate([], "blind", turns=1001), LimitError, "turns=1001"),
        (lambda: play("12", None), TypeError, "letters"),
    ],
)
def test_bad_options(ask, error, message):
    with pytest.raises(error, match=message):
        ask()


def test_simple_players_have_odds_for_games_too_long_for_a_table():
    for solver, turns in (Solver(faces=12, pieces=3), 10), (Solver(pieces=3), 20):
        blind, greedy = (
            solver.distribution(turns, player=player) for player in ("blind", "greedy")
        )
        assert blind @ blind.index == pytest.approx(solver.expected_score(turns, foresight=False))
        sample = solver.simulate(
            np.random.default_rng(0).integers(1, solver.faces + 1, (20_000, turns)), "greedy"
        )
        assert greedy @ greedy.index == pytest.approx(sample["score"].mean(), rel=0.01)


def test_advice_is_the_same_with_and_without_memory_for_cached_values():
    roomy = Solver()
    cramped = Solver(memory_limit=1e6)
    game = play("12345123", Solver().solve("1234512").order)
    assert roomy.advise(game) == cramped.advise(game) != ()
    cached_bytes = roomy.__sizeof__()
    assert (len(roomy.advise(play("55", "A"), turns=7)), roomy.__sizeof__()) == (1, cached_bytes)


def test_indexes_that_differ_only_in_dtype_match():
    games = pd.Series(["55", "1"], pd.array([1, 2], "Int64"))
    orders = pd.Series({1: "AA", 2: "A"})
    assert SOLVER.review_games(games, orders, foresight=True)["score"].tolist() == [40, 2]

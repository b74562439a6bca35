"""Settings, memory, Ctrl-C, threads and processes."""

import multiprocessing
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import diceyut
from diceyut import Board, DiceError, LimitError, Solver
from diceyut._show.progress import ProgressBar
from support import ctrl_c_when, hard_game, python

GAMES = np.random.default_rng(0).integers(1, 6, (50_000, 10))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"pieces": 13}, LimitError, "pieces=13.*12"),
        ({"faces": 21}, LimitError, "faces=21.*20"),
        ({"pieces": 0}, ValueError, "pieces=0"),
        ({"faces": -1}, ValueError, "faces=-1"),
        ({"memory_limit": 0}, ValueError, "memory_limit=0"),
        ({"pieces": True}, TypeError, "pieces=True"),
        ({"pieces": 2.5}, TypeError, "pieces=2.5"),
        ({"board": "board.json"}, TypeError, "Board.load"),
    ],
)
def test_bad_settings(settings, error, message):
    with pytest.raises(error, match=message):
        Solver(**settings)


def test_a_search_past_the_limit_reports_its_bounds():
    dice = np.random.default_rng(0).integers(1, 6, 60)
    solver = Solver(pieces=12, memory_limit=5e5)
    with pytest.raises(LimitError, match=r"^row 1: .*memory_limit=500000") as caught:
        solver.best_moves(["55", dice, "55"], errors="coerce")
    found, bound = map(
        int, re.search(r"found: (\d+); bound so far: (\d+)", str(caught.value)).groups()
    )
    assert found <= Solver(pieces=12).best_score(dice) <= bound
    assert (solver.__sizeof__(), solver.best_score("555")) == (0, 50)


@pytest.mark.parametrize("method", ["simulate", "review_games"])
def test_blind_values_past_the_limit_name_the_longest_game(method):
    # A game this rare is missed by the sample, and is found only when its block is read.
    games = ["55"] * 1000
    games[101] = "1" * 40
    arguments = {"player": "blind"}
    if method == "review_games":
        arguments = {"orders": ["A"] * 1000, "foresight": False}
    solver = Solver(memory_limit=1_000_000)
    solver.simulate(["55"], "blind")
    with pytest.raises(LimitError, match=r"^row 101: .* 40 turns"):
        getattr(solver, method)(games, **arguments)


@pytest.mark.parametrize("setting", ["pieces", "faces"])
def test_a_game_under_other_settings_names_the_one_that_differs(setting):
    with pytest.raises(ValueError, match=f"it has {setting}=1, not [45];"):
        Solver().options(Solver(**{setting: 1}).play("1"))


def test_a_search_that_has_no_bounds_yet_reports_none():
    with pytest.raises(LimitError, match=r"^the search needs more than memory_limit=1 bytes; "):
        Solver(memory_limit=1).best_score("555")


def test_a_limit_error_uses_the_singular_for_one_turn():
    messages = ""
    for limit in range(1000, 30_000, 250):
        solver = Solver(pieces=12, memory_limit=limit)
        for call in solver.all_scores, solver.pattern().lowest:
            with pytest.raises(LimitError) as caught:
                call()
            messages += f"{caught.value}\n"
    assert "at most 1 turn" in messages
    assert "at most 1 turns" not in messages
    with pytest.raises(LimitError, match="all games of 1 turn needs"):
        Solver(memory_limit=1).all_scores(1)


def test_a_table_past_the_limit_raises_unless_the_call_can_do_without_it():
    for turns in 14, 40, 1001:
        for call in Solver(memory_limit=2**64).all_scores, Solver().distribution:
            with pytest.raises(LimitError, match=f"turns={turns} (makes|is over the limit)"):
                call(turns)
    small = Solver(memory_limit=3_000_000)
    for call in small.all_scores, small.distribution, lambda: small.expected_score(foresight=False):
        with pytest.raises(LimitError, match="memory_limit=3000000"):
            call()
    assert np.array_equal(small.best_scores(GAMES[:5000]), diceyut.best_scores(GAMES[:5000]))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("limit", "cause"), [(60_000_000, "memory_limit=60000000"), (10**12, "the system grants")]
)
def test_under_an_address_space_limit(limit, cause):
    code = f"""
import diceyut, support
squares, dice = support.hard_game()
solver = diceyut.Solver(diceyut.Board(squares), pieces=12, memory_limit={limit})
support.limit_address_space(100_000_000)
try:
    solver.expected_score(25, foresight=False)
except diceyut.LimitError as error:
    print(error, solver.best_score([]))
"""
    assert cause in python(code)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_array_that_the_system_refuses_is_a_limit_error():
    code = """
import numpy, diceyut, support
support.limit_address_space(100_000_000)
try:
    diceyut.Solver().all_scores(12)
except diceyut.LimitError as error:
    print(error)
"""
    assert "the system grants" in python(code)


@posix_only
@pytest.mark.parametrize("threads", [None, 1, 2])
def test_ctrl_c_stops_a_hard_game_and_leaves_the_solver_usable(monkeypatch, threads):
    squares, dice = hard_game()
    solver = Solver(Board(squares), pieces=12)
    is_searching = threading.Event()
    monkeypatch.setattr(ProgressBar, "__call__", lambda *_: is_searching.set())
    with pytest.raises(KeyboardInterrupt), ctrl_c_when(is_searching, delay=0.1):
        solver.best_scores([dice] * 1000, threads=threads) if threads else solver.solve(dice)
    assert (solver.__sizeof__(), solver.best_score([1])) == (0, squares["s1"]["points"])


def test_cached_data_is_evicted_to_make_room():
    solver = Solver(memory_limit=22_000_000)
    for turns in 10, 9, 10, 8:
        assert solver.distribution(turns, weights=[1, 1, 1, 1, turns]).sum() == pytest.approx(1)
    assert solver.expected_score(12, foresight=False) == Solver().expected_score(
        12, foresight=False
    )


def test_cached_data_is_evicted_for_the_table_of_a_large_batch():
    full, fresh = Solver(memory_limit=22_000_000), Solver(memory_limit=22_000_000)
    full.distribution(10)
    held = full.__sizeof__()
    assert np.array_equal(full.best_scores(GAMES[:3000, :9]), fresh.best_scores(GAMES[:3000, :9]))
    assert held != full.__sizeof__() >= fresh.__sizeof__() > 5**9


def test_threads_share_one_copy_of_the_blind_values(monkeypatch):
    def simulate(solver):
        return solver.simulate(["12345" * 4], "blind", threads=1)

    alone = Solver(pieces=5)
    expected = simulate(alone)

    # A call names the values in its progress only after it has found them missing from the cache.
    # Pausing there until all four calls have done so forces them to need the values at once.
    all_need_the_values = threading.Barrier(4, timeout=60)
    overlapping_threads = set()

    def wait_for_the_others(_bar, _done, building=None):
        thread = threading.get_ident()
        if building == "the 20-roll strategy" and thread not in overlapping_threads:
            all_need_the_values.wait()
            overlapping_threads.add(thread)

    monkeypatch.setattr(ProgressBar, "__call__", wait_for_the_others)
    shared = Solver(pieces=5)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(simulate, [shared] * 4))
    assert len(overlapping_threads) == 4
    assert all(result.equals(expected) for result in results)
    assert shared.__sizeof__() == alone.__sizeof__()


def test_the_error_for_a_table_past_the_limit_says_how_many_turns_fit():
    solver = Solver(faces=12, memory_limit=1e8)
    with pytest.raises(LimitError, match=r"use at most (\d+)") as caught:
        solver.distribution()
    most = int(str(caught.value).split()[-2])
    assert solver.distribution(most).sum() == pytest.approx(1)
    with pytest.raises(LimitError, match=f"use at most {most}"):
        solver.distribution(most + 1)


@pytest.mark.parametrize("limit", [100_000, 1_000_000, 4_075_780, 30_000_000])
def test_the_length_that_all_scores_advises_fits(limit):
    with pytest.raises(LimitError, match=r"use at most \d+ turns$") as caught:
        Solver(memory_limit=limit).all_scores(14)
    most = int(str(caught.value).split()[-2])
    assert Solver(memory_limit=limit).all_scores(most).ndim == most


@pytest.mark.skipif(sys.platform != "linux", reason="measures peak memory as Linux reports it")
def test_too_many_turns_are_rejected_without_exploring_a_large_board():
    code = """
import diceyut, support
solver = diceyut.Solver(diceyut.Board(support.hard_game()[0]), pieces=12, faces=2)
before = support.peak_memory()
try:
    solver._distribution(33, None, "best")
except diceyut.LimitError as error:
    print(error)
print((support.peak_memory() - before) // 1_000_000)
"""
    message, megabytes = python(code).splitlines()
    assert message == "turns=33 makes 2^33 games, too many to solve them all; use at most 31 turns"
    assert int(megabytes) < 200


def test_searches_that_do_not_fit_side_by_side_run_alone():
    games = np.random.default_rng(0).integers(1, 6, (1, 40)).repeat(8, axis=0)

    def fits(limit):
        try:
            return Solver(pieces=8, memory_limit=limit).best_scores(games[:1]).size
        except LimitError:
            return False

    least = next(filter(fits, (int(5000 * 1.2**step) for step in range(60))))
    assert set(Solver(pieces=8, memory_limit=least).best_scores(games, threads=4)) == {
        Solver(pieces=8).best_score(games[0])
    }


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("setup", "call", "printed"),
    [
        (
            "games = [[5] * 1000] * 70_000",
            "set(solver.best_scores(games, threads=1).tolist())",
            "{40}",
        ),
        ("order = 'A' * 10**8", "diceyut.play('123', order)", "LimitError"),
        ("piece = 'A' * 10**8", "diceyut.play('1').move(piece)", "IllegalMoveError"),
        ("games = iter([[1] * 10] * 10**6)", "solver.best_moves(games, threads=1)", "LimitError"),
        ("games = [[1] * 10] * 10**6", "solver.best_moves(games, threads=1)", "LimitError"),
    ],
)
def test_large_input_is_never_copied_whole(setup, call, printed):
    code = f"""
import diceyut, support
solver = diceyut.Solver(pieces=1)
solver.best_moves(["55"])
{setup}
support.limit_address_space(40_000_000)
try:
    print({call})
except ValueError as error:
    print(type(error).__name__)
"""
    assert python(code) == printed


def test_one_solver_serves_many_threads():
    """Six threads solve single games for as long as six others run batches."""
    solver = Solver()
    expected = diceyut.best_scores(GAMES)
    all_started = threading.Barrier(12, timeout=60)

    def run_batch():
        all_started.wait()
        return solver.best_scores(GAMES)

    def solve_single_games():
        all_started.wait()
        for row, dice in enumerate(GAMES):
            assert solver.solve(dice).score == expected[row]
            if row >= 300 and all(batch.done() for batch in batches):
                break

    with ThreadPoolExecutor(12) as pool:
        batches = [pool.submit(run_batch) for _ in range(6)]
        singles = [pool.submit(solve_single_games) for _ in range(6)]
    for single in singles:
        single.result()
    for batch in batches:
        assert np.array_equal(batch.result(), expected)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
)
def test_child_processes_after_use(method):
    expected = diceyut.best_scores(GAMES, threads=2)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert np.array_equal(pool.apply_async(_module_level_scores).get(60), expected)
        assert pool.apply_async(Solver(pieces=1).solve, ["1234123412"]).get(60).score == 127
        with pytest.raises(DiceError, match="roll 2: 6"):
            pool.apply_async(diceyut.best_score, [[1, 6]]).get(60)


def _module_level_scores():
    return diceyut.best_scores(GAMES, threads=2)

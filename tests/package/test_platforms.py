"""What differs between machines: code pages, vector instructions and the GIL.

CI runs it on each one.
"""

import locale
import os
import subprocess
import sysconfig

import numpy as np
import pytest

from diceyut import Board, Solver, check
from reference.any_board import Rules
from support import DICEYUT, chain, python

KOREAN = {
    "start": {"next": "윷판"},
    "윷판": {"points": 7, "next": "🐎"},
    "🐎": {"next": "finish"},
    "finish": {},
}


@pytest.fixture
def run_with_cp949(tmp_path):
    """Runs the command with CP949 pipes, and checks that it never uses the locale's encoding."""

    def run(*arguments):
        settings = {"PYTHONIOENCODING": "cp949", "PYTHONWARNDEFAULTENCODING": "1"}
        done = subprocess.run(
            [*DICEYUT, *arguments], capture_output=True, cwd=tmp_path, env=os.environ | settings
        )
        assert b"EncodingWarning" not in done.stderr
        return done.returncode, (done.stdout + done.stderr).decode("cp949")

    return run


def test_korean_reaches_a_cp949_pipe_and_files_are_utf_8(run_with_cp949, tmp_path):
    Board(KOREAN).save(tmp_path / "말판.json")
    status, printed = run_with_cp949(
        "solve", "11", "--pieces", "1", "--board", "말판.json", "--svg", "그림.svg"
    )
    assert (status, "윷판" in printed, r"\U0001f40e" in printed) == (0, True, True)
    for name in "말판.json", "그림.svg":
        assert "윷판".encode() in (tmp_path / name).read_bytes()
    assert run_with_cp949("check", "--export", "문제")[0] == 0


def test_score_reads_a_csv_file_from_korean_excel(run_with_cp949, tmp_path):
    (tmp_path / "점수.csv").write_bytes("이름,주사위\r\n철수,555\r\n영희,다섯\r\n".encode("cp949"))
    status, printed = run_with_cp949(
        "score", "점수.csv", "--columns", "주사위", "--encoding", "cp949"
    )
    assert (status, printed.split()[0], "'다섯'" in printed) == (2, "50", True)


@pytest.mark.skipif(
    not "윷".encode(locale.getpreferredencoding(False), "ignore"), reason="the locale has no Korean"
)
def test_a_checked_program_is_quoted_in_korean(tmp_path):
    (tmp_path / "풀이.py").write_text('raise ValueError("말이 겹침")', "utf-8")
    assert "ValueError: 말이 겹침" in check(tmp_path / "풀이.py", games=1).failures[0].got


@pytest.mark.parametrize("max_points", [20, 2000, 10_000], ids=["8 bits", "16 bits", "32 bits"])
def test_each_width_of_vector_gives_the_reference_answers(max_points):
    generator = np.random.default_rng(0)
    squares = chain(
        generator.integers(max_points // 2, max_points, 24).tolist(), [(3, 9), (11, 20)]
    )
    solver = Solver(Board(squares), pieces=2, faces=3)
    games = generator.integers(1, 4, (40, 9))
    expected = [Rules(squares, 2).solve(dice.tolist())[0] for dice in games]
    assert [solver.best_score(dice) for dice in games] == expected
    assert solver.all_scores(9)[tuple(games.T - 1)].tolist() == expected


@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python"
)
def test_the_gil_stays_off():
    code = """
import sys, diceyut
from concurrent.futures import ThreadPoolExecutor
jobs = [
    lambda: diceyut.solve("1234123412").score,
    lambda: int(diceyut.best_scores(["1234123412"] * 9000)[-1]),
] * 20
with ThreadPoolExecutor(8) as pool:
    print(set(pool.map(lambda job: job(), jobs)), sys._is_gil_enabled())
"""
    assert python(code) == "{190} False"

"""`diceyut` with no command (the judge form), and `diceyut solve`."""

import json
import os
import subprocess
import sys

import pytest

import diceyut
from support import DICEYUT, chain, cli, python


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 1 2 3 4 1 2\n",
        "1\r\n2\r\n3\n4\n1\n2\n3\n4\n1\n2",
        "\n1\t2 3  4 1 2 3 4 1 2\n\n",
        "1234123412",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_judge_form_prints_the_score_alone(text, encoding):
    assert cli(stdin=text.encode(encoding)) == (0, "190\n", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n4 5 1\n", "diceyut score"),
        ("123\n451\n", "diceyut score"),
        ("1 6", "roll 2: 6"),
        ("", "missing"),
        (b"\xff\x1b", "roll 1"),
    ],
)
def test_the_judge_form_rejects_bad_input(text, message):
    status, output, error = cli(stdin=text)
    assert (status, output) == (2, "")
    assert message in error
    assert "\x1b" not in error


def test_the_judge_form_limits_its_input():
    longest = "555".ljust(1_048_575)
    assert cli(stdin=longest) == (0, "50\n", "")
    status, output, error = cli(stdin=longest + " 5")
    assert (status, output) == (2, "")
    assert "limit of 1,048,575 characters" in error


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_help():
    master, terminal = os.openpty()
    done = subprocess.run(DICEYUT, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(master)
    os.close(terminal)
    assert (done.returncode, done.stdout[:14]) == (0, "usage: diceyut")


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize(("closing", "output"), [(">&-", ""), ("2>&-", "50\n")])
def test_a_closed_output_stream_is_not_an_error(closing, output):
    done = subprocess.run(
        ["sh", "-c", f'echo 555 | "$@" {closing}', "sh", *DICEYUT, "score"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, output, "")


def test_solve_prints_a_table_or_json_and_writes_a_picture(tmp_path):
    game = diceyut.solve("512")
    assert cli("solve", 5, 1, 2) == cli("solve", "512") == (0, f"{game}\n", "")
    printed = json.loads(cli("solve", "5,1,2", "--json", "--svg", tmp_path / "game.svg")[1])
    assert printed == {
        "dice": [5, 1, 2],
        "score": 42,
        "order": "AAA",
        "moves": game.to_frame().to_dict("records"),
    }
    assert (tmp_path / "game.svg").read_text("utf-8") == game.svg()


def test_solve_and_score_take_rule_options(tmp_path):
    diceyut.Board(chain(range(1, 21))).save(tmp_path / "board.json")
    rules = "--board", tmp_path / "board.json", "--pieces", 1, "--faces", 12
    assert "score 26, order AA" in cli("solve", 12, 2, *rules)[1]
    assert cli("score", *rules, stdin="12 2\n12\n")[1] == "26\n12\n"


@pytest.mark.parametrize(
    "arguments", [["--pieces", 5, "sol.c"], ["sol.c", "--board", "board.json"], ["--faces=6"]]
)
def test_check_explains_why_it_rejects_rule_options(arguments):
    status, output, error = cli("check", *arguments)
    assert (status, output) == (2, "")
    assert "the checker supports only the classic puzzle" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", 1, -1], "roll 2: -1"),
        (["solve", 1, "--pieces", 13], "limit of 12"),
        (["solve", 1, "--board", "absent.json"], "absent.json: No such file"),
        (["solve", 1, "--svg", "absent/game.svg"], "game.svg: No such file"),
        (["score", "absent.csv"], "absent.csv: No such file"),
        (["score", "--columns", "r1,r2", "absent.csv"], "absent.csv: No such file"),
        (["score", "--encoding", "klingon"], "klingon"),
        ([1, 2, 3], "solve"),
    ],
)
def test_bad_input_exits_with_two(arguments, message):
    status, output, error = cli(*arguments)
    assert (status, output) == (2, "")
    assert message in error


def test_an_escape_code_never_reaches_the_terminal():
    for arguments in ["solve", 1, "--\x1b[2J"], ["score", "a", "\x1b[2J"]:
        status, _, error = cli(*arguments)
        assert status == 2
        assert "\\x1b[2J" in error
        assert "\x1b[2J" not in error


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_an_escape_code_in_a_board_files_name_is_escaped(tmp_path):
    path = tmp_path / "\x1b[2J.json"
    path.write_text("{}")
    with pytest.raises(diceyut.BoardError, match=r"\\x1b\[2J.json: "):
        diceyut.Board.load(path)


def test_the_judge_form_and_score_load_no_more_than_they_need():
    code = """
import io, sys
from diceyut._cli import main
def run(*arguments):
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"555")))
    main(arguments)
run()
print("diceyut._cli.commands" in sys.modules)
run("score")
print("numpy" in sys.modules)
"""
    assert python(code).split() == ["50", "False", "50", "False"]

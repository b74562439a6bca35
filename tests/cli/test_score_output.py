"""`diceyut score --append`, `--order`, `--json` and `--turns`."""

import codecs
import json

import pytest

import diceyut
from diceyut._cli import main


@pytest.fixture
def score(tmp_path, capsysbinary):
    def run(content, *options, status=0):
        """Run `diceyut score` on `content`, check its status, and return its output as bytes."""
        path = tmp_path / "games"
        path.write_bytes(content)
        assert main(["score", *options, str(path)]) == status
        return capsysbinary.readouterr().out

    return run


@pytest.mark.parametrize(
    ("content", "options", "output"),
    [
        (b"5,5,5\n5,1,2", "", b"5,5,5,50\n5,1,2,42\n"),
        (b"Title\r\n\r\nr1;r2\r\n5;5\r\n", "", b"r1;r2;score\r\n5;5;40\r\n"),
        (b"sep=|\nr1|r2\n5|5\n", "", b"r1|r2|score\n5|5|40\n"),
        (b"r1,r2,r3\n5\n\n5,5,5,,\n", "", b"r1,r2,r3,score\n5,,,10\n,,,\n5,5,5,50\n"),
        (b'r1,r2\n"5", 5,\n5,5,""\n', "", b'r1,r2,score\n"5", 5,40\n5,5,40\n'),
        (b'n,r1\n a,"5", \n" b,",5,""\n', "--columns r1", b'n,r1,score\n a,"5",10\n" b,",5,10\n'),
        (
            b'n r1\n " a  b"  5  "x y"\n',
            "--columns r1 --errors coerce",
            b'n r1 score\n " a  b"  5 ""  "x y"\n',
        ),
        # Excel breaks a line within a cell with LF, and ends a row with CR LF.
        (b'"n\nm",r1\r\na,5', "--columns r1", b'"n\nm",r1,score\r\na,5,10\r\n'),
        (b"5\n5\r\n", "", b"5,10\n5,10\r\n"),
        (b"5\n5,5,5\n", "", b"5,,,10\n5,5,5,50\n"),
        (b"dice\n555\n\n", "", b"dice,score\n555,50\n,\n"),
        (b"dice\n5,5,5\n", "", b"dice,,,score\n5,5,5,50\n"),
        (b"5 5 5\n5\n", "", b"5 5 5\t50\n5\t10\n"),
        (b"r1 r2\n5 5\n", "", b"r1 r2\tscore\n5 5\t40\n"),
        (b"al 5 5 \nbo 5\n", "--columns 2-3", b'al 5 5 40\nbo 5 "" 10\n'),
        (b"r1,r2\n5,5\n", "--skip-lines 1 --order", b"r1,r2,score,order\n5,5,40,AA\n"),
        (b"r1,r2\n", "", b"r1,r2,score\n"),
        # Excel pads a merged cell.
        (b"n,Rolls,\na,5,5\n", "--columns 2-3", b"n,Rolls,,score\na,5,5,40\n"),
        (b"", "", b""),
        (
            b'n,dice\n"007", 555\n"a,""b""\r\nc",512\n',
            "--columns dice",
            b'n,dice,score\n"007", 555,50\n"a,""b""\r\nc",512,42\n',
        ),
        # A surplus cell must not land in the score column.
        (b"r1,r2\n5,7\n5,5,4\n", "--errors coerce", b"r1,r2,score\n5,7,\n5,5,,4\n"),
    ],
)
def test_append_prints_the_original_rows_with_scores(score, content, options, output):
    assert score(content, "--append", *options.split()) == output


def test_append_does_not_split_a_long_game_after_the_first_rows(score):
    printed = score(b"5,5\n" * 3000 + b"5,5,5\n", "--append")
    assert printed == b"5,5,40\n" * 3000 + b"5,5,5,50\n"


def test_append_keeps_a_late_extra_cell_out_of_the_column_of_scores(score):
    printed = score(b"a,55\n" * 300 + b"b,55,7\n", "--append", "--columns", "2")
    assert printed == b"a,55,40\n" * 300 + b"b,55,40,7\n"


@pytest.mark.parametrize(
    ("bom", "encoding", "options"),
    [
        (b"", "utf-8", []),
        (codecs.BOM_UTF8, "utf-8", []),
        (codecs.BOM_UTF16_LE, "utf-16-le", []),
        (codecs.BOM_UTF16_BE, "utf-16-be", []),
        (b"", "cp949", []),
        (b"", "cp949", ["--encoding", "cp949"]),
    ],
)
def test_append_keeps_the_encoding(score, bom, encoding, options):
    content = "이름\tdice\r\n" + "영희\t555\r\n" * 3000
    expected = "이름\tdice\tscore\r\n" + "영희\t555\t50\r\n" * 3000
    printed = score(bom + content.encode(encoding), "--append", "--columns", "dice", *options)
    assert printed == bom + expected.encode(encoding)


def test_append_stops_at_a_bad_line(score):
    assert score(b"5,5\n5,7\n5,1\n", "--append", status=2) == b"5,5,40\n"


def test_order_is_the_line_that_solve_gives(score):
    order = diceyut.solve("1234123412").order
    assert score(b"1234123412\n\n", "--order").decode().splitlines() == [f"190\t{order}", ""]


def test_json_has_an_object_for_each_game(score):
    content = b'n,dice\n"a\nb",512\nc,\nd,517\n'
    printed = score(content, "--json", "--columns", "dice", "--errors", "coerce")
    good, missing, bad = map(json.loads, printed.splitlines())
    assert good == {"line": 2, "dice": [5, 1, 2], "score": 42, "order": "AAA"}
    assert missing == {"line": 4, "dice": None, "score": None, "order": None}
    assert "line 5, roll 3: in '517', 7 is not a roll" in bad.pop("error")
    assert bad == missing | {"line": 5}


def test_turns_makes_a_game_of_another_length_bad(score):
    content = b"555\n\n55\n5555\n512\n"
    assert score(content, "--turns", "3", status=2).splitlines() == [b"50", b""]
    coerced = score(content, "--turns", "3", "--errors", "coerce")
    assert coerced.splitlines() == [b"50", b"", b"", b"", b"42"]


@pytest.mark.parametrize("options", [["--json", "--append"], ["--turns", "0"]])
def test_invalid_output_options_are_rejected(score, options):
    with pytest.raises(SystemExit, match="2"):
        score(b"555", *options)

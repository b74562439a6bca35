"""How `diceyut score` reads a file: delimiters, quotes, encodings, bad lines and limits."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from score_samples import GAMES, HEADER, WIDE
from support import DICEYUT, python


@pytest.mark.parametrize(
    "content",
    [
        *(
            GAMES.replace(",", delimiter)
            for delimiter in (",", ";", "\t", " ", ", ", "", "|", "\u00a0")
        ),
        *(GAMES.replace("\n", ending) for ending in ("\r\n", "\r", ",,\n")),
        *(GAMES.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")),
        GAMES.rstrip(),
        GAMES.translate(dict(zip(b"125,", "\uff11\uff12\uff15\u3000", strict=True))),
        '"5","5","5"\n"5","1","2"\n',
        '"5" "5" "5"\n"5" "1" "2"\n',
        '"5,5,5"\n"[5 1\n 2]"\n',
        "[5, 5, 5]\n(5, 1, 2)\n",
        "555,,\n512,,\n",
        "5.0,5.0,5.0\n5;1;2\n",
    ],
)
def test_files_without_headings(score, content):
    assert score(content) == (0, "50\n42\n", "")


def test_a_missing_game_is_an_empty_line(score):
    assert score('\n5,5,5\n\n,,\n""\n5,,\n') == (0, "\n50\n\n\n\n10\n", "")
    assert score("") == (0, "", "")


@pytest.mark.parametrize(
    ("content", "options", "output", "message"),
    [
        (HEADER + "5,5,5\n5,7,5\n", [], "50\n", "line 3, column 'r2': 7 is not a roll"),
        ("5 5 5\ntotal\n", [], "50\n", "line 2, roll 1: 'total'"),
        ("5\t\t5\n", [], "", "line 1, roll 2: the value is missing"),
        ("5,5,5\n12,,\n", [], "50\n", "line 2, roll 1: 12"),
        ('555\n"5 5\n555\n', [], "", "line 2"),
        *(
            (first + "\n555\n", [], "", "line 1")
            for first in (
                "5,x,5",
                "x 5 5",
                "6 7 8",
                "0 0 0",
                "1234123416",
                "12341x3412",
                "4.52245E+09",
            )
        ),
        *(
            (first + "\n555\n", [], "", "line 1")
            for first in (
                "4-5-2",
                "4/5/2",
                '="1234123412"',
                "1234123412 # a sample",
                "Ann Lee 1234123412",
                "5 5 x y z",
            )
        ),
        ("dice\n#N/A\n555\n", [], "", "line 2"),
        ("name,dice\nAnn,126\n", ["--columns", "2"], "", "line 2"),
        ("r1\tr2\tr3\n1\t5\t5\t5\n", [], "", "line 2: the row has 4 cells under a header of 3"),
        ("   r1  r2\n1   5   5\n", [], "", "line 2: the row has 3 cells under a header of 2"),
        (
            "name,r1,r2\nAl,5,5\nBob;5;1\n",
            ["--columns", "r1..r2"],
            "40\n",
            "line 3: the row ends before column 'r1'",
        ),
        ("Al,5;5;5\n", ["--columns", "2"], "", "--delimiter"),
        ("5,1,2\n" + HEADER + GAMES, ["--columns", "r1..r3"], "", "line 1.*--skip-lines 2"),
        ("name,thrown\nAnn,5,5,5\n", ["--columns", "2"], "", "4 cells under a header of 2"),
        ("dice\n5,5,5\n", ["--columns", "1"], "", "3 cells under a header of 1"),
        ("a,b\n5,5,5\n", [], "", "3 cells under a header of 2"),
        ("a, b\n1, 5, 5\n", [], "", "3 cells under a header of 2"),
        # R's write.table and pandas' to_string leave the row labels without a name.
        ('"a" "b"\n"1" 5 5\n', [], "", "3 cells under a header of 2"),
        ("   a  b\n1  5  5\n", [], "", "3 cells under a header of 2"),
        ("a b c\nabsent\n5 1 2\n", [], "", "line 2, 'absent'.*--skip-lines 2"),
        ("thrown\nabsent\n5,1\n", ["--errors", "coerce"], "", "line 2.*a heading or a bad game"),
        ("n,thrown\nAl,absent\nBo,5,1\n", ["--columns", "2-3"], "", "line 2.*or a bad game"),
        ("#seed: 42\nAnn 51\n", ["--columns", "2"], "", "line 1.*a comment or a game"),
        ("n,r1,r3,r2\nA,5,5,5\n", ["--columns", "2-4"], "", "out of order.*--columns 2,4,3"),
        ("Sample Number,One,Two,Three\n1,5,1,2\n", [], "", "'Sample Number'.*--columns"),
        ("id a b\n1 5 5\n", [], "", "'id'.*--columns"),
        ("id\n1\n2\n", [], "", "'id'.*--columns"),
        ("n,1,2,3,4\nA,5,1,2,3\n", ["--columns", "2-4", "--skip-lines", "1"], "", r"1\.\.3"),
        ("some text\nand some more\n", [], "", "none of the first lines holds a game"),
        ("555".encode("utf-16")[:-1], [], "", "not valid utf-16"),
        ("a b 3 c\n1 2 3 4\n", [], "", "line 1"),
        ("555\n" + "1" * 1001, [], "50\n", "line 2: .*1,000"),
        ("id,r1,r2\n1,5,5\n", [], "", "'id'.*--columns"),
        (",0,1\n1,5,5\n", [], "", "column ''.*--columns"),
        ("r1,r2,r3,level\n5,5,5,1\n", [], "", "'level'.*--columns"),
        (WIDE, ["--columns", "r9"], "", "no column or range 'r9'"),
        ("who,r1\nann,5\n1,2,5\n", ["--columns", "r1"], "10\n", "line 3: the row has 3 cells"),
        ("who,r1,r2\nann,x,y\nbob,5,5\n", ["--columns", "r1..r2"], "", "line 2"),
        (GAMES.encode("utf-16-le"), [], "", "--encoding"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_line_is_an_error_with_its_number(score, content, options, output, message):
    status, printed, error = score(content, *options)
    assert (status, printed) == (2, output)
    assert re.search(message, error), error


@pytest.mark.parametrize("ending", ["\r\r\n", "\r\n", "\r"])
def test_a_line_ending_may_span_two_read_blocks(score, ending):
    for indent in range(8):
        content = " " * indent + GAMES.replace("\n", ending) * 10_000
        assert score(content) == (0, "50\n42\n" * 10_000, "")


def test_a_multiline_cell_may_span_two_read_blocks(score):
    content = "note,dice\n" + '"one\ntwo,x\nthree",555\nfour,512\n' * 9000
    assert score(content, "--columns", "dice")[:2] == (0, "50\n42\n" * 9000)


def test_stray_quotes_cannot_hide_a_game(score):
    notes = 'r1,r2,r3,note\n3,1,4,a\n5,5,5,"\n5,1,2,"\n2,2,4,b\n'
    status, printed, error = score(notes, "--columns", "r1..r3")
    assert (status, len(printed.split())) == (2, 1)
    assert 'line 3: a quote (")' in error
    note_of_two_lines = 'r1,r2,r3,note\n5,5,5,"one,\ntwo, three, four, five"\n5,1,2,\n5,7,2,\n'
    status, printed, error = score(note_of_two_lines, "--columns", "r1..r3")
    assert (status, printed) == (2, "50\n42\n")
    assert "line 5, column 'r2'" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('dice,note\n314,a\n555,"\n,"\n224,b\n', ["--columns", "dice"]),
        ('dice,note\n314,a\n555,"\n519,"\n224,b\n', ["--columns", "dice", "--errors", "coerce"]),
        ('r1,r2,n,m\n3,1,a,b\n5,5,",x\n5,1,y,"\n2,2,b,c\n', ["--columns", "r1..r2"]),
        ('dice\n3 1 4\n"5 5 5\n5 1 2"\n2 2 4\n', []),
    ],
)
def test_stray_quotes_are_reported_in_any_column(score, content, options):
    status, printed, error = score(content, *options)
    assert (status, printed.count("\n")) == (2, 1)
    assert 'line 3: a quote (")' in error


def test_hints_do_not_mention_python(score):
    for content in "4.52245E+09\n", "game,turn,roll\n1,1,5\n", "r2,r1\n5,5\n":
        status, _, error = score(content)
        assert status == 2
        assert not re.search("dtype|from_log|df|pandas", error)


def test_a_binary_file_is_rejected(score, tmp_path):
    frame = pd.DataFrame({"dice": ["555"]})
    frame.to_excel(tmp_path / "games.xlsx")
    for content in frame.to_parquet(), (tmp_path / "games.xlsx").read_bytes():
        status, printed, error = score(content)
        assert (status, printed) == (2, "")
        assert re.search("is not text; .* as CSV", error)


def test_coerce_prints_a_blank_for_a_bad_line_and_reports_it(score):
    lines = [HEADER, "5,7,5\n", *[GAMES] * 3000, "5,5,5,5\n", "\n", "5,5,x\n", GAMES]
    status, printed, notes = score("".join(lines), "--errors", "coerce")
    assert (status, printed) == (0, "\n" + "50\n42\n" * 3000 + "\n\n\n50\n42\n")
    assert [note[9:37] for note in notes.splitlines()[1:]] == [
        "line 2, column 'r2': 7 is no",
        "line 6003: the row has 4 cel",
        "line 6005, column 'r3': 'x' ",
    ]


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "5,7,5\n",
        HEADER + "5,5,5,5\n",
        "555\n575\n",
        "555\n4.52245E+09\n",
        "5,x,5\n",
    ],
)
def test_a_bad_line_is_worded_the_same_when_coerced(score, content):
    strict_status, _, strict = score(content)
    coerced_status, _, coerced = score(content, "--errors", "coerce")
    assert (strict_status, coerced_status) == (2, 0)
    assert strict == coerced


@pytest.mark.parametrize(
    ("title", "gap", "name"),
    [("", "|", "|"), ("", ";", ";"), ("", " ", "space"), ("Games, March\n", "|", "|")],
)
def test_two_delimiters_that_fit_are_rejected_until_one_is_named(score, title, gap, name):
    content = f"{title}Ann{gap}5,4,3\nBob{gap}5,3,5\n"
    status, printed, error = score(content, "--columns", "2")
    assert (status, printed) == (2, "")
    assert re.search(f'--delimiter "?{re.escape(name)}', error)
    assert score(content, "--columns", "2", "--delimiter", name)[:2] == (0, "75\n46\n")


@pytest.mark.parametrize(
    "row", ["Ann\t5,5,5", "1,5 5 5", "Game 1,5 5 5", "Ann,555,red|blue", "1,555,week 3"]
)
def test_another_delimiter_within_a_cell_is_not_ambiguous(score, row):
    assert score(row, "--columns", "2") == (0, "50\n", "")


@pytest.mark.parametrize(("gap", "name"), [(":", ":"), ("\t", "tab"), ("\t", "\\t")])
def test_any_delimiter_can_be_named(score, gap, name):
    assert score(GAMES.replace(",", gap), "--delimiter", name) == (0, "50\n42\n", "")


@pytest.mark.parametrize(
    "option",
    ["--delimiter=", "--delimiter=;;", "--delimiter=5", '--delimiter="', "--skip-lines=-1"],
)
def test_a_bad_option_is_rejected(score, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        score(GAMES, option)
    assert "; give " in capsys.readouterr().err


@pytest.mark.parametrize("broken", ['"5"x\n', '"5\n', '"5\n' + "555\n" * 40_000], ids=len)
def test_broken_quoting_is_named_in_plain_words(score, broken):
    status, _, error = score("555\n" + broken, "--errors", "coerce")
    assert status == 2
    assert 'line 2: a quote (") starts a cell that does not end with one' in error


@pytest.mark.parametrize("encoding", ["utf-16", "UTF32"])
def test_utf_16_or_32_without_a_bom_suggests_a_byte_order(score, encoding):
    content = GAMES.encode(encoding).removeprefix("".encode(encoding))
    status, _, error = score(content, "--encoding", encoding)
    assert status == 2
    suggested = re.search(rf"--encoding (\S+-{sys.byteorder[0]}e)", error)[1]
    assert score(content, "--encoding", suggested) == (0, "50\n42\n", "")


@pytest.mark.parametrize("ending", ["\n", "\r\r\n", ""])
@pytest.mark.parametrize("lines_before", [0, 30_000])
def test_a_line_is_shorter_than_the_limit(score, lines_before, ending):
    before = "512\n" * lines_before
    longest = "555".ljust(131_071)
    assert score(before + longest + ending) == (0, "42\n" * lines_before + "50\n", "")
    status, printed, error = score(before + longest + " " + ending, "--errors", "coerce")
    assert (status, printed) == (2, "42\n" * lines_before)
    assert f"line {lines_before + 1} is longer than the limit of 131,071 characters" in error


def test_a_game_over_the_limit_stops_the_run_even_when_coerced(score):
    content = "name,dice\nAl\nBo,555\nCy," + "1" * 1001 + "\nDi\n"
    status, printed, notes = score(content, "--columns", "dice", "--errors", "coerce")
    assert (status, printed) == (2, "\n50\n")
    assert re.findall(r"diceyut: line (\d+)", notes) == ["2", "4"]


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    (tmp_path / "games").write_text("1234123412\n" * 200_000)
    with subprocess.Popen(
        [*DICEYUT, "score", tmp_path / "games"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip() == b"190"
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="measures peak memory as Linux reports it")
@pytest.mark.parametrize("options", [[], ["--append"]], ids=len)
def test_memory_does_not_grow_with_the_file(tmp_path, options):
    def peak_kilobytes(lines):
        (tmp_path / "games").write_text("1,2,3,4,1,2,3,4,1,2\n" * lines)
        code = f"""
from pathlib import Path
from diceyut._cli import main
main(["score", {str(tmp_path / "games")!r}, *{options}])
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
        *scores, peak = python(code).split()
        assert [row[-3:] for row in scores] == ["190"] * lines
        return int(peak)

    assert peak_kilobytes(600_000) < peak_kilobytes(50_000) + 10_000


@pytest.mark.parametrize(
    "content", ["1. 5 1 2\n2. 5 5 5\n", "Dice\n1. 512\n", "a b id\n5 1 2\n5 5 1\n"]
)
def test_a_label_in_a_space_separated_file_is_not_played(score, content):
    status, printed, error = score(content)
    assert (status, printed) == (2, "")
    assert "--columns" in error


@pytest.mark.parametrize(
    "content",
    [
        "   a  b  c\n1  5  1  2\n3  5  5  5  4\n",
        "1. absent\n2. 5 5 5\n",
        "# id a b c\n1 5 1 2\n2 5 5 5 4\n",
        "# id a b c\n# March\n1 5 1 2\n2 5 5 5\n",
        "   a  b  c\n1  5  1  2\n2  5  5  5  4\n",
    ],
)
def test_space_separated_row_numbers_are_not_scored_even_when_coerced(score, content):
    assert score(content)[:2] == (2, "")
    assert score(content, "--errors", "coerce")[1].strip() == ""


@pytest.mark.parametrize("gap", [" ", "\t", ",", "|"])
def test_a_list_number_is_not_played_on_any_line(score, gap):
    content = "5 5 5\n1. 5 1 2\n5. 1. 2.\n".replace(" ", gap)
    status, printed, error = score(content, "--errors", "coerce")
    assert (status, printed) == (0, "50\n\n42\n")
    assert "line 2, roll 1: '1.' looks like the game's number in a list" in error

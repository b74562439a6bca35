"""`diceyut score` on files as people and spreadsheets write them."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from diceyut._cli import main
from support import DICEYUT, python

GAMES = "5,5,5\n5,1,2\n"
HEADER = "r1,r2,r3\n"


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *options):
        """Run `diceyut score` on `content`. Return its status, standard output and error."""
        path = tmp_path / "games"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["score", *options, str(path)])
        printed = capsys.readouterr()
        return status, printed.out, printed.err

    return run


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


@pytest.mark.parametrize(
    ("content", "skipped"),
    [
        (HEADER + GAMES, [1]),
        ("Week 3 games,,\n\n" + HEADER + GAMES, [1, 3]),
        ("Dice, as thrown in 2024\nroll 1;roll 2;roll 3\n" + GAMES.replace(",", ";"), [1, 2]),
        ("sep=;\n" + GAMES.replace(",", ";"), []),
        ("Week 3 of our games\n5 5 5\n5 1 2\n", [1]),
        ("Dice, March\n555\n512\n", [1]),
        ('Dice, March\n"[5, 5, 5]"\n512\n', [1]),
        ("#1,#2,#3\n" + GAMES, [1]),
        ("0,1,2\n" + GAMES, [1]),
        ("1,2,3,4,5,6\n" + GAMES, [1]),
        ("# seed: 12345\n" + HEADER + GAMES, [1, 2]),
        ("#seed: 12345\n\n555\n512\n", [1]),
        ("# r1,r2,r3, as thrown\n" + HEADER + GAMES, [1, 2]),
        ("Report,,\n,,\n" + GAMES, [1]),
        ("my dice games\n5 5 5\n5 1 2\n", [1]),
        ("dice\n555\n512\n", [1]),
        ("1 회,2 회,3 회\n" + GAMES, [1]),
        ("# r1,r2,r3\n" + GAMES, [1]),
        ("Exported,2025-12-25 14:35\n" + HEADER + GAMES, [1, 2]),
        ("r1 r2 r3\n5 5 5\n5 1 2\n", [1]),
        (("윷놀이 기록\n첫째,둘째,셋째\n" + GAMES).encode("cp949"), [1, 2]),
    ],
)
def test_each_skipped_heading_gets_a_note(score, content, skipped):
    status, output, error = score(content)
    assert (status, output) == (0, "50\n42\n")
    assert re.findall(r"skipped the heading on line (\d+)", error) == list(map(str, skipped))


def test_a_first_line_that_is_a_game_is_never_a_heading(score):
    assert score("1,2,3\n5,5,5\n") == (0, "20\n50\n", "")
    assert score("1\n2\n") == (0, "2\n4\n", "")


def test_a_missing_game_is_an_empty_line(score):
    assert score('\n5,5,5\n\n,,\n""\n5,,\n') == (0, "\n50\n\n\n\n10\n", "")
    assert score("") == (0, "", "")


WIDE = '이름,r1,r2,r3,dice\n"김, 철수",5,5,5,555\n영희,5,1,2,"5,1,2"\n'


@pytest.mark.parametrize(
    "columns", ["r1,r2,r3", "r1,3-4", "r1..r3", "2-4", "2,3,4", "dice", "DICE"]
)
def test_columns_pick_the_dice(score, columns):
    assert score(WIDE.encode("cp949"), "--columns", columns)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "columns", "output"),
    [
        *(
            (f"dice\n5{gap}5{gap}5\n5{gap}1{gap}2\n", name, "50\n42\n")
            for gap in " ;"
            for name in ("dice", "1")
        ),
        ("n,r1,r3,p,r2\nA,5,2,1,1\n", "r1..r3", "42\n"),
        ("p1_r1,p2_r1,p1_r2,p2_r2,p1_r3\n5,4,1,3,2\n", "p1_r1..p1_r3", "42\n"),
        ("n,r-1,r-2\nA,5,5\n", "r-1..r-2", "40\n"),
        ("r3,r2,r1\n2,1,5\n", "3,2,1", "42\n"),
        ("n,#1,#2\nA,5,5\n", "2-3", "40\n"),
        ("#ann,555\n#bob,512\n", "2", "50\n42\n"),
        ("# my games\n555\n", "1", "50\n"),
        (",0,1,2\n0,5,5,5\n", "2-4", "50\n"),
        ("game,1,2,3,4,5,6,note\n1,5,5,5,,,,ok\n", "1..6", "50\n"),
        ("game,1,2,3,4,5,6\nA,5,1,2,,,\n", "1-3", "42\n"),
        ("name,dice\nAnn,\nBob,555\n", "2", "\n50\n"),
        ("who,thrown,week,day\nAnn,,1,2\nBob,555,1,2\n", "2", "\n50\n"),
        ("Game 1,555\nGame 2,\nGame 3,\nGame 4,\n", "2", "50\n\n\n\n"),
        ("Ann,NA,NA,NA\nBob,5,5,5\n", "2-4", "\n50\n"),
        ("Dice games, March\nAnn,5,5,5\n", "2-4", "50\n"),
        ("Dice\nname,dice\nAnn,555\n", "dice", "50\n"),
        ("Dice, March\n\nid,dice\n1,555\n", "dice", "50\n"),
        ("Dice\nid\tdice\n1\t5 5 5\n", "dice", "50\n"),
        ("Our dice games\nid dice\n1 555\n", "2", "50\n"),
        ("Ann,5 1\nBob,1234123412\n", "2", "23\n190\n"),
        ("sep=,\nBob,555\n", "2", "50\n"),
    ],
)
def test_columns_never_lose_a_roll_or_a_row(score, content, columns, output):
    assert score(content, "--columns", columns)[:2] == (0, output)


def test_names_that_a_pivot_sorted_as_text_play_by_their_numbers(score):
    names = sorted(f"r{turn}" for turn in range(1, 11))
    frame = pd.DataFrame([["5123455324"[int(name[1:]) - 1] for name in names]], columns=names)
    assert score(frame.to_csv(index=False))[:2] == (0, "214\n")
    assert score(frame.to_csv(), "--columns", "2-11")[:2] == (0, "214\n")


def test_a_decimal_comma_is_accepted_only_in_a_whole_number(score):
    assert score("r1;r2;r3\n5;1;2,0\n5;5;\n")[:2] == (0, "42\n40\n")
    for number in "1,000", "2,5":
        assert score(f"r1;r2\n5;{number}\n")[:2] == (2, "")


def test_columns_work_with_spaces_one_name_and_korean_names(score):
    assert score("ann 5 5 5\nbob  5 1 2\n", "--columns", "2-4") == (0, "50\n42\n", "")
    assert score("who,dice\nann,555\n", "--columns", "dice")[:2] == (0, "50\n")
    korean = "번호,주사위\n1,555\n".encode("cp949")
    assert score(korean, "--encoding", "cp949", "--columns", "주사위")[:2] == (0, "50\n")
    assert "--encoding" in score(korean, "--columns", "주사위")[2]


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


def test_games_of_two_rolls_in_brackets_are_not_headings(score):
    for content in 'dice\n"[5, 5]"\n"[5, 1]"\n', "[5 5]\n[5 1]\n", "(5, 5)\n(5, 1)\n":
        assert score(content)[:2] == (0, "40\n23\n")


@pytest.mark.parametrize(
    ("top", "options", "as_games"),
    [
        ("Ann,,,", [], "\n"),
        ("Ann,,,,absent", [], "\n"),
        ("Ann,absent,,", ["--errors", "coerce"], "\n"),
        ("Ann,x,x,x", ["--errors", "coerce"], "\n"),
        ("game,1,2,3", [], "20\n"),
        (",1,2,3", [], "20\n"),
        ("#,1,2,3", [], "20\n"),
        ("0,1,2,3", [], "20\n"),
        ("#ann,,,", [], "\n"),
        ("#ann,5,1,7", ["--errors", "coerce"], "\n"),
    ],
)
def test_a_row_that_could_be_a_heading_or_a_game_needs_skip_lines(score, top, options, as_games):
    given = f"{top}\nBob,5,1,2\n", "--columns", "2-4", *options
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    assert re.search(f"line 1, '{top}', could be .*--skip-lines 1 .*--skip-lines 0", error)
    assert score(*given, "--skip-lines", "0")[:2] == (0, as_games + "42\n")


@pytest.mark.parametrize(
    "header", ["Player,Rolls,,\n,1,2,3\n", ",roll,roll,roll\nturn,1,2,3\ngame,,,\n"]
)
def test_a_header_of_several_lines_is_not_scored(score, header):
    given = header + "Ann,5,1,2\n", "--columns", "2-4"
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    count = str(header.count("\n"))
    assert f"use --skip-lines {count} to skip" in error
    assert score(*given, "--skip-lines", count)[:2] == (0, "42\n")


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (pd.DataFrame([["Ann", "512"]]).to_csv(index=False), "2"),
        ("game,1,2,3\nAnn,5,5,1\n", "3-4"),
        ("game,1,2,3\nAnn,2,1,5\n", "4,3,2"),
    ],
    ids=["pandas", "some", "reversed"],
)
def test_the_columns_numbers_are_not_scored_whichever_are_picked(score, content, columns):
    status, printed, error = score(content, "--columns", columns)
    assert (status, printed) == (2, "")
    assert "could be the columns' numbers" in error


@pytest.mark.parametrize("column", ["2", "dice"])
def test_games_above_a_wider_header_are_not_taken_for_titles(score, column):
    content = "Ann,512\nBob,555\nname,dice,note\nCy,111,late\n"
    status, printed, error = score(content, "--columns", column)
    assert (status, printed) == (2, "")
    assert "line 1, 'Ann,512', could be a title or a game above the header" in error


def test_a_repeated_header_hides_no_row_above_it(score):
    assert score("dice\n517\n\ndice\n555\n", "--errors", "coerce")[:2] == (0, "\n\n\n50\n")


def test_a_title_in_a_space_separated_file_is_not_scored(score):
    status, printed, error = score("Week 3 games\nAnn 555\nBob 512\n", "--columns", "2")
    assert (status, printed) == (2, "")
    assert "use --skip-lines 1" in error


@pytest.mark.parametrize(
    ("heading", "output"),
    [("Report", ""), ("Report,,", ""), ("# note", ""), ("a,b,c", "\n"), ("dice", "\n")],
)
def test_blank_rows_are_spacing_only_under_a_title(score, heading, output):
    assert score(f"{heading}\n\n{GAMES}")[:2] == (0, output + "50\n42\n")


def test_a_blank_row_under_a_space_separated_header_is_a_missing_game(score):
    assert score("a b c\n\n5 1 2\n")[:2] == (0, "\n42\n")
    assert score("Week 3 games\n\n5 1 2\n")[:2] == (0, "42\n")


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


def test_a_note_quotes_the_skipped_line(score):
    assert score("Week 3\x1b\n" + HEADER + GAMES)[2].splitlines() == [
        r"diceyut: skipped the heading on line 1: 'Week 3\x1b'",
        "diceyut: skipped the heading on line 2: 'r1,r2,r3'",
    ]


@pytest.mark.parametrize(
    ("content", "options", "above"),
    [
        ("Ann,absent\nBob,555\n", ["--columns", "2"], 0),
        ("Ann,absent\nBob,5,5,5\n", ["--columns", "2-4"], 0),
        ("Results\n\nAnn,absent\nBob,555\n", ["--columns", "2"], 2),
        ("absent\n555\n", [], 0),
        ("x,x,x\n5,5,5\n", [], 0),
        ("0\n555\n", [], 0),
    ],
)
def test_a_heading_that_could_be_a_bad_game_says_how_to_keep_it(score, content, options, above):
    status, printed, notes = score(content, *options)
    assert (status, printed) == (0, "50\n")
    assert notes.endswith(f"; if it is a game, use --skip-lines {above}\n")
    kept = score(content, *options, "--skip-lines", str(above), "--errors", "coerce")
    assert kept[:2] == (0, "\n50\n")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,dice\nBob,555\n", ["--columns", "2"]),
        ("who,thrown\nBob,555\n", ["--columns", "thrown"]),
        ("roll 1,roll 2,roll 3\n5,5,5\n", []),
        ("r1 r2 r3\n5 5 5\n", []),
        ("sep=;\n5;5;5\n", []),
    ],
)
def test_a_clear_header_needs_no_hint(score, content, options):
    status, printed, notes = score(content, *options)
    assert (status, printed) == (0, "50\n")
    assert "--skip-lines" not in notes


@pytest.mark.parametrize("columns", [[], ["--columns", "1-3"], ["--columns", "r1..r3"]])
def test_a_title_may_hold_a_number_however_the_columns_are_picked(score, columns):
    assert score("Week 3 games\n" + HEADER + GAMES, *columns)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize("mark", ["-", "?", "--", "#", "...", "\u2014", "2025-05-01"])
def test_a_cell_with_no_letter_is_never_a_heading(score, mark):
    content = f"dice\n{mark}\n512\n{mark}\n555\n"
    assert score(content, "--errors", "coerce")[:2] == (0, "\n42\n\n50\n")
    status, printed, error = score(content)
    assert (status, printed) == (2, "")
    assert f"line 2, roll 1: '{mark}' is not a roll" in error


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        *((f"Ann,{bad}\nBob,555\n", ["--columns", "2"]) for bad in ("5x5", "x555", "-", "?")),
        ("Ann,1x34123412\nBob,555\n", ["--columns", "2"]),
        ("Ann,-,-,-\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("Ann,x,-,\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("Ann,-\nBob,5,5,5\n", ["--columns", "2-4"]),
        ("x,-,-\n5,5,5\n", []),
        ("5x5\n555\n", []),
        ("dice\nabsent\n5 5 5\n", []),
        (HEADER + "0,1,2\n5,5,5\n", []),
        ("r1 r2 r3\nabsent\n5 5 5\n", []),
        (HEADER + "x,x,x,\n5,5,5,\n", []),
        ("name,dice,\nAnn,absent,\nBob,555,\n", ["--columns", "2"]),
    ],
)
def test_a_bad_first_game_is_not_skipped_as_a_heading(score, content, columns):
    assert score(content, *columns)[:2] == (2, "")
    assert score(content, *columns, "--errors", "coerce")[:2] == (0, "\n50\n")


@pytest.mark.parametrize("above", ["Results\n-----\n", "Dice\n2025-05-01\n\n", "#\n# notes\n"])
@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("dice\n555\n512\n", []),
        ("r1 r2 r3\n5 5 5\n5 1 2\n", []),
        ("first,second,third\n" + GAMES, []),
        (HEADER + GAMES, ["--columns", "r1..r3"]),
        ("who,thrown\nAnn,555\nBob,512\n", ["--columns", "2"]),
    ],
)
def test_dashes_or_a_date_above_the_header_are_not_a_game(score, above, table, options):
    assert score(above + table, *options)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("dice\n-\nabsent\n555\n", []),
        ("dice\n-\n0\n555\n", []),
        ("-,-,-\nx,x,x\n5,5,5\n", []),
    ],
)
def test_a_dash_above_a_bad_game_is_a_bad_game_too(score, content, options):
    assert score(content, *options, "--errors", "coerce")[:2] == (0, "\n\n50\n")


@pytest.mark.parametrize("header", ["dice", "Rolls"])
def test_a_title_may_precede_a_one_word_header(score, header):
    assert score(f"Results\n{header}\n555\n")[:2] == (0, "50\n")


@pytest.mark.parametrize("bad", ["absent", "lost,sorry", "0"])
def test_a_row_that_could_be_a_header_or_a_bad_game_needs_skip_lines(score, bad):
    content = f"thrown\n{bad}\n5 5 5\n"
    status, printed, error = score(content, "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert re.search(f"'{bad}'.*--skip-lines 2.*--skip-lines 1", error)
    assert score(content, "--skip-lines", "2") == (0, "50\n", "")
    assert score(content, "--skip-lines", "1", "--errors", "coerce")[:2] == (0, "\n50\n")


@pytest.mark.parametrize(
    ("above", "options"),
    [
        ("1,2,3\n", []),
        ("1,2\n5,1\n", []),
        ("Week,3\n", []),
        ('"An open quote\n-----\n\n', []),
        ("Week,3\n" + HEADER, ["--columns", "r1..r3"]),
        ("filler\n" * 500 + HEADER + "\n", ["--columns", "r1..r3"]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_skip_lines_says_where_the_games_start(score, above, options):
    count = str(above.count("\n"))
    assert score(above + GAMES, "--skip-lines", count, *options) == (0, "50\n42\n", "")


def test_skip_lines_turns_off_the_detection_of_headings(score):
    status, _, error = score("Title\n" + HEADER + GAMES, "--skip-lines", "1")
    assert status == 2
    assert "line 2, roll 1: 'r1'" in error
    assert score("dice\n555\n", "--skip-lines", "0", "--errors", "coerce")[:2] == (0, "\n50\n")
    assert "'id' names the rows" in score("id,r1,r2\n1,5,5\n", "--skip-lines", "1")[2]
    too_few = score("Title\n" + HEADER + GAMES, "--skip-lines", "1", "--columns", "r1..r3")
    assert "use --skip-lines 2" in too_few[2]
    assert "use --skip-lines 2" in score("Title\n-----\n" + GAMES)[2]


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


def test_a_column_named_dice_beside_another_needs_columns(score):
    status, printed, error = score("round,dice\n1,5\n")
    assert (status, printed) == (2, "")
    assert re.search("'round'.*'dice'.*--columns", error)
    assert score("round,dice\n1,5\n", "--columns", "dice")[:2] == (0, "10\n")


@pytest.mark.parametrize("column", ["dice", "2"])
def test_a_game_that_overflows_its_column_is_not_truncated(score, column):
    status, printed, error = score("name,dice\nAnn,5,5,5\nBob,5,1,2\n", "--columns", column)
    assert (status, printed) == (2, "")
    assert "line 2: the row has 4 cells under a header of 2" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,dice,note\nAnn,5,5,5,ok\n", ["--columns", "2"]),
        ("dice,name\n5,5,5,Ann\n", ["--columns", "1"]),
        ("name,dice\nAnn,5,,5,5\n", ["--columns", "2"]),
        ("name,dice\nAnn,5.0,5.0,5.0\n", ["--columns", "2"]),
        ("name,dice\nAnn,12,345,123\n", ["--columns", "2"]),
        ("name,dice\nAnn,,5,5,5\n", ["--columns", "2"]),
        ("name,thrown\nAnn,5,5,5\n", ["--columns", "2", "--delimiter", ",", "--skip-lines", "1"]),
    ],
)
def test_an_overflowing_game_is_rejected_in_any_column(score, content, options):
    status, printed, error = score(content, *options)
    assert (status, printed) == (2, "")
    assert "cells under a header of" in error


@pytest.mark.parametrize("skip", [[], ["--skip-lines", "1"]], ids=len)
def test_a_title_that_reads_as_a_header_can_be_made_a_comment(score, skip):
    content = "Dice, March\n555,2025,Ann,ok\n5,2025,Bob,ok\n"
    assert "put '# ' before" in score(content, "--columns", "1", *skip)[2]
    assert score("# " + content, "--columns", "1", *skip)[:2] == (0, "50\n10\n")


def test_a_header_with_no_games_below_it_may_be_skipped(score):
    assert score("name,r1,r2\n", "--skip-lines", "1", "--columns", "r1..r2") == (0, "", "")


@pytest.mark.parametrize(
    ("content", "column", "ending"),
    [
        (HEADER + GAMES, "r4", "'r3'; use those names, or positions from 1 to 3"),
        (GAMES, "4", "the rows end at column 3; use positions from 1 to 3"),
        ("Ann:555\n", "2", "if the file has several columns, name its --delimiter"),
        ("game:dice\n1:555\n", "dice", "name its --delimiter"),
        ("dice\n1:555\n", "2", "name its --delimiter"),
        ("my_dice\n555\n", "dcie", "the header has 'my_dice'; use that name, or position 1"),
    ],
)
def test_an_unknown_column_gets_a_hint_that_fits(score, content, column, ending):
    status, _, error = score(content, "--columns", column)
    assert status == 2
    assert error.endswith(ending + "\n")


def test_a_bad_first_game_of_several_cells_suggests_columns(score):
    assert "use --columns" in score("Ann,555\nBob,512\n")[2]
    assert "--columns" not in score("5x5\n512\n")[2]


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


def test_a_numbered_list_with_columns_and_numpy_floats_are_scored(score):
    assert score("1. 5 1 2\n2. 5 5 5\n", "--columns", "2-4") == (0, "42\n50\n", "")
    assert score("5. 1. 2.\n") == (0, "42\n", "")


def test_titles_above_space_separated_games(score):
    games = "5 1 2\n5 5 5\n"
    assert score("   March results\n1 2 3 4 1 2 3 4 1 2\n")[:2] == (0, "190\n")
    for title in "Our game results\n", "Game night results\n":
        assert score(title + games)[:2] == (2, "")
        assert score(title + games, "--skip-lines", "1") == (0, "42\n50\n", "")
    assert score("  a b c\n1 5 1 2\n2 5 5 5\n")[:2] == (2, "")
    assert score(games + "1. 5 points to Ann\n", "--errors", "coerce")[:2] == (0, "42\n50\n\n")
    assert score("a b id\n" + games, "--columns", "1-2")[:2] == (0, "23\n40\n")


def test_a_bad_first_game_whose_label_starts_with_a_hash_is_ambiguous(score):
    status, printed, error = score("#ann,absent\nBob,512\n", "--columns", "2", "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert "--skip-lines 0" in error
    commented = score("## March\nBob,512\n", "--columns", "2", "--errors", "coerce")
    assert commented[:2] == (0, "42\n")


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


@pytest.mark.parametrize("coerce", [[], ["--errors", "coerce"]], ids=len)
@pytest.mark.parametrize(
    "above",
    [
        "Week,3\n",
        "Week,3,,\n",
        "Week,3\nClass,2\n",
        "Week,3\nname,thrown\n",
        "Week,12\n\nname,thrown\n",
        "Exported,2025-05-01\nWeek,3\n",
    ],
)
def test_a_title_with_a_number_in_the_dice_column_is_not_scored(score, above, coerce):
    status, printed, error = score(above + "Ann,555\n", "--columns", "2", *coerce)
    assert (status, printed) == (2, "")
    assert re.search("'Week.* could be a title or a game", error)


@pytest.mark.parametrize("gap", [" ", "\t", ",", "|"])
def test_a_list_number_is_not_played_on_any_line(score, gap):
    content = "5 5 5\n1. 5 1 2\n5. 1. 2.\n".replace(" ", gap)
    status, printed, error = score(content, "--errors", "coerce")
    assert (status, printed) == (0, "50\n\n42\n")
    assert "line 2, roll 1: '1.' looks like the game's number in a list" in error


@pytest.mark.parametrize("above", ["my games\n", "my games\n\n", "Results\nmy games\n"])
def test_coerce_does_not_skip_a_bad_game_under_a_heading_of_several_words(score, above):
    status, printed, error = score(above + "absent\n555\n", "--errors", "coerce")
    assert (status, printed) == (2, "")
    assert "could be a heading or a bad game" in error


TEN_ROLLS = "5123455324"


@pytest.mark.parametrize("options", ["2-11", "1..10", "2-11 --skip-lines 1"])
def test_a_header_of_numbers_sorted_as_text_plays_by_its_numbers(score, options):
    turns = sorted(range(1, 11), key=str)
    frame = pd.DataFrame([[TEN_ROLLS[turn - 1] for turn in turns]], columns=turns)
    assert score(frame.to_csv(), "--columns", *options.split())[:2] == (0, "214\n")


@pytest.mark.parametrize("turn_type", [int, str])
@pytest.mark.parametrize(("rolls", "best"), [("512", 42), (TEN_ROLLS, 214)])
def test_the_advice_for_an_unstacked_log_gives_its_scores(score, rolls, best, turn_type):
    turns = [turn_type(turn + 1) for turn in range(len(rolls))]
    log = pd.DataFrame({"game": "a", "turn": turns, "roll": list(rolls)})
    given = log.pivot(index="game", columns="turn").to_csv(), "--columns", f"2-{len(rolls) + 1}"
    status, printed, error = score(*given)
    assert (status, printed) == (2, "")
    assert "use --skip-lines 3 to skip" in error
    assert score(*given, "--skip-lines", "3")[:2] == (0, f"{best}\n")


def test_the_advice_for_a_padded_title_skips_its_spacing(score):
    error = score("Class list,,,\n,,,\nAnn,5,1,2\n", "--columns", "2-4")[2]
    assert "use --skip-lines 2 to skip it, or --skip-lines 0" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("My games\n\n5 1 2\n", ""),
        ("# dice\n\n512\n", ""),
        ('# a\n#\n\n# {"seed": 1, "n": 10}\n5,1,2\n', ""),
        ("# r1,r2,r3\nAnn,5,1,2\n", "--columns 2-4"),
        ("## Results, March\n\nAnn,512\n", "--columns 2"),
        ('Report\n""\n5,1,2\n', ""),
        ("# seed=1,n=10\n\nAnn,512\n", "--columns 2"),
        ("# Ann,Bob\n512\n", ""),
        ("date,game\n########,512\n", "--columns 2"),
        ("# v1,v2\n5,1,2\n", ""),
        ("dice,level\n5 1 2,3\n", "--columns 1"),
        ("r1,r2,r3\n" + "5,5,5\n" * 500 + "5,1,2\n", "--columns r1..r3 --skip-lines 501"),
        ("Results\nMarch 2025\n5,1,2\n", ""),
        ('# {"seed": 1, "n": 10}\n# "open\n5,1,2\n', ""),
        ('# model "fair", seed 1\n5 1 2\n', ""),
        ('# "V1" "V2" "V3"\n"1" 5 1 2\n', "--columns 2-4"),
        ("id  r1  r2  r3\n--  --  --  --\n1   5   1   2\n", "--columns r1..r3 --skip-lines 2"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_headings_leave_only_the_score(score, content, options):
    assert score(content, *options.split())[:2] == (0, "42\n")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id dice\n1 5 1 2\n", "", "'id' is not a roll"),
        ("# turn,roll\n1,5\n", "", "look like a log"),
        ("turn roll\n1 5\n", "", "'turn' is not a roll"),
        ("id,r1,r2\nint,int,int\n1,5,1\n", "--skip-lines 2", "'id' names the rows"),
        ("Rolls,,,\nid,a,b,c\n1,5,1,2\n", "--skip-lines 2", "'id' names the rows"),
        ("# name,thrown\nAnn,5,5,5\n", "--columns 2", "4 cells under a header of 2"),
        ("# id,a,b,note\n1,5,1,\n", "", "'id' names the rows"),
        ("Seed,123\nAnn,1234123412\n", "--columns 2", "a title or a game"),
        ("game, rolls\n1,5,1,2\n", "", "'game' is not a roll"),
        ("# name,dice\nAnn,5,5,5\n", "--columns 2", "4 cells under a header of 2"),
        ("dice\ndid not play\n5 1 2\n", "--errors coerce", "a heading or a bad game"),
        ("name,01,02,03\nAnn,5,1,2\n", "--columns 2-4", "the columns' numbers or a game"),
        ('"V1" "V2" "V3"\n"1" 5 1 2\n', "--columns 2-4", "header's 3 names; .* put '# '"),
    ],
)
def test_a_doubtful_heading_is_rejected(score, content, options, message):
    status, printed, error = score(content, *options.split())
    assert (status, printed) == (2, "")
    assert re.search(message, error), error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Dice rolls\n\n512\n", ""),
        ('Dice rolls\n""\n5 1 2\n', ""),
        ('thrown\n""\n5;1;2\n', ""),
        ("# a,b,c\n,,\n5,1,2\n", ""),
        ("game,0,1,2\nAnn,,,\nBob,5,1,2\n", "--columns 2-4"),
    ],
)
def test_a_missing_first_game_keeps_its_line(score, content, options):
    assert score(content, *options.split())[:2] == (0, "\n42\n")


def test_a_missing_game_does_not_turn_a_bad_one_into_a_heading(score):
    assert score("thrown\nNA\nabsent\n512\n")[:2] == (2, "\n")

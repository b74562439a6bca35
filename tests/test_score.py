"""`diceyut score` on files as people and spreadsheets write them."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from diceyut import DiceError, best_scores
from diceyut._cli import main
from support import DICEYUT, python

GAMES = "5,5,5\n5,1,2\n"
HEADER = "r1,r2,r3\n"


@pytest.fixture
def score(tmp_path, capsys):
    def run(content, *options):
        """(exit status, standard output, standard error)."""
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
        ("sep=;\n" + GAMES.replace(",", ";"), [1]),
        ("Week 3 of our games\n5 5 5\n5 1 2\n", [1]),
        ("Dice, March\n555\n512\n", [1]),
        ("#1,#2,#3\n" + GAMES, [1]),
        ("0,1,2\n" + GAMES, [1]),
        ("1 2 3 4 5 6\n" + GAMES, [1]),
        ("dice\n555\n512\n", [1]),
        ("1 회,2 회,3 회\n" + GAMES, [1]),
        ("# r1,r2,r3\n" + GAMES, [1]),
        ("Exported,2025-12-25 14:35\n" + HEADER + GAMES, [1, 2]),
        ("r1 r2 r3\n5 5 5\n5 1 2\n", [1]),
        (("윷놀이 기록\n첫째,둘째,셋째\n" + GAMES).encode("cp949"), [1, 2]),
    ],
)
def test_headings_are_skipped_aloud(score, content, skipped):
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
    "columns",
    [["r1,r2,r3"], ["r1", "r2", "r3"], ["r1..r3"], ["2-4"], ["2,3,4"], ["dice"], ["DICE"]],
)
def test_columns_pick_the_dice(score, columns):
    assert score(WIDE.encode("cp949"), "--columns", *columns)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "columns", "output", "warning"),
    [
        *(
            (f"dice\n5{gap}5{gap}5\n5{gap}1{gap}2\n", name, "50\n42\n", "")
            for gap in " ;,"
            for name in ("dice", "1")
        ),
        ("n,r1,r3,p,r2\nA,5,2,1,1\n", "r1..r3", "42\n", ""),
        ("n,r-1,r-2\nA,5,5\n", "r-1..r-2", "40\n", ""),
        ("n,r1,r3,r2\nA,5,5,5\n", "2-4", "50\n", "in the order r1, r3, r2"),
        ("n,#1,#2\nA,5,5\n", "2-3", "40\n", ""),
        ("# my games\n555\n", "1", "50\n", ""),
        (",0,1,2\n0,5,5,5\n", "2-4", "50\n", ""),
        ("game,1,2,3,4,5,6,note\n1,5,5,5,,,,ok\n", "1..6", "50\n", "read as names"),
        ("game,1,2,3\nA,5,5,5\n", "2-4", "20\n50\n", "line 1 is scored as a game"),
        ("name,dice\nAnn,\nBob,555\n", "2", "\n50\n", ""),
        ("Dice games, March\nAnn,5,5,5\n", "2-4", "50\n", ""),
    ],
)
def test_columns_never_lose_a_roll_or_a_row_in_silence(score, content, columns, output, warning):
    status, printed, notes = score(content, "--columns", columns)
    assert (status, printed, "warning" in notes) == (0, output, bool(warning))
    assert warning in notes


def test_columns_in_other_shapes(score):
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
        ("r1\tr2\tr3\n1\t5\t5\t5\n", [], "", "line 2 has 4 cells under a header of 3"),
        ("   r1  r2\n1   5   5\n", [], "", "line 2 has 3 cells under a header of 2"),
        (
            "name,r1,r2\nAl,5,5\nBob;5;1\n",
            ["--columns", "r1..r2"],
            "40\n",
            "line 3 ends before column 'r1'",
        ),
        ("Al,5;5;5\n", ["--columns", "2"], "", "--delimiter"),
        (
            "Week,3\n" + HEADER + GAMES,
            ["--columns", "r1..r3"],
            "",
            "line 1 stands above the header",
        ),
        ("a b 3 c\n1 2 3 4\n", [], "", "line 1"),
        ("555\n" + "1" * 1001, [], "50\n", "line 2: .*1,000"),
        ("id,r1,r2\n1,5,5\n", [], "", "'id'.*--columns"),
        (",0,1\n1,5,5\n", [], "", "column ''.*--columns"),
        ("r1,r2,r3,level\n5,5,5,1\n", [], "", "'level'.*--columns"),
        (WIDE, ["--columns", "r9"], "", "no column or range 'r9'"),
        ("who,r1\nann,5\n1,2,5\n", ["--columns", "r1"], "10\n", "line 3 has 3 cells"),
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
def test_line_endings_are_whole_wherever_the_reading_pauses(score, ending):
    for indent in range(8):
        content = " " * indent + GAMES.replace("\n", ending) * 10_000
        assert score(content) == (0, "50\n42\n" * 10_000, "")


def test_a_cell_of_several_lines_is_whole_wherever_the_reading_pauses(score):
    content = "note,dice\n" + '"one\ntwo,x\nthree",555\nfour,512\n' * 9000
    assert score(content, "--columns", "dice")[:2] == (0, "50\n42\n" * 9000)


def test_stray_quotes_swallow_no_game(score):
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
def test_stray_quotes_in_any_place_are_named(score, content, options):
    status, printed, error = score(content, *options)
    assert (status, printed.count("\n")) == (2, 1)
    assert 'line 3: a quote (")' in error


def test_games_of_two_rolls_in_brackets_are_no_headings(score):
    for content in 'dice\n"[5, 5]"\n"[5, 1]"\n', "[5 5]\n[5 1]\n", "(5, 5)\n(5, 1)\n":
        assert score(content)[:2] == (0, "40\n23\n")


def test_a_first_row_without_dice_is_a_missing_game(score):
    for first in "Ann,,,", "Ann,NA,NA,NA", "Ann,,,,absent", "Ann,,,\n", "Ann,,,\nCy,,,":
        blanks = "\n" * (1 + first.count("\n"))
        assert score(f"{first}\nBob,5,5,5\n", "--columns", "2-4") == (0, f"{blanks}50\n", "")
    assert score("Title,,,\n1,5,5,5\n", "--columns", "2-4")[:2] == (0, "50\n")
    assert score("sep=,\nBob,555\n", "--columns", "2")[:2] == (0, "50\n")


@pytest.mark.parametrize("above", ["\n", "Al,,,\n\n"])
def test_a_blank_line_above_a_row_without_dice_keeps_its_place(score, above):
    blanks = "\n" * (above.count("\n") + 1)
    assert score(above + "Ann,,,\nBob,5,5,5\n", "--columns", "2-4") == (0, f"{blanks}50\n", "")


def test_a_file_that_is_not_text(score, tmp_path):
    frame = pd.DataFrame({"dice": ["555"]})
    frame.to_excel(tmp_path / "games.xlsx")
    for content in frame.to_parquet(), (tmp_path / "games.xlsx").read_bytes():
        status, printed, error = score(content)
        assert (status, printed) == (2, "")
        assert re.search("is not text; .* with pandas", error)


def test_coerce_prints_a_blank_for_a_bad_line_and_reports_it(score):
    lines = [HEADER, "5,7,5\n", *[GAMES] * 3000, "5,5,5,5\n", "\n", "5,5,x\n", GAMES]
    status, printed, notes = score("".join(lines), "--errors", "coerce")
    assert (status, printed) == (0, "\n" + "50\n42\n" * 3000 + "\n\n\n50\n42\n")
    assert [note[9:37] for note in notes.splitlines()[1:]] == [
        "line 2, column 'r2': 7 is no",
        "line 6003 has 4 cells under ",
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
        ("r1 r2 r3\nabsent\n5 5 5\n", []),
        (HEADER + "x,x,x,\n5,5,5,\n", []),
        ("name,dice,\nAnn,absent,\nBob,555,\n", ["--columns", "2"]),
    ],
)
def test_a_bad_first_game_keeps_its_line(score, content, columns):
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
def test_a_rule_or_date_above_the_header_is_no_game(score, above, table, options):
    assert score(above + table, *options)[:2] == (0, "50\n42\n")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("dice\n-\nabsent\n555\n", []),
        ("dice\n-\n0\n555\n", []),
        ("-\n0,1,2\n5,5,5\n", []),
        ("-,-,-\nx,x,x\n5,5,5\n", []),
        ("-\nAnn,-,-,-\nBob,5,5,5\n", ["--columns", "2-4"]),
    ],
)
def test_a_mark_above_a_bad_game_is_a_bad_game_too(score, content, options):
    assert score(content, *options, "--errors", "coerce")[:2] == (0, "\n\n50\n")


@pytest.mark.parametrize("header", ["dice", "Rolls"])
def test_a_title_may_stand_on_a_name_for_the_dice(score, header):
    assert score(f"Results\n{header}\n555\n")[:2] == (0, "50\n")


@pytest.mark.parametrize("header", ["dice", "thrown"])
@pytest.mark.parametrize("bad", ["absent", "lost,sorry", "0", "0 1 2", "1 2 3 4 5 6"])
def test_a_header_or_bad_game_is_refused_until_skip_lines_settles_it(score, header, bad):
    content = f"{header}\n{bad}\n5 5 5\n"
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


def test_skip_lines_leaves_nothing_to_guess(score):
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
def test_two_delimiters_that_fit_are_refused_until_one_is_named(score, title, gap, name):
    content = f"{title}Ann{gap}5,4,3\nBob{gap}5,3,5\n"
    status, printed, error = score(content, "--columns", "2")
    assert (status, printed) == (2, "")
    assert re.search(f'--delimiter "?{re.escape(name)}', error)
    assert score(content, "--columns", "2", "--delimiter", name)[:2] == (0, "75\n46\n")


@pytest.mark.parametrize(
    "row", ["Ann\t5,5,5", "1,5 5 5", "Game 1,5 5 5", "Ann,555,red|blue", "1,555,week 3"]
)
def test_another_delimiter_within_a_cell_is_no_rival(score, row):
    assert score(row, "--columns", "2") == (0, "50\n", "")


@pytest.mark.parametrize(("gap", "name"), [(":", ":"), ("\t", "tab"), ("\t", "\\t")])
def test_any_delimiter_can_be_named(score, gap, name):
    assert score(GAMES.replace(",", gap), "--delimiter", name) == (0, "50\n42\n", "")


@pytest.mark.parametrize(
    "option",
    ["--delimiter=", "--delimiter=;;", "--delimiter=5", '--delimiter="', "--skip-lines=-1"],
)
def test_a_bad_option_is_refused(score, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        score(GAMES, option)
    assert "; give " in capsys.readouterr().err


def test_a_column_named_dice_is_the_one_to_pick(score):
    status, printed, error = score("game,dice\n1,5\n")
    assert (status, printed) == (2, "")
    assert re.search("'game'.*'dice'.*--columns", error)
    assert score("game,dice\n1,5\n", "--columns", "dice")[:2] == (0, "10\n")
    for names in ["game", "dice"], ["Dice", "round"]:
        with pytest.raises(
            DiceError, match=r"seem to be in column .[Dd]ice.; select only the dice"
        ):
            best_scores(pd.DataFrame([[1, 5]], columns=names), errors="coerce")
    for names in ["dice", "dice"], ["dice", "dice.1"], ["dice", "dice2"]:
        assert best_scores(pd.DataFrame([[5, 5]], columns=names)).tolist() == [40]


@pytest.mark.parametrize("column", ["dice", "2"])
def test_a_game_that_spills_out_of_its_column_is_not_cut_short(score, column):
    status, printed, error = score("name,dice\nAnn,5,5,5\nBob,5,1,2\n", "--columns", column)
    assert (status, printed) == (2, "")
    assert "line 2 has 4 cells under a header of 2" in error


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("name,dice,note\nAnn,5,5,5,ok\n", ["--columns", "2"]),
        ("dice,name\n5,5,5,Ann\n", ["--columns", "1"]),
        ("name,dice\nAnn,5,,5,5\n", ["--columns", "2"]),
        ("name,dice\nAnn,5.0,5.0,5.0\n", ["--columns", "2"]),
        ("name,dice\nAnn,12,345,123\n", ["--columns", "2"]),
        ("name,dice\nAnn,,5,5,5\n", ["--columns", "2"]),
        ("name,dice\nAnn,5,5,5\n", ["--columns", "2", "--skip-lines", "1"]),
    ],
)
def test_a_spilt_game_is_refused_wherever_its_column_stands(score, content, options):
    status, printed, error = score(content, *options)
    assert (status, printed) == (2, "")
    assert "cells under a header of" in error


@pytest.mark.parametrize("skip", [[], ["--skip-lines", "1"]], ids=len)
def test_a_title_may_start_with_the_word_dice(score, skip):
    content = "Dice, March\n555,2025,Ann,ok\n5,2025,Bob,ok\n"
    status, printed, _ = score(content, "--columns", "1", *skip)
    assert (status, printed) == (0, "50\n10\n")


def test_a_header_with_no_games_below_it_may_be_skipped(score):
    assert score("name,r1,r2\n", "--skip-lines", "1", "--columns", "r1..r2") == (0, "", "")


@pytest.mark.parametrize(
    ("content", "column", "ending"),
    [
        (HEADER + GAMES, "r4", "'r3'; use those names, or positions from 1 to 3"),
        (GAMES, "4", "there is no header above the games; use positions from 1 to 3"),
        ("Ann:555\n", "2", "as the file seems to have one column, name its --delimiter"),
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
def test_an_encoding_that_needs_a_byte_order_names_both(score, encoding):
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


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "games").write_text("1234123412\n" * 200_000)
    with subprocess.Popen(
        [*DICEYUT, "score", tmp_path / "games"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip() == b"190"
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="measures peak memory as Linux reports it")
def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak_kilobytes(lines):
        (tmp_path / "games").write_text("1,2,3,4,1,2,3,4,1,2\n" * lines)
        code = f"""
from diceyut._cli import main
main(["score", {str(tmp_path / "games")!r}])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
        *scores, peak = python(code).split()
        assert scores == ["190"] * lines
        return int(peak)

    assert peak_kilobytes(600_000) < peak_kilobytes(50_000) + 10_000

"""`diceyut check` on a whole class, and `check_all`."""

import contextlib
import io
import json
import os
import pickle
import shutil
import sys
from pathlib import Path

import pytest

from diceyut import check, check_all
from support import PROGRAMS, STORED, cli

# The first game's answer is 190.
CLASS = {
    "ann.py": "print(190)",
    "bob.py": "print(",
    "cho.py": "input(); print(191)",
    "dan.py": "open('input.txt')",
    "notes.txt": "not a program",
    "._ann.py": "\0",
}
SOURCES = [Path("class", name) for name in ("ann.py", "bob.py", "cho.py", "dan.py")]


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("class")
    for name, text in CLASS.items():
        Path("class", name).write_text(text)


@pytest.mark.parametrize("paths", [["class"], SOURCES[::-1], [SOURCES[0], "class"]], ids=len)
def test_the_table_has_one_row_per_file(paths):
    status, output, error = cli("check", "--games", 1, *paths)
    assert (status, error) == (1, "")
    left_out = ["Left out, as not programs: 'class/notes.txt'."] if "class" in paths else []
    assert output.replace(os.sep, "/").splitlines() == [
        "file          failed  games  cause",
        "class/ann.py       0      1  passed",
        "class/bob.py       -      -  does not compile",
        "class/cho.py       1      1  wrong answers, no cause found",
        "class/dan.py       1      1  opens an input file",
        "",
        "Passed 1 of 4 files. Check a file alone to see its full report.",
        *left_out,
    ]


def test_it_exits_with_0_if_all_pass():
    shutil.copy("class/ann.py", "eve.py")
    status, output, _ = cli("check", "--games", 1, "class/ann.py", "eve.py")
    assert (status, output.splitlines()[-1]) == (0, "Passed 2 of 2 files.")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_row_names_the_cause():
    wrong = (PROGRAMS / "finished_piece_moves.c").read_text()
    Path("a.c").write_text(
        wrong.replace("if (to != FINISH &&", "if (from == FINISH || to != FINISH &&")
    )
    Path("b.c").write_text(wrong)
    status, output, _ = cli("check", "a.c", "b.c")
    right_row, wrong_row = output.splitlines()[1:3]
    assert (status, right_row.split()) == (1, ["a.c", "0", "128", "passed"])
    assert wrong_row.endswith("  finished-piece-moves")


def test_json_is_what_each_file_gives_alone():
    status, output, error = cli("check", "--json", "--games", 1, "class")
    assert "notes.txt" in error
    reports = json.loads(output)
    assert (status, list(reports)) == (1, [str(path) for path in SOURCES])
    alone = cli("check", "--json", "--games", 1, SOURCES[2])[1]
    assert reports[str(SOURCES[2])] == json.loads(alone)
    broken = reports[str(SOURCES[1])]
    assert (broken["ok"], broken["games_run"], "SyntaxError" in broken["error"]) == (False, 0, True)


def test_check_all_returns_a_report_per_file():
    reports = check_all("class", games=1)
    assert list(reports) == SOURCES
    assert [bool(report) for report in reports.values()] == [True, False, False, False]
    assert "SyntaxError" in str(reports[SOURCES[1]])
    assert reports[SOURCES[2]] == check(SOURCES[2], games=1)
    assert list(check_all(Path("class").glob("[ac]*.py"), games=1)) == [SOURCES[0], SOURCES[2]]
    assert pickle.loads(pickle.dumps(reports)) == reports


def test_the_stored_report_of_a_file_that_did_not_compile_opens():
    report = pickle.loads((STORED / "report-not-compiled.pickle").read_bytes())
    assert (report.ok, report.games_run, report.failures) == (False, 0, ())
    assert "does not compile" in report._repr_mimebundle_()["text/html"]


def test_a_missing_compiler_fails_only_its_own_file(monkeypatch):
    Path("sol.java").touch()
    monkeypatch.setenv("PATH", os.curdir)
    reports = check_all([SOURCES[0], "sol.java"], games=1)
    assert reports[SOURCES[0]].ok
    assert "needs javac" in str(reports[Path("sol.java")])


def test_a_bad_path_is_rejected_before_anything_runs():
    Path("a.py").write_text(f"open({os.path.abspath('ran')!r}, 'w')")
    status, output, error = cli("check", "a.py", "z.py")
    assert (status, output, "'z.py': no such file" in error) == (2, "", True)
    status, output, error = cli("check", "a.py", "clas/")
    assert (status, output, "'clas/': no such file" in error) == (2, "", True)
    os.mkdir("empty")
    with pytest.raises(ValueError, match="'empty' holds no source file"):
        check_all("empty")
    with pytest.raises(ValueError, match="no files"):
        check_all([])
    with pytest.raises(TypeError, match="not a path"):
        check_all(["a.py", sum])
    with pytest.raises(FileNotFoundError):
        check_all(["a.py", "z.py"])
    assert not os.path.exists("ran")


def test_check_of_several_files_recommends_check_all():
    with pytest.raises(ValueError, match="check_all"):
        check(SOURCES[:2])
    with pytest.raises(TypeError, match="check_all"):
        check("class")


def test_only_a_command_has_arguments():
    status, output, _ = cli("check", "--games", 1, "--", *SOURCES[:2])
    assert (status, output.partition(".")[0]) == (0, "Passed the one game")
    assert check([sys.executable, *SOURCES[:2]], games=1).ok
    for words in ["python", SOURCES[0]], [SOURCES[0], "--", "fast"]:
        status, output, error = cli("check", *words)
        assert (status, output, "all go after --" in error) == (2, "", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs #!")
@pytest.mark.parametrize("paths", [["ann/a.out", "bob/a.out"], ["ann", "bob"]])
def test_executable_programs_get_rows_too(paths):
    for student, answer in ("ann", 190), ("bob", 191):
        os.mkdir(student)
        Path(student, "a.out").write_text(f"#!/bin/sh\necho {answer}\n")
        Path(student, "a.out").chmod(0o755)
    status, output, _ = cli("check", "--games", 1, *paths)
    rows = [row.split()[:2] for row in output.splitlines()[1:3]]
    assert (status, rows) == (1, [["ann/a.out", "0"], ["bob/a.out", "1"]])


def test_whatever_looks_like_a_program_has_a_row():
    os.mkdir("other")
    unchecked = ["bob.kt", "cho.zip", "dan.c.txt", "eve.ipynb"]
    for name in "ann.py", "README.md", "001.out", *unchecked:
        Path("other", name).write_text("print(190)")
        # As on a drive without permissions.
        Path("other", name).chmod(0o755)
    reports = check_all("other", games=1)
    assert {path.name: report.ok for path, report in reports.items()} == {
        "ann.py": True
    } | dict.fromkeys(unchecked, False)
    assert repr(reports).count("not checked") == len(unchecked)
    assert "kotlinc" in str(reports["other/bob.kt"])
    for name in unchecked:
        os.remove(Path("other", name))
    assert cli("check", "--games", 1, "other")[0] == 0


def test_object_and_class_files_get_no_row():
    os.mkdir("built")
    Path("built/ann.py").write_text("print(190)")
    for name in "sol.c.o", "sol.cpp.obj", "Main.class":
        Path("built", name).write_bytes(b"\x7fELF")
    assert list(check_all("built", games=1)) == [Path("built/ann.py")]


def test_whatever_is_named_has_a_row():
    os.mkdir("empty")
    reports = check_all(["class/notes.txt", "class/ann.py", "empty"], games=1)
    assert [report.ok for report in reports.values()] == [True, False, False]
    assert "neither a program nor a source file" in str(reports["class/notes.txt"])
    assert "not checked: holds no program" in repr(reports)


def test_a_notebook_shows_the_table_of_the_command():
    Path("class/a&amp;b.py").write_text("input(); 1 / 0")
    reports = check_all("class", games=1)
    shown = reports._repr_mimebundle_()
    assert shown["text/plain"] + "\n" == cli("check", "--games", 1, "class")[1]
    assert "a&amp;amp;b.py</td><td>1</td><td>1</td><td>crashed</td>" in shown["text/html"]
    assert "crashed" in repr(reports["class/a&amp;b.py"])


def test_a_path_as_text_is_a_key_too():
    reports = check_all(SOURCES[:2], games=1)
    assert isinstance(reports, dict)
    ann = reports[SOURCES[0]]
    assert reports["class/ann.py"] is reports.get("./class/ann.py") is ann
    assert ("class/ann.py" in reports, "ann.py" in reports, 1 in reports) == (True, False, False)
    assert reports.pop("class/ann.py") is ann
    del reports["class/bob.py"]
    reports["ann.py"] = ann
    assert reports == {Path("ann.py"): ann}
    with pytest.raises(KeyError):
        reports["bob.py"]


def test_the_bar_is_redrawn_while_the_first_file_runs():
    """The program answers only after the bar has been drawn four times."""
    drawn = Path("drawn").absolute()

    class Screen(io.StringIO):
        def flush(self):
            if self.getvalue().count("0/1 [") > 3:
                drawn.touch()

    waiting = f"while not os.path.exists({str(drawn)!r}): time.sleep(0.02)"
    Path("slow.py").write_text(f"import os, time\n{waiting}\nprint(190)", "utf-8")
    with contextlib.redirect_stderr(Screen()):
        reports = check_all("slow.py", games=1, timeout=60, progress=True)
    assert reports["slow.py"].ok


def test_ctrl_c_keeps_the_rows_so_far(monkeypatch):
    def compile_until_bob(source, *_, **__):
        if "bob" in source:
            raise KeyboardInterrupt

    monkeypatch.setattr("py_compile.compile", compile_until_bob)
    with pytest.raises(KeyboardInterrupt, match=r"(?s)ann.py.*passed.*bob.py.*interrupted\n\nInt"):
        check_all("class", games=1)

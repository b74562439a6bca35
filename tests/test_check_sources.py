"""`diceyut check FILE` on source files, as students save them."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from diceyut import check
from support import cli

PROGRAMS = Path(__file__).parent / "programs"
WRONG_C = (PROGRAMS / "finished_piece_moves.c").read_text("utf-8")
# Right on the first game alone.
JAVA = "{head} class {name} {{ class Inner {{}} public static void main(String[] a) {{ {body} }} }}"
PRINT = "System.out.println(190);"


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool}")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding)
    return name


@pytest.mark.parametrize(
    "name",
    [pytest.param("-my 풀이.c", marks=needs("gcc")), pytest.param("sol.CPP", marks=needs("g++"))],
)
def test_c_and_cpp_leave_nothing_behind(name):
    report = check(
        saved(name, "// 윷놀이\n" + WRONG_C.replace("0,  2,  4,", "0,  2,  14,"), "cp949")
    )
    assert (report.mistakes, report.edits[0][:4]) == (
        ("finished-piece-moves",),
        ("o4", "points", 14, 4),
    )
    assert os.listdir() == [name]


@needs("javac")
@pytest.mark.parametrize(
    ("head", "name", "encoding"),
    [
        ("package boj.g2; /* 윷 */ public final", "BOJ_17825", "cp949"),
        ("class Aid {}", "Main", "utf-8-sig"),
    ],
)
def test_java_with_any_class_and_package(head, name, encoding):
    source = saved("17825 sol.java", JAVA.format(head=head, name=name, body=PRINT), encoding)
    assert cli("check", source, "--games", 1)[0] == 0
    assert os.listdir() == [source]


@needs("javac")
def test_a_long_java_trace_keeps_its_exception():
    source = saved("Main.java", JAVA.format(head="", name="Main", body="main(a);"))
    assert "java.lang.StackOverflowError" in str(check(Path(source), games=1))


def test_python():
    shutil.copy(PROGRAMS / "solution.py", "sol.py")
    status, output, _ = cli("check", "sol.py", "no-blocking", "--games", 16)
    assert (status, "of 16 games" in output, "no-blocking: your" in output) == (1, True, True)
    assert os.listdir() == ["sol.py"]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        pytest.param("sol.cpp", "int main() { oops; }", "oops", marks=needs("g++")),
        pytest.param("sol.java", "class A { int a = oops; }", "oops", marks=needs("javac")),
        ("sol.py", "print(\x1b[2J", "SyntaxError"),
    ],
)
def test_a_compile_error(name, text, complaint):
    status, output, error = cli("check", saved(name, text))
    assert (status, output, "\x1b" in error) == (2, "", False)
    assert f"{name}' does not compile" in error
    assert complaint in error


def test_a_missing_compiler_and_a_missing_file(monkeypatch):
    monkeypatch.setenv("PATH", os.curdir)
    with pytest.raises(ValueError, match=r"sol.cpp' needs g\+\+"):
        check(saved("sol.cpp", ""))
    status, _, error = cli("check", "other.cpp")
    assert (status, "could not be started: 'other.cpp'" in error) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs #!")
@pytest.mark.parametrize("name", ["a.out", "sol.py"])
def test_a_program_in_this_folder_runs_as_it_is(name):
    os.chmod(saved(name, "#!/bin/sh\necho $((190))\n"), 0o755)
    assert check([name], games=1).ok


def test_a_program_that_reads_a_test_count_first():
    code = f"""
import sys
sys.path.append({str(PROGRAMS)!r})
sys.dont_write_bytecode = True
from solution import best_score
for case in range(int(input())):
    print(f"#{{case + 1}}", best_score([int(word) for word in input().split()]))
"""
    assert "no number of test cases" in str(check(saved("sol.py", code)))
    assert "test cases" not in str(check(saved("sol.py", "int(input())")))

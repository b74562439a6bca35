"""`diceyut check FILE` on source files, as students save them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from diceyut import check
from diceyut._check.compilers import Source, _compile
from support import PROGRAMS, cli

WRONG_C = (PROGRAMS / "finished_piece_moves.c").read_text("utf-8")
JAVA = "{head} class {name} {{ class Inner {{}} public static void main(String[] a) {{ {body} }} }}"
# 190 is the answer to the first game.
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
@pytest.mark.parametrize("name", ["ONLINE_JUDGE", "BOJ"])
def test_java_has_the_judges_properties(name):
    body = f'if (System.getProperty("{name}") != null) {PRINT}'
    assert check(saved("Main.java", JAVA.format(head="", name="Main", body=body)), games=1).ok


@needs("javac")
def test_a_long_java_trace_keeps_its_exception():
    source = saved("Main.java", JAVA.format(head="", name="Main", body="main(a);"))
    assert "java.lang.StackOverflowError" in str(check(Path(source), games=1, timeout=60))


def test_a_python_source_takes_arguments_as_a_command():
    shutil.copy(PROGRAMS / "solution.py", "sol.py")
    status, output, _ = cli("check", "--games", 16, "--", "sol.py", "no-blocking")
    assert (status, "of 16 games" in output, "no-blocking: your" in output) == (1, True, True)
    assert os.listdir() == ["sol.py"]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        pytest.param("sol.cpp", "int main() { oops; }", "oops", marks=needs("g++")),
        pytest.param("sol.java", "class A { int a = oops; }", "oops", marks=needs("javac")),
        pytest.param("sol.js", "oops(;", "SyntaxError", marks=needs("node")),
        ("sol.py", "print(\x1b[2J", "SyntaxError"),
    ],
)
def test_a_compile_error_is_shown_and_exits_with_2(name, text, complaint):
    status, output, error = cli("check", saved(name, text))
    assert (status, output, "\x1b" in error) == (2, "", False)
    assert f"{name}' does not compile" in error
    assert complaint in error


def test_a_missing_compiler_or_file_is_an_error(monkeypatch):
    monkeypatch.setenv("PATH", os.curdir)
    with pytest.raises(ValueError, match=r"sol.cpp' needs g\+\+"):
        check(saved("sol.cpp", ""))
    status, _, error = cli("check", "other.cpp")
    assert (status, "'other.cpp': no such file" in error) == (2, True)
    for missing in "nope.py", ["nope.py"], Path("a.out"):
        with pytest.raises(FileNotFoundError):
            check(missing)


def test_the_error_for_another_language_says_how_to_run_it():
    status, _, error = cli("check", saved("sol.kt", "fun main() {}"))
    assert (status, "diceyut check -- java -jar sol.jar" in error) == (2, True)
    with pytest.raises(ValueError, match="diceyut check -- ruby"):
        check(saved("sol.rb", "#!/usr/bin/env ruby"))


@pytest.mark.parametrize("name", ["sol.py", "copy.py"])
def test_a_source_file_runs_alone(name, monkeypatch):
    saved("copy.py", "1 / 0")
    saved("input.txt", "")
    monkeypatch.setenv("PYTHONPATH", os.getcwd())
    monkeypatch.setenv("MY_SETTING", "1")
    text = """
import copy, os
assert os.listdir() == [] and "MY_SETTING" not in os.environ
open("scratch.txt", "w").close()
print(copy.copy({"1 2": 190, "1 1": 133, "5 1": 214})[input()[:3]])
"""
    report = check(saved(name, text), games=3)
    assert report.ok, report
    assert not os.path.exists("scratch.txt")


def test_a_command_runs_in_the_users_folder(monkeypatch):
    monkeypatch.setenv("ANSWER_FILE", saved("answer.txt", "190"))
    source = saved("sol.py", "import os; print(open(os.environ['ANSWER_FILE']).read())")
    for command in [sys.executable, source], [source]:
        assert check(command, games=1).ok
    assert 'File "sol.py", line 1' in str(check(source, games=1))


@needs("node")
def test_javascript_ignores_an_outer_package_json_and_force_color(monkeypatch):
    saved("package.json", '{"type": "module"}')
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr("tempfile.tempdir", os.getcwd())
    assert check(saved("sol.js", "require('fs'); console.log(190)"), games=1).ok


@pytest.mark.skipif(sys.platform != "linux", reason="needs a stack that can grow")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param(
            "sol.js",
            "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(190000) / 1000)",
            marks=needs("node"),
        ),
        pytest.param(
            "Main.java",
            "class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } public static"
            " void main(String[] a) { System.out.println(f(1900000) / 10000); } }",
            marks=needs("javac"),
        ),
    ],
    ids=["JavaScript", "Java"],
)
def test_deep_recursion_fits_the_stack(name, text):
    assert check(saved(name, text), games=1).ok


@needs("gcc")
def test_c_that_only_an_older_compiler_accepts_is_compiled():
    text = """#include <stdio.h>
    void stop(void) { return 0; }
    int idle(void) { return; }
    main() { stop(); puts("190"); return 0; }"""
    report = check(saved("sol.c", text), games=2)
    assert [failure.expected for failure in report.failures] == [133]
    assert "unrecognized" not in str(report)


@pytest.mark.parametrize("compiler", ["cc1", "cc1.exe"])
def test_a_note_on_our_own_options_is_not_shown(compiler, tmp_path):
    remark = f"At top level:\n{compiler}: note: unrecognized command-line option '-Wno-new'"
    command = [sys.executable, "-c", f"print('sol.c:1: warning'); print({remark!r})"]
    done = _compile(Source("sol.c", "sol.c", is_isolated=True), tmp_path, command)
    assert done.messages.splitlines() == ["sol.c:1: warning"]


def test_a_missing_dev_stdin_gets_advice():
    message = r"Error: ENOENT: no such file or directory, open 'C:\dev\stdin'"
    report = check(saved("sol.py", f"raise SystemExit({message!r})"), games=1)
    assert "Use readFileSync(0)" in str(report)


@pytest.mark.skipif(sys.platform == "win32", reason="needs #!")
@pytest.mark.parametrize("name", ["a.out", "sol.py", "test"])
def test_a_program_in_this_folder_runs_as_it_is(name):
    os.chmod(saved(name, "#!/bin/sh\necho $((190))\n"), 0o755)
    assert check([name], games=1).ok


def test_a_program_that_reads_a_test_count_gets_a_hint():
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


def cpp(body, head=""):
    return f'#include <cstdio>\n{head}\nint main() {{ {body}; std::puts("190"); }}'


@needs("g++")
@pytest.mark.parametrize(
    "text",
    [
        cpp("static_assert(std::integral<int>)", "#include <concepts>"),
        cpp("size = 1", "#include <array>\nusing namespace std; int size;"),
    ],
    ids=["C++20", "C++14"],
)
def test_newer_and_older_cpp_standards_compile(text):
    assert check(saved("sol.cpp", text), games=1).ok


@needs("g++")
def test_a_compile_error_is_that_of_the_programs_own_standard():
    text = cpp("static_assert(std::integral<int>); oops", "#include <concepts>")
    with pytest.raises(ValueError, match="oops") as error:
        check(saved("sol.cpp", text))
    assert "not a member" not in str(error.value)


@needs("gcc")
def test_warnings_leave_room_for_the_error():
    with pytest.raises(ValueError, match="oops"):
        check(saved("sol.c", "#warning hm\n" * 30 + "int main(void) { return oops; }"))


@needs("g++")
@pytest.mark.skipif(sys.platform != "linux", reason="needs GCC's own library")
def test_bits_stdc_works_with_a_library_that_lacks_it(monkeypatch):
    """This g++ sees a copy of its library that lacks the header, as libc++ does."""
    listing = subprocess.run(
        ["g++", "-xc++", "-E", "-v", "-"], input="", capture_output=True, text=True
    ).stderr
    folders = [line.strip() for line in listing.splitlines() if line.startswith(" /")]
    options = "-nostdinc++"
    for number, folder in enumerate(name for name in folders if "/c++/" in name):
        ignore = shutil.ignore_patterns("stdc++.h")
        shutil.copytree(folder, f"lib{number}", ignore=ignore, copy_function=os.symlink)
        options += f" -isystem lib{number}"
    os.mkdir("bin")
    os.chmod(saved("bin/g++", f'#!/bin/sh\nexec {shutil.which("g++")} {options} "$@"\n'), 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"), prepend=os.pathsep)
    source = saved("sol.cpp", cpp("std::vector<int> dice", "#include <bits/stdc++.h>"))
    assert subprocess.run(["g++", "-E", source], capture_output=True).returncode != 0
    assert check(source, games=1).ok


@needs("gcc")
@pytest.mark.skipif(sys.platform != "linux", reason="needs a stack that can grow")
def test_a_large_local_array_fits_the_stack():
    import resource

    before = resource.getrlimit(resource.RLIMIT_STACK)
    if 0 < before[1] < 60 << 20:
        pytest.skip("the stack may not grow")
    text = """#include <stdio.h>
    int main(void) { volatile int seen[13000000]; seen[0] = 190; printf("%d", seen[0]); }"""
    assert check(saved("sol.c", text), games=1).ok
    assert resource.getrlimit(resource.RLIMIT_STACK) == before


@needs("g++")
def test_a_crash_comes_with_the_compilers_warning():
    head = "volatile int turn;\n__attribute__((noinline)) int search() { turn = 1; }"
    report = str(
        check(saved("sol.cpp", cpp("search(); __builtin_trap()", head)), games=1, timeout=2)
    )
    assert "The compiler warned" in report
    assert "return-type" in report


@needs("gcc")
def test_a_right_answer_with_a_nonzero_status_fails():
    text = "#include <stdio.h>\n#include <stdlib.h>\n"
    text += 'void main() { getchar(); exit(printf("190\\n")); }'
    report = check(saved("sol.c", text), games=2)
    assert "printed the right answer, but ended with exit status 4" in report.failures[1].got
    assert report.failures[0].got == "crashed: exit status 4."


@needs("javac")
def test_a_java_name_in_cp949_gets_advice():
    source = saved("Main.java", JAVA.format(head="", name="윷놀이", body=PRINT), "cp949")
    with pytest.raises(ValueError, match="CP949; save the file as UTF-8"):
        check(source)


@needs("node")
def test_javascript_reads_standard_input():
    text = "console.log(require('fs').readFileSync(0, 'utf8').split(' ').length * 19)"
    assert check(saved("sol.js", text), games=1).ok


@pytest.mark.skipif(sys.platform == "win32", reason="needs #!")
@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("#!/usr/bin/env python3\r", "ends in CR LF"),
        ("#!/no/such/python", "names '/no/such/python'"),
        ("#!sh", "names 'sh' without its folder"),
        ("#!/usr/bin/env no-such-python", "names 'no-such-python'"),
    ],
)
def test_a_broken_shebang_is_an_error_unless_the_file_is_a_source(line, fault):
    for name in "sol.py", "sol":
        os.chmod(saved(name, f"{line}\nprint(190)\n"), 0o755)
    assert check("sol.py", games=1).ok
    with pytest.raises(ValueError, match=f"its #! line {fault}"):
        check("sol")


FREOPEN = 'freopen("input.txt", "r", stdin);'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sol.py", "import sys\nsys.stdin = open('input.txt')"),
        pytest.param(
            "sol.c", WRONG_C.replace("main(void) {", f"main(void) {{ {FREOPEN}"), marks=needs("gcc")
        ),
        pytest.param(
            "Main.java",
            "class Main { public static void main(String[] a) throws Exception {"
            ' System.setIn(new java.io.FileInputStream("input.txt")); } }',
            marks=needs("javac"),
        ),
        pytest.param("sol.js", "require('fs').readFileSync('input.txt')", marks=needs("node")),
    ],
    ids=["Python", "C", "Java", "JavaScript"],
)
def test_opening_an_input_file_gets_advice(name, text):
    report = str(check(saved(name, text), games=1))
    assert report.count("Read the rolls from standard input") == 1


@needs("gcc")
def test_unread_input_stops_the_run_whether_the_program_hangs_or_prints():
    """The first run to get here hangs, and the others print junk."""
    text = f"""#include <stdio.h>
    #define INPUT "input.txt"
    int main(void) {{
        freopen(INPUT, "r", stdin);
        if (remove("{Path(saved("first", "")).absolute().as_posix()}") == 0) for (;;);
        puts("-858993460");
    }}"""
    report = check(saved("sol.c", text), timeout=2)
    assert report.games_run == 4
    assert "without reading standard input" in str(report)
    assert "--timeout" not in str(report)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev")
def test_a_program_that_reopens_standard_input_has_read_it():
    report = check(saved("sol.py", "print(len(open('/dev/stdin').read()))"), games=1)
    assert report.failures[0].got == 20


@needs("gcc")
def test_a_program_that_rewinds_standard_input_has_read_it():
    """Under Visual Studio, that is the usual way to drop the rest of a line."""
    text = '#include <stdio.h>\nint main(void) { getchar(); rewind(stdin); puts("191"); }'
    assert check(saved("sol.c", text), games=1).failures[0].got == 191


def test_a_crash_before_the_input_is_read_is_a_crash():
    report = check(saved("sol.py", "import os; os._exit(3)"), games=1)
    assert repr(report).endswith("crashed>")
    assert "exit status 3, before it read standard input" in str(report)
    assert "setting up the board" in str(report)


@needs("gcc")
def test_an_input_file_is_not_blamed_if_the_answers_follow_the_rolls():
    text = WRONG_C.replace("main(void) {", f'main(void) {{ if (fopen("input.txt", "r")) {FREOPEN}')
    report = check(saved("sol.c", text.replace("search(0)", "search(0) + 1")), games=4)
    assert (report.ok, "standard input" in str(report)) == (False, False)


def test_pythons_warnings_about_a_source_are_suppressed():
    """They quote it unescaped, and a filter that makes them errors would fail a right program."""
    source = saved("sol.py", "print(190 if 1 is 1 else 0)  # \x1b[2J")
    status, _, error = cli("check", "--games", 1, source)
    assert (status, error) == (0, "")

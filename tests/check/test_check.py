"""`check` on functions and programs that are right, are wrong, crash or hang."""

import contextlib
import functools
import json
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from diceyut import best_score, check
from diceyut._check.games import choose_games, suite
from diceyut._check.mistakes import CATALOGUE
from diceyut._check.variants import habits
from diceyut._native import Habit, usable_cores
from programs import Rolls, compiled, solution
from support import DICEYUT, PROGRAMS, cli

PYTHON = [sys.executable, "-S"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or /dev")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


cached_score = functools.cache(solution.best_score)


def check_with_mistakes(*mistakes, **options):
    return check(lambda dice: cached_score(tuple(dice), mistakes), **options)


def test_a_right_function_passes():
    report = check_with_mistakes(random=20)
    assert report.ok is True
    assert bool(report) is True
    assert report.games_run == len(suite()) + 20
    assert report.failures == ()
    assert report.mistakes == ()
    assert "evidence, not proof" in str(report)


@pytest.mark.parametrize(
    "mistakes",
    [
        *((mistake.id,) for mistake in CATALOGUE if mistake.id != "mover-blocks-itself"),
        ("two-thirties-merged", "mover-blocks-itself"),
        ("equal-points-merged", "mover-blocks-itself"),
        ("finished-piece-moves", "equal-points-merged"),
        ("blocked-piece-passes", "centre-not-shared"),
        ("two-thirties-merged", "forty-not-shared"),
    ],
    ids="+".join,
)
def test_each_mistake_is_named(mistakes):
    report = check_with_mistakes(*mistakes)
    assert (report.ok, report.mistakes) == (False, mistakes)
    assert list(report.failures) == sorted(
        report.failures, key=lambda failure: (sum(failure.dice), failure.dice)
    )
    assert all(
        failure.expected == best_score(failure.dice) != failure.got for failure in report.failures
    )
    too_high = report.failures[0].got > report.failures[0].expected
    effect = "That line breaks the rules" if too_high else "miss the best line"
    assert effect in str(report)
    assert report.edits == ()
    assert "<img" in report._repr_mimebundle_()["text/html"]
    short = check_with_mistakes(*mistakes, games=16)
    assert (short.ok, short.games_run) == (False, 16)
    assert short.mistakes == mistakes or (len(mistakes) == 2 and not short.mistakes)


def test_pieces_in_order_is_named_whether_or_not_a_short_line_counts():
    assert check(habits(Habit.PIECES_IN_ORDER).rules().answer).mistakes == ("pieces-in-order",)


def test_finish_not_recorded_is_named_if_an_exact_finish_is_recorded():
    variant = habits(Habit.FINISH_NOT_RECORDED, Habit.EXACT_FINISH_RECORDED)
    assert check(variant.rules().answer).mistakes == ("finish-not-recorded",)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_finish_not_recorded_is_named_though_answers_depend_on_the_search_order(tmp_path):
    score = compiled("finish_not_recorded", tmp_path)
    assert check(lambda dice: score(Rolls(*dice))).mistakes == ("finish-not-recorded",)


def test_only_a_mistake_that_the_suite_seldom_shows_needs_more_games():
    assert check_with_mistakes("no-blocking").games_run == len(suite())
    assert len(check_with_mistakes("finished-piece-moves").failures) >= 24


def test_a_short_run_says_what_a_full_one_would_add():
    assert "Run without --games" in str(check_with_mistakes("finished-piece-moves", games=16))
    assert "Run without --games" in str(check_with_mistakes("no-blocking", games=8))
    assert "--games" not in str(check_with_mistakes("no-blocking"))


def test_the_simpler_explanation_wins():
    assert check_with_mistakes("finished-piece-moves", "blocked-piece-passes").mistakes == (
        "blocked-piece-passes",
    )


def test_nothing_is_named_unless_it_predicts_every_answer():
    def off_by_one_once(dice):
        answer = cached_score(tuple(dice), ("no-blocking",))
        return answer - 1 if tuple(dice) == suite()[-1] else answer

    def wrong_once(dice):
        answer = best_score(dice)
        return answer + 1 if tuple(dice) == suite()[-1] else answer

    several = "finished-piece-moves", "two-thirties-merged", "stuck-on-forty", "last-roll-unscored"
    nearly = check(off_by_one_once)
    far = check(sum)
    for report in nearly, far, check_with_mistakes(*several):
        assert (report.ok, report.mistakes, report.edits) == (False, (), ())
    assert "high answers can be reached if two pieces may share" in str(nearly)
    assert "No one square or move sets apart" in str(far)
    assert "Your one wrong answer is too high." in str(check(wrong_once))


def test_ignoring_the_rolls_or_the_first_roll_gets_a_hint():
    constant = str(check(lambda dice: 0))
    assert "Every answer is 0, whatever the rolls.\nThe function must" in constant
    assert "freopen" not in constant
    assert "the first has index 0" in str(check(lambda dice: best_score(dice[1:])))
    assert "leftover input file" in str(check([*PYTHON, "-c", "print(0)"], games=4))


def test_a_function_that_keeps_its_best_score_gets_a_hint():
    found = []

    def solve(dice):
        found.append(best_score(dice))
        return max(found)

    text = str(check(solve))
    assert f"earlier calls: on 1 2 3 4 1 2 3 4 1 2 it gave 190, and later {max(found)}." in text
    assert "Lead" not in text


def test_a_function_that_works_only_once_gets_a_hint():
    calls = iter([190])
    assert "it gave 190, and later no answer" in str(check(lambda dice: next(calls), games=8))


def test_a_program_whose_answers_vary_gets_a_hint():
    report = check([*PYTHON, "-c", "import time; print(time.time_ns() // 1000)"], games=2)
    assert "answers vary between runs" in str(report)


def test_the_clock_runs_while_a_function_hangs_and_an_interrupt_names_the_game(capsys):
    def hanging(dice):
        if dice == [1] * 10:
            wait_until(lambda: re.search(r"\[00:(?!00)", capsys.readouterr().err))
            raise KeyboardInterrupt
        return best_score(dice)

    with pytest.raises(KeyboardInterrupt, match=r"not yet answered 1 1 1 1 1 1 1 1 1 1\."):
        check(hanging, progress=True)


def test_a_run_that_times_out_beside_others_is_repeated_alone(monkeypatch):
    """This program times out if another run holds its port, as it might under a CPU quota."""
    code = f"""
import socket, time
with socket.socket() as only_core:
    try:
        only_core.bind(("127.0.0.1", {free_port()}))
    except OSError:
        time.sleep(600)
    time.sleep(0.4)
print({{"1 2": 190, "1 1": 133, "5 1": 214}}[input()[:3]])
"""
    monkeypatch.setattr("diceyut._check.pool.usable_cores", lambda: 64)
    report = check([*PYTHON, "-c", code], games=3, timeout=10 if sys.platform == "win32" else 3)
    assert report.ok, report


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_ctrl_c_in_python_raises_with_the_report_so_far():
    def interrupted(dice):
        if tuple(dice) == suite()[40]:
            raise KeyboardInterrupt
        return cached_score(tuple(dice), ("no-blocking",))

    with pytest.raises(
        KeyboardInterrupt, match=r"(?s)Interrupted\. Failed \d+ of 40 games.*no-blocking: your"
    ):
        check(interrupted)


def test_a_few_crashes_do_not_hide_the_mistake_but_many_do():
    def crashing(where):
        return lambda dice: 1 // 0 if where(dice) else cached_score(tuple(dice), ("no-blocking",))

    assert check(crashing(lambda dice: dice == [1] * 10)).mistakes == ("no-blocking",)
    assert check(crashing(lambda dice: dice != [5] * 10)).mistakes == ()


def test_random_games_follow_their_seed():
    def games(seed):
        seen = []
        check(lambda dice: seen.append(dice) or 0, random=5, seed=seed)
        return seen

    assert games(1) == games(1) != games(2)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda dice: dice[10], "raised IndexError"),
        (lambda dice: sys.exit(), "raised SystemExit"),
        (lambda dice: None, "not a whole number: None"),
        (lambda dice: True, "not a whole number: True"),
        (lambda dice: float("nan"), "not a whole number: nan"),
    ],
)
def test_a_function_that_gives_no_number_stops_the_run(function, message):
    report = check(function)
    assert (report.games_run, report.mistakes) == (4, ())
    assert message in str(report)
    assert "stopped early" in str(report)


def test_a_report_escapes_html_and_draws_the_game():
    page = check(lambda dice: "<script>" if dice[0] == 5 else 1)._repr_mimebundle_()["text/html"]
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert "<img" in page


@pytest.mark.parametrize(
    ("subject", "options", "error"),
    [
        ("python sol.py", {}, TypeError),
        ([], {}, ValueError),
        (sum, {"random": -1}, ValueError),
        (sum, {"games": 0}, ValueError),
        (sum, {"timeout": 0}, ValueError),
        (sum, {"seed": None}, TypeError),
    ],
)
def test_bad_arguments_are_rejected(subject, options, error):
    with pytest.raises(error, match=next(iter(options), "list of words")):
        check(subject, **options)


def test_a_right_program_passes(tmp_path):
    """It looks its answers up, which is much quicker than a search in Python."""
    games = choose_games(random=3, seed=1, max_games=None)
    answers = {" ".join(map(str, dice)): best_score(dice) for dice in games}
    program = tmp_path / "sol.py"
    program.write_text(f"print({answers}[input()])")
    status, output, _ = cli("check", "--random", 3, "--seed", 1, "--", *PYTHON, program)
    assert (status, output.partition(".")[0]) == (0, f"Passed all {len(suite()) + 3} games")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_wrong_c_program_is_reported_as_text_and_as_json(tmp_path):
    subprocess.run(
        [shutil.which("cc"), "-O2", PROGRAMS / "finished_piece_moves.c", "-o", tmp_path / "a b;c"],
        check=True,
    )
    status, output, _ = cli("check", "--", tmp_path / "a b;c")
    assert status == 1
    for part in (
        "finished-piece-moves",
        "too high",
        "turn  roll  piece",
        "cannot move: it is on finish",
    ):
        assert part in output
    report = json.loads(cli("check", "--json", "--", tmp_path / "a b;c")[1])
    assert report["ok"] is False
    assert report["mistakes"] == ["finished-piece-moves"]
    assert report["edits"] == []
    games = [tuple(answer["dice"]) for answer in report["answers"]]
    assert (games[: len(suite())], len(games)) == (suite(), report["games_run"])
    first = report["failures"][0]
    assert first in report["answers"]
    assert "    " + " ".join(map(str, first["dice"])) + "\n" in output
    assert first["expected"] == best_score(first["dice"]) < first["got"]


@pytest.mark.parametrize(
    ("code", "messages"),
    [
        ("raise KeyError('\\x1b[2Jboom')", ["crashed: exit status 1", "boom"]),
        pytest.param(
            "import os; os.kill(os.getpid(), 9)", ["crashed: signal SIGKILL"], marks=posix_only
        ),
        pytest.param(
            "print('debug', flush=True); open('/dev/stdout', 'w').write('190')",
            [r"'debug\n190'"],
            marks=posix_only,
        ),
        ("print('\\x1b' + 'x' * 9999)", [r"number: '\x1bxxx", "xxx...xxx"]),
        ("import sys; sys.stderr.write('\\x1b[2Jthinking')", ["no output", "thinking"]),
        ("while True: print('x' * 1000)", ["endless output"]),
        ("import sys\nwhile True: sys.stderr.write('x' * 100000)", ["endless output"]),
        ("print('answer: 190')", ["not a number: 'answer: 190'"]),
        ("print(190); print(190)", ["not a number"]),
    ],
)
def test_a_program_that_gives_no_number_stops_the_run(code, messages):
    status, output, _ = cli("check", "--", *PYTHON, "-c", code)
    assert status == 1
    assert "\x1b" not in output
    assert len(output) < 3000
    for message in *messages, "On 1 1 1 1 1 1 1 1 1 1", "stopped early":
        assert message in output


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_failed_check_exits_with_one_though_its_pipe_is_closed(options, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*DICEYUT, "check", *options, "--", *PYTHON, "-c", ""]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        command, stdout=writer, stderr=subprocess.PIPE, env=environment, timeout=60
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_missing_command_is_an_error_and_no_shell_runs_it(tmp_path):
    status, _, error = cli("check", "--", f"touch {tmp_path}/made")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "could not be started" in error
    assert cli("check")[0] == 2


def sleeper(folder):
    """A command that starts a child, records both process ids in `folder`, and hangs."""
    return ["sh", "-c", 'sleep 600 & sleep 0.2; touch "$0/$$" "$0/$!"; wait', str(folder)]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def survivors(folder):
    def is_alive(process):
        try:
            return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    return [path.name for path in folder.iterdir() if is_alive(path.name)]


def wait_for_all_sleepers(folder):
    """Wait until every core runs a `sleeper`, so that no process is still being started."""
    runs = min(usable_cores(), len(suite()))
    wait_until(lambda: len(survivors(folder)) >= 2 * runs)


def test_a_time_out_ends_even_a_grandchild_whose_parent_has_gone():
    def starting(code):
        return f"import subprocess, sys; subprocess.Popen([sys.executable, '-S', '-c', {code!r}])"

    with socket.create_server(("127.0.0.1", 0)) as server:
        grandchild = f"import socket; socket.create_connection({server.getsockname()}).recv(1)"
        code = starting(starting(grandchild)) + "; import time; time.sleep(600)"
        # On a busy machine, a short time-out may come before the grandchild has connected.
        for timeout in 1, 5, 30:
            report = check([*PYTHON, "-c", code], games=1, timeout=timeout)
            has_connected, _, _ = select.select([server], [], [], 0)
            if has_connected:
                break
        assert has_connected
        # The connection ends only when the grandchild does.
        with server.accept()[0] as connection, contextlib.suppress(ConnectionResetError):
            connection.settimeout(10)
            assert connection.recv(1) == b""
    assert report.failures[0].got.startswith("timed out")
    assert "--timeout" in str(report)


@linux_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_ctrl_c_leaves_no_process_behind(tmp_path, name):
    restore = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [*DICEYUT, "check", "--timeout", "600", "--", *sleeper(tmp_path)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=restore
    ) as checker:
        wait_for_all_sleepers(tmp_path)
        os.kill(checker.pid, getattr(signal, name))
        assert (checker.wait(60), checker.stderr.read()) == (130, b"")
        assert checker.stdout.read().startswith(b"Interrupted.")
    wait_until(lambda: not survivors(tmp_path))


@linux_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_script_that_is_killed_leaves_no_process_behind(tmp_path, name):
    code = f"import diceyut; diceyut.check({sleeper(tmp_path)}, timeout=600, progress=False)"
    with subprocess.Popen([sys.executable, "-c", code]) as script:
        wait_for_all_sleepers(tmp_path)
        script.send_signal(getattr(signal, name))
        assert script.wait(60) == -getattr(signal, name)
    wait_until(lambda: not survivors(tmp_path))


def test_export_overwrites_nothing(tmp_path):
    assert cli("check", "--export", tmp_path / "cases", "--random", 2)[:2] == (0, "")
    inputs = sorted((tmp_path / "cases").glob("*.in"))
    assert len(inputs) == len(suite()) + 2
    assert inputs[0].name == "001.in"
    assert inputs[0].read_text() == "1 2 3 4 1 2 3 4 1 2\n"
    assert all(
        path.with_suffix(".out").read_text() == f"{best_score(path.read_text())}\n"
        for path in inputs
    )
    (tmp_path / "050.out").write_text("mine")
    status, _, error = cli("check", "--export", tmp_path)
    assert (status, sorted(path.name for path in tmp_path.iterdir())) == (2, ["050.out", "cases"])
    assert "050.out' already exists" in error

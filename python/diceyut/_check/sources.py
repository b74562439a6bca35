"""From what a student names, such as sol.cpp or a.out, to a command that runs it."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from .compilers import BUILDERS, Build, BuildError
from .quoting import quoted

LANGUAGES = "C, C++, Java, Python or JavaScript"
_LONGEST_SHEBANG = 4096


def is_source(word: str) -> bool:
    return Path(word).suffix.lower() in BUILDERS


@contextlib.contextmanager
def built(words: Sequence[str]) -> Iterator[Build]:
    """A source file is compiled into a folder that lasts as long as the context."""
    first, *arguments = words
    if not os.path.isfile(first) or _is_only_a_namesake(first):
        yield Build(list(words))
        return
    file = _as_path(first)
    if not _needs_building(file):
        yield Build([file, *arguments])
        return
    builder = BUILDERS[Path(file).suffix.lower()]
    # Windows may still hold a program that has just been ended.
    with tempfile.TemporaryDirectory(prefix="diceyut-", ignore_cleanup_errors=True) as folder:
        build = builder(file, Path(folder))
        yield build._replace(command=[*build.command, *arguments])


def _needs_building(file: str) -> bool:
    """A file with a working #! line runs as it is. With a broken one, only a source can run."""
    shebang = _shebang(file)
    if shebang is None:
        return is_source(file)
    fault = _fault_of(shebang)
    if fault is None:
        return False
    if is_source(file):
        return True
    raise BuildError(f"{quoted(file)} cannot be run: its #! line {fault}", "a broken #! line")


def _is_only_a_namesake(file: str) -> bool:
    """A file here that cannot be run does not hide the command of its name."""
    can_run = is_source(file) or os.access(file, os.X_OK)
    return not can_run and shutil.which(file) is not None


def _as_path(file: str) -> str:
    """So that it is neither sought on the PATH nor read as an option."""
    if os.path.dirname(file) and not file.startswith("-"):
        return file
    return os.path.join(os.curdir, file)


def _shebang(file: str) -> str | None:
    """What follows #! in a script that may be run, and so chooses its own interpreter."""
    if sys.platform == "win32" or not os.access(file, os.R_OK | os.X_OK):
        return None
    with open(file, "rb") as script:
        line = script.readline(_LONGEST_SHEBANG)
    if not line.startswith(b"#!"):
        return None
    return os.fsdecode(line.removeprefix(b"#!"))


def _fault_of(shebang: str) -> str | None:
    """Completes "Its #! line ...", if that cannot work."""
    if shebang.endswith("\r\n"):
        return "ends in CR LF, as on Windows; save the file with LF line ends"
    if not shebang.split():
        return "names no program; add one"
    program, *arguments = shebang.split()
    if not os.path.dirname(program) and not os.path.isfile(program):
        return f"names {quoted(program)} without its folder; put /usr/bin/env before it"
    is_env = Path(program).name == "env" and os.path.exists(program)
    if is_env and arguments and _is_a_command_of_env(arguments[0]):
        program = arguments[0]
    if not shutil.which(program):
        return f"names {quoted(program)}, which is not installed; install it, or change that line"
    return None


def _is_a_command_of_env(word: str) -> bool:
    """As opposed to an option or a setting."""
    return not word.startswith("-") and "=" not in word

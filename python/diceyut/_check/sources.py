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
    shebang = _shebang(file)
    if is_source(file) and (shebang is None or _fault_of(shebang)):
        builder = BUILDERS[Path(file).suffix.lower()]
        # Windows may still hold a program that has just been ended.
        with tempfile.TemporaryDirectory(prefix="diceyut-", ignore_cleanup_errors=True) as folder:
            build = builder(file, Path(folder))
            yield build._replace(command=[*build.command, *arguments])
    elif shebang is not None and (fault := _fault_of(shebang)):
        raise BuildError(f"{quoted(file)} cannot be run: its #! line {fault}", "a broken #! line")
    else:
        yield Build([file, *arguments])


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
        line = script.readline(4096)
    return os.fsdecode(line[2:]) if line.startswith(b"#!") else None


def _fault_of(shebang: str) -> str | None:
    if shebang.endswith("\r\n"):
        return "ends in CR LF, as on Windows; save the file with LF line ends"
    if not shebang.split():
        return "names no program; add one"
    program, *arguments = shebang.split()
    if not os.path.dirname(program) and not os.path.isfile(program):
        return f"names {quoted(program)} without its folder; put /usr/bin/env before it"
    # env runs its first argument, unless that is an option or a setting.
    is_env = Path(program).name == "env" and os.path.exists(program)
    if is_env and arguments and not arguments[0].startswith("-") and "=" not in arguments[0]:
        program = arguments[0]
    if not shutil.which(program):
        return f"names {quoted(program)}, which is not installed; install it, or change that line"
    return None

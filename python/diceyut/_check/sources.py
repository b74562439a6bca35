"""Turning a file name or a command, such as sol.cpp or a.out, into a program ready to run."""

import contextlib
import errno
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .compilers import BUILDERS, Build, BuildError, Source
from .languages import LANGUAGES, can_run, is_source, why_unchecked
from .processes import scratch_folder
from .quoting import quoted

_MAX_SHEBANG_BYTES = 4096
# Ways to read standard input that leave its position as it was, or put it back.
_UNDETECTABLE_READ = re.compile(
    rb"/dev/|/proc/|mmap|pread|rewind|seek|freopen\s*\(\s*(?:NULL|nullptr|0)"
)


class Runnable(NamedTuple):
    command: list[str]
    # The compiler's warnings.
    warnings: str = ""
    # Where it was built.
    folder: Path | None = None
    # Whether each run gets an empty folder and a minimal environment.
    is_isolated: bool = False
    # Whether `ProcessResult.has_read_input` is reliable for this program.
    can_detect_reads: bool = False


def require_existing(path: str | os.PathLike[str]) -> None:
    if not os.path.exists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))


@contextlib.contextmanager
def from_file(name: str) -> Iterator[Runnable]:
    """Prepare a file. A source is copied and runs in isolation; a program runs where it is."""
    require_existing(name)
    if not is_source(name):
        if not can_run(name):
            raise BuildError(why_unchecked(name), f"not checked: not in {LANGUAGES}")
        with from_command([_as_path(name)]) as runnable:
            yield runnable
        return
    with _build_folder() as folder:
        copy = str(folder / Path(name).name)
        shutil.copyfile(name, copy)
        if os.access(name, os.X_OK):
            os.chmod(copy, 0o700)
        build = _build(Source(name, copy, is_isolated=True), folder)
        can_detect_reads = not _UNDETECTABLE_READ.search(Path(name).read_bytes())
        yield Runnable(*build, folder, is_isolated=True, can_detect_reads=can_detect_reads)


@contextlib.contextmanager
def from_command(words: Sequence[str]) -> Iterator[Runnable]:
    """Prepare a command to run in the user's folder and environment.

    Its first word may be a source file, which is built first.
    """
    first, *arguments = words
    if is_source(first) and shutil.which(first) is None:
        require_existing(first)
    if not os.path.isfile(first) or _names_a_command_instead(first):
        yield Runnable(list(words))
        return
    with _build_folder() as folder:
        build = _build(Source(first, _as_path(first), is_isolated=False), folder)
        yield Runnable([*build.command, *arguments], build.warnings, folder)


@contextlib.contextmanager
def _build_folder() -> Iterator[Path]:
    with scratch_folder() as folder:
        yield Path(folder)


def _build(source: Source, folder: Path) -> Build:
    if not _needs_building(source.path):
        return Build([source.path])
    builder = BUILDERS[Path(source.path).suffix.lower()]
    return builder(source, folder)


def _needs_building(file: str) -> bool:
    """Whether `file` is a source file without a working #! line.

    Raises BuildError if the #! line is broken and the file is not a source file.
    """
    shebang = _shebang(file)
    if shebang is None:
        return is_source(file)
    problem = _shebang_problem(shebang)
    if problem is None:
        return False
    if is_source(file):
        return True
    raise BuildError(f"{quoted(file)} cannot be run: its #! line {problem}", "a broken #! line")


def _names_a_command_instead(file: str) -> bool:
    """Whether `file` cannot be run, and a command of the same name is on the PATH."""
    may_run = is_source(file) or os.access(file, os.X_OK)
    return not may_run and shutil.which(file) is not None


def _as_path(file: str) -> str:
    """`file` with a folder, so that it is neither looked up on the PATH nor read as an option."""
    if os.path.dirname(file) and not file.startswith("-"):
        return file
    return os.path.join(os.curdir, file)


def _shebang(file: str) -> str | None:
    """The text after #! in an executable script, or None if `file` is not one."""
    if sys.platform == "win32" or not os.access(file, os.R_OK | os.X_OK):
        return None
    with open(file, "rb") as script:
        line = script.readline(_MAX_SHEBANG_BYTES)
    if not line.startswith(b"#!"):
        return None
    return os.fsdecode(line.removeprefix(b"#!"))


def _shebang_problem(shebang: str) -> str | None:
    """Why a #! line cannot work, to complete "Its #! line ...", or None if it can."""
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
    """Whether an argument of `env` is a command, rather than an option or a variable."""
    return not word.startswith("-") and "=" not in word

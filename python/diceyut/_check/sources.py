"""From what a student names, such as sol.cpp or a.out, to a program that is ready to run."""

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

_LONGEST_SHEBANG = 4096
# Ways to read standard input that leave its position as it was, or put it back.
_UNSEEN_READ = re.compile(rb"/dev/|/proc/|mmap|pread|rewind|seek|freopen\s*\(\s*(?:NULL|nullptr|0)")


class Runnable(NamedTuple):
    command: list[str]
    # The compiler's.
    warnings: str = ""
    # Where it was built.
    folder: Path | None = None
    is_isolated: bool = False
    # Whether a run that seems not to have read its input surely has not.
    are_reads_seen: bool = False


def require_existing(path: str | os.PathLike[str]) -> None:
    if not os.path.exists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))


@contextlib.contextmanager
def from_file(name: str) -> Iterator[Runnable]:
    """A source file is copied and run in isolation, as at a judge. A program runs where it is."""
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
        are_reads_seen = not _UNSEEN_READ.search(Path(name).read_bytes())
        yield Runnable(*build, folder, is_isolated=True, are_reads_seen=are_reads_seen)


@contextlib.contextmanager
def from_command(words: Sequence[str]) -> Iterator[Runnable]:
    """It runs in the user's folder and environment. Its first word may be a source file too."""
    first, *arguments = words
    if is_source(first) and shutil.which(first) is None:
        require_existing(first)
    if not os.path.isfile(first) or _is_only_a_namesake(first):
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
    may_run = is_source(file) or os.access(file, os.X_OK)
    return not may_run and shutil.which(file) is not None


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

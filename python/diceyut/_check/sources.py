"""From what a student names, such as sol.cpp or a.out, to a command that runs it."""

import contextlib
import os
import py_compile
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from .processes import run
from .quoting import head, quoted

_COMPILE_SECONDS = 300
_PUBLIC_TYPE = re.compile(
    r"\bpublic(?=\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|interface|record)\b)"
)
# How a class file spells the name and the type of `main(String[])`.
_MAIN = b"\x01\x00\x04main", b"([Ljava/lang/String;)V"


def is_source(word: str) -> bool:
    return Path(word).suffix.lower() in _BUILDERS


@contextlib.contextmanager
def runnable(words: Sequence[str]) -> Iterator[list[str]]:
    """The command for `words`.

    A source file is compiled into a folder that lasts as long as the context.
    """
    first, *arguments = words
    if not os.path.isfile(first):
        yield list(words)
    elif is_source(first) and not _runs_itself(first):
        # Windows may still hold a program that has just been ended.
        with tempfile.TemporaryDirectory(prefix="diceyut-", ignore_cleanup_errors=True) as folder:
            yield [
                *_BUILDERS[Path(first).suffix.lower()](_as_path(first), Path(folder)),
                *arguments,
            ]
    else:
        yield [first if shutil.which(first) else _as_path(first), *arguments]


def _as_path(file: str) -> str:
    """So that it is neither sought on the PATH nor read as an option."""
    return (
        file
        if os.path.dirname(file) and not file.startswith("-")
        else os.path.join(os.curdir, file)
    )


def _runs_itself(file: str) -> bool:
    """A script that may be run chooses its own interpreter."""
    with open(file, "rb") as script:
        return sys.platform != "win32" and os.access(file, os.X_OK) and script.read(2) == b"#!"


def _tool(source: str, *names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise ValueError(
        f"{quoted(source)} needs {names[0]}, which is not on the PATH; "
        "install it, or compile it yourself and check the result"
    )


def _compile(source: str, folder: Path, command: list[str]) -> None:
    done = run(command, "", _COMPILE_SECONDS, threading.Event())
    if done.cut:
        raise ValueError(
            f"{quoted(source)}: the compiler did not finish; compile it yourself and check the"
            " result"
        )
    if done.status:
        raise _refusal(source, (done.errors + done.output).replace(f"{folder}{os.sep}", ""))


def _refusal(source: str, complaint: str) -> ValueError:
    return ValueError(f"{quoted(source)} does not compile:\n{head(complaint)}")


def _build_native(
    compilers: list[str], language: list[str], source: str, folder: Path
) -> list[str]:
    program = str(folder / ("solution.exe" if sys.platform == "win32" else "solution"))
    # Many solutions read a file of their own unless one of the judge's two macros is defined.
    options = ["-O2", "-w", "-DONLINE_JUDGE", "-DBOJ", "-o", program]
    _compile(source, folder, [_tool(source, *compilers), *options, *language, source, "-lm"])
    return [program]


def _build_java(source: str, folder: Path) -> list[str]:
    compiler, copy, classes = (
        _tool(source, "javac"),
        folder / f"{Path(source).stem}.java",
        folder / "classes",
    )
    # A class that is not public may have any name in any file. Only comments are likely not to be
    # UTF-8.
    text = Path(source).read_text("utf-8-sig", "replace")
    copy.write_text(_PUBLIC_TYPE.sub("", text), "utf-8")
    classes.mkdir()
    options = ["-encoding", "UTF-8", "-nowarn", "-cp", str(classes), "-d", str(classes)]
    _compile(source, folder, [compiler, *options, str(copy)])
    mains = [
        file
        for file in classes.rglob("*.class")
        if all(part in file.read_bytes() for part in _MAIN)
    ]
    if not mains:
        raise ValueError(
            f"{quoted(source)} has no class with a main method; add public static void"
            " main(String[] args)"
        )
    main = min(
        mains,
        key=lambda file: (file.stem != "Main", file.stem != copy.stem, "$" in file.stem, file),
    )
    # The java on the PATH may be older than the compiler; the one beside it is not.
    java = shutil.which("java", path=os.path.dirname(os.path.realpath(compiler))) or _tool(
        source, "java"
    )
    return [java, "-cp", str(classes), ".".join(main.relative_to(classes).with_suffix("").parts)]


def _build_python(source: str, folder: Path) -> list[str]:
    try:
        py_compile.compile(source, str(folder / "solution.pyc"), doraise=True)
    except py_compile.PyCompileError as error:
        raise _refusal(source, error.msg) from None
    return [sys.executable, source]


_BUILDERS: dict[str, Callable[[str, Path], list[str]]] = {
    ".c": partial(_build_native, ["gcc", "clang", "cc"], ["-x", "c", "-std=gnu11"]),
    **dict.fromkeys(
        [".cpp", ".cc", ".cxx"],
        partial(_build_native, ["g++", "clang++", "c++"], ["-x", "c++", "-std=gnu++17"]),
    ),
    ".java": _build_java,
    ".py": _build_python,
}

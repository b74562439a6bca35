"""Building a source file in each language as the judge would."""

import os
import py_compile
import re
import shutil
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from .process_trees import STACK_BYTES
from .processes import run
from .quoting import head, quoted

_COMPILE_SECONDS = 300
_PROGRAM_NAME = "solution.exe" if sys.platform == "win32" else "solution"

# Many solutions read a file of their own unless one of these is defined, as at the judge. They are
# macros in C and C++, and system properties in Java.
_JUDGE_DEFINITIONS = ["-DONLINE_JUDGE=1", "-DBOJ=1"]
_NATIVE_OPTIONS = ["-O2", *_JUDGE_DEFINITIONS, "-Wreturn-type", "-Wno-unused-result"]
# The judge's compiler accepts these constructs, which newer compilers reject.
_C_OPTIONS = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
]
# An older compiler rejects -Wno-error= for an unknown warning, but at most prints a note for -Wno-.
_NEWER_C_OPTIONS = ["-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type"]
_QUIET_CLANG = "-Wno-unknown-warning-option"
_NOTE_ON_AN_OPTION = re.compile(
    r"^(?:At top level:\r?\n)?cc1(?:\.exe)?: .*-Wno-.*\n?", re.MULTILINE
)
# The judge offers all four. No single one suits every program, since each new standard reserves
# more names. 2a and 2b are 20 and 23, in a spelling that older compilers accept too.
_CPP_STANDARDS = "gnu++17", "gnu++2a", "gnu++14", "gnu++2b"

_PUBLIC_TYPE = re.compile(
    r"\bpublic(?=\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|interface|record)\b)"
)
# How a class file spells the name and the type of `main(String[])`.
_MAIN = b"\x01\x00\x04main", b"([Ljava/lang/String;)V"

# The judge's stack sizes. With reserved pages, Java takes ten seconds to report an overflow.
_JAVA_STACK = ["-Xss512m", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"]
# In KiB.
_NODE_STACK = "--stack-size=65536"


class Source(NamedTuple):
    # As the user gave it, for messages.
    name: str
    # The file to build, which may be a copy.
    path: str
    is_isolated: bool


class Build(NamedTuple):
    command: list[str]
    warnings: str = ""


class BuildError(ValueError):
    """A file could not be turned into a program. `summary` is the reason, for a row of a table."""

    def __init__(self, message: str, summary: str = "does not compile") -> None:
        super().__init__(message)
        self.summary = summary


class _Compilation(NamedTuple):
    is_ok: bool
    messages: str


def _find_tool(source: Source, *names: str) -> str:
    """The path of the first of these programs that is installed."""
    for name in names:
        found = shutil.which(name)
        if found:
            return os.path.abspath(found)
    raise BuildError(
        f"{quoted(source.name)} needs {names[0]}, which is not on the PATH; install it, or name a"
        " command that runs the program",
        f"not checked: needs {names[0]}",
    )


def _compile(
    source: Source, folder: Path, command: list[str], *, is_isolated: bool = False
) -> _Compilation:
    """Run a compiler, and return whether it succeeded and what it printed.

    By default it keeps the user's environment, which may locate its headers and tools.
    """
    done = run(command, "", _COMPILE_SECONDS, is_isolated=is_isolated)
    if done.cutoff is not None:
        raise BuildError(
            f"{quoted(source.name)}: the compiler did not finish; compile it yourself and check the"
            " result"
        )
    messages = _NOTE_ON_AN_OPTION.sub("", done.errors + done.output)
    return _Compilation(done.status == 0, without_folder(messages, folder))


def without_folder(text: str, folder: Path) -> str:
    """`text` with `folder` removed from its paths, since a temporary name only distracts."""
    return text.replace(f"{folder}{os.sep}", "")


def _compile_error(source: Source, output: str) -> BuildError:
    """The error for a compiler's `output`. Leading warnings are cut, to leave room for errors."""
    error = re.search(r"^.*\berror:", output, re.MULTILINE)
    if error and "warning:" in output[: error.start()]:
        output = output[error.start() :]
    return BuildError(f"{quoted(source.name)} does not compile:\n{head(output)}")


def _build_c(source: Source, folder: Path) -> Build:
    compiler = _find_tool(source, "gcc", "clang", "cc")
    command = [compiler, "-x", "c", *_C_OPTIONS, *_NEWER_C_OPTIONS, _QUIET_CLANG]
    return _build_native(source, folder, command, ["gnu11"])


def _build_cpp(source: Source, folder: Path) -> Build:
    compiler = _find_tool(source, "g++", "clang++", "c++")
    # Only GCC's library has bits/stdc++.h. With -idirafter, ours is used where there is none.
    headers = folder / "include"
    (headers / "bits").mkdir(parents=True)
    stand_in = resources.files(__package__).joinpath("stdc++.h")
    (headers / "bits/stdc++.h").write_bytes(stand_in.read_bytes())
    command = [compiler, "-x", "c++", "-Wno-narrowing", "-idirafter", str(headers)]
    return _build_native(source, folder, command, _CPP_STANDARDS)


def _build_native(
    source: Source, folder: Path, compiler: list[str], standards: Sequence[str]
) -> Build:
    """Compile with the first of `standards` that works. Raises BuildError if none does."""
    program = folder / _PROGRAM_NAME
    options = [*_NATIVE_OPTIONS, *_stack_options(), "-o", str(program)]
    outputs: list[str] = []
    for standard in standards:
        command = [*compiler, f"-std={standard}", *options, source.path, "-lm"]
        done = _compile(source, folder, command)
        if done.is_ok:
            return Build([str(program)], done.messages.strip())
        # Skip later output that does not name the source: it only says the standard is unknown.
        if not outputs or Path(source.path).name in done.messages:
            outputs.append(done.messages)
    # The standard with the fewest errors is the one that the program was written for.
    fewest_errors = min(outputs, key=lambda output: output.count("error"))
    raise _compile_error(source, fewest_errors)


def _stack_options() -> list[str]:
    """Linker options for a large stack on macOS and Windows, which fix its size at link time."""
    options = {
        "darwin": [f"-Wl,-stack_size,{STACK_BYTES:#x}"],
        "win32": [f"-Wl,--stack,{STACK_BYTES}"],
    }
    return options.get(sys.platform, [])


def _build_java(source: Source, folder: Path) -> Build:
    compiler = _find_tool(source, "javac")
    # Remove "public", so that a class may have any name in any file. Bytes that are not UTF-8 are
    # replaced, which is harmless in a comment.
    text = Path(source.path).read_text("utf-8-sig", "replace")
    copy = folder / f"{Path(source.path).stem}.java"
    copy.write_text(_PUBLIC_TYPE.sub("", text), "utf-8")
    classes = folder / "classes"
    classes.mkdir()
    options = ["-encoding", "UTF-8", "-nowarn", "-cp", str(classes), "-d", str(classes)]
    done = _compile(source, folder, [compiler, *options, str(copy)])
    if not done.is_ok and r"'\ufffd'" in done.messages:
        raise BuildError(
            f"{quoted(source.name)} does not compile: a name in it is not in the UTF-8"
            " encoding. Korean Windows often saves in CP949; save the file as UTF-8",
            "does not compile: not saved as UTF-8",
        )
    if not done.is_ok:
        raise _compile_error(source, done.messages)
    # The java on the PATH may be older than the compiler; the one beside it is not.
    java = shutil.which("java", path=os.path.dirname(os.path.realpath(compiler)))
    if java is None:
        java = _find_tool(source, "java")
    main = _main_class(source, classes)
    return Build([java, *_JAVA_STACK, *_JUDGE_DEFINITIONS, "-cp", str(classes), main])


def _main_class(source: Source, classes: Path) -> str:
    def has_main(file: Path) -> bool:
        return all(part in file.read_bytes() for part in _MAIN)

    def rank(file: Path) -> tuple[bool, bool, bool, Path]:
        """A sort key: Main first, then the class named after its file, and nested classes last."""
        is_not_main = file.stem != "Main"
        is_not_named_as_the_file = file.stem != Path(source.path).stem
        is_nested = "$" in file.stem
        return is_not_main, is_not_named_as_the_file, is_nested, file

    candidates = [file for file in classes.rglob("*.class") if has_main(file)]
    if not candidates:
        raise BuildError(
            f"{quoted(source.name)} has no class with a main method; add public static void"
            " main(String[] args)",
            "has no main method",
        )
    main = min(candidates, key=rank)
    return ".".join(main.relative_to(classes).with_suffix("").parts)


def _build_python(source: Source, folder: Path) -> Build:
    try:
        # A warning would print the source unescaped, or be an error under the caller's filters.
        with warnings.catch_warnings(action="ignore"):
            py_compile.compile(source.path, str(folder / "solution.pyc"), doraise=True)
    except py_compile.PyCompileError as error:
        raise _compile_error(source, without_folder(error.msg, folder)) from None
    return Build([sys.executable, source.path])


def _build_javascript(source: Source, folder: Path) -> Build:
    node = _find_tool(source, "node", "nodejs")
    # Node obeys the nearest package.json, and there may be one above the temporary folder.
    (folder / "package.json").write_text("{}", "utf-8")
    done = _compile(source, folder, [node, "--check", source.path], is_isolated=source.is_isolated)
    if not done.is_ok:
        output, _, _trace_within_node = done.messages.partition("\n    at ")
        raise _compile_error(source, output)
    return Build([node, _NODE_STACK, source.path])


BUILDERS: dict[str, Callable[[Source, Path], Build]] = {
    ".c": _build_c,
    ".cpp": _build_cpp,
    ".cc": _build_cpp,
    ".cxx": _build_cpp,
    ".java": _build_java,
    ".py": _build_python,
    ".js": _build_javascript,
}

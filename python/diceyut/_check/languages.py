"""Recognising programs, and advice for those that the checker cannot build."""

import os
import sys
from pathlib import Path

from .compilers import BUILDERS
from .quoting import quoted

LANGUAGES = "C, C++, Java, Python or JavaScript"

_CHECK = "diceyut check --"
# For each suffix, the advice that completes "To check it, ...".
_OTHER_PROGRAMS = {
    ".kt": "build the Kotlin with kotlinc sol.kt -include-runtime -d sol.jar, and run:"
    f" {_CHECK} java -jar sol.jar",
    ".jar": f"run: {_CHECK} java -jar sol.jar",
    ".rb": f"run: {_CHECK} ruby sol.rb",
    ".go": "build it with go build, and check the result",
    ".rs": "build it with rustc -O, and check the result",
    ".swift": "build it with swiftc -O, and check the result",
    ".ipynb": "save its code as a .py file, or pass its function to diceyut.check",
    **dict.fromkeys([".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".egg"], "unpack it"),
}
_OTHER_SUFFIXES = """
    .adb .asm .bas .bat .c++ .cjs .clj .cmd .cp .cr .cs .d .dart .erl .ex .exs .f .f90 .f95 .fs
    .groovy .hs .jl .kts .lisp .lua .m .mjs .ml .mm .nim .pas .php .pl .ps1 .py3 .pyw .r .rkt .scala
    .scm .sh .tcl .ts .vb .zig
"""
_OTHER_PROGRAMS |= dict.fromkeys(
    _OTHER_SUFFIXES.split(), f"give a command that runs it, as in: {_CHECK} ruby sol.rb"
)

# The magic numbers of executables: Linux, Windows, and two for macOS.
_MAGIC_NUMBERS = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# Libraries, object files and Java classes may have the same magic numbers, but are not programs.
_NON_PROGRAM_SUFFIXES = {".so", ".dll", ".dylib", ".pyd", ".o", ".obj", ".class"}
_MAGIC_BYTES = 4


def is_source(path: str | Path) -> bool:
    """Whether its suffix is that of one of `LANGUAGES`."""
    return _suffix(path) in BUILDERS


def _is_executable(file: str | Path) -> bool:
    """Whether `file` begins like a script or a binary program.

    Permissions are no guide, since many drives and archives mark all files as executable, or none.
    """
    with open(file, "rb") as stream:
        beginning = stream.read(_MAGIC_BYTES)
    return (
        beginning.startswith((b"#!", *_MAGIC_NUMBERS))
        and _suffix(file) not in _NON_PROGRAM_SUFFIXES
    )


def can_run(file: str) -> bool:
    """Whether `file` can be run directly. A script such as sol.rb needs a #! line that applies."""
    is_shebang_honoured = sys.platform != "win32" and os.access(file, os.X_OK)
    return _is_executable(file) and (is_shebang_honoured or _suffix(file) not in _OTHER_PROGRAMS)


def looks_like_a_program(file: Path) -> bool:
    """Whether `file` may be a program in any language. Unreadable files and sol.c.txt count."""
    if _suffix(file) in _NON_PROGRAM_SUFFIXES:
        return False
    if is_source(file) or is_source(file.stem) or _suffix(file) in _OTHER_PROGRAMS:
        return True
    if not file.is_file():
        return False
    return not os.access(file, os.R_OK) or _is_executable(file)


def why_unchecked(file: str) -> str:
    """The error message for a file that is neither a supported source file nor runnable."""
    remedy = _OTHER_PROGRAMS.get(_suffix(file))
    if remedy is not None:
        return f"{quoted(file)} is not a source file in {LANGUAGES}. To check it, {remedy}"
    return (
        f"{quoted(file)} is neither a program nor a source file in {LANGUAGES}; if it is one, give"
        " it that language's suffix"
    )


def _suffix(path: str | Path) -> str:
    return Path(path).suffix.lower()

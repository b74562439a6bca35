"""Files and the standard streams."""

import codecs
import errno
import io
import os
import sys
from typing import Any, TextIO

from .._show.text import printable

# The mark of UTF-32-LE starts with the mark of UTF-16-LE, so it must be tried first.
_ENCODING_OF_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def open_text(path: str | None, encoding: str | None = None) -> TextIO:
    """A byte-order mark decides the encoding.

    Undecodable bytes become U+FFFD, which is never a roll.
    """
    stream = _open_bytes(path)
    head = stream.peek(len(codecs.BOM_UTF32_BE))
    try:
        chosen = _choose_encoding(head, encoding or "utf-8")
        return io.TextIOWrapper(stream, chosen, "replace", newline="")
    except LookupError:
        raise ValueError(
            f"--encoding {encoding} is no text encoding; try utf-8, cp949 or cp1252"
        ) from None


def _choose_encoding(head: bytes, given: str) -> str:
    for mark, encoding in _ENCODING_OF_MARK.items():
        if head.startswith(mark):
            return encoding
    name = codecs.lookup(given).name
    if head and name in ("utf-16", "utf-32"):
        raise ValueError(
            f"--encoding {given} needs a byte-order mark, and the file has none; use --encoding"
            f" {name}-le or --encoding {name}-be"
        )
    return given


def _open_bytes(path: str | None) -> Any:
    if path is not None and path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise ValueError("standard input is closed; pipe the rolls in")
    return sys.stdin.buffer


def prepare_output() -> None:
    """Let printing work even if a stream was closed, or cannot encode some character."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            # It stays open for as long as Python runs.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")


def print_note(message: str) -> None:
    print(f"diceyut: {printable(message)}", file=sys.stderr)


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has gone does not change the command's outcome.
        if not is_closed_pipe(error):
            raise


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument.

    An invalid path differs by having a file name.
    """
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)

"""Files and the standard streams."""

import codecs
import errno
import io
import json
import os
import sys
from typing import Any, TextIO

from .._show.text import printable

# That of UTF-32-LE starts with that of UTF-16-LE.
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def open_text(path: str | None, encoding: str | None = None) -> TextIO:
    """A byte-order mark decides the encoding.

    Undecodable bytes become U+FFFD, which is never a roll.
    """
    stream = _open_bytes(path)
    head = stream.peek(len(codecs.BOM_UTF32_BE))
    if head.startswith(_BYTE_ORDER_MARKS):
        encoding = json.detect_encoding(head)
    try:
        return io.TextIOWrapper(stream, encoding or "utf-8", "replace", newline="")
    except LookupError:
        raise ValueError(
            f"--encoding {encoding} is no text encoding; try utf-8, cp949 or cp1252"
        ) from None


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

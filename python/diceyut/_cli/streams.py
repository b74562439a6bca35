"""Opening a file or standard input as text, and telling when the reader of our output has gone."""

import codecs
import errno
import io
import json
import sys
from typing import Any, TextIO

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def open_text(path: str | None, encoding: str | None = None) -> TextIO:
    """A byte-order mark decides the encoding.

    Undecodable bytes become U+FFFD, which is never a roll.
    """
    if path in (None, "-") and sys.stdin is None:
        raise ValueError("standard input is closed; pipe the rolls in")
    stream: Any = sys.stdin.buffer if path is None or path == "-" else open(path, "rb")  # noqa: SIM115
    if (head := stream.peek(4)).startswith(_MARKS):
        encoding = json.detect_encoding(head)
    try:
        return io.TextIOWrapper(stream, encoding or "utf-8", "replace", newline="")
    except LookupError:
        raise ValueError(
            f"--encoding {encoding} is no text encoding; try utf-8, cp949 or cp1252"
        ) from None


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument.

    An invalid path differs by having a file name.
    """
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)

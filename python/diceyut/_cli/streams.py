"""Opening a file or standard input as text."""

import codecs
import io
import json
import sys
from typing import Any, TextIO

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def open_text(path: str | None, encoding: str | None = None) -> TextIO:
    """A byte-order mark decides the encoding. Undecodable bytes become U+FFFD, which is never a roll."""
    if path in (None, "-") and sys.stdin is None:
        raise ValueError("standard input is closed; pipe the rolls in")
    stream: Any = sys.stdin.buffer if path is None or path == "-" else open(path, "rb")  # noqa: SIM115
    if (head := stream.peek(4)).startswith(_MARKS):
        encoding = json.detect_encoding(head)
    try:
        return io.TextIOWrapper(stream, encoding or "utf-8", "replace", newline="")
    except LookupError:
        raise ValueError(f"--encoding {encoding} is no text encoding; try utf-8, cp949 or cp1252") from None

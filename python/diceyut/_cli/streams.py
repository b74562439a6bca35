"""Opening a file or standard input as text."""

import codecs
import io
import sys
from typing import BinaryIO, TextIO

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class _Replayed(io.RawIOBase):
    """A stream whose first bytes were already read. A pipe cannot seek back to them."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._head = self._head or self._rest.read1(len(buffer)), b""  # type: ignore[attr-defined]
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._rest.close()
        super().close()


def open_text(path: str | None, encoding: str | None = None) -> TextIO:
    """A byte-order mark decides the encoding. Undecodable bytes become U+FFFD, which is never a roll."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except LookupError:
        raise ValueError(f"--encoding {encoding} is no text encoding; try utf-8, cp949 or cp1252") from None
    if path in (None, "-") and sys.stdin is None:
        raise ValueError("standard input is closed; pipe the rolls in")
    stream = sys.stdin.buffer if path is None or path == "-" else open(path, "rb")  # noqa: SIM115
    head = stream.read(4)
    marked = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
    return io.TextIOWrapper(io.BufferedReader(_Replayed(head, stream)), marked or encoding or "utf-8", "replace")

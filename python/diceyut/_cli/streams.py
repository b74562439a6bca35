"""Files and the standard streams."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys

from .._show.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

# The mark of UTF-32-LE starts with the mark of UTF-16-LE, so it must be tried first.
_ENCODING_OF_BOM = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# The part of a native error message that applies only to Python callers.
_PYTHON_HINT = ", and read it with dtype=str"


def open_text(path: str | None, encoding: str | None = None) -> tuple[TextIO, bytes]:
    """Open `path`, or standard input for None or "-". Return the text and its byte-order mark.

    A byte-order mark overrides `encoding`; it is b"" if absent. Undecodable bytes become lone
    surrogates, which are never valid rolls and can be written back unchanged.
    """
    stream = _open_bytes(path)
    try:
        return _decoded(stream, encoding or "utf-8")
    except BaseException:
        stream.close()
        raise


def decoding_error(error: UnicodeError, encoding: str) -> ValueError:
    """The error to raise when reading from `open_text` fails with `error`."""
    reason = getattr(error, "reason", error)
    return ValueError(f"the input is not valid {encoding} ({reason}); save it again as UTF-8")


def _decoded(stream: Any, encoding: str) -> tuple[TextIO, bytes]:
    head = stream.peek(len(codecs.BOM_UTF32_BE))
    bom = next(filter(head.startswith, _ENCODING_OF_BOM), b"")
    stream.read(len(bom))
    encoding = _ENCODING_OF_BOM.get(bom, encoding)
    try:
        name = codecs.lookup(encoding).name
        text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
    except (LookupError, UnicodeError):
        raise ValueError(
            f"--encoding {encoding} is not a text encoding; try utf-8, cp949 or cp1252"
        ) from None
    if head and name in ("utf-16", "utf-32"):
        raise ValueError(
            f"--encoding {encoding} needs a byte-order mark, and the file has none; use --encoding"
            f" {name}-le or --encoding {name}-be"
        )
    return text, bom


def _open_bytes(path: str | None) -> Any:
    if path is not None and path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise ValueError("standard input is closed; pipe the rolls in")
    return sys.stdin.buffer


def prepare_output() -> None:
    """Make printing safe even if a stream was closed or cannot encode some character."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            # It stays open for as long as Python runs.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")


def without_python_hint(message: str) -> str:
    return message.replace(_PYTHON_HINT, "")


def print_note(message: str) -> None:
    print(f"diceyut: {printable(without_python_hint(message))}", file=sys.stderr)


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again at exit, which would report the error a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A closed pipe does not change the command's exit status.
        if not is_closed_pipe(error):
            raise


def is_closed_pipe(error: OSError) -> bool:
    """Whether `error` comes from writing to a closed pipe.

    Windows reports that as EINVAL. An invalid path is EINVAL too, but its error has a file name.
    """
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)

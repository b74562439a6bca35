"""Shortening and escaping a user's text for a message."""

import re
from collections.abc import Iterable

from .._show.text import printable

_MAX_QUOTE_LENGTH = 80
_MAX_LINE_LENGTH = 200
_HEAD_LINES = 20
_TAIL_LINES = 10

# A Java or Node trace names its exception first, and may then have a thousand frames. Two frames
# are kept at each end.
_FRAME = r"(?:^[ \t]+at .*\n)"
_MANY_FRAMES = re.compile(
    rf"(?P<first>{_FRAME}{{2}}){_FRAME}{{2,}}(?P<last>{_FRAME}{{2}})", re.MULTILINE
)


def quoted(text: str) -> str:
    """`text` on one short line, in quotes. Unlike `repr`, this does not double backslashes."""
    return f"'{one_line(_shortened(text, _MAX_QUOTE_LENGTH))}'"


def one_line(text: str) -> str:
    """`printable(text)` with newlines and tabs escaped too, for a quotation or a table's row."""
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def head(text: str) -> str:
    """The first lines, indented: a compiler's first error is the one that matters."""
    lines = text.strip("\r\n").splitlines()
    if len(lines) > _HEAD_LINES:
        lines = [*lines[:_HEAD_LINES], "..."]
    return _indented(lines)


def tail(text: str) -> str:
    """The last lines, indented."""
    whole_lines = text.rstrip() + "\n"
    abridged = _MANY_FRAMES.sub(r"\g<first>\t...\n\g<last>", whole_lines)
    return _indented(abridged.splitlines()[-_TAIL_LINES:])


def _indented(lines: Iterable[str]) -> str:
    indented = []
    for line in lines:
        shown = printable(_shortened(line, _MAX_LINE_LENGTH))
        indented.append(f"    {shown}".rstrip())
    return "\n".join(indented)


def _shortened(text: str, limit: int) -> str:
    """`text` without its middle if it exceeds `limit`. The ends of a path or error matter most."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}...{text[-half:]}"

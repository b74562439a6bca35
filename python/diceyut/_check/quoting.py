"""A user's own text, shortened for a message. `printable` does the escaping."""

import re
from collections.abc import Iterable

from .._show.text import printable

_LONGEST_QUOTE = 80
_LONGEST_LINE = 200
_HEAD_LINES = 20
_TAIL_LINES = 10

# A trace of Java or node names its exception first, and may go on for a thousand frames. Two are
# kept at each end.
_FRAME = r"(?:^[ \t]+at .*\n)"
_MANY_FRAMES = re.compile(
    rf"(?P<first>{_FRAME}{{2}}){_FRAME}{{2,}}(?P<last>{_FRAME}{{2}})", re.MULTILINE
)


def quoted(text: str) -> str:
    """On one line and in quotes. Unlike `repr`, it leaves a Windows path's backslashes single."""
    return f"'{one_line(_shortened(text, _LONGEST_QUOTE))}'"


def one_line(text: str) -> str:
    """`printable` lets line ends and tabs pass, which would break a quotation or a table's row."""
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
        shown = printable(_shortened(line, _LONGEST_LINE))
        indented.append(f"    {shown}".rstrip())
    return "\n".join(indented)


def _shortened(text: str, most: int) -> str:
    """Both ends stay, as a path and an error's line say most at theirs."""
    if len(text) <= most:
        return text
    half = most // 2
    return f"{text[:half]}...{text[-half:]}"

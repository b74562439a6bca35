"""A user's own text, made short and harmless enough for a message."""

import re
from collections.abc import Iterable

from .._show.text import printable

# A trace of Java or node names its exception first, and may go on for a thousand frames. Two are
# kept at each end.
_FRAME = r"(?:^[ \t]+at .*\n)"
_MANY_FRAMES = re.compile(rf"({_FRAME}{{2}}){_FRAME}{{2,}}({_FRAME}{{2}})", re.MULTILINE)


def quoted(text: str) -> str:
    """On one line and in quotes. Unlike `repr`, it leaves a Windows path's backslashes single."""
    return f"'{one_line(_shortened(text, 80))}'"


def one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def head(text: str) -> str:
    """The first lines, indented: a compiler's first error is the one that matters."""
    lines = text.strip("\r\n").splitlines()
    return _block([*lines[:20], "..."] if len(lines) > 20 else lines)


def tail(text: str) -> str:
    """The last lines, indented."""
    return _block(_MANY_FRAMES.sub("\\1\t...\n\\2", text.rstrip() + "\n").splitlines()[-10:])


def _block(lines: Iterable[str]) -> str:
    return "\n".join(f"    {printable(_shortened(line, 200))}".rstrip() for line in lines)


def _shortened(text: str, most: int) -> str:
    """Both ends stay, as a path and an error's line say most at theirs."""
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-most // 2 :]}"

"""The command line.

Imports run one way: commands → score → games → layout → delimiter and headings → cells, picks and
rows. Only scoring calls the native batch.
"""

import os
import sys
from collections.abc import Sequence

from .._show.text import printable
from .commands import dispatch
from .streams import is_closed_pipe

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. No bad input ends in a traceback."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return dispatch(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            _flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            return 0
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory; allow more, or use fewer pieces or rolls"
    except (ValueError, TypeError) as error:
        message = str(error)
    print(f"diceyut: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has gone does not change the command's outcome.
        if not is_closed_pipe(error):
            raise

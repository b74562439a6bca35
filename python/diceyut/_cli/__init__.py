"""The command line.

With no command, only `judge` and `streams` are loaded, since start-up dominates that run's time.

For `score`, imports run one way: commands → score → output → layout → header → sample and
delimiter → cells, picks and rows. docs/command-line.md states the rules that they implement.
"""

from __future__ import annotations

import sys

from .._tracebacks import is_expected
from .judge import judge
from .streams import flush_output, is_closed_pipe, prepare_output, print_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status.

    Bad input prints a message and returns BAD_INPUT. A bug in diceyut raises, with its traceback.
    """
    if arguments is None:
        arguments = sys.argv[1:]
    prepare_output()
    try:
        return _run(list(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            return 0
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory; allow more, or use fewer pieces or rolls"
    except (ValueError, TypeError) as error:
        if not is_expected(error):
            raise
        message = str(error)
    print_note(message)
    return BAD_INPUT


def _run(arguments: list[str]) -> int:
    try:
        is_terminal = sys.stdin is not None and sys.stdin.isatty()
        if not arguments and not is_terminal:
            judge()
            return 0
        from .commands import dispatch

        return dispatch(arguments)
    finally:
        flush_output()

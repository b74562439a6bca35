"""The command line.

Imports run one way: commands → score → games → layout → delimiter, headings and columns → kinds →
picks → cells and rows. Only scoring calls the native batch.
"""

import sys
from collections.abc import Sequence

from .commands import dispatch
from .streams import flush_output, is_closed_pipe, prepare_output, print_note

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. No bad input ends in a traceback."""
    if arguments is None:
        arguments = sys.argv[1:]
    prepare_output()
    try:
        return _run(arguments)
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
    print_note(message)
    return BAD_INPUT


def _run(arguments: Sequence[str]) -> int:
    try:
        return dispatch(list(arguments))
    finally:
        flush_output()

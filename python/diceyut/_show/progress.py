"""A progress bar that appears only once the work has proved long.

It is plain text in a notebook too: a widget's last state is lost when the notebook is saved.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Self

DELAY_SECONDS = 2.0


class ProgressBar:
    """Call it with the number of games done and, if the rest wait for a table, that table's name.

    `show` forces the bar on or off; None shows it after `DELAY_SECONDS`. `style` has options of
    tqdm.
    """

    def __init__(self, total: int | None, show: bool | None, **style: object) -> None:
        if show not in (None, True, False):
            raise TypeError(f"progress={show!r} is not allowed; use True, False or None")
        self.total = total
        self._show = show
        self._style = style
        self._began = time.time()
        self._done = 0
        self._building: str | None = None
        self._bar: Any = None

    def __enter__(self) -> Self:
        self(0)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.close(is_kept=failure is None)

    def __call__(self, done: int, building: str | None = None) -> None:
        self._done = done
        self._building = building
        if self._is_due():
            with self._giving_up_on_failure():
                self._draw()

    def tick(self) -> None:
        """Keep the clock running while no more games get done."""
        self(self._done, self._building)

    def close(self, *, is_kept: bool = False) -> None:
        """Leave the final count and time, or nothing."""
        if self._bar is None:
            return
        self._bar.n = self._done
        self._bar.postfix = None
        self._bar.leave = is_kept
        with self._giving_up_on_failure():
            self._bar.close()

    def _is_due(self) -> bool:
        if sys.stderr is None:
            return False
        if self._show is None:
            return time.time() - self._began > DELAY_SECONDS
        return self._show

    @contextmanager
    def _giving_up_on_failure(self) -> Iterator[None]:
        """A bar that cannot be drawn, for whatever reason, must not cost the work."""
        try:
            yield
        except Exception:
            self._show = False
            if self._bar is not None:
                # Otherwise tqdm would draw it once more when it is collected.
                self._bar.disable = True

    def _draw(self) -> None:
        if self._bar is None:
            self._open()
        self._bar.postfix = None
        if self._building:
            self._bar.postfix = f"building {self._building}"
        shown = self._done
        if self.total:
            self._bar.total = self.total
            # The last per cent waits for the result.
            shown = min(shown, self.total * 99 // 100)
        self._bar.update(shown - self._bar.n)

    def _open(self) -> None:
        from tqdm.std import TqdmDefaultWriteLock, tqdm  # type: ignore[attr-defined]

        class Bar(tqdm):  # type: ignore[type-arg]
            # It needs no thread to wake it.
            monitor_interval = 0
            # Only the half of tqdm's lock that is for threads. Making the other half would fix the
            # start method of multiprocessing.
            _lock = TqdmDefaultWriteLock.th_lock

            def refresh(self, *_: object, **__: object) -> None:
                # tqdm's own keeps the lock if Ctrl-C comes as it draws, and then other threads
                # and the exit hang.
                with self.get_lock():  # type: ignore[no-untyped-call]
                    super().refresh(nolock=True)

        options: Any = {
            "total": self.total,
            "unit": " games",
            "smoothing": 0,
            "miniters": 0,
            # This keeps it from drawing before its clock is set back to the start of the call.
            "delay": 1e-9,
        }
        if _is_in_notebook():
            options["file"] = _NotebookLine()
        self._bar = Bar(**options | self._style)
        # Its clock counts from the start of the call, and its first drawing is already due.
        self._bar.start_t = self._began
        self._bar.last_print_t = 0


def _is_in_notebook() -> bool:
    """A kernel's forked child has its standard error, but cannot display anything."""
    from multiprocessing import parent_process

    has_kernel_stream = type(sys.stderr).__module__ == "ipykernel.iostream"
    return has_kernel_stream and parent_process() is None


class _NotebookLine:
    """A file for tqdm, whose latest line is an output of its own.

    Erasing that leaves nothing, where a notebook's standard error would stay as a red strip.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        # Whatever else tqdm writes only moves the cursor.
        if not text.startswith("\r"):
            return
        # An erased line is empty text, since nbconvert warns of an output with no content.
        content = {"text/plain": text[1:].rstrip()}
        if self._output is None:
            self._output = import_module("IPython.display").DisplayHandle()
            self._output.display(content, raw=True)
        else:
            self._output.update(content, raw=True)

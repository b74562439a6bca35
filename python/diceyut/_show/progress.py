"""A progress bar that appears only once the work has proved long.

It is plain text in a notebook too: a widget's last state is lost when the notebook is saved.
"""

import sys
import time
from contextlib import suppress
from typing import Any, Self

PATIENCE_SECONDS = 2.0


class Progress:
    """Call it with the number of games done.

    `show` forces the bar on or off; `style` has options of tqdm.
    """

    def __init__(self, total: int | None, show: bool | None, **style: object) -> None:
        if show not in (None, True, False):
            raise TypeError(f"progress={show!r} is not allowed; use True, False or None")
        self.total = total
        self._show, self._style = show, style
        self._began, self._done = time.time(), 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        self(0)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.close(is_kept=failure is None)

    def __call__(self, done: int) -> None:
        self._done = done
        is_due = self._show or (self._show is None and time.time() - self._began > PATIENCE_SECONDS)
        # Having nowhere to draw must not cost the work.
        with suppress(OSError, ValueError):
            if self._bar is None and is_due and sys.stderr is not None:
                self._open()
            if self._bar is not None:
                # The last per cent waits for the result.
                self._bar.update(
                    min(done, self.total * 99 // 100 if self.total else done) - self._bar.n
                )

    def _open(self) -> None:
        from tqdm import tqdm

        class Bar(tqdm):  # type: ignore[type-arg]
            # It needs no thread to wake it.
            monitor_interval = 0

            def refresh(self, *_: object, **__: object) -> None:
                """tqdm's own keeps the lock if Ctrl-C comes as it draws, and then other threads and
                the exit hang.
                """
                with self.get_lock():  # type: ignore[no-untyped-call]
                    super().refresh(nolock=True)

        # The delay keeps it from drawing before its clock is set back to the start of the call.
        options: Any = {
            "total": self.total,
            "unit": " games",
            "smoothing": 0,
            "miniters": 0,
            "delay": 1e-9,
        }
        self._bar = Bar(**options | self._style)
        self._bar.start_t, self._bar.last_print_t = self._began, 0

    def close(self, is_kept: bool = False) -> None:
        """Leave the final count and time, or nothing."""
        if self._bar is not None:
            self._bar.n, self._bar.leave = self._done, is_kept
            with suppress(OSError, ValueError):
                self._bar.close()

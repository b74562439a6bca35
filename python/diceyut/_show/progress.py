"""A progress bar that appears only once the work has taken a while."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

DELAY_SECONDS = 2.0


class ProgressBar:
    """A progress callback, and a context manager that closes the bar.

    Call it with the number of games done and, optionally, the name of a table that is being built.
    `show` forces the bar on or off; None shows it after `DELAY_SECONDS`. `style` holds keyword
    arguments for tqdm.
    """

    def __init__(self, total: int | None, show: bool | None, **style: object) -> None:
        if show not in (None, True, False):
            raise TypeError(f"progress={show!r} is not allowed; use True, False or None")
        self.total = total
        self._show = show
        self._style = style
        self._began = time.monotonic()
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
            with self._disabling_on_error():
                self._draw()

    def tick(self) -> None:
        """Update the elapsed time without changing the count."""
        self(self._done, self._building)

    def close(self, *, is_kept: bool = False) -> None:
        """Erase the bar or, if `is_kept`, leave it with the final count and time."""
        if self._bar is None:
            return
        self._bar.n = self._done
        self._bar.postfix = None
        self._bar.leave = is_kept
        with self._disabling_on_error():
            self._bar.close()

    def _is_due(self) -> bool:
        if sys.stderr is None:
            return False
        if self._show is None:
            return time.monotonic() - self._began > DELAY_SECONDS
        return self._show

    @contextmanager
    def _disabling_on_error(self) -> Iterator[None]:
        """Disable the bar if drawing it raises, so that the work itself continues."""
        try:
            yield
        except Exception:
            self._show = False
            if self._bar is not None:
                # Otherwise tqdm would draw it once more when it is collected.
                self._bar.disable = True

    def _draw(self) -> None:
        postfix = f"building {self._building}" if self._building else None
        count = self._done
        if self.total:
            # Show at most 99% until the result is ready.
            count = min(count, self.total * 99 // 100)
        if self._bar is None:
            self._open(count, postfix)
        else:
            self._bar.total = self.total
            self._bar.postfix = postfix
            self._bar.update(count - self._bar.n)

    def _open(self, count: int, postfix: str | None) -> None:
        """Create the bar and draw it."""
        from .tqdm_bar import TqdmBar

        options = {"unit": " games", "smoothing": 0, "miniters": 0} | self._style
        self._bar = TqdmBar(
            self._began, total=self.total, initial=count, postfix=postfix, **options
        )
        self._bar.refresh()

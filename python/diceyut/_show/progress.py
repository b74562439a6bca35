"""A progress bar that appears only once the work has proved long."""

import time
import warnings
from collections.abc import Callable
from typing import Any, Self

PATIENCE_SECONDS = 2.0


class Progress:
    """Call it with the number of games done. `show` forces the bar on or off."""

    def __init__(self, total: int | None, show: bool | None) -> None:
        if show not in (None, True, False):
            raise TypeError(f"progress={show!r} is not allowed; use True, False or None")
        self._total = total
        self._show = show
        self._began = time.monotonic()
        self._bar: Any = None

    def __enter__(self) -> Self:
        self(0)
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def after(self, earlier: int) -> Callable[[int], None]:
        """The same bar, for a part of the work that counts from zero."""
        return lambda done: self(earlier + done)

    def __call__(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(max(0, min(done, self._total or done) - self._bar.n))
        elif self._show or (self._show is None and time.monotonic() - self._began > PATIENCE_SECONDS):
            with warnings.catch_warnings():
                # Without ipywidgets, a notebook gets the text bar; that needs no warning.
                warnings.filterwarnings("ignore", "IProgress not found")
                from tqdm.auto import tqdm
            self._bar = tqdm(total=self._total, initial=done, unit=" games")

"""A progress bar whose elapsed time keeps updating while a solution runs."""

import threading
from typing import Self

from .._show.progress import ProgressBar

_TICK_SECONDS = 0.25


class TickingBar:
    """A bar that a thread redraws, since a function under test may never return."""

    def __init__(self, total: int, show: bool | None, **style: object) -> None:
        self._bar = ProgressBar(total, show, **style)
        self._may_show = show is not False
        self._is_closed = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)
        # How many items are finished. The bar shows it from the next tick.
        self.done = 0

    def __enter__(self) -> Self:
        self._bar(0)
        if self._may_show:
            self._ticker.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._is_closed.set()
        if self._may_show:
            self._ticker.join()
        self._bar(self.done)
        self._bar.close(is_kept=failure is None)

    def _tick(self) -> None:
        while not self._is_closed.wait(_TICK_SECONDS):
            self._bar(self.done)

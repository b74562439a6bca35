"""A progress bar whose clock runs on while a solution keeps us waiting."""

import threading
from typing import Self

from .._show.progress import ProgressBar

_TICK_SECONDS = 0.25


class TickingBar:
    """A thread redraws the bar, as a function under test may never hand back control."""

    def __init__(self, total: int, show: bool | None, **style: object) -> None:
        self._bar = ProgressBar(total, show, **style)
        self._is_wanted = show is not False
        self._is_over = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)
        # How many items are finished. The bar shows it from the next tick.
        self.done = 0

    def __enter__(self) -> Self:
        self._bar(0)
        if self._is_wanted:
            self._ticker.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._is_over.set()
        if self._is_wanted:
            self._ticker.join()
        self._bar(self.done)
        self._bar.close(is_kept=failure is None)

    def _tick(self) -> None:
        while not self._is_over.wait(_TICK_SECONDS):
            self._bar(self.done)
